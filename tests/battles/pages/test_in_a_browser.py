import re
from datetime import timedelta

import pytest
from django.db import transaction
from playwright.sync_api import expect

from battles import engine
from battles.models import Battle
from battles.selectors.replays import log_of
from battles.services.fighting import battle_timer
from battles.services.moderation import remove_chat_message
from battles.services.moves import give_orders
from battles.services.practice import start_practice
from battles.services.progress import lock_battle
from battles.services.seats import set_autopilot
from battles.services.stopped_time import delay_battle
from tests.battles.pages.scenes import WEAK_BASES, wide_galaxy
from tests.battles.support import duel, finish, invade
from tests.support.site import wait_until
from tests.support.world import World, fresh, make_player

STILL = {"reduced_motion": "reduce"}
PHONE = {"width": 390, "height": 844, "has_touch": True}


def await_turn(page, turn):
    expect(page.locator(f'#battle[data-turn="{turn}"] .dock.is-moving')).to_be_visible()


def test_two_browsers_play_a_battle_to_its_end(new_page):
    world = World(rules=WEAK_BASES)
    ada, cy = new_page(world.ada), new_page(world.cy, **PHONE, **STILL)
    cy.goto("/practice/")
    battle = duel(world, in_person=True)
    cy.get_by_role("link", name="Your battle is on").tap()
    ada.goto(f"/battles/{battle.pk}/")

    ada.locator("[data-unit=a1]").click()
    ada.get_by_role("button", name="Deploy Dart in lane 1").click()
    expect(ada.locator("#gold")).to_have_text("60")
    cy.keyboard.press("m")
    cy.get_by_label("Message").fill("<b>good luck</b>")
    cy.get_by_role("button", name="Send").tap()
    expect(ada.locator("#chat")).to_have_text("cy <b>good luck</b>")
    remove_chat_message(message=battle.chat.get())
    expect(ada.locator("#chat")).to_have_text("")

    for turn in range(0, 6, 2):
        await_turn(ada, turn)
        ada.locator("#end-turn").click()
        await_turn(cy, turn + 1)
        if turn == 2:
            cy.locator("[data-unit=b1]").tap()
            cy.get_by_role("button", name="Deploy Trooper in lane 3").tap()
            expect(cy.locator(".is-planned")).to_have_count(1)
            cy.reload()
            expect(cy.locator(".is-planned")).to_have_count(1)
            expect(cy.locator("#log")).to_contain_text("ada deploys Dart in lane 1.")
            expect(cy.get_by_role("button", name=re.compile("Dart of ada, lane 1, field 5"))).to_be_attached()
        cy.locator("#end-turn").tap()

    await_turn(ada, 6)
    expect(ada.locator("#log")).to_contain_text("cy deploys Trooper in lane 3.")
    expect(ada.locator("#hint")).to_have_text("End the turn and you win.")
    ada.locator("#end-turn").click()
    expect(cy.locator("#verdict")).to_contain_text("Defeat")
    ada.get_by_role("link", name="Report and replay").click()
    expect(ada.locator("#result")).to_contain_text("Victory")
    assert fresh(battle).winner == "attacker"


@pytest.mark.standalone
def test_playing_by_keyboard_on_the_largest_map(new_page, console):
    world = World(rules=WEAK_BASES, galaxy=wide_galaxy())
    battle = start_practice(player=world.ada, opponent=world.cy, planet=world.planet("Alpha"))
    page = new_page(world.ada, **PHONE | {"height": 660}, **STILL)
    page.goto(f"/battles/{battle.pk}/")
    await_turn(page, 0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(page.locator("#end-turn")).to_be_in_viewport(ratio=1)
    board = page.locator("#board").bounding_box()
    assert board["y"] + board["height"] <= page.locator("#dock").bounding_box()["y"]

    console.allow("status of 409")
    page.keyboard.type("b5a2uig1")
    expect(page.locator("#hint")).to_have_text("That costs 115 gold; the commander has 50.")
    assert fresh(battle).revision == battle.revision
    page.keyboard.type("rn")
    expect(page.locator("#hint")).to_have_text("It is the other side's turn.")
    orders = [{"deploy": "b1", "lane": 4}, {"upgrade": "income"}, {"raid": "enemy"}]
    assert [entry["orders"] for entry in log_of(fresh(battle))] == [orders]

    page.locator("#board").press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("Trooper of ada, lane 5, field 2"))

    page.get_by_role("button", name="Autopilot").press("Enter")
    page.get_by_role("button", name="Take over").press("Enter")
    expect(page.locator("#end-turn")).to_be_visible()
    page.get_by_role("button", name="Resign").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Resign").press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Defeat")


