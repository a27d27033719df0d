"""Everything stored about a player, without secrets."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.http import JsonResponse

from accounts.limits import EXPORTS_BY_PLAYER
from accounts.relations import related_rows
from campaign.models import PLAYERS_ACCOUNTS, LedgerEntry
from clans.models import Player
from core import clock
from core.events import event_text, visible_events
from core.models import Audience
from core.text.secret_fields import is_secret

# The battle plan of the player's fleet or attack.
_OWN_DOCUMENT = "plan"


def export_account(player: Player) -> dict[str, Any]:
    about_player = Q(tags__kind="player", tags__object_id=player.pk) | Q(audience=Audience.PLAYER)
    events = visible_events(player, newsworthy=False).filter(about_player).distinct().order_by("pk")
    movements = Q(source_kind__in=PLAYERS_ACCOUNTS, source_id=player.pk) | Q(
        target_kind__in=PLAYERS_ACCOUNTS, target_id=player.pk
    )
    related = {each.name: _values(each.rows, personal=each.personal) for each in related_rows(player)}
    return {
        "exported_at": clock.now(),
        "player": _values(Player.objects.filter(pk=player.pk), personal=True)[0],
        "related": {name: rows for name, rows in sorted(related.items()) if rows},
        "ledger": _values(LedgerEntry.objects.filter(movements).order_by("pk"), personal=False),
        "events": [
            {"id": event.pk, "created_at": event.created_at, "kind": event.kind, "text": event_text(event)}
            for event in events.iterator()
        ],
    }


def export_download(player: Player) -> JsonResponse:
    EXPORTS_BY_PLAYER.use(player.pk)
    headers = {
        "Content-Disposition": f'attachment; filename="planetwars-player-{player.pk}.json"',
        "Cache-Control": "no-store",
    }
    return JsonResponse(export_account(player), headers=headers, json_dumps_params={"ensure_ascii": False})


def _values(rows: models.QuerySet[Any], *, personal: bool) -> list[dict[str, Any]]:
    # A shared row's documents can hold what is not this player's to see, such as a running battle's dice.
    left_out = models.BinaryField if personal else (models.BinaryField, models.JSONField)
    stored = rows.model._meta.concrete_fields
    fields = [field for field in stored if field.name == _OWN_DOCUMENT or not isinstance(field, left_out)]
    return list(rows.values(*(field.attname for field in fields if not is_secret(field.attname))))
