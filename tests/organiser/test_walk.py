"""Walks the whole admin, so that a model or operation added later is held to the same rules."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.services.admission import invite
from accounts.services.tokens import issue_token
from battles.models import Battle
from battles.services.chat import say
from campaign.models import CalendarKey, LedgerEntry
from clans.models import Clan, Player, SiteSettings
from clans.services.board import write_post
from core import clock
from core.actions.current_season import world_revision
from core.actions.jobs import run_due_jobs
from core.admin import RecordAdmin, list_of, page_of
from core.admin.filters import CappedPaginator
from core.models import Job
from market.services.orders import place_order
from notifications.models import Webhook
from organiser.roles import SUPERUSERS_ONLY
from planetwars.settings.environment import PACKAGES
from tests.battles.support import duel, invade
from tests.organiser.support import Desk, address, all_operations, staff
from tests.support.world import fresh, make_clan, make_player, page_client

MARKUP = "<i>x</i>"
SEED = 7_654_321_987_654_321


@pytest.fixture
def busy(make_world, desk):
    world = make_world(seed=SEED)
    duel(world)
    run_due_jobs()
    world.give(world.ada, ships=3)
    world.give_influence(world.di, "Bravo")
    invade(world, world.ada, "Cobalt", ships=1)
    place_order(player=world.di, planet=world.planet("Bravo"), side="sell", quantity=5, price=20)
    place_order(player=world.bob, planet=world.planet("Bravo"), side="buy", quantity=2, price=20)
    write_post(player=world.ada, text=MARKUP)
    say(player=world.ada, battle=Battle.objects.first(), text=MARKUP)
    world.treaty(world.red, world.blue, "war")
    invite(by=world.ada, note=MARKUP)
    SiteSettings.objects.create(name=MARKUP)
    CalendarKey.objects.create(player=world.ada, clan=world.red, member_since=clock.now(), secret="feed-secret")
    Clan.objects.filter(pk=world.red.pk).update(name=MARKUP, password="clan-hash")
    world.season.planets.filter(name="Alpha").update(name=MARKUP)
    Webhook.objects.create(url="https://discord.com/api/webhooks/1/hook-path", secret="hook-secret", format="json")
    desk.do("rename_player", world.merc, username="hireling")
    return world


def test_every_model_has_a_searchable_record_admin():
    ours = {model for label in PACKAGES for model in apps.get_app_config(label).get_models()}
    assert not ours - set(admin.site._registry)
    for owner in admin.site._registry.values():
        assert isinstance(owner, RecordAdmin) and owner.search_fields and not owner.inlines and not owner.list_editable
    keys = [operation.key for _, operation in all_operations()]
    assert len(keys) == len(set(keys))


def test_every_page_opens_with_no_secret_and_no_markup(busy, desk):
    token, _text = issue_token(player=busy.ada)
    live = Battle.objects.get(status="running")
    secrets = [str(SEED), str(live.seed), token.digest, "md5$", "clan-hash", "feed-secret", MARKUP]
    secrets += [SiteSettings.read().setup_secret, "hook-path", "hook-secret"]
    pages = ["/admin/", "/admin/status/", "/admin/lookalikes/", "/admin/campaign/"]
    for model in admin.site._registry:
        pages += [list_of(model), f"{list_of(model)}?q=a"]
        pages += {page_of(row) for row in (model.objects.order_by("pk").first(), model.objects.last()) if row}
    for owner, operation in all_operations():
        subject = owner.model.objects.first()
        if subject or operation.on_list:
            pages.append(address(operation.key, None if operation.on_list else subject))
    for path in pages:
        text = desk.read(path)
        assert not [secret for secret in secrets if secret in text], path
        assert "<style" not in text and " style=" not in text, path


def test_not_even_a_superuser_can_add_edit_or_delete_a_row(busy, desk):
    before = world_revision(), LedgerEntry.objects.count(), LogEntry.objects.count()
    for model in admin.site._registry:
        name, rows = f"admin:{model._meta.app_label}_{model._meta.model_name}", model.objects.count()
        assert desk.client.post(reverse(f"{name}_add")).status_code == 403
        if row := model.objects.first():
            assert desk.client.post(page_of(row), {"credits": 1}).status_code == 403
            assert desk.client.post(reverse(f"{name}_delete", args=[row.pk]), {"post": "yes"}).status_code == 403
            desk.client.post(list_of(model), {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
        assert model.objects.count() == rows
    assert (world_revision(), LedgerEntry.objects.count(), LogEntry.objects.count()) == before


def test_each_operation_takes_its_own_permission_and_a_reason(busy, desk):
    clerk = staff("clerk")
    clerks_desk = Desk(clerk)
    everything = list(Permission.objects.all())
    clerk.user_permissions.set(everything)
    before = world_revision(), LogEntry.objects.count()
    for owner, operation in all_operations():
        subject = None if operation.on_list else busy.ada if owner.model is Player else owner.model.objects.first()
        if subject is None and not operation.on_list:
            continue
        own = [each for each in everything if each.codename == operation.key]
        assert len(own) == (operation.key not in SUPERUSERS_ONLY), operation.key
        clerk.user_permissions.remove(*own)
        assert clerks_desk.post(operation.key, subject).status_code == 403, operation.key
        clerk.user_permissions.add(*own)
        response = (clerks_desk if own else desk).post(operation.key, subject, reason="", create="")
        assert "reason" in response.context["form"].errors, operation.key
    assert (world_revision(), LogEntry.objects.count()) == before


@pytest.mark.parametrize(
    "query",
    ["core/season/?seed__gt=0", "clans/player/?password__startswith=m", "campaign/planet/?season__seed__gt=0"],
)
def test_a_filter_cannot_ask_about_a_secret(desk, query):
    assert desk.client.get(f"/admin/{query}").status_code == 400


def test_nonsense_in_an_address_is_no_server_error(world, desk):
    huge = 10**30
    for path in (f"?player__id__exact={huge}", "?season__id__exact=x", "?status__exact=%00", "?q=%00", f"?q=%23{huge}"):
        assert desk.client.get(f"/admin/market/order/{path}").status_code in (200, 302)
    for path in (f"{huge}/change/", "%00/change/", "x/do/ban_player/", f"{huge}/do/ban_player/"):
        assert desk.client.get(f"/admin/clans/player/{path}").status_code in (302, 404)


def test_lists_take_no_more_queries_with_more_rows(busy, desk, monkeypatch):
    def queries():
        counts = {}
        for model, owner in admin.site._registry.items():
            with CaptureQueriesContext(connection) as captured:
                desk.read(list_of(model))
            counts[model] = len(captured)
            monkeypatch.setattr(owner, "list_per_page", 1)
        return counts

    for number in range(3):
        make_player(f"extra{number}", make_clan(f"Extra {number}"))
    assert queries() == queries()


def test_counting_stops_at_the_cap(busy, desk, monkeypatch):
    monkeypatch.setattr(CappedPaginator, "MOST_ROWS", 5)
    with CaptureQueriesContext(connection) as captured:
        assert "The first 5 rows" in desk.read(list_of(LedgerEntry))
    counts = [query["sql"] for query in captured if "COUNT(" in query["sql"] and "ledgerentry" in query["sql"]]
    assert counts and all("LIMIT 5" in sql for sql in counts)


def test_the_ledger_and_events_are_searched_by_name(busy, desk):
    entries = desk.client.get(f"{list_of(LedgerEntry)}?q=bob").context["cl"].result_list
    assert entries and all(busy.bob.pk in (entry.source_id, entry.target_id) for entry in entries)
    events = desk.client.get("/admin/core/event/?q=Cobalt").context["cl"].result_list
    assert "ships_sent" in {event.kind for event in events} and "season_started" not in {event.kind for event in events}


def test_a_search_reaches_through_keys_and_a_page_leads_to_what_there_is(busy, desk):
    def found(term):
        return {
            order.player for order in desk.client.get("/admin/market/order/", {"q": term}).context["cl"].result_list
        }

    assert (found("BO"), found("rav"), found("nobody")) == ({busy.bob}, {busy.bob, busy.di}, set())
    related = dict(desk.client.get(page_of(busy.ada)).context["related_lists"])
    assert related["Ledger entries"].endswith("?q=ada") and "Posts (author)" in related
    for path in related.values():
        desk.read(path)
    assert "Posts (author)" not in dict(desk.client.get(page_of(busy.bob)).context["related_lists"])


def test_only_staff_get_in(world):
    assert page_client().get("/admin/status/", follow=True).redirect_chain[-1][0] == "/login/?next=/admin/status/"
    assert page_client(world.ada).get("/admin/", follow=True).status_code == 403
    referee = Desk(staff("whistle", "Referees"))
    assert "Battles" in referee.read("/admin/")
    for path in ("status/", "lookalikes/", "clans/player/", f"core/season/{world.season.pk}/galaxy.json"):
        assert referee.client.get(f"/admin/{path}").status_code == 403


def test_the_status_page_retries_and_audits(busy, desk):
    job = Job.objects.get(kind="turn")
    Job.objects.filter(pk=job.pk).update(set_aside=True, attempts=8, last_error="Traceback\nValueError: broken")
    assert "1 job kept failing" in desk.read("/admin/")
    page = desk.read("/admin/status/")
    assert "ValueError: broken" in page and address("retry_job", job) in page
    desk.do("retry_job", job)
    assert not fresh(job).set_aside
    assert "found nothing wrong" in desk.client.post("/admin/status/").text
    busy.ada.wallets.update(credits=1)
    assert "but the ledger says" in desk.client.post("/admin/status/").text
