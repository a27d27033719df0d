"""A released site, opened from its data folder or its backup, answers as it did and plays on."""

import hashlib
import html
import re
from datetime import datetime, timedelta

from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from core.actions.jobs import run_due_jobs
from core.moved.table import MODELS
from tests.released.support import differences

# Answers that were wrong in a release.
CORRECTED = {
    "22fb907": [
        # Members who held no influence were listed without their clan.
        "visitor standings/players/?season=1 .results[4].clan was None and is 2",
        "visitor standings/players/?season=1 .results[5].clan was None and is 1",
        "visitor standings/players/?season=1 .results[6].clan was None and is 1",
        # An insurgency that nobody had offered to fight.
        "visitor room/ .picks had 1 items and has 0",
    ]
}
# Whoever fought a battle reads its result as their own.
REWORDED = re.compile(r"\w+ notifications/ \S+\.text was .* and is 'You (won|lost) the battle of ")
# Lists that staff have gained: a ruling's page leads a referee to them.
OPENED = {"rolf": {"link": 200, "structure": 200}}


def test_the_api_gives_every_released_value(release, site):
    answers = release.answers()
    clients = {reader: release.client(reader) for reader, _ in answers}
    found = [
        difference
        for (reader, path), answer in answers.items()
        for difference in differences(answer, clients[reader].api(path), f"{reader} {path} ")
        if not REWORDED.match(difference)
    ]
    assert found == CORRECTED.get(release.name, []), "\n".join(found)


def test_sessions_and_tokens_still_act(release, site):
    facts = release.facts
    for name in (*facts.sessions, *facts.tokens):
        assert release.client(name).api("me/")["id"] == facts.players[name]
    for name in ("guest", "ada"):
        client = release.client(name)
        client.act("notifications/read/")
        assert not client.api("notifications/?unread=true")["results"]


def test_passwords_and_links_that_were_handed_out_still_work(release, site):
    facts, visitor = release.facts, release.client()
    assert "BEGIN:VEVENT" in visitor.read(facts.calendar).text
    visitor.act("recovery/password/", token=facts.password_link_token, new_password="another long password")

    assert visitor.post("/login/", {"username": "bob", "password": facts.password}).status_code == 302
    assert visitor.api("me/")["id"] == facts.players["bob"]


def test_the_icon_is_at_its_address(release, site):
    address = release.answers()["visitor", f"clans/{release.facts.clan}/"]["icon_url"]
    assert hashlib.sha256(release.client().read(address).content).hexdigest() == release.facts.icon_sha256


def test_staff_read_the_same_lists_in_the_admin(release, site):
    """At their released addresses, from which the lists of moved models redirect."""
    labels = {model._meta.label_lower for model in admin.site._registry} - {*MODELS.values()} | {*MODELS}
    lists = {label.partition(".")[2]: f"/admin/{label.replace('.', '/')}/" for label in labels}
    for name, statuses in release.facts.admin_lists.items():
        client = release.client(name)
        client.read("/admin/")
        answers = {model: client.get(lists[model]) for model in statuses}
        answers |= {model: client.get(answer.url) for model, answer in answers.items() if answer.status_code == 308}
        expected = statuses | OPENED.get(name, {})
        assert {model: answer.status_code for model, answer in answers.items()} == expected, name


def test_staff_keep_their_operations_and_gain_none(release, site):
    def operate(name, key, subject, **values):
        address = reverse(f"admin:{key}", args=[subject])
        return release.client(name).post(address, {"reason": "a test", **values}).status_code

    bob, battle = release.facts.players["bob"], release.facts.battle
    assert operate("rolf", "rename_player", bob, username="rob") == 403
    assert operate("sam", "call_off_battle", battle) == 403
    assert operate("olga", "set_rights", bob, superuser="on") == 403

    for name in ("olga", "sam"):  # One by her group, the other by a permission of his own.
        assert operate(name, "rename_player", bob, username=f"bob-by-{name}") == 302
        assert release.client().api(f"players/{bob}/")["username"] == f"bob-by-{name}"
    assert operate("rolf", "call_off_battle", battle) == 302
    assert release.client().api(f"battles/{battle}/")["status"] != "running"


