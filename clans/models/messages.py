from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from clans.models.players import Player
from core import clock


class Message(models.Model):
    """From one player to another, or from an officer of `clan` to the officers of `to_clan`. In Markdown."""

    sender = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("sender"))
    to_player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("to the player")
    )
    clan = models.ForeignKey(Clan, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("clan"))
    to_clan = models.ForeignKey(
        Clan, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("to the clan")
    )
    text = models.TextField(_("text"))
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("private message")
        verbose_name_plural = _("private messages")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(to_player__isnull=False, clan=None, to_clan=None)
                | models.Q(to_player=None, clan__isnull=False, to_clan__isnull=False),
                name="a_message_is_between_players_or_clans",
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False, verbose_name=_("player"))
    # DO_NOTHING keeps the row out of the blocked player's export.
    blocked = models.ForeignKey(Player, models.DO_NOTHING, related_name="+", verbose_name=_("blocked player"))

    class Meta:
        verbose_name = _("blocked sender")
        verbose_name_plural = _("blocked senders")
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="a_sender_is_blocked_once")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class MessageReport(models.Model):
    """Waits for a moderator, who sees no other message than the reported one."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="reports", verbose_name=_("private message"))
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("reported by"))
    reason = models.TextField(_("reason"), blank=True)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("reported message")
        verbose_name_plural = _("reported messages")
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="a_message_is_reported_once")]

    def __str__(self) -> str:
        return f"#{self.pk}"
