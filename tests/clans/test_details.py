from io import BytesIO

import pytest
from PIL import Image

from clans import texts
from clans.icons import encode_icon
from clans.models import ClanIcon
from clans.services.clans import clear_clan_profile, edit_clan, rename_clan
from clans.services.roles import appoint_officer
from core.actions.refusals import Malformed
from core.events import event_text, visible_events
from tests.campaign.helpers import refused
from tests.clans.support import picture, upload
from tests.support.world import api_client, fresh, page_client


@pytest.mark.parametrize("name", ["星の旅人", "Ωμέγα", "x" * 40, "می\u200cخواهم", "<b>&</b>", "X"])
def test_names_of_any_script(name):
    assert texts.clean_name(f"  {name} ") == name


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\0b", "\u200b", "\u3164", "\u0301", "a\u202eb", "a\ud800"])
def test_bad_names(name):
    with pytest.raises(Malformed):
        texts.clean_name(name)


def test_tags_are_letters_or_digits():
    assert [texts.clean_tag(tag) for tag in ("R2", "星人", "हिंदी", "E\u0301T")] == ["R2", "星人", "हिंदी", "ÉT"]
    for tag in ("R", "SEVENUP", "A B", "A-B", "<b>", "A\u200b"):
        with pytest.raises(Malformed):
            texts.clean_tag(tag)


def test_only_the_founder_edits_and_a_refusal_changes_nothing(world):
    appoint_officer(player=world.ada, member=world.bob)
    with refused("not_the_founder"):
        edit_clan(player=world.bob, name="Mine")
    for code, details in [
        ("name_taken", {"name": "BLUE"}),
        ("tag_taken", {"tag": world.blue.tag.lower()}),
        ("invalid_colour", {"colour": "#ffffff\n"}),
        ("invalid_emblem", {"emblem": 16}),
    ]:
        with refused(code):
            edit_clan(player=world.ada, description="new", **details)
    assert fresh(world.red).description == ""
    assert edit_clan(player=world.ada, name="RED").name == "RED"


def test_the_organisers_new_name_replaces_the_old_in_history(world):
    edit_clan(player=world.ada, description="rude", icon=b"picture")
    appoint_officer(player=world.ada, member=world.bob)
    rename_clan(clan=world.red, name="Crimson", tag="CRM")
    assert event_text(visible_events(None).get(kind="officer_appointed")) == "bob is now an officer of Crimson."
    clan = clear_clan_profile(clan=world.red)
    assert (clan.tag, clan.description, clan.icon_url, ClanIcon.objects.count()) == ("CRM", "", "", 0)


def test_patch_changes_only_what_it_names(world):
    ada, address = api_client(world.ada), f"/api/v1/clans/{world.red.pk}/"
    assert ada.patch(address, {"password": "sesame", "colour": "#ABCDEF"}).json()["colour"] == "#abcdef"
    changed = ada.patch(address, {"description": "Hello"})
    assert (changed.json()["name"], changed.json()["has_password"]) == ("Red", True)
    assert fresh(world.red).password not in changed.text
    assert ada.patch(address, {"password": ""}).json()["has_password"] is False
    assert [api_client(who).patch(address, {}).status_code for who in (None, world.bob, world.cy)] == [401, 403, 403]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_an_icon_is_encoded_anew(kind):
    exif = Image.Exif()
    exif[0x010E] = "where I live"
    encoded = encode_icon(upload(picture(kind, exif=exif) + b"<script>"))
    assert (Image.open(BytesIO(encoded)).format, Image.open(BytesIO(encoded)).size) == ("WEBP", (256, 256))
    assert b"<script>" not in encoded
    assert b"where I live" not in encoded


def test_sixteen_bit_grey_stays_grey():
    icon = Image.open(BytesIO(encode_icon(upload(picture(mode="I;16", colour=0x8000)))))
    assert icon.convert("L").getpixel((9, 9)) == pytest.approx(128, abs=3)


def test_icon_limits():
    assert encode_icon(upload(picture(size=(2048, 1))))
    for code, data in [
        ("icon_too_wide", picture(size=(2049, 1))),
        ("icon_too_large", picture() + bytes(2**20)),
        ("invalid_icon", picture("GIF")),
        ("invalid_icon", picture(size=(500, 500))[:200]),
        ("invalid_icon", b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
    ]:
        with pytest.raises(Malformed) as caught:
            encode_icon(upload(data))
        assert caught.value.code == code


def test_an_icon_is_served_until_it_is_removed(world):
    ada, address = api_client(world.ada), f"/api/v1/clans/{world.red.pk}/icon/"
    assert api_client(world.bob).put(address, {"icon": upload(picture())}, format="multipart").status_code == 403
    icon_url = ada.put(address, {"icon": upload(picture(), "icon.html")}, format="multipart").json()["icon_url"]
    served = page_client().get(icon_url)
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert ada.delete(address).status_code == 204
    assert page_client().get(icon_url).status_code == 404


def test_the_settings_form_keeps_the_password_and_icon_unless_told(world):
    ada, address = page_client(world.ada), f"/clans/{world.red.pk}/settings/save/"
    form = {"name": "Red", "tag": "RED", "colour": "own", "own_colour": "#123456", "emblem": 0}
    ada.post(address, form | {"password": "sesame", "icon": upload(picture())})
    ada.post(address, form)
    clan = fresh(world.red)
    assert (clan.colour, clan.has_password, bool(clan.icon_url)) == ("#123456", True, True)
    ada.post(address, form | {"remove_password": "on", "remove_icon": "on"})
    assert (fresh(clan).has_password, fresh(clan).icon_url) == (False, "")
    assert page_client(world.bob).get(f"/clans/{clan.pk}/settings/").status_code == 403


def test_a_large_icon_is_shrunk_without_seams():
    drawn = BytesIO()
    Image.linear_gradient("L").resize((1000, 1000)).save(drawn, "PNG")
    icon = Image.open(BytesIO(encode_icon(upload(drawn.getvalue())))).convert("L")
    assert [icon.getpixel((9, row)) for row in range(256)] == pytest.approx(range(256), abs=4)
