"""A clan's private board."""

from django.utils.translation import gettext as _

from clans import events
from clans.mentions.calling import may_call, reachable
from clans.mentions.events import MENTIONED_ON_BOARD, ORDERS_PINNED
from clans.mentions.readers import names_on_board
from clans.models import Player, Post
from clans.rights import require_clan, require_member, require_officer
from clans.texts import clean_post
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden
from core.events import record
from core.web.limits import Limit

POSTS = Limit("clan-posts", most=30, seconds=600)


@action(when=ALWAYS)
def write_post(*, player: Player, text: str) -> Post:
    clan_id, text = require_clan(player), clean_post(text)
    POSTS.use(player.pk)
    post = Post.objects.create(clan_id=clan_id, author=player, text=text)
    record(events.POST_WRITTEN, to_clan=clan_id, player=player, clan=post.clan, post=post.pk)
    for member in reachable(player, names_on_board(None, clan_id).players_called(text)):
        record(MENTIONED_ON_BOARD, to_player=member.pk, player=player, clan=post.clan)
    return post


@action(when=ALWAYS)
def pin_post(*, player: Player, post: Post) -> None:
    """Make it the clan's standing orders, in place of any others."""
    require_member(player, post.clan_id)
    clan_id = require_officer(player)
    if post.pinned:
        return
    POSTS.use(player.pk)
    Post.objects.filter(clan=clan_id, pinned=True).update(pinned=False)
    Post.objects.filter(pk=post.pk).update(pinned=True)
    notifies = int(may_call(player, ORDERS_PINNED, clan_id))
    record(ORDERS_PINNED, to_clan=clan_id, player=player, clan=post.clan, notifies=notifies)


@action(when=ALWAYS)
def unpin_post(*, player: Player, post: Post) -> None:
    require_member(player, post.clan_id)
    require_officer(player)
    if Post.objects.filter(pk=post.pk, pinned=True).update(pinned=False):
        record(events.POST_REMOVED, to_clan=post.clan_id)


@action(when=ALWAYS)
def delete_post(*, player: Player, post: Post) -> None:
    check_delete(player, post)
    remove_post(post=post)


@action(when=ALWAYS)
def remove_post(*, post: Post) -> None:
    """For the organiser: remove any post."""
    record(events.POST_REMOVED, to_clan=post.clan_id)
    post.delete()


def check_delete(player: Player, post: Post) -> None:
    require_member(player, post.clan_id)
    if post.author_id != player.pk and not player.is_officer:
        raise Forbidden("not_your_post", _("Only its author and the clan's officers can remove a post."))