@pytest.mark.standalone
def test_a_second_commander_and_a_lost_connection(new_page):
    world = World(rules=WEAK_BASES)
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    page, sockets = new_page(world.ada, **STILL), []
    page.route_web_socket("**/ws/battles/*/", lambda socket: sockets.append((socket, socket.connect_to_server())))
    page.goto(f"/battles/{battle.pk}/")
    await_turn(page, 0)
    page.keyboard.type("b1se2n")
    expect(page.locator("#commander-1 [data-part=ready]")).to_be_visible()
    expect(page.locator("#gold")).to_have_text("75")
    page.keyboard.press("n")
    expect(page.locator("#hint")).to_have_text("It is the other side's turn.")
    assert [(entry["commander"], entry["orders"][0]["deploy"]) for entry in log_of(fresh(battle))] == [
        (1, "e1"),
        (0, "b1"),
    ]

    for end in sockets[0]:
        end.close()
    for defender in (world.cy, world.di):
        give_orders(player=defender, battle=battle, turn=1, orders=[], end_turn=True)
    await_turn(page, 2)


@pytest.mark.standalone
def test_plans_survive_a_reload_and_are_played_while_the_player_is_on_another_page(new_page):
    world = World(rules=WEAK_BASES)
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    page = new_page(world.ada, **STILL)
    page.goto(f"/battles/{battle.pk}/")
    await_turn(page, 0)
    page.keyboard.type("b1sc2")
    expect(page.locator("#gold")).to_have_text("65")
    page.reload()
    expect(page.locator("#gold")).to_have_text("75")
    page.goto("/rules/")

    with transaction.atomic():
        delay_battle(lock_battle(battle.pk), -timedelta(minutes=10))
        battle_timer.schedule(battle.pk)
    wait_until(lambda: fresh(battle).turn == 1)
    orders = [entry["orders"] for entry in log_of(fresh(battle))]
    assert orders == [[{"deploy": "b1", "lane": 0}], [{"deploy": "c1", "lane": 1}]]


@pytest.mark.standalone
def test_after_back_the_log_is_whole_and_a_slow_device_shows_the_servers_time(new_page):
    world = World(rules=WEAK_BASES)
    battle = start_practice(player=world.ada, opponent=world.cy)
    page = new_page(world.ada, **STILL)
    page.add_init_script("{ const now = Date.now; window.slow = 600_000; Date.now = () => now() - window.slow; }")
    page.goto(f"/battles/{battle.pk}/")
    await_turn(page, 0)
    page.goto("/rules/")
    for turn, player in enumerate((world.ada, world.cy)):
        give_orders(player=player, battle=battle, turn=turn, orders=[{"upgrade": "income"}], end_turn=True)
    page.go_back()
    expect(page.locator("#log")).to_contain_text(re.compile("ada upgrades income.*cy upgrades income"))
    expect(page.locator("#own-clock")).to_have_text(re.compile(r"^9:\d\d$"))

    with page.expect_response("**/api/v1/time/"):
        page.evaluate("window.slow = -300_000")
    expect(page.locator("#own-clock")).to_have_text(re.compile(r"^9:\d\d$"))


# Each is whole on the first screen, is not covered, and has room for its words.
UNUSABLE = """selector => [...document.querySelectorAll(selector)].filter((part) => {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    const whole = part.closest(".button, .offer, #board");
    const uppermost = (y) => document.elementFromPoint((left + right) / 2, y);
    const reached = whole.contains(uppermost(top + 3)) && whole.contains(uppermost(bottom - 3));
    return !reached || width < 10 || right > innerWidth || part.scrollWidth > part.clientWidth + 4;
}).map((part) => part.id || part.textContent)"""


