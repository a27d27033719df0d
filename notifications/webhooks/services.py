"""Setting, testing and removing webhooks. A `clan_id` of None means the one for public news."""

import secrets

from django.conf import settings
from django.utils.translation import gettext as _

from clans.models import Player
from clans.rights import require_member, require_officer
from core import clock
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Missing, Refusal
from core.events import record
from core.web.limits import Limit
from notifications import events
from notifications.models import Webhook
from notifications.webhooks.addresses import allowed_address

# Discord bans a site that sends it many requests for webhooks that do not exist.
CHANGES = Limit("webhook-changes", most=20, seconds=600)


def require_keeper(player: Player, clan_id: int | None) -> None:
    """Who may see and change the webhook. For the public one, the admin checks its own permissions too."""
    if clan_id is not None:
        require_member(player, clan_id)
        require_officer(player)
    elif not player.is_staff:
        raise Forbidden("not_an_organiser", _("Only an organiser can do that."))


def find_webhook(player: Player, clan_id: int | None) -> Webhook | None:
    require_keeper(player, clan_id)
    return Webhook.objects.filter(clan=clan_id).select_related("keeper").first()


def require_webhook(player: Player, clan_id: int | None) -> Webhook:
    webhook = find_webhook(player, clan_id)
    if webhook is None:
        raise Missing("no_webhook", _("No webhook is set."))
    return webhook


def check_test(webhook: Webhook) -> None:
    if not webhook.active:
        raise Refusal("webhook_off", _("The webhook is switched off. Enter its address again."))


@action(when=ALWAYS)
def set_webhook(
    *, player: Player, clan_id: int | None, url: str, format: str, language: str, digest: str = ""
) -> Webhook:
    """A new row with a new secret, so that nothing meant for the old address or known to its keeper carries over."""
    require_keeper(player, clan_id)
    allowed_address(url, settings.WEBHOOK_HOSTS)
    if digest and (clan_id or format != Webhook.Format.DISCORD):
        raise Refusal("no_digest", _("Only the public webhook in Discord's format can be a digest."))
    CHANGES.use(clan_id)
    Webhook.objects.filter(clan=clan_id).delete()
    return Webhook.objects.create(
        clan_id=clan_id,
        url=url,
        secret=secrets.token_hex(32),
        format=format,
        language=language,
        rhythm=digest,
        keeper=player,
    )


@action(when=ALWAYS)
def remove_webhook(*, player: Player, clan_id: int | None) -> None:
    require_webhook(player, clan_id).delete()


@action(when=ALWAYS)
def send_test(*, player: Player, clan_id: int | None) -> Webhook:
    """Queue a test message. The webhook's `delivered_at` or `problem` then tells how it went."""
    webhook = require_webhook(player, clan_id)
    check_test(webhook)
    CHANGES.use(clan_id)
    # Any pause is cut short. The limit on tests keeps that from becoming a flood.
    Webhook.objects.filter(pk=webhook.pk).update(not_before=clock.now())
    record(events.WEBHOOK_TEST, to_clan=clan_id, to_player=None if clan_id else player.pk, player=player)
    return webhook
