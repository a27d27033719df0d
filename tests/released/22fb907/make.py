"""Makes everything else in this folder, with the code of the release that the folder is named after.

    cd CHECKOUT_OF_THE_RELEASE && python3 manage.py test --version && .venv/bin/python PATH/TO/make.py

It imports that release's modules, so it is not kept up with later ones. The keys and passwords are made up.
"""

import hashlib
import html
import io
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import django
import time_machine
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse
from PIL import Image

HERE, CHECKOUT = Path(__file__).resolve().parent, Path.cwd()
FILES = HERE / "files"
START = datetime(2026, 3, 2, 18, tzinfo=UTC)
PASSWORD = "a password for the tests"
PLANET_NAMES = {
    "windows-1250": ("Łódź", "Žďár", "Győr"),
    "windows-1251": ("Заря", "Восток", "Мир"),
    "windows-1252": ("Röte", "Cœur", "Señal"),
    "windows-1253": ("Ήλιος", "Άρης", "Δίας"),
    "iso-8859-2": ("Łódź", "Žďár", "Śląsk"),
    "iso-8859-15": ("Cœur", "Šárka", "Été"),
    "koi8-r": ("Заря", "Восток", "Мир"),
    "shift_jis": ("すばる", "火星", "シリウス"),
}


class Person:
    def __init__(self, name=None):
        self.name, self.client = name, Client(headers={"host": "localhost"})

    def sign_up(self):
        self.id = self.post("players/", username=self.name, password=PASSWORD)["id"]
        self.submit("/login/", username=self.name, password=PASSWORD)
        return self

    @property
    def session(self):
        return self.client.cookies["sessionid"].value

    def call(self, method, path, body="", content_type="application/json"):
        response = self.client.generic(method, f"/api/v1/{path}", body, content_type)
        assert response.status_code < 300, (path, response.text)
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, /, **body):
        return self.call("POST", path, json.dumps(body))

    def submit(self, path, /, **values):
        response = self.client.post(path, values)
        assert response.status_code == 302, (path, re.findall("errorlist.*", response.text))

    def operate(self, key, *subject, **values):
        self.submit(reverse(f"admin:{key}", args=subject), reason="For the tests", **values)


def command(*words):
    output = io.StringIO()
    call_command(*map(str, words), stdout=output)
    return output.getvalue()


