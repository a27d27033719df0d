"""What a newcomer does, in order. Each step waits for what it should bring about."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from scripts.browser_tour.tourist import Tourist

PAGES = ("briefing", "attacks", "room", "market", "clans", "diplomacy", "standings", "rules")
MY_TURN = ".dock.is-moving"


def arrive(me: Tourist) -> None:
    me.go("/")
    me.see("#map[data-complete]")
    me.photograph("welcome")
    me.click("button", "Play now")
    me.click("#guide button", "Attack")
    me.see("#guide", "bound for|fighting|Victory|Defeat")


def explore_the_map(me: Tourist) -> None:
    me.see("#map[data-complete]")
    me.photograph("map")
    before = me.run("galaxyMap.camera.view.k")
    ActionChains(me.driver).scroll_from_origin(ScrollOrigin.from_element(me.see("#map-canvas")), 0, -300).perform()
    me.until(f"galaxyMap.camera.view.k > {before}")
    me.click("#map-search")
    me.press(me.run("galaxyMap.scene.galaxy.planets[0].name") + Keys.ENTER)
    me.see("#map-panel > *")
    me.see("#map[data-complete]")
    me.photograph("planet-panel")


def watch_the_first_battle(me: Tourist) -> None:
    """The result is pushed to the open page."""
    me.click("#guide button", "Watch the replay")
    me.see("#log", "Winner")
    me.photograph("replay")
    me.click("#play")
    me.see("#battle[data-turn='3']")


def take_the_lesson(me: Tourist) -> None:
    me.click("#guide button", "Take the lesson")
    me.click("#coach button", "Next")
    for lesson in ("Choose a unit", "Deploy it", "Buy income", "End the turn"):
        me.see("#coach", lesson)
        me.photograph("lesson")
        me.click(".is-pointed")
    me.see("#coach", "Know your enemy")
    me.see(MY_TURN)
    me.click("#resign")
    me.until("document.querySelector('dialog[open]').offsetHeight < innerHeight / 2")
    me.photograph("dialogue")
    me.click("dialog[open] button", "Resign")
    me.see("#verdict", "Defeat")


def fight_against_the_clock(me: Tourist) -> None:
    me.click("#verdict button", "Play again")
    me.see("#own-clock", r"\d")
    me.press("b2")
    me.see(".is-planned")
    me.driver.refresh()
    me.see(".is-planned")
    me.photograph("planned")
    battle = me.run("location.pathname").split("/")[2]
    me.go("/rules/")
    me.until(f"fetch('/api/v1/battles/{battle}/').then((answer) => answer.json()).then(({{ turn }}) => turn >= 2)")
    me.driver.back()
    me.see("#log p", r"^Turn 1 [^.]* deploys Trooper in lane 2\.( Trooper|$)")

    me.click("#talk-tabs button", "Chat")
    me.press(f"Good luck{Keys.ENTER}")
    me.see("#chat", "Good luck")
    me.press(Keys.ESCAPE)
    for name, size in {
        "laptop": (1280, 800),
        "upright": (390, 844),
        "sideways": (844, 390),
        "desk": (1440, 900),
    }.items():
        me.resize(*size)
        _play_a_turn(me)
        me.photograph(f"battle-{name}")
    while not me.run("document.querySelector('.is-over')"):
        _play_a_turn(me)
    me.photograph("verdict")


def read_the_pages(me: Tourist) -> None:
    planet = me.until("fetch('/api/v1/galaxy/').then((answer) => answer.json()).then(({ planets }) => planets[0].id)")
    paths = {name: f"/{name}/" for name in PAGES} | {"planet": f"/planets/{planet}/", "book": f"/market/{planet}/"}
    for width in (1440, 390):
        me.resize(width, 900)
        for name, path in (paths | {"home": "/"}).items():
            me.go(path)
            me.see("#map[data-complete]" if name == "home" else "body.layout-page h1, body.layout-wide h1")
            if name == "standings":
                me.see(".uplot canvas")
            me.photograph(f"{name}-{width}")


def _play_a_turn(me: Tourist) -> None:
    """The dearest unit that the gold buys, in the first free lane."""
    me.see(f"{MY_TURN}, .is-over")
    turn = me.run("document.getElementById('battle').dataset.turn")
    if me.run("document.querySelector('.is-over')"):
        return
    if offer := me.run("[...document.querySelectorAll('.offer:not([hidden], .is-dear, .is-locked)')].at(-1)"):
        offer.click()
        if me.run("document.querySelector('.lane.is-open')"):
            me.click(".lane.is-open .lane__slot")
            me.see(".is-planned")
    me.click("#end-turn")
    me.see(f"#battle:not([data-turn='{turn}']) {MY_TURN}, .is-over")


STOPS = (arrive, explore_the_map, watch_the_first_battle, take_the_lesson, fight_against_the_clock, read_the_pages)
