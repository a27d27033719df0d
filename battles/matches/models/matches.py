"""A match, and what is agreed before it is played."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from battles.models import Battle, Seat, Side
from clans.models import Clan, Player
from core import clock
from core.ruleset.matches import MatchRules

if TYPE_CHECKING:
    from battles.matches.models.reports import Report


class Stage(models.TextChoices):
    LINE_UP = "line_up", _("lining up")
    TO_PLAY = "to_play", _("to be played")
    REPORTED = "reported", _("reported")
    DISPUTED = "disputed", _("disputed")
    CLOSED = "closed", _("closed")


class Result(models.TextChoices):
    ATTACKER = "attacker", _("Attackers won")
    DEFENDER = "defender", _("Defenders won")
    DRAW = "draw", _("Draw")


def other_side(side: str) -> str:
    return Side.DEFENDER if side == Side.ATTACKER else Side.ATTACKER


class Match(models.Model):
    """What a battle has besides, if it is fought in another game.

    The battle's `deadline` is that of the present stage, and every other is kept as a distance from it. So whatever
    gives a battle stopped time back gives it to the match.
    """

    class CheckIn(models.TextChoices):
        COMING = "coming", _("coming")
        OPEN = "open", _("open")
        OVER = "over", _("over")

    battle = models.OneToOneField(Battle, models.CASCADE, primary_key=True, verbose_name=_("battle"))
    open_stage = models.CharField(_("last open stage"), max_length=10, choices=Stage)
    team_size = models.PositiveSmallIntegerField(_("team size"))
    defending_clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("defending clan")
    )
    advantages = models.JSONField(_("advantages"), default=dict, blank=True)

    senders = models.JSONField(default=list, blank=True, help_text="Their ships are spent, whoever plays.")
    fleets = models.JSONField(default=list, blank=True, help_text="The fleets that the result spends.")
    defences = models.BigIntegerField(null=True, blank=True, help_text="The id of those that stood at the start.")

    play_time_left = models.DurationField(default=timedelta, help_text="What stays for playing after this stage.")
    remind_before = models.DurationField(null=True, blank=True, help_text="Null once the reminder is sent.")
    extension_side = models.CharField(max_length=8, choices=Side, blank=True, help_text="It asks for more time.")
    extension_minutes = models.PositiveIntegerField(default=0)
    extended = models.BooleanField(_("extended by agreement"), default=False)

    time = models.DateTimeField(_("agreed time"), null=True, blank=True)
    check_in = models.CharField(_("check-in"), max_length=6, choices=CheckIn, default=CheckIn.OVER)
    checked_in = models.JSONField(default=list, blank=True, help_text="Players' ids.")

    changes = models.JSONField(default=dict, blank=True, help_text="What the result changed, beyond ledger and seats.")
    uncollected = models.BigIntegerField(
        _("influence not taken back"), default=0, help_text="What rulings found sold or lost."
    )

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")

    def __str__(self) -> str:
        return str(self.battle)

    @property
    def rules(self) -> MatchRules:
        return self.battle.rules.matches

    @property
    def stage(self) -> str:
        return self.open_stage if self.battle.running else Stage.CLOSED

    @property
    def result(self) -> str | None:
        return (self.battle.winner or Result.DRAW) if self.battle.status == Battle.Status.FINISHED else None

    @property
    def deadline(self) -> datetime | None:
        return None if self.stage in (Stage.DISPUTED, Stage.CLOSED) else self.battle.deadline

    @property
    def check_in_window(self) -> tuple[datetime, datetime] | None:
        margin = timedelta(minutes=self.rules.check_in_minutes)
        return (self.time - margin, self.time + margin) if self.time else None

    @property
    def latest_time(self) -> datetime:
        """That can be agreed: checking in must be over by the deadline."""
        return self.battle.deadline - timedelta(minutes=self.rules.check_in_minutes)

    @cached_property
    def seats(self) -> list[Seat]:
        """With their players. Lists prefetch them."""
        seats = self.battle.seats.all()
        prefetched = "seats" in getattr(self.battle, "_prefetched_objects_cache", ())
        return list(seats if prefetched else seats.select_related("player", "clan"))

    def team(self, side: str) -> list[Seat]:
        """Those who can act for the side: not one who has since changed clan, or whose account is closed."""
        seats = (seat for seat in self.seats if seat.side == side)
        return [seat for seat in seats if seat.player.is_active and seat.player.clan_id == seat.clan_id]

    def side_of(self, player: Player) -> str | None:
        return next((side for side in Side.values if player.pk in [s.player_id for s in self.team(side)]), None)

    def clan_of(self, side: str) -> int | None:
        return self.battle.attacking_clan_id if side == Side.ATTACKER else self.defending_clan_id

    @property
    def has_defenders(self) -> bool:
        return any(seat.side == Side.DEFENDER for seat in self.seats)

    @property
    def sides_checked_in(self) -> set[str]:
        return {seat.side for seat in self.seats if seat.player_id in self.checked_in}

    @property
    def report(self) -> "Report | None":
        """The first of the reports that stand."""
        return next((report for report in self.reports.all() if not report.withdrawn), None)


class Offer(models.Model):
    """A partner's or mercenary's offer to stand in, which an officer of that side can take up."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="offers", db_index=False, verbose_name=_("match"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    side = models.CharField(_("side"), max_length=8, choices=Side)

    class Meta:
        verbose_name = _("offer to stand in")
        verbose_name_plural = _("offers to stand in")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_offer_for_a_match")]

    def __str__(self) -> str:
        return f"{self.player}, {self.match}"


class Proposal(models.Model):
    """A time at which one side would play."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        ACCEPTED = "accepted", _("accepted")
        PASSED_OVER = "passed_over", _("passed over")

    match = models.ForeignKey(Match, models.CASCADE, related_name="proposals", verbose_name=_("match"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    side = models.CharField(_("side"), max_length=8, choices=Side)
    at = models.DateTimeField(_("time"))
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("proposed time")
        verbose_name_plural = _("proposed times")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}, {self.match}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN and self.at > clock.now()
