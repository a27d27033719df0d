"""A busy season in which every route has something real to act on, and the people who knock on its doors."""

import io
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.test import override_settings
from PIL import Image

from accounts.services import letters, passwords
from accounts.services.signup import create_guest
from accounts.services.tokens import issue_token
from battles.matches.models import Report
from battles.matches.services.deadlines import move_on, start_playing
from battles.matches.services.evidence import read_evidence
from battles.matches.services.line_ups import sign_up
from battles.matches.services.progress import lock_match
from battles.matches.services.reports import report_result
from battles.matches.services.times import accept_time, propose_time
from battles.models import Battle
from battles.services.chat import say
from battles.services.practice import start_practice
from battles.services.room import enter_room
from campaign.galaxy.backdrop import Frame
from campaign.models import Backdrop, Planet
from campaign.plans.markers import place_marker
from campaign.services.announcements import announce, set_house_rules
from campaign.services.attacks import schedule_attack
from campaign.services.backdrops import set_backdrop
from campaign.services.calendars import reset_calendar
from campaign.services.research import queue_research
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from clans.icons import encode_icon
from clans.messaging.services import block_sender, send_message
from clans.models import Clan, JoinRequest, Player, SiteSettings
from clans.services.board import write_post
from clans.services.clans import edit_clan
from core import clock
from market.services.orders import place_order
from notifications.webhooks.services import set_webhook
from organiser.roles import REFEREES, create_roles
from seasons.turns import run_turn_now
from tests.matches.support import league_match
from tests.organiser.support import staff
from tests.site.moves import galaxy
from tests.support.world import START, World, fresh, make_clan, make_player, under_gate

ROLES = ("visitor", "outsider", "member", "officer", "founder", "referee", "admin")
RULES = {
    "start": {"credits": 20_000, "ships": 12},
    "ships": {"hangar": 12, "orbit_turns": 100},
    "clans": {"may_leave_below": 100},
    "autohost": {"referee": True},
}
# It ends the name of every planet and clan and of most players.
MARKUP = "<x-mark>"
SETTINGS = {"EMAIL_ENABLED": True, "WEBHOOK_HOSTS": ["hooks.invalid"]}  # No job runs, so nothing is sent.
SECRET_NOTE = "Their mine is unguarded"
SECRET_POST = "We strike at dawn"
WEBHOOK = {"url": "https://hooks.invalid/red-eyes-only", "format": "json", "language": "en"}


def picture():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return SimpleUploadedFile("icon.png", file.getvalue(), "image/png")


