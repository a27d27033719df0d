"""What the API and the forms share, tried on the market's routes: repeats, refusals, errors, pages and limits."""

import pytest
from django.contrib.messages import get_messages
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import path

from core.actions.idempotency import KEPT_FOR, forget_old_keys
from core.actions.refusals import Throttled
from core.api import pagination
from core.models import IdempotencyRecord
from core.web import limits
from core.web.forms import form_action, page_form, valid_form
from core.web.limits import Limit, client_address
from core.web.pages import page_query, page_view, shown_page
from market.forms import OrderForm
from market.models import Order
from planetwars.urls import urlpatterns as site_urlpatterns
from tests.market.trading import buy, order
from tests.support.world import api_client, page_client

ORDERS = "/api/v1/orders/"


@page_view
def form_page(request):
    notes = " ".join(map(str, get_messages(request)))
    form = page_form(request, OrderForm)
    return HttpResponse(
        f"{request.method} {page_query(request).get('tab')} {notes} {form} {shown_page(request).address()}"
    )


@form_action
def form_target(request):
    order(request.user, **valid_form(request, OrderForm).cleaned_data)


urlpatterns = [path("test/page/", form_page), path("test/target/", form_target), *site_urlpatterns]
pytestmark = pytest.mark.urls(__name__)


def post_order(world, key, player=None, **changes):
    terms = {"planet": world.planet("Alpha").pk, "side": "buy", "quantity": 5, "price": 10} | changes
    return api_client(player or world.ada).post(ORDERS, terms, headers={"Idempotency-Key": key})


def post_form(client, **changes):
    fields = {"side": "buy", "quantity": "5", "price": "10", "action_token": "t", "action_page": "/test/page/?tab=2"}
    return client.post("/test/target/", fields | changes)


def test_a_repeated_key_gets_the_first_answer(world):
    first, second = post_order(world, "k"), post_order(world, "k")
    assert (second.status_code, second.json()) == (201, first.json())
    assert second["Idempotent-Replayed"] == "true"
    assert Order.objects.count() == 1


def test_a_key_belongs_to_one_request_of_one_player(world):
    post_order(world, "k")
    other_request = post_order(world, "k", quantity=6)
    assert (other_request.status_code, other_request.json()["code"]) == (422, "idempotency_key_reused")
    assert post_order(world, "k", player=world.bob).json()["player"] == world.bob.pk


def test_a_refused_request_leaves_its_key_free(world):
    assert post_order(world, "k", quantity=500).status_code == 409
    assert post_order(world, "k", quantity=0).status_code == 400
    assert not IdempotencyRecord.objects.exists()
    world.give(world.ada, credits=4000)
    assert post_order(world, "k", quantity=500).status_code == 201


def test_a_key_is_short_printable_text_and_is_forgotten_in_time(world, time):
    for key in ("", "x" * 256, "é", "a\0"):
        assert post_order(world, key).json()["code"] == "invalid_key"
    post_order(world, "k")
    time.time += KEPT_FOR
    forget_old_keys()
    assert IdempotencyRecord.objects.exists()
    time.advance(seconds=1)
    forget_old_keys()
    assert not IdempotencyRecord.objects.exists()


def test_a_form_sent_twice_acts_once_but_a_changed_one_is_new(world):
    client = page_client(world.ada)
    assert [post_form(client)["Location"], post_form(client)["Location"]] == ["/test/page/?tab=2"] * 2
    assert Order.objects.count() == 1
    post_form(client, quantity="6")
    post_form(client, action_token="another page view")
    assert Order.objects.count() == 3


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [("1,000", 409, "needs 10,000 credits"), ("1.000", 400, "could be a fraction"), ("<b>", 400, "not a whole number")],
)
def test_a_refused_form_shows_its_page_with_the_cause_and_what_was_typed(world, typed, status, cause):
    answer = post_form(page_client(world.ada), quantity=typed)
    assert (answer.status_code, answer.text[:6]) == (status, "POST 2")
    assert cause in answer.text
    assert answer.text.endswith("/test/page/?tab=2")
    assert f'value="{typed.replace("<", "&lt;").replace(">", "&gt;")}"' in answer.text
    assert not IdempotencyRecord.objects.exists()


