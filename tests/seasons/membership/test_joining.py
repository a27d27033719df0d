import pytest
from django.core.cache import cache
from django.db import connection

from campaign.models import Influence
from clans import passwords
from clans.models import Clan, Player
from clans.passwords import hash_password, prove_password
from clans.services.clans import RENAMES, edit_clan
from market.services.orders import place_order
from seasons.lifecycle import pause_season
from seasons.membership.services import found_clan, join_clan
from tests.battles.support import problems
from tests.campaign.helpers import refused
from tests.support.world import api_client, fresh, make_clan, make_player, page_client


def lock(world, password="sesame"):
    return edit_clan(player=world.ada, password_hash=hash_password(world.ada, password))


def test_founding_needs_no_season_and_picks_an_unused_look(time):
    first, second = (found_clan(player=make_player(name), name=name, tag=name) for name in ("one", "two"))
    assert first.members.get().role == "founder"
    assert first.colour != second.colour
    assert first.emblem != second.emblem


def test_names_and_tags_are_unique_whatever_their_form(world):
    found_clan(player=make_player("eve"), name="Café Straße", tag="ÉT")
    for name in ("CAFÉ STRASSE", "Cafe\u0301  Straße", "Ｃafé Straße", "Caf\u200bé Straße"):
        with refused("name_taken"):
            found_clan(player=world.merc, name=name, tag="NEW")
    with refused("tag_taken"):
        found_clan(player=world.merc, name="New", tag="e\u0301t")


def test_a_member_can_neither_found_nor_join(world):
    with refused("already_in_clan"):
        found_clan(player=world.bob, name="New", tag="NEW")
    with refused("already_in_clan"):
        join_clan(player=world.bob, clan=world.blue)


@pytest.mark.parametrize("founding", [False, True])
def test_a_mercenary_sells_out_to_the_locals(world, founding):
    planet = world.give_influence(world.merc, "Alpha", 300)
    place_order(player=world.merc, planet=planet, side="sell", quantity=100, price=40)
    place_order(player=world.merc, planet=planet, side="buy", quantity=10, price=10)
    page = page_client(world.merc).get("/clans/new/" if founding else f"/clans/{world.red.pk}/")
    assert "(300) is sold to the locals for 2,400 credits" in page.text
    if founding:
        found_clan(player=world.merc, name="New", tag="NEW")
    else:
        join_clan(player=world.merc, clan=world.red)
    assert world.wallet(world.merc).credits == 1000 + 300 * 8
    assert not Influence.objects.exists()
    assert fresh(planet).clan is None
    assert world.give_influence(world.merc, "Bravo").clan == fresh(world.merc).clan
    assert problems(world) == []


def test_eight_experienced_players_and_any_number_of_beginners(world):
    for number in range(7):
        make_player(f"veteran{number}", world.red, xp=1000)
    join_clan(player=make_player("eighth", xp=1000), clan=world.red)
    with refused("too_many_experienced"):
        join_clan(player=make_player("ninth", xp=1000), clan=world.red)
    Player.objects.filter(pk=world.bob.pk).update(xp=5000)
    join_clan(player=make_player("beginner", xp=999), clan=world.red)
    assert world.red.members.count() == 11


def test_a_season_can_cap_the_size(make_world):
    world = make_world(rules={"clans": {"max_members": 3}})
    join_clan(player=world.merc, clan=world.red)
    eve = make_player("eve")
    with refused("clan_full"):
        join_clan(player=eve, clan=world.red)
    assert "Red is full" in page_client(eve).get(f"/clans/{world.red.pk}/").text


def test_an_ai_clan_takes_people_as_plain_members(world):
    clan = make_clan("Machines", temperament="trader")
    make_player("robot", clan, is_ai=True)
    join_clan(player=world.merc, clan=clan)
    assert (fresh(world.merc).role, fresh(clan).is_ai) == ("member", True)


def test_nobody_joins_in_a_pause(world):
    pause_season()
    with refused("season_paused"):
        join_clan(player=world.merc, clan=world.red)


def test_a_password_is_hashed_and_needed(world):
    assert "sesame" not in lock(world).password
    merc, address = api_client(world.merc), f"/api/v1/clans/{world.red.pk}/join/"
    for body, code in [({}, "password_needed"), ({"password": "Sesame"}, "wrong_password")]:
        answer = merc.post(address, body)
        assert (answer.status_code, answer.json()["code"]) == (403, code)
    assert world.merc.pk in merc.post(address, {"password": " sesame "}).json()["members"]


def test_a_password_changed_after_the_check_keeps_the_door_shut(world):
    proof = prove_password(world.merc, lock(world), "sesame", "")
    lock(world, "another")
    with refused("password_needed"):
        join_clan(player=world.merc, clan=world.red, proof=proof)


def test_guesses_are_limited_across_page_and_api(world, settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr("core.web.limits.time.time", lambda: 1_900_000_000)
    lock(world)
    merc, address = api_client(world.merc), f"/clans/{world.red.pk}/join/"
    for _ in range(passwords.TRIES.most):
        assert merc.post(f"/api/v1{address}", {"password": "guess"}).status_code == 403
    answer = merc.post(f"/api/v1{address}", {"password": "sesame"})
    assert (answer.status_code, "Retry-After" in answer) == (429, True)
    assert page_client(world.merc).post(address, {"password": "sesame", "action_page": "/clans/"}).status_code == 429
    cache.clear()


def test_hashing_happens_before_any_transaction_opens(world, monkeypatch):
    outside, depths = len(connection.atomic_blocks), []
    for name in ("make_password", "check_password"):

        def watched(*args, real=getattr(passwords, name)):  # noqa: B008
            depths.append(len(connection.atomic_blocks))
            return real(*args)

        monkeypatch.setattr(passwords, name, watched)
    one, two, three, four = (make_player(f"p{number}") for number in range(4))
    secret, key, token = {"password": "sesame"}, {"Idempotency-Key": "k"}, {"action_token": "t"}
    api_client(one).post("/api/v1/clans/", {"name": "One", "tag": "ONE"} | secret, headers=key)
    page_client(two).post("/clans/found/", {"name": "Two", "tag": "TWO"} | secret | token)
    clan = Clan.objects.get(tag="TWO")
    api_client(three).post(f"/api/v1/clans/{clan.pk}/join/", secret, headers=key)
    page_client(four).post(f"/clans/{clan.pk}/join/", secret | token)
    assert depths == [outside] * 4
    assert clan.members.count() == 3


def test_a_repeated_join_gets_its_first_answer_and_another_password_is_another_request(world):
    lock(world)
    merc, address, key = api_client(world.merc), f"/api/v1/clans/{world.red.pk}/join/", {"Idempotency-Key": "k"}
    first = merc.post(address, {"password": "sesame"}, headers=key)
    lock(world, "changed")
    again = merc.post(address, {"password": "sesame"}, headers=key)
    assert (first.status_code, again.status_code, again.content) == (200, 200, first.content)
    assert merc.post(address, {"password": "changed"}, headers=key).status_code == 422


def test_a_refused_name_uses_up_no_rename(world, settings):
    settings.RATE_LIMITS_ON = True
    for _ in range(RENAMES.most):
        with refused("name_taken"):
            edit_clan(player=world.ada, name="Blue")
    assert edit_clan(player=world.ada, name="Crimson").name == "Crimson"
