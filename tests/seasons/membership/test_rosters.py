"""Each season keeps its own rosters."""

from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

import battles.migrations
from campaign.selectors.standings import player_ladder
from clans.models import SeasonMember
from clans.services.roles import hand_over_clan
from seasons.lifecycle import end_season
from seasons.membership.services import found_clan, join_clan, leave_clan
from tests.support.world import api_client, make_player, page_client


@pytest.fixture
def ended(world, time):
    """Between seasons Bob and Cy change clans, and Blue dissolves."""
    world.give(world.bob, credits=1)
    season = end_season()
    time.advance(hours=1)
    for player in (world.bob, world.cy, world.di):
        leave_clan(player=player)
    found_clan(player=world.bob, name="Newer", tag="NEW")
    join_clan(player=world.cy, clan=world.red)
    return season


def test_the_api_and_the_ladder_keep_the_old_rosters(world, ended):
    def get(path, season=ended.pk):
        return api_client().get(f"/api/v1/{path}", {"season": season} if season else {}).json()

    old = {clan["name"]: (clan["founder"], clan["members"]) for clan in get("clans/")["results"]}
    assert old == {
        "Red": (world.ada.pk, [world.ada.pk, world.bob.pk]),
        "Blue": (world.cy.pk, [world.cy.pk, world.di.pk]),
    }
    assert get(f"clans/{world.red.pk}/", None)["members"] == [world.ada.pk, world.cy.pk]
    members = get(f"clans/{world.blue.pk}/members/")["results"]
    assert {(each["username"], each["role"]) for each in members} == {("cy", "founder"), ("di", "member")}
    assert get(f"players/{world.bob.pk}/")["clan"] == world.red.pk
    assert {rung.player_id: rung.clan_id for rung in player_ladder(ended, "xp")}[world.bob.pk] == world.red.pk


def test_the_pages_keep_the_old_rosters(world, ended):
    def page(address):
        return page_client(world.ada).get(address, {"season": ended.pk}).content.decode()

    red = page(f"/clans/{world.red.pk}/")
    assert f'id="member-{world.bob.pk}"' in red and f'id="member-{world.cy.pk}"' not in red and "manage-" not in red
    assert f'id="member-{world.cy.pk}"' in page(f"/clans/{world.blue.pk}/")
    assert "Newer" not in page(f"/players/{world.bob.pk}/").split('id="player-stats"')[0]


def test_the_upgrade_rebuilds_the_rosters_of_a_stored_season_from_its_news(world, time):
    founder, heir = make_player("founder"), make_player("heir")
    join_clan(player=heir, clan=found_clan(player=founder, name="Violet", tag="VIO"))
    hand_over_clan(player=founder, member=heir)
    end_season()
    time.advance(hours=1)
    leave_clan(player=heir)
    rosters = SeasonMember.objects.order_by("player").values_list("player", "clan", "role")
    kept = list(rosters.all())
    SeasonMember.objects.all().delete()

    (file,) = Path(battles.migrations.__path__[0]).glob("*_fair_play_history.py")
    import_module(f"battles.migrations.{file.stem}").rebuild_rosters(apps, None)

    assert list(rosters.all()) == kept
