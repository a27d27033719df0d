import pytest

from campaign.services.treaties import offer_treaty
from clans.models import Clan
from clans.services.board import write_post
from clans.services.clans import edit_clan
from seasons.lifecycle import end_season
from seasons.membership.services import found_clan, join_clan, leave_clan
from tests.campaign.helpers import count_queries
from tests.clans.support import upload
from tests.support.world import api_client, fresh, make_player, page_client

CLANS = "/api/v1/clans/"
TABS = ["", "planets/", "research/", "deities/", "history/"]


def test_a_clans_life_by_api(time):
    ada, bob = make_player("ada"), make_player("bob")
    made = api_client(ada).post(CLANS, {"name": "星の旅人", "tag": "SN1"})
    assert (made.status_code, made.json()["founder"]) == (201, ada.pk)
    clan = f"{CLANS}{made.json()['id']}/"
    assert api_client(bob).post(f"{clan}leave/").status_code == 403
    assert api_client(bob).post(f"{clan}join/").json()["members"] == [ada.pk, bob.pk]
    assert api_client(bob).post(f"{clan}kick/", {"player": ada.pk}).status_code == 403
    assert api_client(ada).post(f"{clan}kick/", {"player": bob.pk}).json()["members"] == [ada.pk]
    assert api_client(ada).post(f"{clan}leave/").json()["dissolved_at"]
    assert api_client().get(CLANS).json() == {"results": [], "next": None}
    assert api_client().get(CLANS, {"dissolved": "true"}).json()["results"] == [api_client().get(clan).json()]
    assert api_client().post(CLANS, {"name": "New", "tag": "NEW"}).status_code == 401


def test_a_repeated_founding_gets_the_first_answer(world):
    merc, body = api_client(world.merc), {"name": "New", "tag": "NEW", "password": "sesame"}
    first, second = (merc.post(CLANS, body, headers={"Idempotency-Key": "once"}) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())


def test_bad_input_changes_nothing(world):
    merc, ada = api_client(world.merc), api_client(world.ada)
    bad = {
        "name": ["", "x" * 41, "a\0b", "\u200b", None, True, ["x"]],
        "tag": ["X", "SEVENUP", "A B", "A\0"],
        "colour": ["red", "#12345", '"><script>'],
        "emblem": [-1, 16, 1.5, True, "NaN", 10**30],
        "description": ["x" * 1001, "\0"],
        "password": ["x" * 129, "\0"],
    }
    for field, values in bad.items():
        for value in values:
            assert merc.post(CLANS, {"name": "New", "tag": "NEW", field: value}).status_code == 400, (field, value)
    for route in ("kick", "officers", "founder"):
        for player in (-1, 0, 1.5, True, "NaN", 10**30, 99999):
            assert ada.post(f"{CLANS}{world.red.pk}/{route}/", {"player": player}).status_code in (400, 404)
    assert [merc.post(f"{CLANS}{pk}/join/").status_code for pk in (0, -1, 99999, 10**30)] == [404] * 4
    assert (Clan.objects.count(), world.red.members.count()) == (2, 2)


def test_another_clans_address_gives_no_rights(world):
    assert api_client(world.ada).post(f"{CLANS}{world.blue.pk}/kick/", {"player": world.di.pk}).status_code == 403
    assert api_client(world.ada).post(f"{CLANS}{world.red.pk}/kick/", {"player": world.di.pk}).status_code == 409
    page_client(world.ada).post(f"/clans/{world.blue.pk}/members/{world.di.pk}/kick/")
    page_client(world.ada).post(f"/clans/{world.blue.pk}/leave/")
    assert (fresh(world.di).clan, fresh(world.ada).clan) == (world.blue, world.red)


def test_kicking_and_leaving_by_forms(world):
    ada = page_client(world.ada)
    ada.post(f"/clans/{world.red.pk}/members/{world.bob.pk}/kick/")
    assert "the clan dissolves for good" in ada.get(f"/clans/{world.red.pk}/").text
    ada.post(f"/clans/{world.red.pk}/leave/")
    assert "This clan has dissolved" in ada.get(f"/clans/{world.red.pk}/").text
    assert "must wait 10 more turns" in ada.get("/clans/").text


