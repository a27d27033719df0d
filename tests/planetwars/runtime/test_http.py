import gzip
import json

import psycopg
import pytest
from channels.testing import HttpCommunicator
from django.db import OperationalError
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from core.web.limits import client_address
from planetwars.web.outages import DatabaseOutageMiddleware
from planetwars.web.request_buffer import RequestBuffer

pytestmark = [pytest.mark.standalone, pytest.mark.urls(__name__)]


@csrf_exempt
def echo(request):
    seen = {"body": request.body.decode(), "address": client_address(request), "query": request.GET.dict()}
    return HttpResponse(json.dumps(seen), content_type=request.GET.get("type", "application/json"))


def failing(request):
    cause = getattr(psycopg.errors, request.GET["with"])("The database says no.")
    raise OperationalError from cause


urlpatterns = [path("api/echo/", echo), path("api/failing/", failing)]


async def through_asgi(*chunks, query="", headers=()):
    from planetwars.asgi import application

    communicator = HttpCommunicator(application, "POST", "/api/echo/", headers=[(b"host", b"localhost"), *headers])
    communicator.scope.update(query_string=query.encode(), client=("127.0.0.1", 1))
    communicator.sent_request = True
    for count, chunk in enumerate(chunks, 1):
        await communicator.send_input({"type": "http.request", "body": chunk, "more_body": count < len(chunks)})
    response = await communicator.get_response(timeout=20)
    return response["status"], json.loads(response["body"])


def test_every_answer_carries_a_policy_without_inline_code(client):
    for address in ("/api/echo/", "/static/css/base.css"):
        policy = client.get(address)["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy


def test_static_files_are_compressed_and_revalidated(client):
    plain = client.get("/static/css/base.css")
    packed = client.get("/static/css/base.css", headers={"accept-encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == plain.getvalue()
    assert int(packed["Content-Length"]) == len(packed.content) < int(plain["Content-Length"])
    assert (packed["Cache-Control"], packed["Vary"]) == ("no-cache", "Accept-Encoding")
    assert client.get("/static/css/base.css", headers={"if-none-match": packed["ETag"]}).status_code == 304
    assert client.get("/static/css/tokens.css", headers={"if-none-match": packed["ETag"]}).status_code == 200


@pytest.mark.parametrize(("kind", "encoding"), [("application/json", "gzip"), ("image/png", None)])
def test_only_text_is_compressed(client, kind, encoding):
    response = client.get("/api/echo/", {"type": kind, "filler": "x" * 999}, headers={"accept-encoding": "gzip"})
    assert response.get("Content-Encoding") == encoding


def test_a_body_over_the_limit_is_answered_413(client, settings):
    assert client.post("/api/echo/", "x" * settings.MAX_REQUEST_BYTES, "application/json").status_code == 200
    response = client.post("/api/echo/", "x" * (settings.MAX_REQUEST_BYTES + 1), "application/json")
    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert "1 MB" in response.json()["detail"]


@pytest.mark.urls("planetwars.urls")
def test_an_upload_over_the_limit_gets_a_page_that_states_it(client, settings, db):
    response = client.post("/", {"file": "x"}, CONTENT_LENGTH=str(settings.MAX_UPLOAD_BYTES + 1))
    assert response.status_code == 413
    assert "24 MB" in response.text


async def test_a_chunked_body_arrives_whole_and_has_the_same_limit(settings):
    chunked = [(b"transfer-encoding", b"chunked")]
    status, seen = await through_asgi(b"a" * 70_000, b"b", headers=chunked)
    assert (status, seen["body"]) == (200, "a" * 70_000 + "b")
    status, seen = await through_asgi(b"a" * settings.MAX_REQUEST_BYTES, b"b", b"c", headers=chunked)
    assert (status, seen["code"]) == (413, "too_large")


async def test_a_request_that_breaks_off_never_reaches_a_view():
    async def view(*arguments):
        pytest.fail("Half a request was served.")

    communicator = HttpCommunicator(RequestBuffer(view), "POST", "/", headers=[(b"content-length", b"9")])
    await communicator.send_input({"type": "http.request", "body": b"ships=1", "more_body": True})
    await communicator.send_input({"type": "http.disconnect"})
    assert (await communicator.receive_output(20))["status"] == 408


async def test_a_query_that_was_not_percent_encoded_is_understood():
    assert (await through_asgi(query="name=Südstern"))[1]["query"] == {"name": "Südstern"}


@pytest.mark.parametrize(("proxies", "address"), [(0, "127.0.0.1"), (1, "192.0.2.3"), (2, "192.0.2.2")])
async def test_only_trusted_proxies_say_who_the_client_is(settings, proxies, address):
    settings.NUM_PROXIES = proxies
    headers = [(b"x-forwarded-for", b"192.0.2.1, 192.0.2.2, 192.0.2.3"), (b"x_forwarded_for", b"192.0.2.9")]
    assert (await through_asgi(headers=headers))[1]["address"] == address


@pytest.mark.parametrize("cause", ["OperationalError", "AdminShutdown", "DiskFull"])
def test_a_database_outage_is_answered_503(client, cause):
    response = client.get("/api/failing/", {"with": cause})
    assert (response.status_code, response.json()["code"], response["Retry-After"]) == (503, "unavailable", "5")


def test_a_deadlock_is_a_bug_and_not_an_outage():
    middleware = DatabaseOutageMiddleware(failing)
    request = RequestFactory().get("/api/failing/", {"with": "DeadlockDetected"})
    with pytest.raises(OperationalError) as caught:
        middleware(request)
    assert middleware.process_exception(request, caught.value) is None
