import pytest
from channels.db import database_sync_to_async
from knox.models import AuthToken

from accounts.limits import FAILURES_BY_ADDRESS, FAILURES_BY_NAME
from accounts.models import ApiToken
from accounts.services.closing import ban_player
from accounts.services.passwords import password_link
from accounts.services.tokens import MOST_TOKENS, issue_token, tokens_of
from core.models import IdempotencyRecord
from core.web.sockets import SIGNED_OUT
from tests.accounts.support import ask_for_token, bot, is_signed_in, refusal
from tests.support.sockets import PATIENCE_SECONDS, open_socket
from tests.support.world import PASSWORD, api_client, fresh, make_player, page_client

NEW = "another long password"


@pytest.fixture
def ada(time):
    return make_player("ada")


def test_a_wrong_password_and_an_unknown_name_look_alike(ada):
    wrong, unknown = ask_for_token("ada", "nope"), ask_for_token("nobody", "nope")
    assert refusal(wrong) == (401, "wrong_login")
    assert wrong.json() == unknown.json()


def test_tokens_are_stored_hashed_listed_and_revoked(ada):
    body = {"username": "ada", "password": PASSWORD, "name": "scout"}
    issued = api_client(ada).post("/api/v1/tokens/", body, headers={"Idempotency-Key": "k"}).json()
    assert issued["token"] not in str([*AuthToken.objects.values(), *ApiToken.objects.values()])
    assert not IdempotencyRecord.objects.exists()
    client = api_client()
    assert client.get("/api/v1/tokens/").status_code == 401
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {issued.pop('token')}")
    assert client.get("/api/v1/tokens/").json()["results"] == [issued]
    assert api_client(make_player("bob")).delete(f"/api/v1/tokens/{issued['id']}/").status_code == 404
    assert client.delete(f"/api/v1/tokens/{issued['id']}/").status_code == 204
    assert not is_signed_in(client)


def test_one_token_too_many_pushes_out_the_oldest(ada):
    first = bot("ada")
    for _ in range(MOST_TOKENS):
        issue_token(player=ada)
    assert tokens_of(ada).count() == MOST_TOKENS and not is_signed_in(first)


def test_failures_by_name_add_up_over_page_and_api(ada):
    doors = ["/login/", "/api/v1/tokens/"]
    for number in range(FAILURES_BY_NAME.most):
        assert ask_for_token("ada").status_code == 201
        wrong = {"username": "ADA", "password": "nope"}
        form = {"content_type": "application/json"} if number % 2 else {}
        assert page_client().post(doors[number % 2], wrong, REMOTE_ADDR=f"127.0.1.{number}", **form).status_code != 429
    right = {"username": "ada", "password": PASSWORD}
    for answer in (ask_for_token("ada"), page_client().post("/login/", right)):
        assert answer.status_code == 429 and int(answer["Retry-After"]) > 0
    make_player("bob")
    assert ask_for_token("bob").status_code == 201


def test_the_admin_has_no_door_of_its_own(ada):
    client = page_client()
    assert client.post("/admin/login/", {"username": "ada", "password": PASSWORD}).url == "/login/?next=/admin/"
    assert not is_signed_in(client)


def test_failures_by_address_are_limited(ada):
    for _ in range(FAILURES_BY_ADDRESS.most - 1):
        FAILURES_BY_ADDRESS.use("127.0.0.1")
    assert [ask_for_token(name, "nope").status_code for name in ("x", "y")] == [401, 429]
    assert ask_for_token("ada", address="127.0.0.2").status_code == 201


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/clans/", "/clans/"), ("//elsewhere.invalid/", "/briefing/"), ("/\\x.invalid", "/briefing/")],
)
def test_login_goes_on_only_within_the_site(ada, wanted, reached):
    assert page_client().post("/login/", {"username": "ada", "password": PASSWORD, "next": wanted}).url == reached


def test_a_new_password_ends_other_sessions_and_tokens(ada):
    here, there, program = page_client(ada), page_client(ada), bot("ada")
    form = {"password": "nope", "new_password": NEW, "action_page": "/account/"}
    assert here.post("/account/password/", form).status_code == 403
    assert here.post("/account/password/", form | {"password": PASSWORD}).status_code == 302
    assert [is_signed_in(client) for client in (here, there, program)] == [True, False, False]
    back = api_client(ada).post("/api/v1/me/password/", {"password": NEW, "new_password": PASSWORD})
    assert back.status_code == 204 and fresh(ada).check_password(PASSWORD)


def test_a_password_link_works_once(ada):
    link, client = password_link(player=ada), page_client()
    assert client.get(link).status_code == 200
    assert client.post(link, {"new_password": "short"}).status_code == 400
    assert client.post(link, {"new_password": NEW}).status_code == 302
    assert is_signed_in(client) and fresh(ada).check_password(NEW)
    for spent in (link, link + "x", "/recovery/password/?token=²", f"/recovery/password/?token={10**30}.a"):
        assert page_client().post(spent, {"new_password": PASSWORD}).status_code == 404


@pytest.mark.parametrize("how", ["logout", "ban"])
async def test_open_sockets_close_at_once(transactional_db, how):
    ada = await database_sync_to_async(make_player)("ada")
    client = await database_sync_to_async(page_client)(ada)
    ends = {"logout": lambda: client.post("/logout/"), "ban": lambda: ban_player(player=ada)}
    async with open_socket("/ws/events/", cookie=f"sessionid={client.cookies['sessionid'].value}") as socket:
        await socket.receive_json_from(PATIENCE_SECONDS)
        await database_sync_to_async(ends[how])()
        assert (await socket.receive_output(PATIENCE_SECONDS / 2))["code"] == SIGNED_OUT


def test_a_garbled_token_is_401(ada):
    for header in ("Bearer", "Bearer a b", "Bearer \xff\xfe", "Bearer a\0b"):
        assert api_client().get("/api/v1/me/", HTTP_AUTHORIZATION=header).status_code == 401
