"""The site at each stage of its life. Every name and text in it holds markup, and some are as long as allowed."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.core import signing

from accounts.services import letters, passwords
from accounts.services.tokens import issue_token
from battles.matches.services.evidence import read_evidence
from battles.matches.services.line_ups import sign_up
from battles.matches.services.reports import dispute_report, report_result
from battles.services.chat import say
from battles.services.practice import start_practice
from campaign.galaxy import Galaxy
from campaign.models import Planet
from campaign.services.attacks import schedule_attack
from campaign.services.calendars import reset_calendar
from campaign.services.research import queue_research
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from clans.messaging.services import send_message
from clans.models import Player, SiteSettings
from clans.services.board import write_post
from clans.texts import LONGEST_NAME as LONGEST_CLAN_NAME
from clans.usernames import LONGEST_GAME_NAME
from clans.usernames import LONGEST_NAME as LONGEST_USERNAME
from core import clock
from core.actions.jobs import run_due_jobs
from core.ruleset import merged
from core.ruleset.timetable import Timetable
from market.services.orders import place_order
from seasons.creation import create_season
from seasons.lifecycle import end_season, start_season
from tests.battles.support import enter, invade
from tests.matches.support import league_match, make_referee
from tests.support.world import NAMES, World, fresh, line_galaxy, make_clan, make_player

# Unescaped, this makes an element in a text, and an attribute in an attribute.
MARKUP = "\"xss='<xss>"
RULES = {"start": {"credits": 20_000, "ships": 12}, "ships": {"hangar": 12}, "battle": {"turn_seconds": 600}}
LONGEST_PLANET_NAME = Planet._meta.get_field("name").max_length


def marked(name, length=0):
    return f"{name}{MARKUP}".ljust(length, "w")


def galaxy():
    document = line_galaxy().model_dump(mode="json")
    document["links"] += [[0, 3], [1, 5], [2, 4]]
    for planet in document["planets"]:
        planet["name"] = marked(planet["name"], LONGEST_PLANET_NAME * (planet["name"] == "Bravo"))
        planet["system"] = marked("Sol")
    return Galaxy.model_validate(document)


class NoSeason(World):
    """Ada founded Red, and Cy founded Blue, which like him has the longest name."""

    def __init__(self):
        SiteSettings.objects.create(name=marked("Site"), guests_allowed=True, setup_secret="secret")
        self.red = make_clan(marked("Red"), description=marked("We are "))
        self.blue = make_clan(marked("Blue", LONGEST_CLAN_NAME))
        self.ada = make_player(marked("ada"), self.red, commander_name=marked("Rex"))
        self.cy = make_player(marked("cy", LONGEST_USERNAME), self.blue)
        self.merc, self.guest = make_player(marked("merc")), make_player(marked("guest"), is_guest=True)
        self.home = self.contested = None
        self.battles = {}

    def planet(self, name):
        return Planet.objects.get(season=self.season, name__startswith=name)

    def open_season(self, name):
        timetable = Timetable(every_seconds=3600)
        create_season(galaxy=galaxy(), rules=merged(RULES), timetable=timetable, seed=1, name=marked(name))
        start_season()


class Empty(NoSeason):
    """The season has begun, and nothing has happened."""

    def __init__(self):
        super().__init__()
        self.open_season("First")
        self.home, self.contested = self.planet("Alpha"), self.planet("Bravo")


class Busy(Empty):
    """Red holds Alpha and has fought for Delta. Ada is fighting for Blue's Bravo, and Foxtrot awaits a ruling."""

    def __init__(self):
        super().__init__()
        self.green = make_clan(marked("Green"))
        self.green.tag = "<xss>"
        self.green.save()
        self.bob, self.eve = make_player(marked("bob"), self.red), make_player(marked("eve"), self.green)
        self._settle()
        self._trade()
        self._fight()
        self._plan()
        self._open_accounts()

    def _settle(self):
        self.give_influence(self.ada, "Alpha", 160)
        self.give_influence(self.cy, "Bravo", 200)
        self.give_influence(self.eve, "Echo", 200)
        for name in NAMES[:2]:
            for type_key in ("mine", "tower_laser", "tech_b2"):
                self.place(type_key, name)
        self.place("ship_factory", "Alpha", health_percent=0)
        self.give(self.red, credits=20_000)

    def _trade(self):
        for seller, planet in ((self.cy, self.contested), (self.ada, self.home)):
            place_order(player=seller, planet=planet, side="sell", quantity=10, price=30)
        for quantity, price in ((4, 30), (5, 12)):
            place_order(player=self.ada, planet=self.contested, side="buy", quantity=quantity, price=price)

    def _fight(self):
        self.battles["replay"] = invade(self, self.ada, "Delta", others=[self.cy])
        run_due_jobs()
        enter(self.cy)
        self.battles["live"] = invade(self, self.ada, "Bravo", in_person=True)
        self._dispute()
        self.battles["guided"] = start_practice(player=self.ada, level="recruit", guided=True)
        run_due_jobs()
        say(player=self.ada, battle=self.battles["live"], text=marked("Charge"))

    def _dispute(self):
        battle = self.battles["refereed"] = league_match(self, self.eve, self.planet("Foxtrot"))
        Player.objects.filter(pk=self.eve.pk).update(game_name=marked("Eve", LONGEST_GAME_NAME))
        sign_up(player=self.ada, battle=battle)
        evidence = read_evidence(score=MARKUP, replay=f"https://example.org/{MARKUP}{'w' * 99}", note="w" * 200)
        report_result(player=self.eve, battle=battle, winner="attacker", evidence=evidence)
        dispute_report(player=self.ada, battle=battle, reason=marked("No"))
        say(player=self.ada, battle=battle, text=marked("Again?"))
        self.referee = make_referee(marked("ref"))

    def _plan(self):
        send_ships(player=self.eve, planet=self.planet("Cobalt"), ships=1)
        schedule_attack(player=self.bob, planet=self.contested, ships=2, at=clock.now() + timedelta(hours=3))
        queue_research(player=self.ada, project="deep_drilling")
        write_post(player=self.bob, text=f"{marked('At **dawn** ')} [{MARKUP}](/rules/)\n\n{'w' * 200}")
        for party in (self.red, self.ada):
            send_message(player=self.cy, to=party, text=f"{marked('A **truce**? ')} {'w' * 200}")
        send_message(player=self.ada, to=self.blue, text="Name your price.")
        offer_treaty(player=self.eve, clan=self.red, kind="ceasefire")
        offer_treaty(player=self.ada, clan=self.blue, kind="war")
        reset_calendar(player=self.ada)

    def _open_accounts(self):
        issue_token(player=self.ada, name=marked("Bot"))
        forgetful = make_player(marked("fay"))
        self.password_token = parse_qs(urlsplit(passwords.password_link(player=forgetful)).query)["token"][0]
        self.email_token = signing.dumps("ada@example.org", salt=letters.confirmation_salt(fresh(self.ada)))
        Player.objects.filter(pk=self.ada.pk).update(previous_visit_ended_at=clock.now() - timedelta(days=1))
        SiteSettings.objects.update(sign_up=SiteSettings.SignUp.APPROVAL)


class Ended(Busy):
    def __init__(self):
        super().__init__()
        end_season()
        self.battles = {name: self.battles[name] for name in ("replay", "live")}
