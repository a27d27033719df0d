"""What an AI clan does with its ships."""

from campaign.models import Planet, ScheduledAttack, Wallet
from campaign.selectors.ships import ShipChecks
from campaign.services.attacks import schedule_attack
from campaign.services.ships import bomb_planet, engage_fleet, send_ships
from core.ruleset.structures import Kind
from seasons.ai.ai_clan import AiClan
from seasons.ai.battle_plans import attack_plan
from seasons.ai.temperaments import conduct

_PRIZES = (Kind.MINE, Kind.SHIP_FACTORY, Kind.FLEET_COMMAND, Kind.JUMP_GATE, Kind.TECHNOLOGY)


def command_fleets(ai_clan: AiClan) -> None:
    # A clan without a planet needs every ship for its landing.
    if ai_clan.planets and ai_clan.feels_like(ai_clan.temperament.engaging):
        _engage(ai_clan)
    if ai_clan.planets and ai_clan.board.rules.structures.enabled and ai_clan.feels_like(ai_clan.temperament.bombing):
        _bomb(ai_clan)
    if not (_reinforce(ai_clan) or _pursue_artefact(ai_clan)):
        _invade(ai_clan)


def desire(ai_clan: AiClan, planet: Planet) -> float:
    """What the planet is worth to the clan, against the battles that it would take."""
    board, temperament, clan_id = ai_clan.board, ai_clan.temperament, ai_clan.clan.pk
    neighbours = [neighbour.clan_id for neighbour in board.neighbours[planet.pk]]
    worth = 1 + _prizes(ai_clan, planet) / 4 + neighbours.count(clan_id) / 4
    if planet.artefact and len(ai_clan.planets) > 1:  # Its militia would hold up a first landing.
        worth += temperament.ambition
    if planet.pk in ai_clan.quest:
        worth *= conduct().zeal
    if planet.clan_id:
        worth *= temperament.aggression * (conduct().grudge if ai_clan.is_foe(planet.clan_id) else 1)
        worth *= board.envy(planet.clan_id)
    rivals = sum(not ai_clan.is_friend(clan) for clan in board.fleets[planet.pk])
    if not ai_clan.planets:  # A first landing wants room to grow.
        worth *= 1 + neighbours.count(None) / 4
        rivals += sum(bool(other.clan_id or board.fleets[other.pk]) for other in board.neighbours[planet.pk])
    battles = 1 + board.points_to_take(planet, clan_id) / conduct().battle_gain + planet.chickens / 2
    return worth / battles**2 / (1 + rivals) / (1 + board.defence[planet.pk] / 6)


def _engage(ai_clan: AiClan) -> None:
    """Destroy the largest fleet over one of the clan's planets that one hangar can match."""
    board, wallet = ai_clan.board, _fullest_first(ai_clan)[0]
    threats = [
        (ships, planet, clan)
        for planet in ai_clan.planets
        for clan, ships in board.fleets[planet.pk].items()
        if max(1, board.defence[planet.pk]) <= ships <= wallet.ships
        if not (planet.battle_id or ai_clan.is_friend(clan) or board.is_newcomer(clan))
    ]
    if threats:
        ships, planet, clan = max(threats, key=lambda threat: threat[0])
        if clan in board.clans and ai_clan.attempt(
            engage_fleet, player=wallet.player, planet=planet, clan=board.clans[clan]
        ):
            wallet.ships -= ships
            del board.fleets[planet.pk][clan]


def _bomb(ai_clan: AiClan) -> None:
    """Hit the richest planet in reach, a foe's if there is one."""
    wallet = _fullest_first(ai_clan)[0]
    targets = [planet for planet in targets_in_reach(ai_clan) if planet.clan_id and _prizes(ai_clan, planet)]
    if not targets or wallet.ships < ai_clan.board.rules.ships.bombing_base:
        return
    planet = max(targets, key=lambda planet: (ai_clan.is_foe(planet.clan_id), _prizes(ai_clan, planet)))
    cost = ShipChecks(ai_clan.season, wallet.player).bombing_cost(planet)
    if cost <= wallet.ships and ai_clan.attempt(bomb_planet, player=wallet.player, planet=planet):
        wallet.ships -= cost


def _reinforce(ai_clan: AiClan) -> bool:
    """Bring a waiting fleet up to the planet's defence. Returns whether one now waits with a hope of its battle."""
    board = ai_clan.board
    besieged = board.in_order(planet for planet, ships in board.fleets.items() if ships.get(ai_clan.clan.pk))
    for planet in filter(ai_clan.may_contest, besieged):
        missing = max(0, board.defence[planet.pk] - board.fleets[planet.pk][ai_clan.clan.pk])
        if planet.pk in ai_clan.reach and missing <= _ships(ai_clan):
            # Even a fleet that is large enough has just been passed over for larger ones.
            _commit(ai_clan, planet, _crews(ai_clan, max(1, missing), least=1))
            return True
        if not missing:
            return True
    return False


