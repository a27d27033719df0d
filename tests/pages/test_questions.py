"""What cannot be undone asks first: in a dialog, or without JavaScript on a page."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Fleet
from clans.models import Player
from core.web.questions import QUESTION_FIELD
from tests.support.world import PASSWORD, World, fresh, make_player, page_client

pytestmark = pytest.mark.standalone


def test_without_scripts_the_server_asks(new_page):
    world = World()
    page, alpha = new_page(world.ada, java_script_enabled=False), world.planet("Alpha")
    page.goto(reverse("planet", args=[alpha.pk]))
    for answer in ("Cancel", "Confirm"):
        page.locator("#send-ships").get_by_label("Ships").fill("2")
        page.get_by_role("button", name="Send ships").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Are you sure?")
        assert not Fleet.objects.exists()
        page.locator("main").get_by_text(answer).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Alpha")
    assert Fleet.objects.get(planet=alpha, player=world.ada).ships == 2

    # One form has all three buttons, and each has its own question or none.
    page.goto(reverse("clan", args=[world.red.pk]))
    page.get_by_text("Manage").click()
    page.get_by_role("button", name="Make officer").click()
    page.get_by_text("Manage").click()
    assert fresh(world.bob).role == Player.Role.OFFICER
    page.get_by_role("button", name="Kick").click()
    expect(page.locator("main")).to_contain_text("Kick bob out of the clan?")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#roster")).not_to_contain_text("bob")

    page.goto(reverse("account"))
    page.locator(".panel--danger").get_by_label("password").fill(PASSWORD)
    page.get_by_role("button", name="Delete the account").click()
    page.get_by_label("The password, once more").wait_for()
    assert PASSWORD not in page.content()
    page.get_by_label("The password, once more").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert fresh(world.ada).closure == Player.Closure.DELETED


def test_after_the_dialog_the_server_does_not_ask_again(new_page):
    page = new_page(make_player("visitor", is_guest=True))
    page.goto(reverse("clans"))
    page.get_by_label("Menu for visitor").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("dialog").locator("button[value=yes]").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_file_is_asked_for_again(world):
    form = {QUESTION_FIELD: "Really?", "name": "Green", "icon": SimpleUploadedFile("icon.png", b"...")}
    response = page_client(world.merc).post(reverse("clan-found"), form)
    assert 'enctype="multipart/form-data"' in response.text
    assert 'type="file" id="again-icon" name="icon"' in response.text
    assert 'name="name" value="Green"' in response.text
    assert "no-store" in response["Cache-Control"]
    assert fresh(world.merc).clan is None
