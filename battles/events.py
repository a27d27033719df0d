from django.utils.translation import gettext_lazy as _

from core.events import EventKind

TURN_ENDED = EventKind("turn_ended", _("Turn %(turn)s has been played."), "clock", newsworthy=False)
ROOM_CHANGED = EventKind("room_changed", _("The battle room has changed."), "users", newsworthy=False)
ROOM_LAPSED = EventKind("room_lapsed", _("You were away so long that you have left the battle room."), "users")

# A battle's events are tagged with its planet, and with its players and their clans.
INVASION_BEGAN = EventKind("invasion_began", _("%(clan)s began the battle of %(battle)s."), "battle")
INSURGENCY_BEGAN = EventKind("insurgency_began", _("Insurgents began the battle of %(battle)s."), "battle")
ATTACK_WON = EventKind("attack_won", _("%(clan)s won the battle of %(battle)s."), "battle")
ATTACK_REPELLED = EventKind("attack_repelled", _("%(clan)s was beaten back in the battle of %(battle)s."), "shield")
# For attackers who are all mercenaries.
INSURGENTS_WON = EventKind("insurgents_won", _("Insurgents won the battle of %(battle)s."), "battle")
INSURGENTS_REPELLED = EventKind(
    "insurgents_repelled", _("Insurgents were beaten back in the battle of %(battle)s."), "shield"
)
MATCH_DRAWN = EventKind("match_drawn", _("The battle of %(battle)s ended in a draw."), "peace")
BATTLE_CALLED_OFF = EventKind("battle_called_off", _("The battle of %(battle)s was called off."), "battle")
CHICKENS_CLEARED = EventKind("chickens_cleared", _("%(planet)s is free of chickens."), "chicken")
PRACTICE_INVITATION = EventKind(
    "practice_invitation", _("%(player)s challenges you to a practice battle on %(battle)s."), "battle"
)

BATTLE_STARTS = (INVASION_BEGAN, INSURGENCY_BEGAN)
BATTLE_RESULTS = (ATTACK_WON, ATTACK_REPELLED, INSURGENTS_WON, INSURGENTS_REPELLED, MATCH_DRAWN, BATTLE_CALLED_OFF)

# Why a player's ships got no battle, by the autohost's cause.
WAIT_REASONS = {
    cause: EventKind(f"holdup_{cause}", sentence, "hourglass")
    for cause, sentence in {
        "not_in_room": _("Your ships at %(planet)s are waiting, because you are not in the battle room."),
        "fighting": _("Your ships at %(planet)s are waiting, because you had another battle to fight."),
        "clan_cap": _("Your ships at %(planet)s are waiting: your clan had more players in the room than may fight."),
        "too_few_ships": _("Your ships at %(planet)s are waiting: too few active ships are there for its defence."),
        "battle_limit": _("Your ships at %(planet)s are waiting, because other planets took this turn's battles."),
        "no_seat": _("The battle of %(planet)s began without a seat for you. Your ships stay in orbit."),
    }.items()
}
