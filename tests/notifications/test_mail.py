from datetime import UTC, datetime, time
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import translation

from clans.models import Player, SiteSettings
from core.actions.jobs import run_due_jobs
from core.ruleset.values import Text
from notifications.choices import quiet_ends, zone_of
from notifications.inbox import mark_read
from notifications.models import Mailbox, Notification
from tests.notifications.support import inbox, research_done, wait
from tests.support.world import api_client, fresh, page_client


def choose(player, **changes):
    assert api_client(player).patch("/api/v1/notifications/settings/", changes).status_code == 200


@pytest.fixture
def sent(world, mail_server):
    """Ada wants email about research; Bob has an address, but does not."""
    Player.objects.filter(pk=world.ada.pk).update(email="ada@example.org", time_zone="Asia/Tokyo")
    Player.objects.filter(pk=world.bob.pk).update(email="bob@example.org")
    choose(world.ada, topics={"research": "email"})
    return mail_server.inbox


def test_the_first_email_goes_at_once_and_later_news_gathers(world, time, sent):
    research_done(world.red)
    run_due_jobs()
    assert [(each["To"], each["Subject"]) for each in sent] == [
        ("ada@example.org", "PlanetWars: Red finished researching Lasers.")
    ]
    assert "21:00 JST  Red finished" in sent[0].get_content()
    research_done(world.red, times=32)
    wait(time, minutes=4)
    assert len(sent) == 1
    wait(time, minutes=1)
    assert sent[1]["Subject"] == "PlanetWars: 32 notifications"
    assert "2 earlier notifications" in sent[1].get_content()
    wait(time, minutes=10)
    assert len(sent) == 2


def test_it_is_in_the_players_language_and_names_cannot_add_headers(world, sent):
    Player.objects.filter(pk=world.ada.pk).update(language="de")
    SiteSettings.objects.create(name="War\r\nBcc: eve@example.org")
    research_done(world.red, Text(en="Mining", de="Bergbau & <Co>\nCc: eve@example.org"))
    with translation.override("en"):
        run_due_jobs()
    [message] = sent
    assert "Bergbau & <Co>" in message.get_content()
    assert (message["Bcc"], message["Cc"]) == (None, None)


def test_quiet_hours_hold_email_in_the_players_zone_but_not_the_inbox(world, time, sent):
    choose(world.ada, quiet_from="20:00", quiet_until="07:00")  # It is 21:00 in Tokyo.
    research_done(world.red, times=2)
    wait(time, hours=9, minutes=59)
    assert (sent, len(inbox(world.ada))) == ([], 2)
    wait(time, minutes=1)
    assert len(sent) == 1


def test_quiet_hours_follow_the_browsers_zone(world):
    client = page_client(world.bob)
    client.cookies["time_zone"], client.defaults["HTTP_ACCEPT"] = "America/Lima", "text/html"
    shown = client.get("/inbox/settings/").context["form"].initial
    client.post("/inbox/settings/save/", shown | {"quiet_from": "22:00", "quiet_until": "07:00"})
    assert (fresh(world.bob).time_zone, zone_of(fresh(world.bob)).key) == ("", "America/Lima")


def test_lifting_quiet_hours_frees_what_is_unread(world, time, sent):
    choose(world.ada, quiet_from="20:00", quiet_until="07:00")
    research_done(world.red, "Read already")
    mark_read(player=world.ada)
    research_done(world.red, "Shields")
    run_due_jobs()
    choose(world.ada, quiet_from=None, quiet_until=None)
    run_due_jobs()
    assert [each["Subject"] for each in sent] == ["PlanetWars: Red finished researching Shields."]


@pytest.mark.parametrize(
    ("now", "ends"),
    [
        ("2030-03-30 23:00", "2030-03-31 01:30"),  # 02:30 is skipped.
        ("2030-10-26 23:00", "2030-10-27 00:30"),
        ("2030-10-27 01:10", "2030-10-27 01:30"),  # 02:10 for the second time.
        ("2030-10-27 12:00", None),
    ],
)
def test_quiet_hours_end_on_the_nights_the_clocks_change(now, ends):
    def moment(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC)

    mailbox = Mailbox(player=Player(time_zone="Europe/Berlin"), quiet_from=time(22), quiet_until=time(2, 30))
    assert quiet_ends(mailbox, moment(now)) == moment(ends)


def test_a_busy_server_is_tried_again_and_an_unknown_address_is_not(world, time, sent, mail_server):
    mail_server.refusals += ["451 Try later"]
    research_done(world.red)
    run_due_jobs()
    assert sent == []
    wait(time, seconds=15)
    assert len(sent) == 1
    mail_server.refusals += ["550 No such user"]
    research_done(world.red)
    wait(time, minutes=5)
    wait(time, hours=1)
    assert len(sent) == 1 and not Notification.objects.filter(unmailed=True).exists()


def test_a_refusal_of_the_site_is_tried_for_five_days(world, time, sent, mail_server):
    mail_server.refusals += ["554 5.7.1 Relay access denied"] * 20
    research_done(world.red)
    run_due_jobs()
    for _ in range(14):
        wait(time, hours=8)
    research_done(world.red)
    run_due_jobs()
    assert len(mail_server.refusals) == 5 and Notification.objects.filter(player=world.ada, unmailed=True).count() == 2
    wait(time, hours=8)
    assert not Notification.objects.filter(unmailed=True).exists()


def test_the_link_unsubscribes_without_signing_in(world, time, sent, mail_server):
    research_done(world.red)
    run_due_jobs()
    link = mail_server.links()[-1]
    assert sent[0]["List-Unsubscribe"].strip() == f"<{link}>"
    path, stranger = f"{urlsplit(link).path}?{urlsplit(link).query}", Client(enforce_csrf_checks=True)
    research_done(world.red)
    assert stranger.get(path).status_code == 200
    assert stranger.post(path.replace(f"={world.ada.pk}:", f"={world.bob.pk}:")).status_code == 404
    assert Notification.objects.filter(unmailed=True).exists()
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    research_done(world.red)
    wait(time, hours=1)
    assert (len(sent), len(inbox(world.ada))) == (1, 3)


def test_email_follows_the_browser_of_a_player_who_chose_nothing(world, time, sent):
    Player.objects.filter(pk=world.ada.pk).update(time_zone="")
    browser = page_client(world.ada)
    browser.cookies["time_zone"] = "Europe/Berlin"
    browser.get("/clans/", headers={"Accept": "text/html", "Accept-Language": "de-AT"})
    browser.cookies["time_zone"] = "../nowhere"
    browser.get("/clans/", headers={"Accept": "text/html", "Accept-Language": "de"})
    browser.get("/clans/", headers={"Accept": "*/*", "Accept-Language": "en"})
    research_done(world.red)
    run_due_jobs()
    assert "Hallo ada" in sent[0].get_content() and "13:00 CET" in sent[0].get_content()
