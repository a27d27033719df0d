"""Buttons under the application's messages. Discord does not allow them on a plain webhook's."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.matches.models import Match
from battles.matches.selectors.checks import check_answering, check_arranging, check_checking_in
from battles.matches.selectors.next_step import next_step
from campaign.models import ScheduledAttack
from clans.models import Player
from core.actions.refusals import refusal_of
from notifications.choices import time_for
from notifications.discord.text import shortened

LONGEST_LABEL = 80
IN_A_ROW = ROWS = 5
_ROW, _BUTTON, _PRIMARY = 1, 2, 1


class Deed(StrEnum):
    """Messages keep their buttons for ever, so these values never change."""

    JOIN = "join"
    SIGN_UP = "sign_up"
    ACCEPT_TIME = "accept_time"
    CHECK_IN = "check_in"
    CONFIRM = "confirm"


class Button(NamedTuple):
    """`ids` name exactly what the label shows, so an old button never agrees to a newer time or report."""

    label: str
    deed: Deed
    ids: tuple[int, ...]

    @property
    def custom_id(self) -> str:
        return ":".join([self.deed, *map(str, self.ids)])


def join_button(attack: ScheduledAttack) -> Button:
    return Button(_("Join: %(planet)s") % {"planet": attack.planet}, Deed.JOIN, (attack.pk,))


def match_buttons(match: Match, player: Player) -> list[Button]:
    """What the match waits for from this player, where one press can do it."""
    if not (match.battle.running and next_step(match, player).mine):
        return []
    place = {"planet": match.battle.name}
    if (report := match.report) and not refusal_of(check_answering, match, player):
        label = _("Confirm %(result)s: %(planet)s") % (place | {"result": result_for(report.winner, report.side)})
        return [Button(label, Deed.CONFIRM, (match.pk, report.pk))]
    if (side := match.side_of(player)) is None:
        return [Button(_("Sign up: %(planet)s") % place, Deed.SIGN_UP, (match.pk,))]
    if not refusal_of(check_checking_in, match, player) and player.pk not in match.checked_in:
        return [Button(_("Check in: %(planet)s") % place, Deed.CHECK_IN, (match.pk,))]
    if refusal_of(check_arranging, match, player):
        return []
    return [
        Button(
            _("Accept %(time)s: %(planet)s") % (place | {"time": time_for(player, proposal.at)}),
            Deed.ACCEPT_TIME,
            (match.pk, proposal.pk),
        )
        for proposal in match.proposals.all()
        if proposal.is_open and proposal.side != side
    ]


def result_for(winner: str, reporting_side: str) -> str:
    """A reported result, as the other side would say it."""
    return _("a draw") if winner == "draw" else _("our defeat") if winner == reporting_side else _("our win")


def components(buttons: Iterable[Button]) -> list[dict[str, Any]]:
    shown = [
        {"type": _BUTTON, "style": _PRIMARY, "label": shortened(button.label, LONGEST_LABEL), "custom_id": custom_id}
        for custom_id, button in {button.custom_id: button for button in buttons}.items()
    ][: IN_A_ROW * ROWS]
    return [{"type": _ROW, "components": shown[start : start + IN_A_ROW]} for start in range(0, len(shown), IN_A_ROW)]
