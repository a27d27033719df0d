from clans.services.first_admin import first_admin_path
from tests.support.world import PASSWORD, api_client, page_client


def test_a_newcomer_signs_up_gets_a_token_and_has_the_starting_grant(world):
    client, login = api_client(), {"username": "Zoë", "password": PASSWORD}
    created = client.post("/api/v1/players/", login)
    assert created.status_code == 201
    token = client.post("/api/v1/tokens/", login).json()["token"]
    me = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json()
    assert (me["id"], me["username"], me["clan"]) == (created.json()["id"], "Zoë", None)
    assert (me["credits"], me["ships"]) == (world.rules.start.credits, world.rules.start.ships)
    for p in ("/login/", "/signup/", f"/players/{me['id']}/", first_admin_path(), "/api/v1/players/"):
        assert page_client().get(p).status_code == 200
