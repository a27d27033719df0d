from django.utils.translation import gettext_lazy as _

from core.events import EventKind

WEBHOOK_TEST = EventKind("webhook_test", _("%(player)s is testing this webhook. It works."), "send", newsworthy=False)
WEBHOOK_CHANGED = EventKind("webhook_changed", _("The webhook has changed."), "link", newsworthy=False)
CLAN_WEBHOOK_OFF = EventKind(
    "clan_webhook_off", _("The webhook of %(clan)s was switched off. The clan's settings say why."), "warning"
)
PUBLIC_WEBHOOK_OFF = EventKind(
    "public_webhook_off", _("The webhook for public news was switched off. The admin says why."), "warning"
)
