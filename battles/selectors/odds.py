"""What is known about the odds of attacking a planet."""

import hashlib
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battles.engine import Setup
from battles.models import Odds
from battles.rules.odds import Chance, estimate
from battles.selectors.setups import SetupBuilder, with_plan
from campaign.battle_plans.plan import NO_PLAN, BattlePlan
from campaign.models import Planet
from clans.models import Player
from core.actions.refusals import Malformed


@dataclass(frozen=True)
class Prospect:
    """An attack on autopilot against the planet's garrison, militia or chickens, and its simulation if there is one.

    The set-up holds the garrison's plan, so it is never shown.
    """

    setup: Setup
    key: str
    odds: Odds | None

    @property
    def status(self) -> str:
        return "unknown" if self.odds is None else "ready" if self.odds.battles else "pending"

    @property
    def chance(self) -> Chance | None:
        return estimate(self.odds.wins, self.odds.battles) if self.odds and self.odds.battles else None


def prospect(
    planet: Planet,
    player: Player | None,
    commanders: int = 1,
    plan: BattlePlan | None = None,
    setup_builder: SetupBuilder | None = None,
) -> Prospect:
    """For a team of `commanders` like the player's. The key covers the whole set-up, so no answer goes stale."""
    setup_builder = setup_builder or SetupBuilder(planet.season)
    most = setup_builder.rules.battle.max_commanders
    if not 1 <= commanders <= most:
        raise Malformed("invalid_team", _("A side has 1 to %(most)s commanders."), most=most)
    attacker = setup_builder.commander(player, "attacker") if player else setup_builder.militia(None, "attacker")
    attacker = with_plan(attacker, plan or NO_PLAN).model_copy(update={"player": None})
    setup, season = setup_builder.planned_setup(planet, [attacker] * commanders), planet.season
    # The dice follow from the key. With the season's seed in it, nobody can try plans at home until the wins match.
    key = hashlib.sha256(f"{season.seed} {season.ruleset_id} {setup.model_dump_json()}".encode()).hexdigest()
    return Prospect(setup, key, Odds.objects.filter(key=key).defer("setup_document").first())