def write_json(name, value):
    (HERE / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def write_files():
    """A ruleset that states every key, a galaxy, and small galaxies in many encodings. Returns the latter's names."""
    FILES.mkdir(exist_ok=True)
    parts = sorted(
        (CHECKOUT / "core/ruleset/standard").glob("*.toml"), key=lambda path: (path.stem != "campaign", path)
    )
    rules = "\n".join(path.read_text(encoding="utf-8") for path in parts)
    for key, value in {"credits": 9000, "battles_per_turn": 3, "time_percent": 2000}.items():
        rules = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", rules, count=1)
    (FILES / "ruleset.toml").write_text(rules, encoding="utf-8")
    (FILES / "galaxy.json").write_text(command("galaxy", "--planets", 16, "--seed", 5))

    def as_xml(names, encoding):
        planets = "".join(
            f"<Planet><Name>{name}</Name><ID>{n}</ID><Position><X>{n / 4}</X><Y>0.5</Y></Position></Planet>\n"
            for n, name in enumerate(names)
        )
        links = "".join(f"<Link><PlanetIDs><int>{n}</int><int>{n + 1}</int></PlanetIDs></Link>\n" for n in (0, 1))
        body = f"<Galaxy>\n<Links>\n{links}</Links>\n<Planets>\n{planets}</Planets>\n</Galaxy>\n"
        return f'<?xml version="1.0" encoding="{encoding}"?>\n{body}'

    def as_json(names):
        planets = [{"id": n, "name": name, "x": n / 4, "y": 0.5} for n, name in enumerate(names)]
        return json.dumps({"planets": planets, "links": [[0, 1], [1, 2]]}, ensure_ascii=False)

    western = PLANET_NAMES["windows-1252"]
    saved = {f"{code}.xml": (names, as_xml(names, code).encode(code)) for code, names in PLANET_NAMES.items()}
    saved["windows-1252.json"] = western, as_json(western).encode("cp1252")
    saved["windows-1252-declared-as-utf-8.xml"] = western, as_xml(western, "utf-8").encode("cp1252")
    saved["utf-8-declared-as-windows-1251.xml"] = western, as_xml(western, "windows-1251").encode()
    saved["utf-32-be.json"] = western, f"\ufeff{as_json(western)}".encode("utf-32-be")
    for name, (names, data) in saved.items():
        (FILES / name).write_bytes(data)
        assert tuple(planet["name"] for planet in json.loads(command("galaxy", FILES / name))["planets"]) == names
    return {name: names for name, (names, _) in saved.items()}


def live(clock):
    """Play two seasons, and stop in the middle of a battle. Returns what the tests need to know."""
    from django.contrib.auth.models import Group, Permission
    from planetwars.models import Webhook

    from clans.models import Player, SiteSettings
    from core import jobs
    from core.models import Job

    jobs.send_to_workers(False)

    def begin_turn():
        turn = Job.objects.get(kind="turn")
        clock.move_to(turn.due_at)
        jobs.run(turn.pk)

    def play_turns(count):
        for _ in range(count):
            begin_turn()
            jobs.run_due_jobs()
            clock.shift(timedelta(minutes=5))
            jobs.run_due_jobs()

    def attack(person):
        person.post("guide/attack/", planet=person.post("guide/target/")["planet"])

    def link_token(text):
        return parse_qs(urlsplit(re.search(r"http[^\s<\"]+token=[^\s<\"]+", text)[0]).query)["token"][0]

    names = ("root", "olga", "rolf", "sam", "ada", "bob", "cleo", "dan")
    people = root, olga, rolf, sam, ada, bob, cleo, dan = [Person(name).sign_up() for name in names]
    Player.objects.filter(pk=root.id).update(is_staff=True, is_superuser=True)
    SiteSettings.objects.update_or_create(pk=1, defaults={"name": "Kuiper Wars", "guests_allowed": True})
    root.operate("set_rights", olga.id, groups=[Group.objects.get(name="Organisers").pk])
    root.operate("set_rights", rolf.id, groups=[Group.objects.get(name="Referees").pk])
    single = Permission.objects.filter(codename__in=["view_webhook", "view_player", "rename_player"])
    root.operate("set_rights", sam.id, permissions=[each.pk for each in single])

    red = ada.post("clans/", name="Red Shift", tag="RED", description="We *move* away.")["id"]
    blue = cleo.post("clans/", name="Blaue Zwölf", tag="BLAU", password="open sesame")["id"]
    bob.post(f"clans/{red}/join/")
    ada.post(f"clans/{red}/officers/", player=bob.id)
    ada.post(f"clans/{red}/board/", text="Meet at **eight**.")
    icon = io.BytesIO()
    Image.new("RGB", (64, 64), "crimson").save(icon, "PNG")
    icon.name = "icon.png"
    icon.seek(0)
    ada.call("PUT", f"clans/{red}/icon/", encode_multipart(BOUNDARY, {"icon": icon}), MULTIPART_CONTENT)
    token = Person().post("tokens/", username="ada", password=PASSWORD, name="Ada's bot")["token"]
    ada.post("me/email/", password=PASSWORD, email="ada@example.org")
    jobs.run_due_jobs()
    ada.post("me/email/confirm/", token=link_token(mail.outbox[-1].body))
    Webhook.objects.create(
        clan_id=red,
        keeper_id=ada.id,
        url="https://hooks.invalid/red",
        secret="made-up",
        format="json",
        language="en",
        active=False,
        problem="gone",
    )

    ai = ("--ai-clans", 2, "--ai-players", 2, "--turn-seconds", 3600)
    command("season", "create", "--name", "First Light", "--planets", 12, "--seed", 1, *ai)
    command("season", "start")
    attack(ada)
    play_turns(3)
    command("season", "end")

    clock.shift(timedelta(days=1))
    files = ("--galaxy", FILES / "galaxy.json", "--ruleset", FILES / "ruleset.toml")
    command("season", "create", "--name", "Second Wind", "--seed", 2, *files, *ai)
    command("season", "start")
    guest = Person()
    guest.submit(reverse("play-now"))
    guest.id = guest.get("me/")["id"]
    plain = [
        each for each in ada.get("galaxy/")["planets"] if not (each["clan"] or each["artefact"] or each["chickens"])
    ]
    home, other = plain[0]["id"], plain[-1]["id"]
    ada.post("orders/", planet=home, side="buy", quantity=90, price=45)
    cleo.post("orders/", planet=other, side="buy", quantity=70, price=45)
    ada.post(f"planets/{home}/build/", type="mine")
    ada.post("treasury/", credits=3000)
    ada.post("research/", project="deep_drilling")
    cleo.post(f"treaties/{ada.post('treaties/', clan=blue, kind='ceasefire')['id']}/accept/")
    attack(guest)
    attack(cleo)
    play_turns(3)
    guest.call("PATCH", "guide/", json.dumps({"skip": "practice"}))
    olga.operate("rename_player", dan.id, username="daniel")

    ada.post("room/", autopilot=False)
    attack(ada)
    begin_turn()
    battle = ada.get(f"battles/?player={ada.id}&status=running")["results"][0]["id"]
    ada.post(f"battles/{battle}/seat/", autopilot=False)
    for _ in range(3):
        jobs.run_due_jobs()
        clock.shift(timedelta(seconds=5))
        now = ada.get(f"battles/{battle}/")
        shop = now["options"][0]
        units = [unit["type"] for unit in shop["units"] if unit["affordable"]]
        orders = [{"deploy": unit, "lane": shop["free_lanes"][0]} for unit in units[:1]]
        ada.post(
            f"battles/{battle}/orders/", turn=now["turn"], commander=shop["commander"], orders=orders, end_turn=True
        )
    jobs.run_due_jobs()
    ada.post(f"battles/{battle}/chat/", text="Hold the middle lane.")

    # No worker runs from here on, so these leave their jobs in the queue.
    ada.call("PATCH", "notifications/settings/", json.dumps({"topics": {"order": "email"}}))
    sale = ada.post("orders/", planet=home, side="sell", quantity=5, price=20)
    bob.post("orders/", planet=home, side="buy", quantity=2, price=20)
    bob.post("orders/", planet=home, side="buy", quantity=4, price=10)
    ada.post("research/", project="prefab_modules")
    later = datetime.now(UTC) + timedelta(minutes=90)
    scheduled = bob.post("attacks/", planet=bob.post("guide/target/")["planet"], ships=2, at=later.isoformat())
    calendar = urlsplit(bob.post("attacks/calendar/")["url"])
    ai_clan = min({each["id"] for each in ada.get("clans/")["results"]} - {red, blue, guest.get("me/")["clan"]})
    cleo.post("treaties/", clan=ai_clan, kind="ceasefire")
    cleo.post(f"planets/{scheduled['planet']}/odds/")
    cleo.post("me/email/", password=PASSWORD, email="cleo@example.org")
    link = olga.client.post(reverse("admin:issue_password_link", args=[dan.id]), {"reason": "Forgotten"})

    return {
        "time": datetime.now(UTC).isoformat(),
        "password": PASSWORD,
        "players": {person.name or "guest": person.id for person in (*people, guest)},
        "sessions": {person.name or "guest": person.session for person in (olga, rolf, sam, bob, cleo, guest)},
        "tokens": {"ada": token},
        "password_link_token": link_token(html.unescape(link.text)),
        "calendar": f"{calendar.path}?{calendar.query}",
        "clan": red,
        "icon_sha256": hashlib.sha256(ada.client.get(ada.get(f"clans/{red}/")["icon_url"]).content).hexdigest(),
        "home": home,
        "battle": battle,
        "sale": sale["id"],
        "attack": scheduled["id"],
        "jobs": sorted([kind, subject] for kind, subject in Job.objects.values_list("kind", "object_id")),
    }


def save_site(home):
    (HERE / "backup.zip").unlink(missing_ok=True)
    command("backup", HERE / "backup.zip")
    (HERE / "backup.zip").chmod(0o644)
    with tempfile.TemporaryDirectory() as scratch, ZipFile(HERE / "data-folder.zip", "w", ZIP_DEFLATED) as archive:
        with closing(sqlite3.connect(home / "planetwars.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/copy"])
        archive.write(f"{scratch}/copy", "planetwars.sqlite3")
        archive.write(home / "secret_key", "secret_key")


def reader(facts, name):
    person = Person(name)
    if name in facts["tokens"]:
        person.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {facts['tokens'][name]}"
    elif name != "visitor":
        person.client.cookies["sessionid"] = facts["sessions"][name]
    return person


def ask(facts):
    """A line for each answer of the API."""
    clan, home, battle = facts["clan"], facts["home"], facts["battle"]
    visitor = Person()
    old = visitor.get("battles/?season=1")["results"][-1]["id"]
    seasonal = "season/ galaxy/ galaxy/timelapse/ standings/ standings/players/ standings/history/ events/ battles/"
    own = "me/ me/commander/ guide/ statement/ notifications/ orders/ attacks/ treasury/ research/"
    routes = {
        "visitor": [
            *(path + season for season in ("", "?season=1") for path in seasonal.split()),
            *("seasons/", "ruleset/", "players/", "clans/", "treaties/", "trades/", "room/"),
            *(f"players/{facts['players']['ada']}/", f"clans/{clan}/", f"clans/{clan}/members/"),
            *(f"planets/{each['id']}/" for each in visitor.get("galaxy/")["planets"]),
            *(f"planets/{home}/book/", f"battles/{old}/", f"battles/{old}/replay/"),
        ],
        "ada": [
            *own.split(),
            *(
                "tokens/",
                "events/",
                "events/?after=100",
                "notifications/settings/",
                "treaties/",
                "treasury/statement/",
                "statement/?season=1",
                "galaxy/outlook/",
            ),
            *(f"clans/{clan}/{part}/" for part in ("board", "webhook", "arsenal")),
            *(f"battles/{battle}/", f"battles/{battle}/chat/", f"battles/{battle}/replay/"),
        ],
        "guest": own.split(),
        "bob": ["me/", "orders/", "attacks/", "attacks/calendar/"],
    }
    lines = []
    for name, paths in routes.items():
        person = reader(facts, name)
        for path in paths:
            answer = person.get(path)
            if path == f"battles/{old}/replay/":
                del answer["frames"]  # As large as all the rest, and `audit --replays` checks where they lead.
            lines.append(json.dumps({"reader": name, "path": path, "answer": answer}))
    (HERE / "answers.jsonl").write_text("\n".join(lines) + "\n")


def admin_lists(facts, name):
    """The status with which each list in the admin answers, by its model's name."""
    from django.contrib import admin

    client = reader(facts, name).client
    return {
        meta.model_name: client.get(reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")).status_code
        for meta in (model._meta for model in admin.site._registry)
    }


def main(home):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True)
    assert commit.startswith(HERE.name), f"Run this in a checkout of {HERE.name}."
    for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "PLANETWARS_URL"):
        os.environ.pop(name, None)
    os.environ.update(DJANGO_SETTINGS_MODULE="planetwars.settings", PLANETWARS_HOME=str(home))
    os.environ.update(PLANETWARS_RATE_LIMITS="off", EMAIL_URL="memorymail://")
    (home / "secret_key").write_text("the-made-up-key-of-a-site-that-exists-only-in-the-tests")
    sys.path.insert(0, str(CHECKOUT))
    django.setup()

    with time_machine.travel(START, tick=False) as clock:
        command("migrate")
        planet_names = write_files()
        facts = live(clock)
        command("audit", "--replays")
        save_site(home)
        ask(facts)
        facts["admin_lists"] = {name: admin_lists(facts, name) for name in ("olga", "rolf", "sam")}
    write_json("facts.json", facts | {"planet_names": planet_names})
    migrations = sorted(CHECKOUT.glob("*/migrations/0*.py"))
    sums = {path.relative_to(CHECKOUT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in migrations}
    write_json("migrations.json", sums)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
