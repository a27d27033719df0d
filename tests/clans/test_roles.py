from campaign.services.treaties import offer_treaty
from clans.models import Clan
from clans.services.roles import appoint_officer, dismiss_officer, hand_over_clan, replace_founder
from tests.campaign.helpers import refused
from tests.clans.support import roles
from tests.support.world import api_client, fresh, make_player, page_client


def test_the_founder_gives_rights_and_takes_them_back(world):
    officer = appoint_officer(player=world.ada, member=world.bob)
    offer_treaty(player=officer, clan=world.blue, kind="ceasefire")
    with refused("already_officer"):
        appoint_officer(player=world.ada, member=officer)
    dismiss_officer(player=world.ada, member=officer)
    with refused("not_an_officer"):
        offer_treaty(player=officer, clan=world.blue, kind="alliance")
    with refused("not_officer"):
        dismiss_officer(player=world.ada, member=officer)


def test_an_officer_can_change_no_role_but_their_own(world):
    eve = make_player("eve", world.red)
    appoint_officer(player=world.ada, member=world.bob)
    for service, member in [(appoint_officer, eve), (dismiss_officer, world.ada), (hand_over_clan, world.bob)]:
        with refused("not_the_founder"):
            service(player=world.bob, member=member)
    dismiss_officer(player=world.bob, member=world.bob)
    assert roles(world.ada, world.bob) == ["founder", "member"]


def test_a_clan_always_has_one_founder(world):
    with refused("founder_stays"):
        dismiss_officer(player=world.ada, member=world.ada)
    with refused("already_founder"):
        hand_over_clan(player=world.ada, member=world.ada)
    hand_over_clan(player=world.ada, member=world.bob)
    assert roles(world.ada, world.bob) == ["officer", "founder"]


def test_another_clans_member_is_out_of_reach(world):
    for service in (appoint_officer, dismiss_officer, hand_over_clan):
        with refused("not_in_clan"):
            service(player=world.ada, member=world.di)
    with refused("not_in_clan"):
        replace_founder(clan=world.red, member=world.merc)


def test_the_organiser_replaces_a_founder_and_the_ai_lets_go(world):
    Clan.objects.filter(pk=world.red.pk).update(temperament="trader")
    replace_founder(clan=world.red, member=world.bob)
    assert roles(world.ada, world.bob) == ["member", "founder"]
    assert not fresh(world.red).is_ai


def test_roles_by_api(world):
    ada, clan, bob = api_client(world.ada), f"/api/v1/clans/{world.red.pk}/", {"player": world.bob.pk}
    assert api_client(world.cy).post(f"{clan}officers/", {"player": world.di.pk}).status_code == 403
    assert ada.post(f"{clan}officers/", bob).json()["officers"] == [world.bob.pk]
    assert ada.delete(f"{clan}officers/{world.bob.pk}/").status_code == 204
    assert ada.post(f"{clan}founder/", bob).json()["founder"] == world.bob.pk
    members = api_client().get(f"{clan}members/").json()["results"]
    assert {member["username"]: member["role"] for member in members} == {"ada": "officer", "bob": "founder"}


def test_roles_by_forms(world):
    ada = page_client(world.ada)
    for step, role in [("appoint", "officer"), ("dismiss", "member"), ("hand-over", "founder")]:
        address = f"/clans/{world.red.pk}/members/{world.bob.pk}/{step}/"
        assert address in ada.get(f"/clans/{world.red.pk}/").text
        ada.post(address)
        assert roles(world.bob) == [role]