class Scene(World):
    """The member, the officer and the founder are Red's. The outsider founded Blue. Referee and admin have no clan.
    The guest is no role of its own, and only tries what is for guests.

    Red holds Alpha and Echo, Blue holds Bravo, Green's invasion of Cobalt is over,
    and that of Delta waits for the referee.
    """

    def __init__(self, more_planets=0):
        super().__init__(rules=RULES, galaxy=galaxy(more_planets + 1))
        create_roles()
        SiteSettings.objects.create(guests_allowed=True)
        self.green = make_clan("Green")
        self.eve = make_player("eve", self.green)
        self.recruit = make_player("recruit", self.red)
        self.deputy = make_player("deputy", self.red, "officer")
        self.people = {
            "visitor": None,
            "outsider": self.cy,
            "member": self.bob,
            "officer": make_player("flo", self.red, "officer"),
            "founder": self.ada,
            "referee": staff("referee", REFEREES),
            "admin": make_player("admin", is_staff=True, is_superuser=True),
            "guest": create_guest(),
        }
        self._put_markup_in_names()
        self._hold_planets()
        self._fight(more_planets)
        self._keep_secrets()
        self._open_accounts()

    def planet(self, name):
        return super().planet(name + MARKUP)

    def _put_markup_in_names(self):
        for model in (Planet, Clan):
            model.objects.update(name=Concat("name", Value(MARKUP)))
        Player.objects.exclude(clan=None).update(username=Concat("username", Value(MARKUP)), commander_name=MARKUP)

    def _hold_planets(self):
        self.home = self.give_influence(self.recruit, "Alpha", 300)
        self.enemy_planet = self.give_influence(self.di, "Bravo", 100)
        self.mine = self.place("mine", "Alpha")
        self.ruin = self.place("ship_factory", "Alpha", health_percent=0)
        self.place("mine", "Bravo")
        self.give_influence(self.bob, "Echo", 100)
        self.members_mine = self.place("mine", "Echo")
        self.give(self.red, credits=20_000)
        place_order(player=self.di, planet=self.enemy_planet, side="sell", quantity=10, price=30)
        place_order(player=self.bob, planet=self.enemy_planet, side="buy", quantity=4, price=30)

    def _fight(self, more_planets):
        enter_room(player=self.eve, autopilot=True)
        self.past_battle = self._invade("Cobalt")
        report_result(player=self.people["referee"], battle=self.past_battle, winner="defender")
        self.battle = self._invade("Delta")
        self._line_up(f"Outpost {more_planets}")
        send_ships(player=self.eve, planet=self.enemy_planet, ships=1)
        self.practice = start_practice(player=self.bob, level="recruit")
        say(player=self.bob, battle=self.practice, text=f"Watch this {MARKUP}")

    def _line_up(self, outpost):
        """Eve plays the member at Foxtrot, where a place is free and check-in is open, and has reported the other."""
        keys = {"team_sizes": [2], "open_matches": 9}
        self.match, self.reported = (
            league_match(self, self.eve, self.planet(it), **keys) for it in ("Foxtrot", outpost)
        )
        for battle in (self.match, self.reported):
            sign_up(player=self.bob, battle=battle)
            under_gate(lambda _season, battle=battle: (start_playing(match := lock_match(battle.pk)), move_on(match)))
        agreed = propose_time(player=self.eve, battle=self.match, at=clock.now() + timedelta(minutes=5))
        accept_time(player=self.bob, battle=self.match, proposal_id=agreed.pk)
        self.proposal = propose_time(player=self.eve, battle=self.match, at=clock.now() + timedelta(days=1))
        evidence = read_evidence(score=MARKUP, note=MARKUP, webp=encode_icon(picture()))
        report_result(player=self.eve, battle=self.reported, winner="attacker", evidence=evidence)
        self.report = Report.objects.get(match=self.reported.pk)

    def _invade(self, name):
        send_ships(player=self.eve, planet=self.planet(name), ships=2)
        run_turn_now()
        return Battle.objects.get(planet=self.planet(name))

    def _keep_secrets(self):
        self.later = clock.now() + timedelta(minutes=10)
        self.attack = schedule_attack(player=self.bob, planet=self.planet("Bravo"), ships=2, at=self.later)
        self.marker = place_marker(player=self.ada, planet=self.enemy_planet, kind="attack", note=SECRET_NOTE + MARKUP)
        self.ally = make_clan("Amber")
        self.treaty(self.red, self.ally, "alliance")
        self.order = place_order(player=self.bob, planet=self.home, side="buy", quantity=5, price=10)
        self.research = queue_research(player=self.ada, project="deep_drilling")
        self.post = write_post(player=self.recruit, text=SECRET_POST)
        self.message = send_message(player=self.eve, to=self.red, text="Let us talk")
        block_sender(player=self.bob, sender=self.eve)
        self.offer = offer_treaty(player=self.eve, clan=self.red, kind="ceasefire")
        self.webhook = set_webhook(player=self.ada, clan_id=self.red.pk, **WEBHOOK)
        self.calendar = reset_calendar(player=self.bob)
        Clan.objects.filter(pk=self.green.pk).update(takes_applications=True)
        self.application = JoinRequest.objects.create(clan=self.red, player=self.merc, kind="application", note=MARKUP)

    def _open_accounts(self):
        set_backdrop(season=self.season, webp=encode_icon(picture()), frame=Frame(0, 0, 1, 1))
        self.backdrop = Backdrop.objects.get()
        set_house_rules(season=self.season, text=MARKUP)
        announce(season=self.season, title=MARKUP, text=MARKUP)
        edit_clan(player=self.ada, description=MARKUP, icon=encode_icon(picture()))
        self.red = fresh(self.red)
        self.token, self.token_text = issue_token(player=self.bob, name=MARKUP)
        Player.objects.filter(pk=self.bob.pk).update(discord_id="42")
        self.password_token = parse_qs(urlsplit(passwords.password_link(player=fresh(self.merc))).query)["token"][0]
        self.email_token = signing.dumps("bob@example.org", salt=letters.confirmation_salt(fresh(self.bob)))


@contextmanager
def passing_scene(**size):
    """A scene that leaves nothing behind."""
    with transaction.atomic(), clock.manual(START), override_settings(**SETTINGS):
        yield Scene(**size)
        transaction.set_rollback(True)
