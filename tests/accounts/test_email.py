from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import override_settings

from accounts.models import QueuedEmail
from accounts.services.letters import send_welcome_email
from accounts.services.welcome import no_password_yet
from clans.models import Player
from core.actions.jobs import run_due_jobs
from tests.accounts.support import ask_for_token, refusal
from tests.support.world import PASSWORD, api_client, fresh, make_player, page_client


def recover(email):
    return api_client().post("/api/v1/recovery/", {"email": email})


def test_an_address_counts_only_once_its_owner_confirms_it(time, mail_server):
    ada = make_player("ada")
    client = api_client(ada)
    assert client.post("/api/v1/me/email/", {"email": "ada@example.org", "password": "nope"}).status_code == 403
    assert client.post("/api/v1/me/email/", {"email": "ada@example.org", "password": PASSWORD}).status_code == 204
    run_due_jobs()
    [link] = mail_server.links()
    assert page_client(make_player("bob")).post(link).status_code == 404
    assert page_client(ada).get(link).status_code == 200 and fresh(ada).email == ""
    assert page_client(ada).post(link).status_code == 302
    assert fresh(ada).email == mail_server.inbox[0]["To"] == "ada@example.org"
    assert page_client(ada).post("/account/email/", {"email": "", "password": PASSWORD}).status_code == 302
    assert fresh(ada).email == ""


def test_recovery_names_the_account_and_reveals_nothing(time, mail_server):
    make_player("O'Hara", email="hara@example.org")
    known, unknown = recover("HARA@example.org"), recover("nobody@example.org")
    assert (known.status_code, known.content) == (unknown.status_code, unknown.content) == (204, b"")
    run_due_jobs()
    [message] = mail_server.inbox
    assert message["To"] == "hara@example.org" and "O'Hara" in message.get_content()
    assert not QueuedEmail.objects.exists()
    body = {"token": parse_qs(urlsplit(mail_server.links()[0]).query)["token"][0], "new_password": "a new long one"}
    assert api_client().post("/api/v1/recovery/password/", body).status_code == 204
    assert ask_for_token("o'hara", "a new long one").status_code == 201


def test_one_mailbox_gets_few_letters(time, mail_server):
    answers = [page_client().post("/recovery/", {"email": "a@example.org"}).status_code for _ in range(4)]
    assert answers == [302, 302, 302, 429]


def wait(time, **span):
    time.advance(**span)
    run_due_jobs()


@pytest.fixture
def asked(time, mail_server):
    """Ada has asked for a new password, and no job has run yet."""
    make_player("ada", email="ada@example.org")
    recover("ada@example.org")


@pytest.mark.parametrize(
    "reply", ["550 No such user", "550 5.1.1 <ada@example.org>: unknown", "550 <author@example.org> is not here"]
)
def test_an_unknown_mailbox_is_logged_and_not_tried_again(asked, mail_server, caplog, reply):
    mail_server.refusals.append(reply)
    run_due_jobs()
    assert not QueuedEmail.objects.exists()
    assert "does not exist: 550" in caplog.text and "example.org" not in caplog.text


@pytest.mark.parametrize(
    "reply", ["451 4.7.1 Greylisted", "550 relay not permitted", "553 5.1.8 Bad domain", "552 5.2.2 Mailbox full"]
)
def test_any_other_refusal_is_kept_and_tried_again(asked, time, mail_server, reply):
    mail_server.refusals.append(reply)
    run_due_jobs()
    assert QueuedEmail.objects.get().problem == reply
    wait(time, seconds=15)
    assert len(mail_server.inbox) == 1 and not QueuedEmail.objects.exists()


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        ({"EMAIL_HOST_USER": ""}, "554 5.7.1 Relay access denied"),
        ({"EMAIL_HOST_PASSWORD": "wrong"}, "535 5.7.8"),
        ({"EMAIL_HOST": "localhost"}, "SSLCertVerificationError"),
    ],
)
def test_the_organiser_is_told_of_a_mistake_in_the_set_up_and_nothing_is_lost(
    asked, time, mail_server, caplog, mistake, problem
):
    with override_settings(**mistake):
        run_due_jobs()
    assert problem in caplog.text
    assert problem in page_client(make_player("boss", is_staff=True, is_superuser=True)).get("/admin/").text
    wait(time, days=4)
    assert len(mail_server.inbox) == 1


def test_an_email_is_tried_for_five_days(asked, time, mail_server, caplog):
    mail_server.refusals += ["451 Try later"] * 9
    for pause, tries in (({}, 1), ({"days": 4}, 2), ({"minutes": 59}, 2), ({"minutes": 1}, 3), ({"days": 1}, 4)):
        assert QueuedEmail.objects.exists()
        wait(time, **pause)
        assert len(mail_server.refusals) == 9 - tries
    assert not QueuedEmail.objects.exists() and "given up after 5 days" in caplog.text


def test_a_welcome_waits_for_the_server_unless_its_address_is_corrected(time, mail_server):
    ada, bob = (make_player(name, email=f"{name}@example.org") for name in ("ada", "bob"))
    Player.objects.update(password=no_password_yet())
    mail_server.refusals += ["451 Try later"] * 2
    for player in (ada, bob):
        send_welcome_email.schedule(player.pk)
    run_due_jobs()
    Player.objects.filter(pk=bob.pk).update(email="robert@example.org")
    wait(time, days=2)
    assert [message["To"] for message in mail_server.inbox] == ["ada@example.org"]


@pytest.mark.parametrize(("domain", "spelled"), [("straße.example", ["xn--strae-oqa.example"]), ("☃.example", [])])
def test_a_domain_is_spelled_as_registries_spell_it(time, mail_server, domain, spelled):
    make_player("ada", email=f"ada@{domain}")
    assert recover(f"ada@{domain}").status_code == 204
    run_due_jobs()
    assert [to for _sender, to in mail_server.envelopes] == [f"ada@{name}" for name in spelled]
    assert not QueuedEmail.objects.exists()


def test_without_email_the_organiser_helps(time):
    assert refusal(recover("a@example.org")) == (409, "no_email")
    assert "/recovery/" not in page_client().get("/login/").text