def test_a_refused_founding_keeps_what_was_typed(world):
    form = {"name": "Blue", "tag": "NEW", "description": "Our story", "emblem": 5, "action_page": "/clans/new/"}
    for more, status, cause in [({}, 409, "Pick another name"), ({"icon": upload(b"text")}, 400, "not a whole PNG")]:
        answer = page_client(world.merc).post("/clans/found/", form | more)
        assert answer.status_code == status
        assert cause in answer.text
        assert "Our story" in answer.text
        assert 'aria-label="Emblem 6" checked' in answer.text


def test_the_list_puts_my_clan_and_the_strongest_first_and_can_be_searched(world):
    found_clan(player=world.merc, name="Aardvarks", tag="ANT")
    world.give_influence(world.ada, "Alpha")

    def names(**query):
        return [card["clan"].name for card in page_client(world.cy).get("/clans/", query).context["cards"]]

    assert names() == ["Blue", "Red", "Aardvarks"]
    assert names(q="ant") == names(q="ARDV") == ["Aardvarks"]
    assert names(q="\0", page="NaN") == []


def test_an_old_season_lists_the_clans_that_saw_its_end(world, time):
    season = end_season()
    time.advance(days=1)
    for player in (world.cy, world.di):
        leave_clan(player=player)
    found_clan(player=world.cy, name="Green", tag="GRN")
    for query, names in [({}, ["Green", "Red"]), ({"season": season.pk}, ["Blue", "Red"])]:
        assert [card["clan"].name for card in page_client().get("/clans/", query).context["cards"]] == names


def test_markup_stays_text_on_every_page(world):
    markup = '"><i>x</i>'
    edit_clan(player=world.ada, name=markup, description=markup)
    write_post(player=world.ada, text=markup)
    offer_treaty(player=world.cy, clan=world.red, kind="ceasefire")
    red = f"/clans/{world.red.pk}/"
    visits = [(world.ada, red + tab) for tab in (*TABS, "board/", "settings/")]
    for player, address in [*visits, (world.cy, "/clans/"), (world.cy, f"/diplomacy/?with={world.red.pk}")]:
        page = page_client(player).get(address).text
        assert "<i>x" not in page, address
        assert "&lt;i&gt;x" in page, address


@pytest.mark.parametrize("state", ["no season", "preparing", "ended"])
def test_pages_in_every_state(make_world, state):
    if state == "no season":
        founder = make_player("ada")
        found_clan(player=founder, name="Red", tag="RED")
    else:
        founder = make_world(start=state == "ended").ada
    if state == "ended":
        end_season()
    for client in (page_client(), page_client(founder)):
        for address in ("/clans/", "/diplomacy/", *(f"/clans/{fresh(founder).clan_id}/{tab}" for tab in TABS)):
            assert client.get(address).status_code == 200, address


def test_query_counts_do_not_grow(world):
    red = f"/clans/{world.red.pk}/"
    visits = [(world.merc, "/clans/"), (world.merc, "/clans/new/"), (world.merc, red), (world.cy, red)]
    visits += [(world.ada, red + tab) for tab in (*TABS, "settings/")]
    visits += [(None, CLANS), (None, f"/api/v1{red}"), (None, f"/api/v1{red}members/")]
    clients = {player: page_client(player) for player, _ in visits}
    for client in clients.values():
        client.get("/clans/")

    def grow(numbers):
        for number in numbers:
            founder = make_player(f"founder{number}")
            found_clan(player=founder, name=f"Clan {number}", tag=f"N{number}")
            offer_treaty(player=founder, clan=world.red, kind="war" if number % 2 else "research")
            join_clan(player=make_player(f"member{number}"), clan=world.red)
        return [count_queries(clients[player], address) for player, address in visits]

    leave_clan(player=world.di)
    assert grow(range(1)) == grow(range(1, 10))
