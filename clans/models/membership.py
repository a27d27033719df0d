"""Who wants to join a clan, who may not come back, and who was in it when a season ended."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from clans.models.players import Player
from core import clock
from core.models import Season


class JoinRequest(models.Model):
    """A player's application to a clan, or its invitation to them, until it is answered."""

    class Kind(models.TextChoices):
        APPLICATION = "application", _("application")
        INVITATION = "invitation", _("invitation")

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="join_requests", db_index=False, verbose_name=_("clan"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="join_requests", verbose_name=_("player"))
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    note = models.CharField(_("note"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("application or invitation")
        verbose_name_plural = _("applications and invitations")
        constraints = [models.UniqueConstraint(fields=["clan", "player"], name="one_request_to_join")]

    def __str__(self) -> str:
        return f"{self.player}, {self.clan}"


class Kick(models.Model):
    """The player was kicked from the clan, and returns only by an officer's invitation."""

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="kicks", db_index=False, verbose_name=_("clan"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="kicks", verbose_name=_("player"))
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("kicked member")
        verbose_name_plural = _("kicked members")
        constraints = [models.UniqueConstraint(fields=["clan", "player"], name="kicked_once")]

    def __str__(self) -> str:
        return f"{self.player}, {self.clan}"


class SeasonMember(models.Model):
    """A player's place in a clan when the season ended."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="members", db_index=False, verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="past_members", verbose_name=_("clan"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="past_clans", verbose_name=_("player"))
    role = models.CharField(_("role"), max_length=8, choices=Player.Role)
    joined_at = models.DateTimeField(_("joined the clan"), null=True, blank=True)

    class Meta:
        verbose_name = _("member in a past season")
        verbose_name_plural = _("members in past seasons")
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_clan_a_season")]

    def __str__(self) -> str:
        return f"{self.player}, {self.clan}"
