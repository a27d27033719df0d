"""Other people who wait for the player's answer."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from briefing.todo.items import Todo, TodoKind
from clans.messaging.threads import threads_of
from clans.models import JoinRequest, Player
from clans.selectors.join_requests import visible_requests
from clans.selectors.treaties import offers_waiting
from core import clock
from core.models import Season

MESSAGES_WAIT_FOR = timedelta(days=2)


def awaited(season: Season | None, player: Player) -> Iterator[Todo]:
    if season and season.under_way and season.rules.switches["treaties"] and player.clan_id and player.is_officer:
        for offer in offers_waiting(season, player.clan_id):
            words = {"clan": offer.proposer, "treaty": offer.get_kind_display()}
            text = _("%(clan)s made your clan an offer: %(treaty)s.") % words
            yield Todo(TodoKind.OFFER, text, _("Answer"), reverse("diplomacy"))
    yield from _join_requests(player)
    yield from _messages(player)
    if player.clan_id is None:
        text = _("You are in no clan, and only clans send ships and hold planets.")
        yield Todo(TodoKind.JOIN_CLAN, text, _("Find a clan"), reverse("clans"))


def _join_requests(player: Player) -> Iterator[Todo]:
    for request in visible_requests(player).select_related("player", "clan").order_by("pk"):
        words, address = {"player": request.player, "clan": request.clan}, reverse("clan", args=[request.clan_id])
        if request.kind == JoinRequest.Kind.APPLICATION and request.player != player:
            text = _("%(player)s would like to join your clan.") % words
            yield Todo(TodoKind.APPLICATION, text, _("Answer"), f"{address}#join-requests")
        elif request.kind == JoinRequest.Kind.INVITATION and request.player == player:
            yield Todo(TodoKind.INVITATION, _("%(clan)s invites you to join.") % words, _("Answer"), address)


def _messages(player: Player) -> Iterator[Todo]:
    """Threads in which the other side wrote last. Not every message needs an answer, so they drop out in time."""
    for thread in threads_of(player):
        if thread.waiting and thread.last.created_at > clock.now() - MESSAGES_WAIT_FOR:
            text = _("%(player)s wrote to you.") % {"player": thread.party}
            yield Todo(TodoKind.MESSAGE, text, _("Answer"), thread.address)
