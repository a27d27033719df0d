"""What is said about a match's result."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from battles.matches.models.matches import Match, Result
from battles.models import Side
from clans.models import Player
from core import clock

LONGEST_NOTE = 1000


class Report(models.Model):
    """One side's story, or a referee's or game server's result. A dispute is a story that may name no result."""

    LONGEST_SCORE, LONGEST_ADDRESS = 40, 500

    class Kind(models.TextChoices):
        PLAYER = "player", _("Report of a player")
        DISPUTE = "dispute", _("Dispute")
        REFEREE = "referee", _("Report of a referee")
        SERVER = "server", _("Report of a game server")
        NO_TEAM = "no_team", _("Forfeit: the other side had nobody signed up")
        NO_SHOW = "no_show", _("Forfeit: the other side did not check in at the agreed time")
        NO_ANSWER = "no_answer", _("Forfeit: the other side answered no proposed time")

    FORFEITS = (Kind.NO_TEAM, Kind.NO_SHOW, Kind.NO_ANSWER)

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports", verbose_name=_("match"))
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    side = models.CharField(_("side"), max_length=8, choices=Side, blank=True)
    winner = models.CharField(_("result"), max_length=8, choices=Result, blank=True)
    destroyed = models.JSONField(_("Structures destroyed"), default=list, blank=True)
    score = models.CharField(_("score"), max_length=LONGEST_SCORE, blank=True)
    replay = models.CharField(_("address of the replay"), max_length=LONGEST_ADDRESS, blank=True)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True)
    has_screenshot = models.BooleanField(_("screenshot"), default=False)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.match}: {self.get_kind_display()}"

    @property
    def is_forfeit(self) -> bool:
        return self.kind in self.FORFEITS


class Screenshot(models.Model):
    """Apart from its report, so that no list loads it and it goes with its player's account."""

    report = models.OneToOneField(Report, models.CASCADE, related_name="+", verbose_name=_("report"))
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    webp = models.BinaryField()

    class Meta:
        verbose_name = _("screenshot")
        verbose_name_plural = _("screenshots")

    def __str__(self) -> str:
        return str(self.report)


class Ruling(models.Model):
    """A referee's decision. Without a `winner`, it annuls the match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rulings", verbose_name=_("match"))
    referee = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("referee"))
    winner = models.CharField(_("result"), max_length=8, choices=Result, blank=True)
    reason = models.CharField(_("Reason"), max_length=LONGEST_NOTE, blank=True)
    own_match = models.BooleanField(_("on their own match"), default=False)
    effects = models.JSONField(_("what it changed"), default=list, blank=True)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.match}, {self.referee}"
