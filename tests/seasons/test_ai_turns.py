import pytest
from django.core.exceptions import ValidationError

from battles.models import Battle, RoomEntry
from clans.models import Clan, Player
from clans.selectors.clans import living_clans, roster
from clans.services.roles import replace_founder
from clans.usernames import tidy_username, validate_username
from core.actions.current_season import world_revision
from core.actions.jobs import run_due_jobs
from core.models import Job
from seasons.ai.play import play_ai_clans
from seasons.audit import audit_site
from seasons.lifecycle import end_season, pause_season, resume_season
from seasons.membership.services import found_clan, join_clan
from seasons.models import Strategist
from tests.seasons.support import begin, create, play_turns
from tests.support.world import fresh, make_player

pytestmark = pytest.mark.usefixtures("time")


def test_the_first_turn_has_battles_and_ai_clans_play_after_them(time):
    season = begin(ai_clans=2, ai_players=2)
    play_turns(time, 1)
    assert Battle.objects.filter(season_turn=1, kind="invasion", status="finished").exists()
    assert list(Strategist.objects.values_list("next_turn", flat=True)) == [2, 2]
    assert season.ledger.filter(turn=1, reason="sending").exists()
    assert audit_site(replays=True) == []


def test_playing_a_turn_again_changes_nothing():
    begin(ai_clans=2, ai_players=2)
    run_due_jobs()
    before = world_revision()
    play_ai_clans()
    assert world_revision() == before


def test_they_wait_only_so_long_for_a_battle_that_goes_on(time):
    begin(ai_clans=2, ai_players=2, ruleset_file=b"autohost.referee = true")
    play_turns(time, 1)
    assert set(Strategist.objects.values_list("next_turn", flat=True)) == {1}
    time.advance(minutes=10)
    run_due_jobs()
    assert Battle.objects.filter(status="running").exists()
    assert set(Strategist.objects.values_list("next_turn", flat=True)) == {2}


def test_a_pause_does_not_cost_them_their_turn():
    season = begin(ai_clans=1, ai_players=1)
    pause_season()
    run_due_jobs()
    resume_season()
    run_due_jobs()
    assert season.ledger.filter(reason="sending").exists()


def test_a_season_of_people_schedules_no_ai_work():
    begin()
    assert list(Job.objects.values_list("kind", flat=True)) == ["turn"]


def test_their_names_avoid_peoples():
    found_clan(player=make_player("ada"), name="IRON HOST", tag="amb")
    create(ai_clans=2, ai_players=2)
    assert {clan.name for clan in Clan.objects.exclude(temperament="")} == {"Ash Legion", "Salt Combine"}
    for player in Player.objects.filter(is_ai=True):
        assert not player.has_usable_password()
        with pytest.raises(ValidationError):
            validate_username(tidy_username(player.username))


def test_they_carry_over_and_the_surplus_disbands():
    create(ai_clans=3, ai_players=2)
    first, second, third = Clan.objects.order_by("pk")
    veterans, person = roster(first.pk), make_player("ada")
    join_clan(player=person, clan=third)
    end_season()

    season = create(ai_clans=1, ai_players=3)
    assert roster(first.pk)[:2] == veterans
    assert {entry.player for entry in RoomEntry.objects.filter(season=season)} == set(roster(first.pk))
    assert set(living_clans()) == {first, third}
    assert (fresh(person).role, fresh(third).is_ai, bool(fresh(second).dissolved_at)) == ("founder", False, True)
    assert audit_site() == []


def test_the_ai_lets_go_of_a_clan_that_a_person_takes_over():
    season = begin(ai_clans=1, ai_players=2)
    clan, person = Clan.objects.get(), make_player("ada")
    join_clan(player=person, clan=clan)
    replace_founder(clan=clan, member=person)
    run_due_jobs()
    assert not season.ledger.filter(reason="sending").exists()
