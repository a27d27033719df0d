import re

import pytest
from playwright.sync_api import expect

from clans.models import Player
from tests.support.world import PASSWORD

pytestmark = pytest.mark.standalone


def test_from_signing_up_to_deleting_the_account(page):
    page.goto("/signup/?next=/account/")
    page.get_by_label("Name").fill("Zoë")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    page.get_by_role("link", name="Customise").click()
    page.get_by_label("Salvager").check()
    page.get_by_label("Outrider").check()
    expect(page.get_by_label("Salvager")).not_to_be_checked()
    page.get_by_role("button", name="Save the commander").click()
    expect(page.get_by_text("Your commander is ready")).to_be_visible()
    assert Player.objects.get().perks == ["outrider"]

    page.goto("/account/")
    page.get_by_role("button", name="New token").click()
    token = page.locator("#token").inner_text()
    assert page.request.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).ok

    page.goto("/account/")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("main time")).to_have_attribute("title", re.compile(r"GMT\+9"))

    page.locator(".panel--danger").get_by_label("Present password").fill(PASSWORD)
    page.get_by_role("button", name="Delete the account").click()
    page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
