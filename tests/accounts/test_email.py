from urllib.parse import parse_qs, urlsplit

import pytest

from accounts.models import QueuedEmail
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


def test_a_busy_server_is_tried_again_and_an_unknown_mailbox_is_not(time, mail_server):
    make_player("ada", email="ada@example.org")
    mail_server.refusals += ["550 No such user", "451 Try later"]
    recover("ada@example.org")
    run_due_jobs()
    assert not QueuedEmail.objects.exists()
    recover("ada@example.org")
    with pytest.raises(OSError, match="451"):
        run_due_jobs()
    run_due_jobs()
    assert len(mail_server.inbox) == 1


def test_without_email_the_organiser_helps(time):
    assert refusal(recover("a@example.org")) == (409, "no_email")
    assert "/recovery/" not in page_client().get("/login/").text