def test_pages_show_stored_events_with_links_that_lead_somewhere(release, site):
    facts, bob, guest = release.facts, release.client("bob"), release.client("guest")
    pages = ["/", "/?season=1", "/standings/", "/standings/?season=1", "/inbox/", f"/clans/{facts.clan}/history/"]
    for language in ("de", "en"):
        for page in (*pages, f"/planets/{facts.home}/", f"/battles/{facts.battle}/"):
            bob.read(page, headers={"accept-language": language})

    inbox = html.unescape(guest.read("/inbox/").text)
    for notification in release.answers()["guest", "notifications/"]["results"]:
        assert notification["text"].split()[-1].rstrip(".") in inbox
        guest.read(notification["page"])

    # An event names what it links to by the name of a route.
    events = apps.get_model("core", "Event").objects.values_list("params", flat=True)
    values = [value for params in events for value in params.values()]
    links = {(value["ref"], value["id"]) for value in values if isinstance(value, dict) and "ref" in value}
    assert links
    for route, subject in dict(sorted(links)).items():
        bob.read(reverse(route, args=[subject]))


def test_the_season_goes_on(release, site, clock, mailoutbox):
    facts, ada, bob = release.facts, release.client("ada"), release.client("bob")
    jobs = apps.get_model("core", "Job").objects
    queued = list(jobs.values_list("ticket", flat=True))
    assert len(queued) >= len(facts.jobs)
    old_season = release.client().api("standings/?season=1")

    run_due_jobs()
    assert ["cleo@example.org"] in [message.to for message in mailoutbox]

    # The person in the seat plays a turn, and leaves the rest to the autopilot.
    path = f"battles/{facts.battle}/"
    before = ada.api(path)
    ada.act(f"{path}orders/", turn=before["turn"], orders=[], end_turn=True)
    run_due_jobs()
    assert ada.api(path)["turn"] > before["turn"]
    ada.act(f"{path}seat/", autopilot=True)
    run_due_jobs()
    assert ada.api(path)["status"] == "finished"

    sale, credits = ada.api(f"orders/{facts.sale}/"), ada.api("me/")["credits"]
    bob.act("orders/", planet=sale["planet"], side="buy", quantity=sale["remaining"], price=sale["price"])
    assert ada.api(f"orders/{facts.sale}/")["status"] == "filled"
    assert ada.api("me/")["credits"] == credits + sale["remaining"] * sale["price"]

    # Turns run by their timetable until the last of the released jobs has been due.
    first_turn = ada.api("season/")["turn"]
    last_due = max(jobs.filter(ticket__in=queued).values_list("due_at", flat=True))
    now = release.time
    while now < last_due:
        now = max(datetime.fromisoformat(ada.api("season/")["next_turn_at"]), now + timedelta(minutes=1))
        clock.move_to(now)
        run_due_jobs()
    assert not jobs.filter(ticket__in=queued).exists()
    assert ada.api("season/")["turn"] > first_turn
    assert bob.api(f"attacks/{facts.attack}/")["status"] != "scheduled"
    assert {project["status"] for project in ada.api("research/")["results"]} == {"finished"}
    assert ["ada@example.org"] in [message.to for message in mailoutbox]

    assert release.client().api("standings/?season=1") == old_season
    site.run("audit", "--replays")


def test_the_released_galaxy_and_ruleset_make_the_same_season_again(release, site):
    files, answers, visitor = release.folder / "files", release.answers(), release.client()
    site.run("season", "end")
    site.run("season", "create", "--galaxy", files / "galaxy.json", "--ruleset", files / "ruleset.toml")

    def layout(galaxy):
        return [(planet["name"], planet["x"], planet["y"]) for planet in galaxy["planets"]], len(galaxy["links"])

    assert visitor.api("season/")["id"] > answers["visitor", "season/"]["id"]
    assert layout(visitor.api("galaxy/")) == layout(answers["visitor", "galaxy/"])
    assert not list(differences(answers["visitor", "ruleset/"], visitor.api("ruleset/")))