def _pursue_artefact(ai_clan: AiClan) -> bool:
    """A clan that aspires attacks an artefact world however far behind it is there, or saves its ships for that."""
    if not (ai_clan.quest and ai_clan.feels_like(conduct().devotion / (1 if ai_clan.nearly_there else 2))):
        return False
    board, most_ships = ai_clan.board, len(ai_clan.wallets) * ai_clan.board.rules.ships.hangar
    prizes = sorted(filter(ai_clan.may_contest, board.artefacts), key=lambda it: -board.lead(it, ai_clan.clan.pk))
    jumps = {planet.pk: jump for planet, jump in _jumps(ai_clan)}
    for planet in prizes:
        if planet.pk in ai_clan.reach and (defence := board.defence[planet.pk]) <= most_ships:
            if max(1, defence) <= _ships(ai_clan):
                _commit(ai_clan, planet, _crews(ai_clan, defence, least=ai_clan.temperament.senders))
            return True
        if planet.pk in jumps:
            _commit(ai_clan, planet, [jumps[planet.pk]])
            return True
    return False


def _invade(ai_clan: AiClan) -> None:
    board, ships = ai_clan.board, _ships(ai_clan)
    if not ships:
        return
    options = [(planet, None) for planet in targets_in_reach(ai_clan) if board.defence[planet.pk] <= ships]
    ranked = [
        (desire(ai_clan, planet) * ai_clan.chance.uniform(1, 1.5) / (2 if jump else 1), planet, jump)
        for planet, jump in (*options, *_jumps(ai_clan))
    ]
    if not ranked:
        return
    _, planet, jump = max(ranked, key=lambda option: option[0])
    crews = [jump] if jump else _crews(ai_clan, board.defence[planet.pk], least=ai_clan.temperament.senders)
    later = ai_clan.planets and ai_clan.feels_like(ai_clan.temperament.scheming)
    if later and not _has_scheduled_attack(ai_clan):
        _schedule(ai_clan, planet, crews)
    else:
        _commit(ai_clan, planet, crews)


def _jumps(ai_clan: AiClan) -> list[tuple[Planet, tuple[Wallet, int]]]:
    """Planets out of reach that a player with a jump gate could invade alone."""
    structures = (structure for planet in ai_clan.planets for structure in ai_clan.board.structures[planet.pk])
    holders = {structure.holder_id for structure in structures if structure.kind == Kind.JUMP_GATE}
    wallet = next((wallet for wallet in _fullest_first(ai_clan) if wallet.player_id in holders), None)
    if wallet is None or not (ships := min(wallet.ships, ShipChecks(ai_clan.season, wallet.player).free_gate_ships)):
        return []
    return [
        (planet, (wallet, ships))
        for planet in ai_clan.board.planets.values()
        if planet.pk not in ai_clan.reach and ai_clan.may_contest(planet) and ai_clan.board.defence[planet.pk] <= ships
    ]


def _crews(ai_clan: AiClan, needed: int, *, least: int) -> list[tuple[Wallet, int]]:
    """Whole hangars, and few of them: whoever fights without ships gains new ones."""
    least = min(least, max(1, len(ai_clan.wallets) - 1))
    crews: list[tuple[Wallet, int]] = []
    for wallet in _fullest_first(ai_clan):
        if wallet.ships and (len(crews) < least or sum(ships for _, ships in crews) < needed):
            crews.append((wallet, wallet.ships))
    return crews


def _commit(ai_clan: AiClan, planet: Planet, crews: list[tuple[Wallet, int]]) -> None:
    plan = attack_plan(ai_clan, planet)
    for wallet, ships in crews:
        if ai_clan.attempt(send_ships, player=wallet.player, planet=planet, ships=ships, plan=plan):
            wallet.ships -= ships
            ai_clan.board.fleets[planet.pk][ai_clan.clan.pk] += ships


def _schedule(ai_clan: AiClan, planet: Planet, crews: list[tuple[Wallet, int]]) -> None:
    at, plan = ai_clan.season.upcoming_turns(2)[-1], attack_plan(ai_clan, planet)
    for wallet, ships in crews:
        if ai_clan.attempt(schedule_attack, player=wallet.player, planet=planet, ships=ships, at=at, plan=plan):
            wallet.ships -= ships


def _has_scheduled_attack(ai_clan: AiClan) -> bool:
    return ai_clan.season.attacks.filter(clan=ai_clan.clan, status=ScheduledAttack.Status.SCHEDULED).exists()


def targets_in_reach(ai_clan: AiClan) -> list[Planet]:
    board, reach = ai_clan.board, ai_clan.reach
    return list(filter(ai_clan.may_contest, board.in_order(board.planets if reach.everywhere else reach.planet_ids)))


def _prizes(ai_clan: AiClan, planet: Planet) -> int:
    structures = ai_clan.board.structures[planet.pk]
    return sum(structure.level for structure in structures if structure.working and structure.kind in _PRIZES)


def _fullest_first(ai_clan: AiClan) -> list[Wallet]:
    return sorted(ai_clan.wallets, key=lambda wallet: -wallet.ships)


def _ships(ai_clan: AiClan) -> int:
    return sum(wallet.ships for wallet in ai_clan.wallets)