def test_a_form_returns_only_to_this_site(world):
    client = page_client(world.ada)
    for elsewhere in ("//example.test/", "https://example.test/", "/\\example.test", "/a\r\nb", "javascript:1", ""):
        assert post_form(client, action_page=elsewhere)["Location"] == "/"
    assert post_form(client, action_page="/no/such/page/", price="7").url == "/"


def test_a_refused_form_never_runs_another_forms_target_as_its_page(world):
    answer = post_form(page_client(world.ada), action_page="/test/target/", price="7")
    assert (answer.status_code, answer.url) == (302, "/")


def test_a_visitors_form_leads_to_the_login_and_back_to_its_page(world):
    assert post_form(page_client()).url.endswith("?next=/test/page/%3Ftab%3D2")
    assert page_client(world.ada).get("/test/target/").status_code == 405
    assert not Order.objects.exists()


def test_every_error_has_a_code_and_a_sentence(world):
    client = api_client(world.ada)

    def post(body, content_type="application/json"):
        return client.post(ORDERS, body, content_type=content_type)

    answers = [
        (400, post("{")),
        (400, post("[]")),
        (400, post('{"quantity": NaN}')),
        (400, post('{"quantity": ' + "9" * 5000 + "}")),
        (400, post('{"a":' * 5000 + "1" + "}" * 5000)),
        (400, post(b'{"side": "\xff"}')),
        (400, post('{"side": "\\ud800"}')),
        (400, client.get(ORDERS, {"season": "x"})),
        (400, client.get(ORDERS, {"before": "9" * 19})),
        (401, api_client().get(ORDERS, headers={"Authorization": "Bearer wrong"})),
        (401, api_client().get(ORDERS, headers={"Authorization": "Bearer \xff"})),
        (404, client.get(ORDERS, {"season": 10**15})),
        (404, client.get(f"{ORDERS}{10**30}/")),
        (404, client.get(f"{ORDERS}1/")),
        (404, client.get("/api/v1/nothing/")),
        (405, client.put(ORDERS)),
        (415, post("<order/>", "text/xml")),
    ]
    for status, answer in answers:
        error = answer.json()
        assert answer.status_code == status, error
        assert error["code"].isidentifier()
        assert error["detail"]
    assert post("{}").json()["fields"].keys() == {"planet", "side", "quantity", "price"}


def test_pages_of_a_list_miss_and_repeat_nothing_while_it_grows(world, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE_SIZE", 2)
    placed = [buy(world.ada, 1, 10).pk for _ in range(4)]
    client = api_client(world.ada)
    first = client.get(ORDERS, {"status": "open"}).json()
    buy(world.ada, 1, 10)
    last = client.get(first["next"]).json()
    assert [row["id"] for row in first["results"] + last["results"]] == placed[::-1]
    assert "status=open" in first["next"]
    assert last["next"] is None


@pytest.fixture
def seconds(monkeypatch, settings):
    """The limits' clock, 20 seconds into a minute."""
    settings.RATE_LIMITS_ON = True
    clock = type("Clock", (), {"now": 6020, "time": lambda self: self.now})()
    monkeypatch.setattr(limits, "time", clock)
    return clock


def test_a_limit_counts_each_subject_in_each_window(seconds, settings):
    limit = Limit("tries", most=2, seconds=60)
    for _ in range(2):
        limit.check("ada")
        limit.use("ada")
    for attempt in (limit.check, limit.use):
        with pytest.raises(Throttled, match="Try again in 40 s"):
            attempt("ada")
    limit.use("bob")
    settings.RATE_LIMITS_ON = False
    limit.use("ada")
    settings.RATE_LIMITS_ON = True
    seconds.now += 40
    limit.use("ada")


def test_too_many_writes_are_429_by_api_and_by_form(world, seconds, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", Limit("writes", most=1, seconds=60))
    assert post_order(world, "a").status_code == 201
    for refused in (post_order(world, "b"), post_form(page_client(world.ada))):
        assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert api_client(world.ada).get(ORDERS).status_code == 200
    assert Order.objects.count() == 1


@pytest.mark.parametrize(("proxies", "address"), [(0, "127.0.0.1"), (1, "192.0.2.3"), (2, "192.0.2.2")])
def test_a_forwarded_address_is_believed_only_from_trusted_proxies(settings, proxies, address):
    settings.NUM_PROXIES = proxies
    request = RequestFactory().get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2, 192.0.2.3"})
    assert client_address(request) == address
