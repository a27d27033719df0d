from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.audit import audit_campaign
from campaign.models import LedgerEntry, Planet
from campaign.services.attacks import launch_attacks, take_due_attacks
from campaign.services.captures import release_lapsed_captures
from campaign.services.economy import pay_income
from campaign.services.fleets import return_stranded_ships
from campaign.services.shadow import recast_galaxy
from campaign.services.victory import mark_ended, organisers_verdict
from core.actions.current_season import current_season
from core.actions.refusals import Refusal
from core.models import Event, Season
from tests.support.world import START, under_gate


@contextmanager
def refused(code):
    """The block is refused with this code, and leaves no ledger row or event behind."""
    before = LedgerEntry.objects.count(), Event.objects.count()
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert (LedgerEntry.objects.count(), Event.objects.count()) == before


def assert_audit_is_clean():
    assert list(audit_campaign(current_season())) == []


def play_turn():
    """The campaign's share of a turn, with no battles. Returns the attacks that were due."""

    def work(season):
        season.turn += 1
        season.next_turn_at = season.timetable.next_after(season.next_turn_at)
        season.save()
        release_lapsed_captures(season)
        recast_galaxy(season)
        return_stranded_ships(season)
        due = take_due_attacks(season)
        pay_income(season)
        launch_attacks(season)
        return due

    return under_gate(work)


def skip_to_turn(turn):
    Season.objects.update(turn=turn)


def time_of_turn(turn):
    return START + timedelta(minutes=turn)


def set_battle(planet, battle_id=1):
    Planet.objects.filter(pk=planet.pk).update(battle_id=battle_id)


def end_season():
    return under_gate(lambda season: mark_ended(season, organisers_verdict(season)))


def count_queries(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200, address
    return len(queries)
