"""What backs a report. An address is only ever shown as a link, and of a picture only the pixels are kept."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from battles.matches import events
from battles.matches.models import Match, Report, Screenshot
from battles.matches.models.reports import LONGEST_NOTE
from battles.matches.selectors.checks import require_voice
from battles.matches.selectors.referees import is_referee
from battles.models import Battle
from clans.models import Player
from clans.texts import clean_text
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed
from core.events import record
from core.files import FileError, read_upload
from core.files.pictures import shrink_picture

STORED_SIDE = 2560


@dataclass(frozen=True)
class Evidence:
    score: str = ""
    replay: str = ""
    note: str = ""
    webp: bytes | None = None


NO_EVIDENCE = Evidence()


def read_evidence(*, score: str = "", replay: str = "", note: str = "", webp: bytes | None = None) -> Evidence:
    score = clean_text(Report.LONGEST_SCORE, " ".join(score.split()))
    return Evidence(score, _clean_address(replay), clean_text(LONGEST_NOTE, note), webp)


def read_screenshot(battle: Battle, sender: Player | None, upload: "File[bytes] | None") -> bytes | None:
    """Encoded anew, for those who have a say in the match. A game server is no `sender`.

    That takes seconds, so it belongs before any transaction: on SQLite an open one holds up every action.
    """
    if not (upload and battle.refereed):
        return None
    if sender and not is_referee(sender):
        require_voice(battle.match, sender)
    try:
        return shrink_picture(read_upload(upload), STORED_SIDE, quality=80).webp
    except FileError as error:
        raise Malformed("invalid_screenshot", _("The screenshot: %(mistake)s"), mistake=error) from None


def require_reason(typed: str) -> str:
    if reason := clean_text(LONGEST_NOTE, typed):
        return reason
    raise Malformed("no_reason", _("Give a reason."))


def file_report(match: Match, kind: Report.Kind, evidence: Evidence, **fields: Any) -> Report:
    texts = {"score": evidence.score, "replay": evidence.replay, "note": evidence.note}
    report = match.reports.create(kind=kind, has_screenshot=bool(evidence.webp), **texts, **fields)
    if evidence.webp:
        Screenshot.objects.create(report=report, player=report.player, webp=evidence.webp)
    return report


@action(when=ALWAYS)
def remove_evidence(*, report: Report) -> None:
    """For a moderator. The reported result stays."""
    Screenshot.objects.filter(report=report).delete()
    Report.objects.filter(pk=report.pk).update(score="", replay="", note="", has_screenshot=False)
    record(events.MATCH_CHANGED, battle=report.match.battle)


def forget_evidence(player: Player) -> None:
    """For an account that is being deleted. Its screenshots go with it."""
    Report.objects.filter(player=player).update(note="", replay="", has_screenshot=False)


def _clean_address(typed: str) -> str:
    address = clean_text(Report.LONGEST_ADDRESS, typed)
    try:
        if address:
            URLValidator(["https", "http"])(address)
    except ValidationError:
        raise Malformed("invalid_replay", _("A replay's address starts with https:// or http://.")) from None
    return address
