import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Battle
from battles.selectors.setups import SetupBuilder
from battles.services.room import enter_room
from briefing.guide import services
from briefing.guide.names import free_clan_name
from briefing.guide.places import rank_targets
from briefing.guide.steps import GuideStep, guidance
from briefing.models import GuideProgress
from campaign.selectors.ships import ShipChecks
from campaign.selectors.wallets import treasury_credits
from campaign.services.ships import send_ships
from clans.models import Clan, Player, SiteSettings
from core.actions.jobs import run_due_jobs
from seasons.ai.board import Board
from seasons.lifecycle import end_season, pause_season, resume_season
from seasons.membership.services import found_clan
from seasons.turns import run_turn_now
from tests.battles.support import duel, finish, invade, problems
from tests.notifications.support import research_done
from tests.support.world import NAMES, api_client, fresh, make_clan, make_player, page_client


@pytest.fixture
def guests(db):
    SiteSettings.objects.create(guests_allowed=True)


def play_now():
    client = page_client()
    assert client.post("/play/").url == "/"
    return client, Player.objects.filter(is_guest=True).latest("pk")


def step(player):
    return api_client(player).get("/api/v1/guide/").json()["step"]


def shown(client):
    """The step that a page shows."""
    text = client.get("/inbox/").text
    return next((each.value for each in GuideStep if f'id="guide-{each}"' in text), None)


def test_play_now_gives_a_clan_a_planet_a_mine_and_a_treasury(make_world, guests):
    world = make_world(rules={"guests": {"treasury": 777}})
    _client, guest = play_now()
    [home] = guest.planets.all()
    assert guest.role == "founder" and home.structures.filter(kind="mine").count() == 1
    assert treasury_credits(world.season, guest.clan_id) == 777
    assert (world.wallet(guest).credits, world.wallet(guest).ships) == (1000, 3)
    assert guest.room_entries.get().autopilot
    assert problems(world) == []


def test_only_a_guests_first_battle_has_beginners_luck(world, time, guests):
    def luck(player):
        commander = SetupBuilder(world.season).commander(fresh(player), "attacker")
        return [(modifier.quantity, modifier.factor) for modifier in commander.modifiers]

    client, guest = play_now()
    assert "30% more health" in client.get("/inbox/").text
    assert (luck(guest), luck(world.ada)) == ([("unit_health", 1.3)], [])
    client.post(f"/guide/attack/{GuideProgress.objects.get(player=guest).target_id}/")
    run_turn_now()
    battle = guest.seats.get().battle
    assert [len(commander.modifiers) for commander in battle.setup.commanders] == [1, 0]
    finish(battle, "defender")
    assert luck(guest) == []


def test_of_two_held_planets_the_guide_suggests_the_one_with_fewer_technologies(world):
    def ranking():
        planets = rank_targets(Board(world.season), ShipChecks(world.season, newcomer), newcomer.clan_id)
        return [planet.name for planet in planets if planet.clan_id]

    newcomer = make_player("eve", make_clan("Green"))
    world.give_influence(world.ada, "Alpha", 100)
    world.give_influence(world.cy, "Cobalt", 200)
    assert ranking() == ["Alpha", "Cobalt"]
    world.place("tech_b2", "Alpha")
    assert ranking() == ["Cobalt", "Alpha"]


def test_one_click_and_one_turn_bring_a_result_and_the_guide_goes_on(world, time, guests):
    client, guest = play_now()
    assert shown(client) == "attack"
    target = api_client(guest).get("/api/v1/guide/").json()["target"]
    client.post(f"/guide/attack/{target}/")
    assert shown(client) == "wait"
    run_turn_now()
    assert shown(client) == "battle"
    run_due_jobs()
    battle = Battle.objects.get(planet=target, status="finished")
    assert shown(client) == "result"
    assert client.post(f"/guide/result/{battle.pk}/").url == f"/battles/{battle.pk}/"
    assert shown(client) == "practice"
    client.post("/practice/guided/")
    assert shown(client) == "keep"
    client.post("/guide/skip/", {"step": "keep"})
    assert shown(client) == "done"
    client.post("/guide/hide/")
    assert shown(client) is None
    assert api_client(guest).patch("/api/v1/guide/", {"hidden": False}).json()["step"] == "done"
    assert problems(world) == []


def test_without_a_neutral_planet_an_ai_clan_gives_one_up_and_people_never_do(world, guests):
    for name in NAMES:
        world.give_influence(world.ada, name, 600)
    _client, landless = play_now()
    assert not landless.planets.exists() and step(landless) == "attack"
    Clan.objects.filter(pk=world.red.pk).update(temperament="trader")
    _client, guest = play_now()
    assert guest.planets.count() == 1
    for player in (landless, guest):
        api = api_client(player)
        assert (
            api.post("/api/v1/guide/attack/", {"planet": api.get("/api/v1/guide/").json()["target"]}).status_code == 200
        )
    assert problems(world) == []


