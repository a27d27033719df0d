"""Reads from the ledger what became of the attacks that were launched before they had an ending."""

from collections import defaultdict
from typing import Any

from django.db import migrations

ENDINGS = {"invasion": "fought", "engagement": "destroyed", "return": "returned"}


def end_earlier_attacks(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    attacks = apps.get_model("campaign", "ScheduledAttack").objects.using(database)
    ledger = apps.get_model("campaign", "LedgerEntry").objects.using(database)
    unlaunched = defaultdict(list)
    for attack in attacks.filter(status__in=["launched", "done"]).order_by("-at", "-pk"):
        unlaunched[attack.player_id, attack.planet_id].append(attack)
    if not unlaunched:
        return
    in_orbit, ended = defaultdict(list), []
    moves = ledger.filter(asset="ships", source_kind__in=["escrow", "orbit"]).order_by("pk")
    for move in moves.iterator():
        place = move.source_id, move.planet_id
        if move.target_kind == "orbit" and unlaunched[place]:
            in_orbit[place].append(unlaunched[place].pop())
        elif move.source_kind == "orbit":
            for attack in in_orbit.pop(place, []):
                attack.status, attack.ending = "done", ENDINGS.get(move.reason, "cancelled")
                attack.battle_id = move.target_id if move.target_kind == "battle" else None
                ended.append(attack)
    attacks.bulk_update(ended, ["status", "ending", "battle_id"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_attack_endings")]
    operations = [migrations.RunPython(end_earlier_attacks, migrations.RunPython.noop)]
