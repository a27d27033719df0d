"""The ways out of probation."""

from collections.abc import Collection

from django.db.models import F

from clans.models import Player
from core.actions.gate import ALWAYS, action
from core.models import Season


def count_battle(season: Season, player_ids: Collection[int]) -> None:
    """Count a campaign battle for its players. Whoever has fought enough is past probation in later seasons too."""
    players = Player.objects.filter(pk__in=player_ids)
    players.update(battles_fought=F("battles_fought") + 1)
    if needed := season.rules.clans.probation_battles:
        players.filter(past_probation=False, battles_fought__gte=needed).update(past_probation=True)


@action(when=ALWAYS)
def vouch_for_player(*, player: Player) -> None:
    """For the organiser."""
    player.past_probation = True
    player.save(update_fields=["past_probation"])
