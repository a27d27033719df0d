from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from clans.mentions.readers import names_on_board
from clans.models import Player, Post
from clans.rights import require_member
from core.models import Season


class StandingOrders(NamedTuple):
    post: Post
    html: SafeString


def board_posts(reader: Player | None, clan_id: int) -> QuerySet[Post]:
    """Newest first, and only for the clan's present members."""
    require_member(reader, clan_id)
    return Post.objects.filter(clan_id=clan_id).select_related("author").order_by("-pk")


def standing_orders(season: Season | None, reader: Player) -> StandingOrders | None:
    """The post that the officers of the reader's clan have pinned."""
    post = board_posts(reader, reader.clan_id).filter(pinned=True).first() if reader.clan_id else None
    return StandingOrders(post, names_on_board(season, post.clan_id).html(post.text)) if post else None
