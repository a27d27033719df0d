from clans.models import SiteSettings
from tests.support.world import PASSWORD, api_client


def set_site(**fields):
    SiteSettings.objects.update_or_create(pk=SiteSettings.ID, defaults=fields)


def sign_up(username, password=PASSWORD, address="127.0.0.1", **more):
    body = {"username": username, "password": password, **more}
    return api_client().post("/api/v1/players/", body, REMOTE_ADDR=address)


def ask_for_token(username, password=PASSWORD, address="127.0.0.1"):
    return api_client().post("/api/v1/tokens/", {"username": username, "password": password}, REMOTE_ADDR=address)


def bot(username):
    """A client with a real token."""
    client = api_client()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {ask_for_token(username).json()['token']}")
    return client


def refusal(response):
    return response.status_code, response.json()["code"]


def is_signed_in(client):
    return client.get("/api/v1/me/").status_code == 200
