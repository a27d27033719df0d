import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from accounts.services import signup
from accounts.services.admission import approve_player, invite, withdraw_invitation
from accounts.services.first_admin import first_admin_path
from clans.models import Player
from core.actions import gate
from core.actions.refusals import Refusal
from tests.accounts.support import ask_for_token, bot, is_signed_in, refusal, set_site, sign_up
from tests.support.world import PASSWORD, api_client, fresh, make_player, page_client


def test_a_newcomer_signs_up_gets_a_token_and_has_the_starting_grant(world):
    created = sign_up("Zoë")
    assert created.status_code == 201
    me = bot("ZOË").get("/api/v1/me/").json()
    assert (me["id"], me["username"], me["clan"]) == (created.json()["id"], "Zoë", None)
    assert (me["credits"], me["ships"]) == (world.rules.start.credits, world.rules.start.ships)


def test_without_a_season_there_is_nothing_to_spend(time):
    sign_up("早起き")
    assert bot("早起き").get("/api/v1/me/").json()["credits"] == 0


@pytest.mark.parametrize("twin", ["ZOË STRASSE", "Zoe\u0308 Straße", "Ｚoë Straße", " zoë   straße "])
def test_a_name_is_taken_in_every_case_and_form(time, twin):
    sign_up("Zoë Straße")
    assert refusal(sign_up(twin)) == (409, "name_taken")


def test_bad_names_and_passwords_are_refused(time):
    names = ["", "a" * 41, "a\0b", "<b>", "[deleted 1]", "...", "ad\u200ba", "\u3164", "ada\ufe0f", "ﷺ" * 3, True, None]
    assert [sign_up(name).status_code for name in names] == [400] * len(names)
    assert [sign_up("ada", password).status_code for password in ("short", "password123", "x" * 257)] == [400] * 3
    assert not Player.objects.exists()


def race(monkeypatch, *sign_ups):
    """Let all pass the early checks before any of them stores a row."""
    barrier, hash_password = threading.Barrier(len(sign_ups), timeout=30), signup.hash_new_password

    def together(password):
        barrier.wait()
        return hash_password(password)

    def attempt(body):
        try:
            return sign_up(**body).json().get("code", "created")
        finally:
            connection.close()

    monkeypatch.setattr(signup, "hash_new_password", together)
    with ThreadPoolExecutor(len(sign_ups)) as pool:
        return sorted(pool.map(attempt, sign_ups))


def test_races_for_a_name_and_for_an_invitation_have_one_winner(transactional_db, monkeypatch):
    assert race(monkeypatch, {"username": "Ada"}, {"username": "ADA"}) == ["created", "name_taken"]
    set_site(sign_up="invitation")
    code = invite(by=None).code
    rivals = [{"username": name, "invitation": code} for name in ("bob", "cy")]
    assert race(monkeypatch, *rivals) == ["created", "invitation_spent"]


def test_the_page_signs_up_and_keeps_a_refused_name(world):
    set_site(name="<Rim> Wars")
    client = page_client()
    assert "· &lt;Rim&gt; Wars</title>" in client.get("/signup/").text
    refused = client.post("/signup/", {"username": "ADA", "password": PASSWORD})
    assert refused.status_code == 409
    assert refused.context["form"].errors == {"username": ["The name ADA is taken."]}
    assert 'value="ADA"' in refused.text and PASSWORD not in refused.text
    assert client.post("/signup/?next=/clans/", {"username": "eve", "password": PASSWORD}).url == "/clans/"
    assert is_signed_in(client)


def test_invitations_have_uses_and_expire(time):
    set_site(sign_up="invitation")
    twice, brief = invite(by=None, uses=2), invite(by=None, expires_at=time() + timedelta(hours=1))
    withdrawn = invite(by=None)
    withdraw_invitation(invitation=withdrawn)
    assert refusal(sign_up("a")) == (403, "invitation_needed")
    assert page_client().get("/signup/").status_code == page_client().get("/signup/?invitation=%00").status_code == 403
    assert page_client().post(twice.link, {"username": "a", "password": PASSWORD}).status_code == 302
    assert refusal(sign_up("A", invitation=twice.code)) == (409, "name_taken")
    assert sign_up("b", invitation=twice.code).status_code == 201
    time.advance(hours=1)
    for invitation in (twice, brief, withdrawn):
        assert refusal(sign_up("c", invitation=invitation.code)) == (403, "invitation_spent")


def test_an_account_waits_for_approval_unless_invited(time):
    set_site(sign_up="approval")
    assert "Waiting for approval" in page_client().post("/signup/", {"username": "a", "password": PASSWORD}).text
    assert refusal(ask_for_token("a")) == (403, "account_pending")
    assert api_client().get("/api/v1/players/").json()["results"] == []
    approve_player(player=Player.objects.get())
    assert ask_for_token("a").status_code == 201
    assert sign_up("b").json()["status"] == "pending"
    assert sign_up("c", invitation=invite(by=None).code).json()["status"] == "active"


def test_a_lan_party_signs_up_but_a_flood_does_not(time):
    for number in range(300):
        signup.sign_up(username=f"p{number}", password=None, address="127.0.0.1")
    flooded = sign_up("one more")
    assert flooded.status_code == 429 and flooded["Retry-After"]
    assert sign_up("neighbour", address="127.0.0.2").status_code == 201


def test_the_first_admin_link_works_once(time):
    path, client = first_admin_path(), page_client()
    assert path == first_admin_path()
    assert client.get("/setup/").status_code == client.get(path + "x").status_code == 404
    assert client.post(path, {"username": "boss", "password": PASSWORD}).url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert first_admin_path() is None
    Player.objects.update(is_active=False)
    assert page_client().post(path, {"username": "usurper", "password": PASSWORD}).status_code == 404


def test_a_guest_keeps_the_account(time, monkeypatch):
    with pytest.raises(Refusal, match="no guest accounts"):
        signup.create_guest()
    set_site(guests_allowed=True)
    make_player("taken")
    guest = signup.create_guest()
    client, passages, hash_password = page_client(guest), [], signup.hash_new_password
    monkeypatch.setattr(
        signup, "hash_new_password", lambda text: passages.append(gate.current_action()) or hash_password(text)
    )
    assert client.get("/signup/").url == "/account/keep/"
    assert client.post("/account/keep/", {"username": "Taken", "password": PASSWORD}).status_code == 409
    assert client.post("/account/keep/", {"username": "eve", "password": PASSWORD}).status_code == 302
    assert is_signed_in(client) and not fresh(guest).is_guest
    assert passages == [None, None]
    again = bot("eve").post("/api/v1/me/keep/", {"username": "other", "password": PASSWORD})
    assert refusal(again) == (409, "not_a_guest")
