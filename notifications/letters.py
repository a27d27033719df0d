"""Notifications as an email, and its link that stops them."""

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Player, SiteSettings
from core.actions.refusals import Missing
from notifications.battle_lines import lines_of
from notifications.choices import zone_of
from notifications.inbox import event_path
from notifications.models import Notification

LONGEST_SUBJECT = 150
_SIGNER_SALT = "unsubscribe"


def unsubscribe_token(player: Player) -> str:
    return signing.Signer(salt=_SIGNER_SALT).sign(str(player.pk))


def subscriber(token: str) -> Player:
    try:
        return Player.objects.get(pk=signing.Signer(salt=_SIGNER_SALT).unsign(token))
    except (signing.BadSignature, Player.DoesNotExist):
        raise Missing("bad_link", _("This link is not complete. Copy all of it from the email.")) from None


def compose_letter(player: Player, listed: list[Notification], total: int) -> EmailMessage:
    site, root = SiteSettings.read().name, settings.SITE_URL
    unsubscribe = f"{root}{reverse('unsubscribe')}?token={unsubscribe_token(player)}"
    with translation.override(player.mail_language), timezone.override(zone_of(player)):
        told = zip(reversed(listed), reversed(lines_of(listed)), strict=True)
        lines = [(it.event.created_at, _one_line(line.text), root + event_path(it.event)) for it, line in told]
        summary = ngettext("%(count)s notification", "%(count)s notifications", total) % {"count": total}
        subject = Truncator(_one_line(f"{site}: {lines[0][1] if total == 1 else summary}")).chars(LONGEST_SUBJECT)
        context = {"player": player, "lines": lines, "more": total - len(listed), "root": root}
        body = render_to_string("notifications/mail.txt", {**context, "unsubscribe": unsubscribe})
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(subject, body.strip(), to=[player.email], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())
