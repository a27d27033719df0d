"""The matches that a turn would begin now."""

from collections import Counter, defaultdict

from battles.matches.rules.pairing import Pairing, Sender, Siege, pair_attacks
from battles.models import Battle, Seat
from campaign.models import Fleet
from campaign.selectors.structures import defence_by_planet
from clans.selectors.relations import relations
from core.chance import derive_seed
from core.models import Season


def open_matches_by_player(season_id: int) -> Counter[int]:
    seats = Seat.objects.filter(battle__season=season_id, battle__status=Battle.Status.RUNNING)
    return Counter(seats.values_list("player_id", flat=True))


def next_pairing(season: Season, turn: int) -> Pairing:
    waiting = Fleet.objects.filter(season=season, ships__gt=0, planet__battle_id=None, player__is_active=True)
    rows = waiting.exclude(clan=None).order_by("pk")
    senders = defaultdict(list)
    for row in rows.values_list("planet_id", "planet__number", "planet__clan_id", "player_id", "clan_id", "ships"):
        senders[row[:3]].append(Sender(*row[3:]))
    defence = defence_by_planet(season, [planet for planet, _number, _clan in senders])
    sieges = [Siege(pk, number, clan, defence.get(pk, 0), fleets) for (pk, number, clan), fleets in senders.items()]
    seed = derive_seed(season.seed, "matches", turn)
    return pair_attacks(sieges, open_matches_by_player(season.pk), season.rules.matches, relations(season), seed)
