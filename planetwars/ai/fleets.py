"""What an AI clan does with its ships."""

from campaign.models import Planet, ScheduledAttack, Wallet
from campaign.selectors.navy import Navy
from campaign.services.attacks import schedule_attack
from campaign.services.ships import bomb_planet, engage_fleet, send_ships
from core.ruleset.structures import Kind
from planetwars.ai.council import Council
from planetwars.ai.temperaments import conduct

_PRIZES = (Kind.MINE, Kind.SHIP_FACTORY, Kind.FLEET_COMMAND, Kind.JUMP_GATE, Kind.TECHNOLOGY)


def command_fleets(council: Council) -> None:
    # A clan without a planet needs every ship for its landing.
    if council.planets and council.feels_like(council.temperament.engaging):
        _engage(council)
    if council.planets and council.feels_like(council.temperament.bombing):
        _bomb(council)
    if not _reinforce(council):
        _invade(council)


def desire(council: Council, planet: Planet) -> float:
    """What the planet is worth to the clan, against the battles that it would take."""
    board, temperament, clan_id = council.board, council.temperament, council.clan.pk
    neighbours = [neighbour.clan_id for neighbour in board.neighbours[planet.pk]]
    worth = 1 + _prizes(council, planet) / 4 + neighbours.count(clan_id) / 4 + planet.artefact * temperament.ambition
    if planet.clan_id:
        worth *= temperament.aggression * (conduct().grudge if council.is_foe(planet.clan_id) else 1)
        worth *= board.envy(planet.clan_id)
    rivals = sum(not council.is_friend(clan) for clan in board.fleets[planet.pk])
    if not council.planets:  # A first landing wants room to grow.
        worth *= 1 + neighbours.count(None) / 4
        rivals += sum(bool(other.clan_id or board.fleets[other.pk]) for other in board.neighbours[planet.pk])
    battles = 1 + board.points_to_take(planet, clan_id) / conduct().battle_gain + planet.chickens / 2
    return worth / battles**2 / (1 + rivals) / (1 + board.defence[planet.pk] / 6)


def _engage(council: Council) -> None:
    """Destroy the largest fleet over one of the clan's planets that one hangar can match."""
    board, wallet = council.board, _fullest_first(council)[0]
    threats = [
        (ships, planet, clan)
        for planet in council.planets
        for clan, ships in board.fleets[planet.pk].items()
        if max(1, board.defence[planet.pk]) <= ships <= wallet.ships
        if not (planet.battle_id or council.is_friend(clan) or board.is_newcomer(clan))
    ]
    if threats:
        ships, planet, clan = max(threats, key=lambda threat: threat[0])
        if clan in board.clans and council.attempt(
            engage_fleet, player=wallet.player, planet=planet, clan=board.clans[clan]
        ):
            wallet.ships -= ships
            del board.fleets[planet.pk][clan]


def _bomb(council: Council) -> None:
    """Hit the richest planet in reach, a foe's if there is one."""
    wallet = _fullest_first(council)[0]
    targets = [planet for planet in _in_reach(council) if planet.clan_id and _prizes(council, planet)]
    if not targets or wallet.ships < council.board.rules.ships.bombing_base:
        return
    planet = max(targets, key=lambda planet: (council.is_foe(planet.clan_id), _prizes(council, planet)))
    cost = Navy(council.season, wallet.player).bombing_cost(planet)
    if cost <= wallet.ships and council.attempt(bomb_planet, player=wallet.player, planet=planet):
        wallet.ships -= cost


def _reinforce(council: Council) -> bool:
    """Bring a waiting fleet up to the planet's defence. Returns whether one now waits with a hope of its battle."""
    board = council.board
    besieged = board.in_order(planet for planet, ships in board.fleets.items() if ships.get(council.clan.pk))
    for planet in filter(council.may_contest, besieged):
        missing = max(0, board.defence[planet.pk] - board.fleets[planet.pk][council.clan.pk])
        if planet.pk in council.reach and missing <= _ships(council):
            # Even a fleet that is large enough has just been passed over for larger ones.
            _commit(council, planet, _crews(council, max(1, missing), least=1))
            return True
        if not missing:
            return True
    return False


def _invade(council: Council) -> None:
    board, ships = council.board, _ships(council)
    if not ships:
        return
    options = [(planet, None) for planet in _in_reach(council) if board.defence[planet.pk] <= ships]
    ranked = [
        (desire(council, planet) * council.chance.uniform(1, 1.5) / (2 if jump else 1), planet, jump)
        for planet, jump in (*options, *_jumps(council))
    ]
    if not ranked:
        return
    _, planet, jump = max(ranked, key=lambda option: option[0])
    crews = [jump] if jump else _crews(council, board.defence[planet.pk], least=council.temperament.senders)
    later = council.planets and council.feels_like(council.temperament.scheming)
    if later and not _has_scheduled_attack(council):
        _schedule(council, planet, crews)
    else:
        _commit(council, planet, crews)


def _jumps(council: Council) -> list[tuple[Planet, tuple[Wallet, int]]]:
    """Planets out of reach that a player with a jump gate could invade alone."""
    structures = (structure for planet in council.planets for structure in council.board.structures[planet.pk])
    holders = {structure.holder_id for structure in structures if structure.kind == Kind.JUMP_GATE}
    wallet = next((wallet for wallet in _fullest_first(council) if wallet.player_id in holders), None)
    if wallet is None or not (ships := min(wallet.ships, Navy(council.season, wallet.player).free_gate_ships)):
        return []
    return [
        (planet, (wallet, ships))
        for planet in council.board.planets.values()
        if planet.pk not in council.reach and council.may_contest(planet) and council.board.defence[planet.pk] <= ships
    ]


def _crews(council: Council, needed: int, *, least: int) -> list[tuple[Wallet, int]]:
    """Whole hangars, and few of them: whoever fights without ships gains new ones."""
    least = min(least, max(1, len(council.wallets) - 1))
    crews: list[tuple[Wallet, int]] = []
    for wallet in _fullest_first(council):
        if wallet.ships and (len(crews) < least or sum(ships for _, ships in crews) < needed):
            crews.append((wallet, wallet.ships))
    return crews


def _commit(council: Council, planet: Planet, crews: list[tuple[Wallet, int]]) -> None:
    for wallet, ships in crews:
        if council.attempt(send_ships, player=wallet.player, planet=planet, ships=ships):
            wallet.ships -= ships
            council.board.fleets[planet.pk][council.clan.pk] += ships


def _schedule(council: Council, planet: Planet, crews: list[tuple[Wallet, int]]) -> None:
    at = council.season.upcoming_turns(2)[-1]
    for wallet, ships in crews:
        if council.attempt(schedule_attack, player=wallet.player, planet=planet, ships=ships, at=at):
            wallet.ships -= ships


def _has_scheduled_attack(council: Council) -> bool:
    return council.season.attacks.filter(clan=council.clan, status=ScheduledAttack.Status.SCHEDULED).exists()


def _in_reach(council: Council) -> list[Planet]:
    board, reach = council.board, council.reach
    return list(filter(council.may_contest, board.in_order(board.planets if reach.everywhere else reach.planet_ids)))


def _prizes(council: Council, planet: Planet) -> int:
    structures = council.board.structures[planet.pk]
    return sum(structure.level for structure in structures if structure.working and structure.kind in _PRIZES)


def _fullest_first(council: Council) -> list[Wallet]:
    return sorted(council.wallets, key=lambda wallet: -wallet.ships)


def _ships(council: Council) -> int:
    return sum(wallet.ships for wallet in council.wallets)
