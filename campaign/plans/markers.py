"""Officers' markers on planets."""

from django.utils.translation import gettext as _

from campaign.models import Marker, Planet
from campaign.plans import events
from campaign.plans.reading import clan_markers, shares_in_force
from clans.models import Player
from clans.rights import require_officer
from clans.texts import clean_text
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Malformed, Missing, Refusal
from core.actions.switches import require_enabled
from core.events import record
from core.web.limits import Limit

LONGEST_NOTE = 200
MOST_MARKERS = 50
# Each change makes the clan's open maps read its plans again.
PLAN_CHANGES = Limit("plan-changes", most=100, seconds=600)


@action(when=UNDER_WAY)
def place_marker(*, player: Player, planet: Planet, kind: str, note: str = "") -> Marker:
    """A clan has one marker on a planet, so this changes an earlier one. Allies who saw that see the change."""
    clan_id, note = require_officer(player), " ".join(clean_text(LONGEST_NOTE, note).split())
    if kind not in Marker.Kind.values:
        raise Malformed("unknown_kind", _("A marker's kind is one of: %(kinds)s."), kinds=", ".join(Marker.Kind.values))
    if kind == Marker.Kind.BUILD:
        require_enabled(planet.season.rules, "structures")
    if clan_markers(planet.season, clan_id).exclude(planet=planet).count() >= MOST_MARKERS:
        raise Refusal("too_many_markers", _("A clan may have %(most)s markers. Remove one first."), most=MOST_MARKERS)
    PLAN_CHANGES.use(player.pk)
    marker, _created = Marker.objects.update_or_create(
        season=planet.season, clan_id=clan_id, planet=planet, defaults={"kind": kind, "note": note}
    )
    record(events.MARKED[kind], to_clan=clan_id, player=player, planet=planet)
    events.plans_changed(*_allies_told(marker))
    return marker


@action(when=UNDER_WAY)
def remove_marker(*, player: Player, marker: Marker) -> None:
    if marker.clan_id != player.clan_id:
        raise Missing("not_found", _("That no longer exists."))
    events.plans_changed(require_officer(player), *_allies_told(marker))
    marker.delete()


def _allies_told(marker: Marker) -> list[int]:
    return list(shares_in_force().filter(marker=marker).values_list("ally", flat=True))
