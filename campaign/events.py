from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.events import EventKind

PLANET_CLAIMED = EventKind("planet_claimed", _("%(clan)s claimed %(planet)s."), "influence")
PLANET_TAKEN = EventKind("planet_taken", _("%(clan)s took %(planet)s from %(loser)s."), "influence")
PLANET_LOST = EventKind("planet_lost", _("%(loser)s lost control of %(planet)s."), "influence")
OWNER_CHANGED = EventKind("owner_changed", _("%(player)s now owns %(planet)s."), "influence")

SHIPS_SENT = EventKind(
    "ships_sent",
    ngettext_lazy(
        "%(player)s sent %(ships)s ship to %(planet)s.", "%(player)s sent %(ships)s ships to %(planet)s.", "ships"
    ),
    "ship",
)
SHIPS_RETURNED = EventKind("ships_returned", _("The fleet of %(player)s came home from %(planet)s."), "ship")
SHIP_CHARTERED = EventKind("ship_chartered", _("%(player)s chartered a ship for %(credits)s credits."), "ship")
FLEET_DESTROYED = EventKind("fleet_destroyed", _("%(player)s destroyed the fleet of %(clan)s over %(planet)s."), "ship")
PLANET_BOMBED = EventKind("planet_bombed", _("%(player)s bombed %(planet)s."), "ship")

ATTACK_SCHEDULED = EventKind("attack_scheduled", _("%(player)s scheduled an attack on %(planet)s."), "clock")
ATTACK_CANCELLED = EventKind("attack_cancelled", _("%(player)s's attack on %(planet)s was cancelled."), "clock")
ATTACK_OUT_OF_REACH = EventKind(
    "attack_out_of_reach", _("Your attack did not launch: %(planet)s is out of reach. The ships are back."), "clock"
)
ATTACK_WITHOUT_SHIPS = EventKind(
    "attack_without_ships", _("Your attack on %(planet)s did not launch: your hangar was empty."), "clock"
)
ATTACK_ON_FRIEND = EventKind(
    "attack_on_friend", _("Your attack did not launch: %(planet)s is friendly now. The ships are back."), "clock"
)

STRUCTURE_BUILT = EventKind("structure_built", _("%(player)s built on %(planet)s: %(structure)s."), "build")
STRUCTURE_UPGRADED = EventKind(
    "structure_upgraded", _("%(player)s upgraded on %(planet)s: %(structure)s, level %(level)s."), "build"
)
STRUCTURE_REPAIRED = EventKind("structure_repaired", _("%(player)s repaired on %(planet)s: %(structure)s."), "build")
SITE_CLEARED = EventKind("site_cleared", _("%(player)s cleared away on %(planet)s: %(structure)s."), "build")
STRUCTURE_DESTROYED = EventKind("structure_destroyed", _("Destroyed on %(planet)s: %(structure)s."), "war")
STRUCTURE_CAPTURED = EventKind("structure_captured", _("%(player)s captured on %(planet)s: %(structure)s."), "war")
CAPTURE_LAPSED = EventKind("capture_lapsed", _("Back in its planet's hands on %(planet)s: %(structure)s."), "build")

TREASURY_PAID = EventKind("treasury_paid", _("%(player)s paid %(credits)s credits into the treasury."), "credits")
BALANCE_CORRECTED = EventKind(
    "balance_corrected",
    _("The organiser corrected %(balance)s by %(change)s: %(note)s"),
    "credits",
    older_sentence=_("The organiser corrected a balance of yours: %(note)s"),
)
RESEARCH_QUEUED = EventKind("research_queued", _("%(player)s queued %(project)s."), "research")
RESEARCH_CANCELLED = EventKind("research_cancelled", _("%(player)s cancelled %(project)s."), "research")
RESEARCH_FINISHED = EventKind("research_finished", _("%(clan)s finished researching %(project)s."), "research")
RESEARCH_LAPSED = EventKind("research_lapsed", _("%(project)s has worn off, and can be researched again."), "research")

ASCENT_BEGAN = EventKind(
    "ascent_began", _("%(clan)s holds every artefact and technology, and will ascend at turn %(turn)s."), "trophy"
)
ASCENT_BROKEN = EventKind("ascent_broken", _("The ascension of %(clan)s was broken."), "trophy")
SEASON_CREATED = EventKind("season_created", _("%(name)s is being prepared."), "clock")
SEASON_STARTED = EventKind("season_started", _("%(name)s has begun."), "clock")
SEASON_PAUSED = EventKind("season_paused", _("The season is paused."), "clock")
SEASON_RESUMED = EventKind("season_resumed", _("The season goes on."), "clock")
TIMETABLE_CHANGED = EventKind("timetable_changed", _("The timetable has changed."), "clock")
MAP_CHANGED = EventKind("map_changed", _("The organiser has changed the map."), "map", newsworthy=False)
# Their `markdown` is no part of the sentence. Webhooks send it along.
HOUSE_RULES_CHANGED = EventKind("house_rules_changed", _("The house rules have changed."), "book")
RULES_CHANGED = EventKind("rules_changed", _("The organiser has changed the rules."), "book")
ANNOUNCED = EventKind("announced", _("The organiser announces: %(title)s"), "bell")
ANNOUNCEMENT_REMOVED = EventKind("announcement_removed", _("An announcement was removed."), "bell", newsworthy=False)
SEASON_WON = EventKind("season_won", _("%(clan)s has won %(name)s."), "trophy")
SEASON_ENDED = EventKind("season_ended", _("%(name)s has ended without a winner."), "trophy")