def test_a_guest_who_comes_in_a_pause_practises_and_gets_one_start_afterwards(world, guests):
    pause_season()
    client, guest = play_now()
    assert (shown(client), guest.clan) == ("practice", None)
    client.post("/guide/skip/", {"step": "practice"})
    client.post("/guide/skip/", {"step": "keep"})
    assert shown(client) == "break"
    resume_season()
    assert shown(client) == "home"
    client.post("/guide/home/")
    assert fresh(guest).planets.count() == 1
    assert api_client(guest).post("/api/v1/guide/home/").json()["code"] == "already_settled"
    assert api_client(world.ada).post("/api/v1/guide/home/").status_code == 403


def test_play_now_works_before_and_after_a_season(make_world, guests):
    assert shown(play_now()[0]) == "practice"
    make_world()
    end_season()
    assert shown(play_now()[0]) == "practice"


def test_play_now_is_a_limited_post_that_the_site_must_allow(world, settings, monkeypatch):
    assert "Play now" not in page_client().get("/").text
    assert page_client().post("/play/").status_code == 403
    SiteSettings.objects.create(guests_allowed=True)
    assert page_client().get("/play/").status_code == 405
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(services, "GUESTS_BY_ADDRESS", services.Limit("one-guest", most=1, seconds=10**9))
    client, _guest = play_now()
    assert client.post("/play/").status_code == 302
    assert page_client().post("/play/").status_code == 429
    assert Player.objects.filter(is_guest=True).count() == 1


def test_guests_clans_never_run_out_of_names(db):
    names = set()
    for _ in range(120):
        name, tag = free_clan_name(1)
        Clan.objects.create(name=name, name_key=name.casefold(), tag=tag, tag_key=tag.casefold())
        names.add(name)
    assert len(names) == 120


def test_somebody_who_signs_up_is_led_to_a_clan_ships_and_the_room(world):
    client = page_client(world.merc)
    assert shown(client) == "clan"
    found_clan(player=world.merc, name="<b>Green</b>", tag="GRN")
    assert shown(client) == "attack"
    first, second = (client.post("/guide/target/").url for _ in range(2))
    assert first != second and "<b>Green" not in client.get("/inbox/").text
    world.give_influence(world.cy, "Alpha")
    world.place("defences", "Alpha")
    send_ships(player=world.merc, planet=world.planet("Alpha"), ships=1)
    assert shown(client) == "room"
    client.post("/room/enter/", {"command": "person"})
    run_turn_now()
    assert "too few active ships" in guidance(world.season, fresh(world.merc), 2).wait_reason


def test_a_mercenary_skips_the_clan_and_the_ships(world):
    api = api_client(world.merc)
    assert api.patch("/api/v1/guide/", {"skip": "clan"}).json()["step"] == "room"
    assert api.patch("/api/v1/guide/", {"skip": "nonsense"}).status_code == 400
    assert api.post("/api/v1/guide/target/").json()["code"] == "no_clan"


def test_being_drafted_does_not_replace_the_first_attack(world):
    finish(duel(world))
    assert (step(world.ada), step(world.cy)) == ("result", "attack")
    assert "Victory: <bdi>Alpha</bdi> is yours" in page_client(world.ada).get("/inbox/").text


def test_a_suggested_target_is_in_reach_and_weak_enough(world):
    world.give_influence(world.ada, "Bravo")
    world.give_influence(world.cy, "Alpha")
    world.place("defences", "Alpha", level=2)
    assert {services.suggest_target(player=world.ada).name for _ in range(3)} == {"Cobalt"}
    world.give(world.ada, ships=-3)
    assert api_client(world.ada).post("/api/v1/guide/target/").json()["code"] == "not_enough_ships"


def test_every_step_costs_two_queries(world, django_assert_num_queries):
    finish(duel(world))
    enter_room(player=make_player("late"), autopilot=True)
    season = world.season
    for player in Player.objects.all():
        with django_assert_num_queries(2):
            guidance(season, player, 3)


def test_a_returning_player_sees_what_happened_once(world, time):
    world.give_influence(world.cy, "Alpha", 100)
    research_done(world.blue, "Before")
    client = page_client(world.cy)
    time.advance(minutes=2)
    assert "Welcome back" not in client.get("/").text
    time.advance(hours=1)
    finish(invade(world, world.ada, others=[world.cy]))
    research_done(world.red, "Their secret")
    research_done(world.blue, "Meanwhile")
    assert "Welcome back" in client.get("/").text
    research_done(world.blue, "Afterwards")
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/away/")
    report = page.context["report"]
    assert (report.turns, report.planets_won, report.planets_lost, report.battles, report.victories) == (1, 0, 1, 1, 0)
    assert [word for word in ("Before", "Their secret", "Meanwhile", "Afterwards") if word in page.text] == [
        "Meanwhile",
        "Afterwards",
    ]
    few = len(queries)
    assert "Welcome back" not in client.get("/").text

    time.advance(hours=1)
    research_done(world.blue, times=60)
    client.get("/")
    with CaptureQueriesContext(connection) as queries:
        client.get("/away/")
    assert len(queries) <= few


def test_nobody_is_welcomed_back_to_nothing(world, time):
    client = page_client(world.cy)
    time.advance(hours=1)
    assert "Welcome back" not in client.get("/").text
    assert "All quiet" in client.get("/away/").text
