from django.utils.translation import gettext_lazy as _

from core.events import EventKind

MATCH_CHANGED = EventKind("match_changed", _("The match at %(battle)s has changed."), "battle", newsworthy=False)

# News for everybody, tagged like a battle's start.
MATCH_READY = EventKind("match_ready", _("The teams for the match at %(battle)s are set."), "users")
TIME_AGREED = EventKind("match_time_agreed", _("The match at %(battle)s has an agreed time."), "calendar")
RULED = EventKind("match_ruled", _("%(referee)s ruled on the match at %(battle)s."), "flag")
RULED_ON_OWN = EventKind(
    "match_ruled_on_own", _("%(referee)s ruled on the match at %(battle)s, as a party to it."), "warning"
)
TAKEN_BACK = EventKind("match_taken_back", _("The earlier result at %(battle)s is taken back."), "undo")
HANDED_BACK = EventKind("planet_handed_back", _("A ruling gives %(planet)s back to %(clan)s."), "undo")
NEUTRAL_AGAIN = EventKind("planet_neutral_again", _("After a ruling, %(planet)s is neutral again."), "undo")
NEWS = (MATCH_READY, TIME_AGREED, RULED, RULED_ON_OWN, TAKEN_BACK)
CONTROL_RESTORED = (HANDED_BACK, NEUTRAL_AGAIN)

# For whoever must act next.
PLAYERS_WANTED = EventKind("match_players_wanted", _("Your clan needs players for the match at %(battle)s."), "users")
NAMED = EventKind("match_named", _("%(player)s put you in the team for the match at %(battle)s."), "users")
DROPPED = EventKind("match_dropped", _("%(player)s took you out of the match at %(battle)s."), "users")
OFFERED = EventKind("match_offered", _("%(player)s offers to stand in for the match at %(battle)s."), "users")
TEAMS_CHANGED = EventKind("match_teams_changed", _("The teams for the match at %(battle)s have changed."), "users")
TIME_PROPOSED = EventKind(
    "match_time_proposed", _("%(player)s proposes a time for the match at %(battle)s. Answer it."), "calendar"
)
TIME_LOST = EventKind(
    "match_time_lost", _("The agreed time at %(battle)s fell into a pause or an outage. Agree on another."), "calendar"
)
CHECK_IN_OPEN = EventKind("match_check_in", _("Check in now for the match at %(battle)s."), "clock")
EXTENSION_ASKED = EventKind("match_extension_asked", _("%(player)s asks for more time at %(battle)s."), "hourglass")
EXTENDED = EventKind("match_extended", _("The match at %(battle)s has more time."), "hourglass")
REPORTED = EventKind("match_reported", _("%(player)s reported the match at %(battle)s. Confirm or dispute it."), "flag")
FORFEITED = EventKind(
    "match_forfeited", _("Your side forfeits the match at %(battle)s, unless you dispute that."), "flag"
)
DISPUTED = EventKind("match_disputed", _("The match at %(battle)s is disputed, and waits for a referee."), "warning")
REOPENED = EventKind("match_reopened", _("The report at %(battle)s is withdrawn. The match is open again."), "undo")
SAID = EventKind("match_chat", _("%(player)s wrote in the chat of the match at %(battle)s."), "chat")
REMINDERS = {
    stage: EventKind(f"match_reminder_{stage}", sentence, "hourglass")
    for stage, sentence in {
        "line_up": _("Signing up for the match at %(battle)s ends soon. A side with nobody forfeits."),
        "to_play": _("The match at %(battle)s has no result yet, and its time runs out soon."),
        "reported": _("The report at %(battle)s will soon count, unless you dispute it."),
    }.items()
}
CALLS = (
    *(PLAYERS_WANTED, NAMED, DROPPED, OFFERED, TEAMS_CHANGED, TIME_PROPOSED, TIME_LOST, CHECK_IN_OPEN),
    *(EXTENSION_ASKED, EXTENDED, REPORTED, FORFEITED, DISPUTED, REOPENED, SAID, *REMINDERS.values()),
)
