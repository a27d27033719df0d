from django.db.models import QuerySet

from clans.models import Player, Post
from clans.rights import require_member


def board_posts(reader: Player | None, clan_id: int) -> QuerySet[Post]:
    """Newest first, and only for the clan's present members."""
    require_member(reader, clan_id)
    return Post.objects.filter(clan_id=clan_id).select_related("author").order_by("-pk")
