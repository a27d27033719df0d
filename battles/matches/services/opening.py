"""Beginning matches at a turn."""

from datetime import timedelta

from battles import events as battle_events
from battles.matches import events
from battles.matches.models import Match, Stage
from battles.matches.rules.pairing import Attack, Pairing
from battles.matches.selectors.advantages import find_advantages
from battles.matches.selectors.pairing import next_pairing
from battles.matches.services.deadlines import move_on
from battles.matches.services.progress import set_deadline, tell_clan
from battles.matches.services.seating import note_fleets, note_teams, seat_player
from battles.models import Battle, Seat, Side
from battles.services.closing import announce
from campaign.models import Planet
from campaign.selectors.victory import VictoryProgress
from clans.models import Player
from core import clock
from core.models import Season
from core.ruleset.structures import Kind


def begin_matches(season: Season) -> tuple[list[Battle], Pairing]:
    """Where players line up themselves. A turn that ends the season begins none."""
    pairing = Pairing() if VictoryProgress(season).time_is_up else next_pairing(season, season.turn)
    return [_begin(season, attack) for attack in pairing.attacks], pairing


def open_hosted_match(season: Season, battle: Battle, seats: list[Seat]) -> None:
    """For a battle whose teams the autohost has just chosen."""
    size = max(sum(seat.side == side for seat in seats) for side in Side.values)
    match = _new_match(battle, Stage.TO_PLAY, size)
    match.defending_clan_id = battle.controlling_clan_id or next(
        (seat.clan_id for seat in seats if seat.side == Side.DEFENDER and seat.clan_id), None
    )
    match.advantages = {side: find_advantages(season, match, side) for side in Side.values}
    note_fleets(match)
    set_deadline(match, battle.deadline)
    match.save(force_insert=True)


def _begin(season: Season, attack: Attack) -> Battle:
    planet, rules, now = Planet.objects.get(pk=attack.planet), season.rules.matches, clock.now()
    battle = Battle.objects.create(
        season=season,
        planet=planet,
        season_turn=season.turn,
        name=planet.name,
        kind=Battle.Kind.INVASION,
        opposition=Battle.Opposition.PLAYERS,
        refereed=True,
        attacking_clan_id=attack.clan,
        controlling_clan_id=planet.clan_id,
        owner_id=planet.owner_id,
        ruleset_id=season.ruleset_id,
        map_document=planet.map_document,
        setup_document={"lanes": planet.map.lanes, "length": planet.map.length, "commanders": [], "structures": []},
        seed=0,
        deadline=now,
    )
    planet.battle_id = battle.pk
    planet.save(update_fields=["battle_id"])
    match = _new_match(battle, Stage.LINE_UP, rules.team_size(len(attack.players)))
    match.senders, match.defending_clan_id = attack.players, planet.clan_id
    match.advantages = {side: find_advantages(season, match, side) for side in Side.values}
    lining_up = min(rules.line_up_minutes, rules.play_minutes)
    match.play_time_left = timedelta(minutes=rules.play_minutes - lining_up)
    set_deadline(match, now + timedelta(minutes=lining_up))
    players = Player.objects.in_bulk(attack.players)
    for player_id in attack.players:
        seat_player(season, match, players[player_id], Side.ATTACKER)
    note_teams(season, match)
    announce(battle_events.INVASION_BEGAN, battle, match.seats)
    for side in Side.values:
        if len(match.team(side)) < match.team_size:
            tell_clan(match, side, events.PLAYERS_WANTED)
    move_on(match)
    return battle


def _new_match(battle: Battle, stage: str, team_size: int) -> Match:
    assert battle.planet
    defences = battle.planet.structures.filter(kind=Kind.DEFENCES).values_list("pk", flat=True).first()
    return Match(battle=battle, open_stage=stage, team_size=team_size, defences=defences)
