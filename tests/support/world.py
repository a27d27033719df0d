"""A small running season for tests, arranged through the ledger so that the audit holds.

    Alpha - Bravo - Cobalt - Delta - Echo - Foxtrot (artefact)

Red is `ada` (founder) and `bob`; Blue is `cy` (founder) and `di`; `merc` has no clan. Every planet starts neutral,
with a wormhole on site 0 and five free sites.
"""

from datetime import UTC, datetime
from functools import cached_property
from itertools import pairwise

import pytest
from django.test import Client
from rest_framework.test import APIClient

from campaign import ledger
from campaign.galaxy import Galaxy
from campaign.models import Asset, Influence, Planet, Reason, Structure
from campaign.selectors.wallets import wallet_of
from campaign.services.control import Cause, check_control
from clans.models import Clan, Player, Treaty
from core import clock
from core.actions import jobs
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.art import CLAN_COLOURS
from core.ruleset import merged, standard
from core.ruleset.timetable import Timetable
from core.text.names import name_key
from seasons.creation import create_season
from seasons.lifecycle import mark_started

START = datetime(2030, 1, 7, 12, tzinfo=UTC)
NAMES = ["Alpha", "Bravo", "Cobalt", "Delta", "Echo", "Foxtrot"]
PASSWORD = "a long test password"


def line_galaxy(names=NAMES):
    sites = [{"lane": lane, "field": field} for field in (6, 5) for lane in range(3)]
    planets = [
        {
            "id": number,
            "name": name,
            "x": (number + 1) / (len(names) + 1),
            "y": 0.4 + 0.2 * (number % 2),
            "map": {"lanes": 3, "length": 8, "biome": "terran", "look": number, "sites": sites},
            "chickens": False,
            "structures": [{"type": "wormhole", "site": 0}] + [{"type": "artefact"}] * (name == names[-1]),
        }
        for number, name in enumerate(names)
    ]
    return Galaxy.model_validate({"planets": planets, "links": list(pairwise(range(len(names))))})


def under_gate(work):
    """Run `work(season)` as one action."""
    return action(when=ALWAYS)(lambda: work(current_season()))()


def make_player(username, clan=None, role=None, **fields):
    if clan:
        role = role or (Player.Role.MEMBER if clan.members.exists() else Player.Role.FOUNDER)
        fields |= {"clan": clan, "role": role, "joined_clan_at": clock.now()}
    return Player.objects.create_user(username, password=PASSWORD, **fields)


def make_clan(name, **fields):
    number = Clan.objects.count()
    tag = f"C{number}"
    fields = {"colour": CLAN_COLOURS[number % len(CLAN_COLOURS)], "emblem": number % 16} | fields
    return Clan.objects.create(name=name, name_key=name_key(name), tag=tag, tag_key=name_key(tag), **fields)


def api_client(player=None):
    client = APIClient()
    if player:
        client.force_authenticate(fresh(player))
    return client


def page_client(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def fresh(row):
    return type(row).objects.get(pk=row.pk)


class World:
    def __init__(self, rules=None, galaxy=None, timetable=None, seed=1, start=True):
        self.red, self.blue = make_clan("Red"), make_clan("Blue")
        self.ada, self.bob = make_player("ada", self.red), make_player("bob", self.red)
        self.cy, self.di = make_player("cy", self.blue), make_player("di", self.blue)
        self.merc = make_player("merc")
        create_season(
            galaxy=galaxy or line_galaxy(),
            rules=merged(rules) if rules else standard(),
            timetable=timetable or Timetable(every_seconds=60),
            seed=seed,
        )
        if start:
            under_gate(mark_started)

    @property
    def season(self):
        return current_season()

    @cached_property
    def rules(self):
        return self.season.rules

    def planet(self, name):
        return Planet.objects.get(season=self.season, name=name)

    def wallet(self, player):
        return wallet_of(self.season, player)

    def influence(self, player, planet_name):
        row = Influence.objects.filter(planet=self.planet(planet_name), player=player).first()
        return row or Influence()

    def give(self, holder, *, credits=0, ships=0):
        """Add to a player's wallet or a clan's treasury; a negative amount takes away."""
        account = ledger.treasury(holder.pk) if isinstance(holder, Clan) else ledger.purse(holder.pk)

        def work(season):
            for asset, amount in ((Asset.CREDITS, credits), (Asset.SHIPS, ships)):
                source, target = (ledger.GALAXY, account) if amount > 0 else (account, ledger.GALAXY)
                ledger.transfer(asset, abs(amount), source=source, target=target, reason=Reason.CORRECTION)

        under_gate(work)

    def give_influence(self, player, planet_name, points=100):
        """Add real influence and check control; the default takes an empty planet. Returns the planet."""
        planet = self.planet(planet_name)

        def work(season):
            purse, reason = ledger.purse(player.pk), Reason.CORRECTION
            ledger.transfer(
                Asset.INFLUENCE, points, source=ledger.GALAXY, target=purse, reason=reason, planet_id=planet.pk
            )
            check_control(season, [planet], Cause.GRANT)

        under_gate(work)
        return planet

    def place(self, type_key, planet_name, **fields):
        """Put a structure on the planet's first free site, free of charge."""
        planet, type_ = self.planet(planet_name), self.rules.structure_types[type_key]
        taken = set(planet.structures.values_list("site", flat=True))
        site = min(set(range(len(planet.map.sites))) - taken) if type_.needs_site else None
        fields = {"site": site, "builder_clan_id": planet.clan_id} | fields
        return Structure.objects.create(season=planet.season, planet=planet, type=type_key, kind=type_.kind, **fields)

    def treaty(self, first, second, kind):
        return Treaty.objects.create(season=self.season, proposer=first, recipient=second, kind=kind, status="active")


@pytest.fixture
def time(db):
    """The game's clock, stopped at START. Jobs wait for `core.actions.jobs.run_due_jobs()`."""
    jobs.send_to_workers(False)
    with clock.manual(START) as manual:
        yield manual
    jobs.send_to_workers(True)


@pytest.fixture
def make_world(time):
    """`make_world(rules={"ships": {"hangar": 5}}, galaxy=..., timetable=..., start=False)`."""
    return World


@pytest.fixture
def world(make_world):
    return make_world()
