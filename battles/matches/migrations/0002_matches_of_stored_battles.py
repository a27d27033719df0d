from typing import Any

from django.db import migrations


def give_refereed_battles_a_match(apps: Any, schema_editor: Any) -> None:
    """Of what an earlier result changed, the ledger and the seats hold all but the structures.

    Those that it destroyed can be made to work again, though at the level to which they fell.
    """
    Battle, Match = apps.get_model("battles", "Battle"), apps.get_model("matches", "Match")
    Fleet, Structure = apps.get_model("campaign", "Fleet"), apps.get_model("campaign", "Structure")
    alias = schema_editor.connection.alias
    for battle in Battle.objects.using(alias).filter(refereed=True).order_by("pk"):
        seats, running = list(battle.seats.all()), battle.status == "running"
        fleets = Fleet.objects.using(alias).filter(planet=battle.planet_id) if running else []
        through_gates = {fleet.player_id: fleet.gate_ships for fleet in fleets}
        defences = Structure.objects.using(alias).filter(planet=battle.planet_id, kind="defences").first()
        ruins = {
            str(pk): [{"health_percent": 100}, {"id": pk, "health_percent": 0}]
            for pk in (battle.outcome or {}).get("destroyed", [])
        }
        Match.objects.using(alias).create(
            battle=battle,
            open_stage="to_play",
            team_size=max(1, *(sum(seat.side == side for seat in seats) for side in ("attacker", "defender"))),
            defending_clan_id=battle.controlling_clan_id,
            defences=defences.pk if defences and running else None,
            fleets=[
                {
                    "player": seat.player_id,
                    "clan": seat.clan_id,
                    "ships": seat.ships,
                    "gate_ships": through_gates.get(seat.player_id, 0),
                    "arrived_turn": battle.season_turn,
                }
                for seat in seats
                if seat.ships
            ],
            changes={"structures": ruins},
        )


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial"), ("campaign", "0006_rulings")]

    operations = [migrations.RunPython(give_refereed_battles_a_match, migrations.RunPython.noop)]
