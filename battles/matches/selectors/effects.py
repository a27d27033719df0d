"""What a ruling changes, as plain values and in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import F, Sum
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from battles.matches.models import Match
from battles.matches.selectors.surroundings import Survey, differences, survey
from campaign.models import Fleet, Influence, Planet, Wallet
from clans.models import Clan, Player
from core.models import Season

# It has a `kind`, and of `player`, `planet`, `clan`, `structure` and `amount` what its sentence names.
Effect = dict[str, Any]

SENTENCES = {
    "control": _("%(planet)s goes to %(clan)s."),
    "neutral": _("%(planet)s becomes neutral."),
    "owner": _("%(player)s becomes the owner of %(planet)s."),
    "influence": _("%(player)s: %(amount)+d influence"),
    "ships": _("%(player)s: %(amount)+d ships"),
    "xp": _("%(player)s: %(amount)+d XP"),
    "rating": _("%(player)s: %(amount)+d rating"),
    "restored": _("%(structure)s on %(planet)s stands again."),
    "destroyed": _("%(structure)s on %(planet)s is destroyed."),
    "altered": _("%(structure)s on %(planet)s has been changed since, and stays as it is."),
    "chickens_back": _("The chickens are back on %(planet)s."),
    "chickens_gone": _("%(planet)s is free of chickens."),
    "influence_not_collected": _("Influence that %(player)s no longer has, and that cannot be taken back: %(amount)d"),
    "influence_not_returned": _("Influence that does not go back to %(player)s, who has left that side: %(amount)d"),
    "ships_not_collected": _("Ships that %(player)s no longer has, and that cannot be taken: %(amount)d"),
    "season_ends": _("The season ends."),
    "record_only": _("The season has ended, so only the record and the ratings change."),
}


@dataclass(frozen=True)
class Standing:
    """What the match's players have, and how things stand around its planet."""

    balances: dict[str, Counter[int]]
    surroundings: Survey

    @classmethod
    def read(cls, season: Season, match: Match) -> Self:
        ids = {*(seat.player_id for seat in match.seats), *(fleet["player"] for fleet in match.fleets)}
        players, holders = Player.objects.filter(pk__in=ids), {"season": season, "player__in": ids}
        docked = Wallet.objects.filter(**holders).values_list("player", F("ships") + F("ships_set_aside"))
        in_orbit = Fleet.objects.filter(**holders).values_list("player").annotate(sum=Sum("ships"))
        ships = Counter(dict.fromkeys(ids, season.rules.start.ships) | dict(docked))
        ships.update({player: int(count) for player, count in in_orbit})
        influence = Influence.objects.filter(planet=match.battle.planet_id or 0).values_list("player", "points")
        balances = {
            "influence": Counter(dict(influence)),
            "ships": ships,
            "xp": Counter(dict(players.values_list("pk", "xp"))),
            "rating": Counter(dict(players.values_list("pk", "rating"))),
        }
        return cls(balances, survey(season, match))

    def effects_until(self, later: Self) -> Iterator[Effect]:
        changed = differences(self.surroundings, later.surroundings)
        for planet, ((former, _owner), (clan, owner)) in changed["control"].items():
            kind = "owner" if clan == former else "control" if clan else "neutral"
            yield {"kind": kind, "planet": int(planet), "clan": clan, "player": owner}
        for before, after in changed["structures"].values():
            stood, stands = (bool(row and row["health_percent"]) for row in (before, after))
            if stood != stands:
                yield structure_effect("restored" if stands else "destroyed", after or before)
        for planet, (_before, infested) in changed["chickens"].items():
            yield {"kind": "chickens_back" if infested else "chickens_gone", "planet": int(planet)}
        for kind, balances in self.balances.items():
            amounts = later.balances[kind].copy()
            amounts.subtract(balances)
            yield from amount_effects(kind, amounts)


def structure_effect(kind: str, row: Mapping[str, Any]) -> Effect:
    return {"kind": kind, "planet": row["planet_id"], "structure": row["type"]}


def amount_effects(kind: str, amounts: Counter[int]) -> Iterable[Effect]:
    return ({"kind": kind, "player": player, "amount": amount} for player, amount in sorted(amounts.items()) if amount)


def explain_effects(match: Match, effects: Sequence[Effect]) -> list[str]:
    named: dict[str, Any] = {
        name: model.objects.in_bulk({effect[name] for effect in effects if effect.get(name)})
        for name, model in (("player", Player), ("planet", Planet), ("clan", Clan))
    }
    named["structure"] = {
        key: type_.name.translated(get_language()) for key, type_ in match.battle.rules.structure_types.items()
    }
    return [
        SENTENCES[effect["kind"]] % {name: named.get(name, {}).get(value, value) for name, value in effect.items()}
        for effect in effects
    ]
