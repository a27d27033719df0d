from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from clans.models import Clan, Player
from core import clock
from core.models import Event


class Topic(models.TextChoices):
    FLEET = "fleet", _("A fleet over one of our planets")
    BATTLE = "battle", _("My battle starts or needs me")
    RESULT = "result", _("A result")
    TERRITORY = "territory", _("A planet or structure won or lost")
    PLAN = "plan", _("A planned attack or new standing orders")
    MENTION = "mention", _("Somebody mentions me")
    TREATY = "treaty", _("A treaty offer")
    MESSAGE = "message", _("A message")
    ORDER = "order", _("An order filled")
    RESEARCH = "research", _("Research done")
    # What a player must hear, such as why their ships got no battle. It cannot be switched off.
    NOTICE = "notice", _("A notice")


class Channel(models.TextChoices):
    OFF = "off", _("Off")
    INBOX = "inbox", _("Inbox")
    EMAIL = "email", _("Inbox and email")
    DISCORD = "discord", _("Inbox and Discord")


class Notification(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="notifications", db_index=False, verbose_name=_("player")
    )
    event = models.ForeignKey(Event, models.CASCADE, related_name="+", verbose_name=_("event"))
    topic = models.CharField(_("topic"), max_length=10, choices=Topic)
    unread = models.BooleanField(_("unread"), default=True)
    unmailed = models.BooleanField(_("waits for an email"), default=False)
    part_of = models.ForeignKey(
        Event,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("part of"),
        help_text=_("The result of a battle, in whose line this is told."),
    )

    class Meta:
        verbose_name = _("notification")
        verbose_name_plural = _("notifications")
        indexes = [models.Index(fields=["player", "unread", "event"])]

    def __str__(self) -> str:
        return f"{self.topic} {self.event_id}"


class TopicChoice(models.Model):
    """Without a row, a topic goes to the inbox."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False, verbose_name=_("player"))
    topic = models.CharField(_("topic"), max_length=10, choices=Topic)
    channel = models.CharField(_("channel"), max_length=7, choices=Channel)

    class Meta:
        verbose_name = _("choice of notifications")
        verbose_name_plural = _("choices of notifications")
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="one_choice_a_topic")]

    def __str__(self) -> str:
        return f"{self.topic}: {self.channel}"


class Outlet(models.Model):
    """Somewhere outside the site that news is sent to."""

    not_before = models.DateTimeField(_("next try"), default=clock.now)
    failures = models.PositiveSmallIntegerField(_("failures in a row"), default=0)

    class Meta:
        abstract = True


class Mailbox(Outlet):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("player"))
    quiet_from = models.TimeField(_("quiet from"), null=True, blank=True)
    quiet_until = models.TimeField(_("quiet until"), null=True, blank=True)
    # Email is tried for days, which must not hold up Discord. `failures` counts only Discord's.
    email_failing_since = models.DateTimeField(_("email failing since"), null=True, blank=True)
    email_retry_at = models.DateTimeField(_("next try of email"), null=True, blank=True)

    class Meta:
        verbose_name = _("mailbox")
        verbose_name_plural = _("mailboxes")

    def __str__(self) -> str:
        return str(self.player)


class Webhook(Outlet):
    """A clan's, or without a clan the one for public news. Whoever knows its address can post there."""

    class Format(models.TextChoices):
        DISCORD = "discord", _("Discord")
        JSON = "json", _("Signed JSON")

    class Digest(models.TextChoices):
        NONE = "", _("Each event as it happens")
        TURN = "turn", _("A digest with the map each turn")
        DAY = "day", _("A digest with the map once a day")

    class Problem(models.TextChoices):
        GONE = "gone", _("The receiver no longer knows this address.")
        REDIRECT = "redirect", _("The receiver answered with a redirect, which is never followed.")
        REJECTED = "rejected", _("The receiver rejected the message. Check the format.")
        UNREACHABLE = "unreachable", _("The receiver did not answer properly.")
        NOT_ALLOWED = "not_allowed", _("The site no longer allows this host.")
        BLOCKED = "blocked", _("Discord's firewall turned this site's request away. It will be tried again.")
        FORUM = "forum", _("That is a forum channel. Open a post in it, and add ?thread_id= and its id to the address.")
        KEEPER_LEFT = "keeper_left", _("Whoever set the address has left the clan.")

    clan = models.ForeignKey(Clan, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("clan"))
    url = models.CharField(max_length=500, editable=False)
    secret = models.CharField(max_length=64, editable=False)
    format = models.CharField(_("format"), max_length=7, choices=Format)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES)
    keeper = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("set by"))
    active = models.BooleanField(_("switched on"), default=True)
    problem = models.CharField(_("problem"), max_length=12, choices=Problem, blank=True)
    rhythm = models.CharField(_("what it gets"), max_length=4, choices=Digest, blank=True)
    summed_up_at = models.DateTimeField(_("last digest"), null=True, blank=True)
    summed_up_turn = models.PositiveIntegerField(_("turn of the last digest"), default=0)
    delivered_at = models.DateTimeField(_("last delivery"), null=True, blank=True)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        constraints = [models.UniqueConstraint(Coalesce("clan", 0), name="one_webhook_a_clan_and_one_public")]

    def __str__(self) -> str:
        return str(self.clan or _("Public news"))

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc


class Delivery(models.Model):
    """An event that waits to be sent to a webhook."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", verbose_name=_("webhook"))
    event = models.ForeignKey(Event, models.CASCADE, related_name="+", verbose_name=_("event"))

    class Meta:
        verbose_name = _("waiting delivery")
        verbose_name_plural = _("waiting deliveries")

    def __str__(self) -> str:
        return f"{self.event_id} to {self.webhook_id}"
