"""Players who trade, build, send ships and fight through the API, and note what the site acknowledged."""

import random
import threading
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass

from tests.crash.link import AbandonedError, Link

KINDS = ("order", "build", "send", "room", "practice", "move", "report", "ruling")
BUILDINGS = ("mine", "ship_factory", "fleet_command", "jump_gate")
IN_PERSON_EVERY = 6  # One client in so many commands its own battles.
LOOK_AROUND_SECONDS = 20
PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class Account:
    player: int
    clan: int
    home: int
    token: str


@dataclass(frozen=True)
class Action:
    """`facts` are what must be found in the database afterwards."""

    kind: str
    player: int
    facts: tuple


class Client(threading.Thread):
    def __init__(self, account, ports, record, seed, in_person):
        super().__init__(daemon=True)
        self.account, self.record, self.in_person = account, record, in_person
        self.chance = random.Random(f"{seed} {account.player}")
        self.link = Link(ports, account.token, record, self.chance)
        self.planets, self.targets, self.built = [], [], []
        self.looked_at = -LOOK_AROUND_SECONDS

    def run(self):
        try:
            if self.link.post("room/", {"autopilot": not self.in_person}) is not None:
                self.note("room")
            while not self.record.finishing.wait(self.chance.uniform(0, 2 * PAUSE_SECONDS)):
                self.look_around()
                if not (self.in_person and self.fight()):
                    self.chance.choice([self.trade, self.trade, self.build, self.send_ships])()
            self.go_home()
        except AbandonedError:
            pass
        except Exception:
            self.record.problems.append(f"a client failed: {traceback.format_exc()}")

    def note(self, kind, *facts):
        self.record.acknowledged.append(Action(kind, self.account.player, facts))

    def look_around(self):
        if time.monotonic() < self.looked_at + LOOK_AROUND_SECONDS:
            return
        self.looked_at = time.monotonic()
        galaxy = self.link.get("galaxy/")
        self.planets = [planet["id"] for planet in galaxy["planets"]]
        ours = {planet["id"] for planet in galaxy["planets"] if planet["clan"] == self.account.clan}
        ends = [{link["a"], link["b"]} for link in galaxy["links"]]
        self.targets = sorted({far for pair in ends if pair & ours for far in pair - ours}) or self.planets
        if self.in_person:
            self.link.look_in()

    def trade(self):
        """A few homes are the market places, so that orders meet."""
        side = self.chance.choice(["buy", "buy", "sell"])
        places = [self.account.home] if side == "sell" and self.chance.random() < 0.5 else self.planets[:8]
        terms = {
            "planet": self.chance.choice(places),
            "side": side,
            "quantity": self.chance.randint(1, 20),
            "price": self.chance.randint(15, 55),
        }
        if order := self.link.post("orders/", terms):
            self.note("order", order["id"], *terms.values())

    def build(self):
        """At home, clearing the oldest building away when there is no room."""
        home = self.account.home
        if structure := self.link.post(f"planets/{home}/build/", {"type": self.chance.choice(BUILDINGS)}):
            self.note("build", home)
            self.built.append(structure["id"])
        if self.built and (not structure or len(self.built) > 1):
            status, *_ = self.link.ask("DELETE", f"structures/{self.built[0]}/")
            if status != 409:
                self.built.pop(0)

    def send_ships(self):
        planet, ships = self.chance.choice(self.targets), self.chance.randint(1, 3)
        if self.link.post(f"planets/{planet}/send/", {"ships": ships}):
            self.note("send", planet, ships)

    def fight(self):
        """Move in a campaign battle, or else in a practice one. Returns whether there was a move to make."""
        if battles := self.running_battles("false") or self.running_battles("true"):
            return self.move(battles[0])
        if battle := self.link.post("practice/", {"level": "recruit"}):
            self.note("practice", battle["id"])
        return True

    def move(self, battle):
        due = [it for it in battle["commanders"] if it["player"] == self.account.player and it["clock"]]
        for commander in due:
            shop = next(shop for shop in battle["options"] if shop["commander"] == commander["index"])
            units = [unit["type"] for unit in shop["units"] if unit["affordable"]]
            orders = []
            if units and shop["free_lanes"]:
                orders = [{"deploy": self.chance.choice(units), "lane": self.chance.choice(shop["free_lanes"])}]
            move = {"turn": battle["turn"], "commander": commander["index"], "orders": orders, "end_turn": True}
            if self.link.post(f"battles/{battle['id']}/orders/", move):
                self.note("move", battle["id"], move)
        return bool(due)

    def running_battles(self, practice):
        return self.link.get(f"battles/?status=running&player={self.account.player}&practice={practice}")["results"]

    def go_home(self):
        """Leave the room and hand every seat to the autopilot, so that all battles can end."""
        self.link.ask("DELETE", "room/")
        for battle in self.running_battles("false") + self.running_battles("true") if self.in_person else ():
            self.link.post(f"battles/{battle['id']}/seat/", {"autopilot": True})


@contextmanager
def playing(accounts, ports, record, seed):
    clients = [Client(account, ports, record, seed, at % IN_PERSON_EVERY == 0) for at, account in enumerate(accounts)]
    try:
        for client in clients:
            client.start()
        yield clients
    finally:
        record.finishing.set()
        record.abandoned.set()
