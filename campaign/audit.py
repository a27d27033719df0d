"""The campaign's invariants. Each check yields a sentence for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Sum

from campaign.ledger import BALANCES, Balance
from campaign.models import Fleet, Influence, LedgerEntry, Planet, ScheduledAttack, Structure, Wallet
from campaign.rules.control import Control
from campaign.selectors.influence import rightful_control, stakes_by_planet
from core.models import Season
from core.ruleset.structures import Kind


def audit_campaign(season: Season) -> Iterator[str]:
    for (asset, kind), balance in BALANCES.items():
        yield from _balances_match_the_ledger(season, asset, kind, balance)
    yield from _ships_set_aside_match_attacks(season)
    yield from _control_matches_influence(season)
    yield from _structures_fit_their_planets(season)
    if season.under_way:
        yield from _holdings_name_the_players_clan(season)


def _balances_match_the_ledger(season: Season, asset: str, kind: str, balance: Balance) -> Iterator[str]:
    place = ["planet_id"] if balance.by_planet else []
    expected: Counter[tuple[int, ...]] = Counter()
    for side, sign in (("target", 1), ("source", -1)):
        entries = LedgerEntry.objects.filter(season=season, asset=asset, **{f"{side}_kind": kind})
        for *key, amount in entries.values_list(f"{side}_id", *place).annotate(sum=Sum("amount")):
            expected[tuple(key)] += sign * int(amount)
    rows = balance.model.objects.filter(season=season).values_list(balance.holder, *place, balance.column)
    stored = Counter({tuple(key): amount for *key, amount in rows})
    for account in sorted({*expected, *stored}):
        if expected[account] != stored[account]:
            where = f" at planet {account[1]}" if place else ""
            yield f"{kind} {account[0]}{where} has {stored[account]} {asset}, but the ledger says {expected[account]}"


def _ships_set_aside_match_attacks(season: Season) -> Iterator[str]:
    waiting = ScheduledAttack.objects.filter(season=season, status=ScheduledAttack.Status.SCHEDULED, when_ready=False)
    scheduled = dict(waiting.values_list("player_id").annotate(sum=Sum("ships")))
    for player, set_aside in Wallet.objects.filter(season=season).values_list("player_id", "ships_set_aside"):
        if set_aside != scheduled.get(player, 0):
            yield f"player {player} has {set_aside} ships set aside for attacks of {scheduled.get(player, 0)}"


def _control_matches_influence(season: Season) -> Iterator[str]:
    planets = list(Planet.objects.filter(season=season, battle_id=None).defer("map_document"))
    rightful = rightful_control(season, planets, stakes_by_planet(season))
    for planet in planets:
        if (stored := Control(planet.clan_id, planet.owner_id)) != rightful[planet.pk]:
            yield f"planet {planet.pk} is under {stored}, but its influence gives {rightful[planet.pk]}"


def _holdings_name_the_players_clan(season: Season) -> Iterator[str]:
    for model in (Influence, Fleet):
        for player, clan, present in model.objects.filter(season=season).values_list("player", "clan", "player__clan"):
            if clan != present:
                yield f"player {player} is in clan {present}, but their {model.__name__.lower()} counts for {clan}"
    for fleet in Fleet.objects.filter(season=season, gate_ships__gt=F("ships")):
        yield f"fleet {fleet.pk} has more ships through a gate than it has ships"


def _structures_fit_their_planets(season: Season) -> Iterator[str]:
    limits = {type_.kind.value: type_.limit for type_ in season.rules.structure_types.values()}
    counts = Counter(Structure.objects.filter(season=season).values_list("planet_id", "kind"))
    for (planet, kind), count in counts.items():
        if count > limits[kind]:
            yield f"planet {planet} has {count} structures of the kind {kind}"
    for planet, artefact in Planet.objects.filter(season=season).values_list("pk", "artefact"):
        if not counts[planet, Kind.WORMHOLE]:
            yield f"planet {planet} has no wormhole"
        if artefact != bool(counts[planet, Kind.ARTEFACT]):
            yield f"planet {planet} and its structures disagree about its artefact"
