"""The hourly tidy-up."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from battles.events import PRACTICE_INVITATION
from battles.models import Battle
from battles.services.closing import call_off_battle
from battles.services.practice import start_practice
from core import clock
from core.models import Event, IdempotencyRecord
from planetwars.sweep.tasks import tidy_up


def test_only_expired_sessions_and_old_keys_are_forgotten(db):
    for key, days in (("old", -3), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
        IdempotencyRecord.objects.create(player_id=1, key=key, created_at=clock.now() + timedelta(days=days - 2))
    tidy_up()
    assert list(Session.objects.values_list("session_key", flat=True)) == ["current"]
    assert list(IdempotencyRecord.objects.values_list("key", flat=True)) == ["current"]


def test_only_practice_that_ended_long_ago_is_forgotten(world, time):
    def ended(**choices):
        battle = start_practice(player=world.ada, **choices)
        call_off_battle(battle=battle)
        return battle

    lesson = ended(level="recruit", guided=True)
    ended(level="recruit", guided=True)
    ended(opponent=world.bob)
    of_the_season, running = ended(level="recruit"), start_practice(player=world.ada, level="recruit")
    Battle.objects.filter(pk=of_the_season.pk).update(season=world.season, kind=Battle.Kind.INVASION)
    time.advance(days=2)
    recent = ended(opponent=world.bob)
    time.advance(days=89)
    tidy_up()
    assert set(Battle.objects.all()) == {lesson, of_the_season, running, recent}
    assert Event.objects.get(kind=PRACTICE_INVITATION.key).params["battle"]["id"] == recent.pk