@pytest.mark.standalone
def test_the_board_and_the_named_orders_fit_every_screen(new_page):
    world = World(rules=WEAK_BASES, galaxy=wide_galaxy())
    world.give_influence(world.cy, "Alpha")
    world.place("mine", "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    page = new_page(world.ada, locale="de", **STILL)
    page.goto(f"/battles/{battle.pk}/")
    await_turn(page, 0)
    parts = "#board, .offer:not([hidden]), .order:not(#undo) .order__name, #undo, #end-turn"
    for width, height in [(1280, 800), (1440, 900), (1100, 700), (1920, 1080), (844, 340), (667, 375), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(UNUSABLE, parts) == [], (width, height)

    finish(battle)
    page.set_viewport_size({"width": 1440, "height": 900})
    page.reload()
    expect(page.locator(".guide")).to_be_visible()
    assert page.evaluate(UNUSABLE, "#board, #play") == []


@pytest.mark.standalone
def test_a_capture_asks_whether_to_keep_it(new_page):
    prize = {"health": 10, "capture": {"rate": 1.0, "health": 1.0, "resources": 35}}
    world = World(rules={"battle": WEAK_BASES["battle"] | {"capture_chance_limit": 1.0, "structures": {"mine": prize}}})
    world.give_influence(world.cy, "Alpha")
    mine = world.place("mine", "Alpha")
    battle = duel(world, in_person=True)
    orders = [{"raid": "enemy"}, {"deploy": "b1", "lane": battle.map.sites[mine.site].lane}]
    for turn in range(12):
        player = world.cy if turn % 2 else world.ada
        give_orders(player=player, battle=battle, turn=turn, orders=[] if turn else orders, end_turn=True)

    page = new_page(world.ada, **STILL)
    page.goto(f"/battles/{battle.pk}/")
    expect(page.get_by_role("dialog")).to_contain_text("Keeping it costs 35 gold")
    gold = fresh(battle).board["commanders"][0]["gold"]
    page.get_by_role("dialog").get_by_role("button", name="Keep").click()
    expect(page.locator("#gold")).to_have_text(str(gold - 35))
    page.locator("#end-turn").click()
    expect(page.locator("#log")).to_contain_text("ada keeps Mine.")


@pytest.mark.standalone
def test_the_guide_follows_what_the_learner_does(new_page):
    page = new_page(make_player("learner"), **STILL)
    page.goto("/practice/")
    page.get_by_role("button", name="Start the guided battle").click()
    coach, pointed = page.locator("#coach"), page.locator(".is-pointed")
    coach.get_by_role("button", name="Next").click()
    expect(coach).to_contain_text("Pick the Trooper")
    expect(coach).to_contain_text("Key: B")
    expect(page.locator("time[data-countdown]:visible")).to_have_count(0)
    pointed.click()
    for lesson in ("Deploy it.", "Buy income.", "End the turn."):
        expect(coach).to_contain_text(lesson)
        pointed.first.click()
    expect(coach).to_contain_text("Know your enemy.")
    page.locator(".token--defender .art").first.hover()
    expect(page.locator(".inspector")).to_contain_text("Strong against:")
    expect(page.locator(".reach")).to_be_visible()
    for lesson in ("Answer with a counter.", "Hold your half."):
        expect(coach).to_contain_text(lesson)
        coach.get_by_role("button", name="Next").click()
    expect(coach).to_contain_text("Add fire support.")
    assert Battle.objects.get().clocks == {}


@pytest.mark.standalone
def test_a_link_opens_the_replay_at_its_turn(new_page):
    world = World(rules=WEAK_BASES)
    battle = start_practice(player=world.ada, level="recruit")
    set_autopilot(player=world.ada, battle=battle, autopilot=True)
    wait_until(lambda: not fresh(battle).running)
    battle = fresh(battle)
    frames = engine.frames(battle.rules.battle, battle.setup, battle.seed, log_of(battle))

    page = new_page()
    page.goto(f"/battles/{battle.pk}/?turn=4")
    expect(page.get_by_role("slider", name="Turn")).to_have_value("4")
    expect(page.locator(".token--unit")).to_have_count(len(frames[4]["state"]["pieces"]))
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?turn=5$"))
    page.get_by_role("slider", name="Turn").fill(str(battle.turn - 1))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page).to_have_url(re.compile(rf"\?turn={battle.turn}$"))
    expect(page.locator("#log")).to_contain_text("Winner:")
