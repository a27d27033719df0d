"""Who may sign up. These stand below `accounts`, since a player points at their invitation."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clans.models.players import Player
from core import clock


def new_code() -> str:
    return secrets.token_urlsafe(18)


class SiteSettings(models.Model):
    """The one row of what the organiser decides for the whole site."""

    ID = 1

    class SignUp(models.TextChoices):
        OPEN = "open", _("open to anybody")
        INVITATION = "invitation", _("by invitation")
        APPROVAL = "approval", _("on approval")

    id = models.PositiveSmallIntegerField(primary_key=True, default=ID, editable=False)
    name = models.CharField(_("site name"), max_length=60, default="PlanetWars")
    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    guests_allowed = models.BooleanField(
        _("guests may play"), default=False, help_text=_("Guests need neither an invitation nor approval.")
    )
    setup_secret = models.CharField(max_length=32, default=new_code, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def read(cls) -> "SiteSettings":
        """The row, or the defaults while nobody has saved one."""
        return cls.objects.first() or cls()


class Invitation(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    note = models.CharField(_("note"), max_length=100, blank=True)
    uses_left = models.PositiveIntegerField(_("uses left"), default=1)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)
    created_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("created by")
    )
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or f"#{self.pk}"

    @property
    def link(self) -> str:
        return f"{settings.SITE_URL}{reverse('signup')}?invitation={self.code}"
