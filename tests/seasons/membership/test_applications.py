"""Applications, invitations, and coming back after a kick."""

import pytest
from django.urls import reverse

from clans.models import JoinRequest
from clans.passwords import hash_password
from clans.services.clans import edit_clan
from clans.services.join_requests import apply_to_clan, drop_join_request, invite_to_clan
from seasons.lifecycle import end_season
from seasons.membership.services import accept_join_request, join_clan, kick_member, leave_clan
from tests.support.refusals import refusal_code
from tests.support.world import api_client, fresh, make_player, page_client


@pytest.fixture
def application(world):
    edit_clan(player=world.ada, takes_applications=True)
    return apply_to_clan(player=world.merc, clan=world.red, note="<b>Hello</b>")


def inbox(player):
    return list(player.notifications.order_by("pk").values_list("event__kind", flat=True))


def test_an_officer_accepts_an_application(world, application):
    assert refusal_code(join_clan, player=world.merc, clan=world.red) == "application_needed"
    assert refusal_code(apply_to_clan, player=world.merc, clan=world.red) == "already_applied"
    assert refusal_code(accept_join_request, player=world.merc, request=application) == "own_request"
    for stranger in (world.bob, world.cy):
        assert refusal_code(accept_join_request, player=stranger, request=application) == "not_found"
        assert api_client(stranger).get("/api/v1/join-requests/").json()["results"] == []
    assert "&lt;b&gt;Hello" in page_client(world.ada).get(f"/clans/{world.red.pk}/").content.decode()
    edit_clan(player=world.cy, takes_applications=True)
    apply_to_clan(player=world.merc, clan=world.blue)

    accept_join_request(player=world.ada, request=application)

    assert (fresh(world.merc).clan, JoinRequest.objects.count()) == (world.red, 0)
    assert (inbox(world.ada), inbox(world.merc)) == (["application_made"], ["application_accepted"])


def test_a_declined_application_is_told_and_a_stale_page_cannot_accept_it(world, application):
    address = reverse("join-request-accept", args=[application.pk])
    drop_join_request(player=world.ada, request=application)
    answer = page_client(world.ada).post(address, {"action_page": f"/clans/{world.red.pk}/"})
    assert (answer.status_code, fresh(world.merc).clan, inbox(world.merc)) == (404, None, ["application_declined"])


def test_a_full_clan_accepts_nobody(make_world):
    world = make_world(rules={"clans": {"max_members": 3}})
    edit_clan(player=world.ada, takes_applications=True)
    first, second = (apply_to_clan(player=each, clan=world.red) for each in (world.merc, make_player("late")))
    accept_join_request(player=world.ada, request=first)
    assert refusal_code(accept_join_request, player=world.ada, request=second) == "clan_full"


def test_a_clan_has_one_way_in(world):
    def way_in(**details):
        clan = edit_clan(player=world.ada, **details)
        return clan.has_password, clan.takes_applications

    secret = hash_password(world.ada, "secret")
    assert refusal_code(apply_to_clan, player=world.merc, clan=world.red) == "no_application_needed"
    assert (
        refusal_code(edit_clan, player=world.ada, password_hash=secret, takes_applications=True)
        == "password_and_applications"
    )
    assert way_in(password_hash=secret) == way_in(takes_applications=False) == (True, False)
    assert way_in(takes_applications=True) == way_in(password_hash="") == (False, True)
    assert way_in(password_hash=secret) == (True, False)


def test_a_kicked_member_returns_only_by_invitation_between_seasons_too(world):
    kick_member(player=world.ada, member=world.bob)
    end_season()
    assert refusal_code(join_clan, player=world.bob, clan=world.red) == "kicked"
    edit_clan(player=world.ada, takes_applications=True)
    assert refusal_code(apply_to_clan, player=world.bob, clan=world.red) == "kicked"
    edit_clan(player=world.ada, password_hash=hash_password(world.ada, "secret"))

    invitation = invite_to_clan(player=world.ada, invitee=world.bob)
    assert refusal_code(accept_join_request, player=world.ada, request=invitation) == "own_request"
    page = page_client(world.bob).get(f"/clans/{world.red.pk}/").content.decode()
    assert "An officer has invited you" in page and "join-password" not in page
    assert join_clan(player=world.bob, clan=world.red) == fresh(world.bob).clan

    leave_clan(player=world.bob)
    assert refusal_code(join_clan, player=world.bob, clan=world.red) == "password_needed"


def test_a_dissolved_clan_leaves_no_requests(world, application):
    for member in (world.bob, world.ada):
        leave_clan(player=member)
    assert not JoinRequest.objects.exists()
