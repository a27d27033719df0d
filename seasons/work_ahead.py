"""A large turn's slow arithmetic, done before the gate is taken. The turn checks each piece before it uses it."""

from typing import NamedTuple

from battles.selectors.drafts import DraftedTurn, draft_turn
from campaign.services.shadow import Survey, survey_galaxy
from core.actions.current_season import current_season
from core.actions.gate import current_action
from core.actions.snapshot import snapshot
from core.models import Season

# A smaller galaxy's whole turn is as quick as the checking.
FEWEST_PLANETS = 300


class WorkAhead(NamedTuple):
    season: Season
    survey: Survey
    battles: DraftedTurn | None

    def is_for(self, season: Season) -> bool:
        then = self.season
        return (then.pk, then.turn, then.ruleset_id) == (season.pk, season.turn, season.ruleset_id)


def work_ahead() -> WorkAhead | None:
    if current_action():
        return None
    with snapshot():
        season = current_season()
        if season is None or season.status != Season.Status.RUNNING or season.planets.count() < FEWEST_PLANETS:
            return None
        return WorkAhead(season, survey_galaxy(season), None if season.rules.players_line_up else draft_turn(season))
