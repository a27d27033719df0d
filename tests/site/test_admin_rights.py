"""Every route of the admin, as every role. It is the admin's alone, but for the referee's corner."""

import re

import pytest
from django.contrib import admin

from tests.site.browsers import shows_markup, was_let_in
from tests.site.routes import all_routes
from tests.site.scene import ROLES

pytestmark = pytest.mark.standalone

RECORDS = ("battles_battle", "battles_seat", "campaign_planet", "campaign_link", "campaign_structure")
REFEREES_CORNER = {
    *("index", "app_list", "jsi18n", "login", "password_change", "password_change_done"),
    *("report_battle", "call_off_battle", "name_external_map"),
    *(f"{record}_{page}" for record in RECORDS for page in ("changelist", "change", "history")),
}
# Django makes these for each model. Changes go through operations, so they serve nobody.
CLOSED = re.compile(r"(?!password).*_(add|delete)|autocomplete|view_on_site")
MODELS = {f"{model._meta.app_label}/{model._meta.model_name}/": model for model in admin.site._registry}


def admin_addresses():
    """Each route's name and address, with a real row if its model has one, and whether it has."""
    for name, route in all_routes():
        if name.startswith("admin:") and name not in ("admin:None", "admin:logout"):
            model = next((model for prefix, model in MODELS.items() if route.startswith(f"admin/{prefix}")), None)
            row = model.objects.order_by("pk").first() if model else None
            address = "admin/battles/" if name == "admin:app_list" else route
            yield name.removeprefix("admin:"), "/" + re.sub("<.*?>", str(row.pk if row else 1), address), bool(row)


def test_only_the_admin_and_the_referee_get_in(scene, browsers):
    wrong, addresses = [], list(admin_addresses())
    for role in sorted(set(ROLES) - {"founder"}):
        with browsers.trying_as(role) as client:
            for name, address, has_row in addresses:
                may = not CLOSED.fullmatch(name) and (
                    role == "admin" or (role == "referee" and name in REFEREES_CORNER)
                )
                if may and not has_row and re.search(r"/\d+/", address):
                    continue
                responses = [client.get(address)]
                if not may and "/do/" in address:
                    responses.append(client.post(address, {"reason": "I would like to"}))
                for response in responses:
                    gone = response.get("Location") == "/admin/" and not has_row
                    if (
                        response.status_code >= 500
                        or shows_markup(response)
                        or (was_let_in(response) != may and not gone)
                    ):
                        wrong.append(f"{role}: {response.request['REQUEST_METHOD']} {address}: {response.status_code}")
            assert not browsers.changes(), role
    assert not wrong, "\n".join(wrong)
