"""What the environment's variables do. Each case runs the settings modules afresh."""

import importlib
import re
import sys
from unittest import mock
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.test import override_settings

from accounts.smtp import hand_over
from tests.support.mail import LOGIN, PASSWORD, MailServer
from tests.support.site import ROOT

pytestmark = pytest.mark.standalone


@pytest.fixture
def load(tmp_path):
    def load_settings(**environment):
        with (
            mock.patch.dict("os.environ", {"PLANETWARS_HOME": str(tmp_path / "home"), **environment}, clear=True),
            mock.patch.dict(sys.modules),
            mock.patch("planetwars.settings"),
        ):
            for name in [name for name in sys.modules if name.startswith("planetwars.settings")]:
                del sys.modules[name]
            return importlib.import_module("planetwars.settings")

    return load_settings


def test_the_defaults_are_private_and_importing_them_writes_nothing(load, tmp_path):
    settings = load(DATABASE_URL="", REDIS_URL=" ", DEBUG="")
    assert settings.EMBEDDED and settings.RATE_LIMITS_ON
    assert not (settings.DEBUG or settings.EMAIL_ENABLED or settings.NUM_PROXIES)
    assert settings.ALLOWED_HOSTS == ["localhost", "127.0.0.1", "[::1]"]
    assert settings.SECRET_KEY != load().SECRET_KEY
    assert not list(tmp_path.iterdir())


def test_the_public_address_decides_hosts_origins_and_https(load):
    settings = load(PLANETWARS_URL="https://Wars.example.org/")
    assert settings.SITE_URL == "https://wars.example.org"
    assert "wars.example.org" in settings.ALLOWED_HOSTS
    assert settings.CSRF_TRUSTED_ORIGINS == ["https://wars.example.org"]
    assert settings.SESSION_COOKIE_SECURE and settings.NUM_PROXIES == 1
    assert not load(PLANETWARS_URL="http://wars.example.org:8000").SECURE_SSL_REDIRECT


def test_email_is_set_up_by_one_url(load):
    settings = load(EMAIL_URL="smtp+tls://wars:p%40ss@mail.example.org:587")
    assert settings.EMAIL_ENABLED and settings.EMAIL_USE_TLS
    assert (settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_PASSWORD) == ("mail.example.org", 587, "p@ss")


@pytest.mark.parametrize(
    ("scheme", "port", "tls"),
    [("smtp", 25, None), ("smtp+tls", 587, "TLS"), ("smtp+ssl", 465, "SSL"), ("smtps", 465, "SSL")],
)
def test_each_kind_of_smtp_has_its_usual_port(load, scheme, port, tls):
    settings = load(EMAIL_URL=f"{scheme}://mail.example.org")
    used = [kind for kind in ("TLS", "SSL") if getattr(settings, f"EMAIL_USE_{kind}", False)]
    assert (settings.EMAIL_PORT, used) == (port, [tls] if tls else [])


@pytest.mark.parametrize(
    ("site", "login", "sender"),
    [
        ("https://wars.example.org", "me%40example.org", "planetwars@wars.example.org"),
        ("http://192.0.2.1:8000", "me%40example.org", "me@example.org"),
        ("", "me", "planetwars@localhost"),
    ],
)
def test_the_usual_sender_has_a_name_for_its_domain(load, site, login, sender):
    chosen = load(PLANETWARS_URL=site, EMAIL_URL=f"smtp://{login}:password@host").DEFAULT_FROM_EMAIL
    assert chosen == f"PlanetWars <{sender}>"


@pytest.mark.parametrize("name", ["Wars, Inc.", '"Wars, Inc."', "Krieg, süß"])
def test_email_goes_out_over_implicit_tls_from_a_name_with_a_comma(load, mail_server, name):
    with MailServer(starttls=False) as server:
        url = f"smtp+ssl://{quote(LOGIN)}:{quote(PASSWORD)}@127.0.0.1:{server.port}"
        loaded = vars(load(EMAIL_URL=url, EMAIL_FROM=f"{name} <wars@straße.example>"))
        with override_settings(EMAIL_USE_TLS=False, **{key: loaded[key] for key in loaded if "EMAIL" in key}):
            assert not hand_over(EmailMessage("Hello", to=["ada@example.org"]), "A test")
    assert server.envelopes == [("wars@xn--strae-oqa.example", "ada@example.org")]
    assert [sender.display_name for sender in server.inbox[0]["From"].addresses] == [name.strip('"')]


def test_an_old_sqlite_is_named(load, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"needs SQLite 3\.35"):
        load()
    assert load(DATABASE_URL="postgres://host/wars").DATABASES


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@host/wars"),
        ("DATABASE_URL", "postgres://me:hunter2@host"),
        ("REDIS_URL", "redis://:hunter2@host:port"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2ü@host"),
        ("EMAIL_FROM", "a@example.org, b@example.org"),
        ("EMAIL_FROM", "PlanetWars"),
        ("PLANETWARS_URL", "wars.example.org"),
        ("PLANETWARS_URL", "https://example.org/wars"),
        ("PLANETWARS_PROXIES", "one"),
        ("PLANETWARS_RATE_LIMITS", "never"),
        ("PLANETWARS_LOG_LEVEL", "loud"),
    ],
)
def test_a_mistake_names_its_variable_and_no_password(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as caught:
        load(**{"EMAIL_URL": "smtp://host", name: value})
    assert "hunter2" not in str(caught.value)


def test_the_guide_lists_each_variable_once():
    source = "".join(path.read_text() for path in (ROOT / "planetwars" / "settings").glob("*.py"))
    read = set(re.findall(r'(?:read_\w+|env\.\w+)\(\s*"([A-Z_]+)"', source))
    first_cells = re.findall(r"^\| (.*?) \|", (ROOT / "docs/operators/production.md").read_text(), re.MULTILINE)
    assert sorted(re.findall(r"`([A-Z_]+)`", " ".join(first_cells))) == sorted(read)


def test_the_deployment_check_is_clean_in_production(start_site):
    site = start_site("check", "--deploy", "--fail-level", "WARNING", PLANETWARS_URL="https://wars.example.org")
    assert site.wait() == 0, site.output
