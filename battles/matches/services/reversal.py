"""Taking back what a match's result did. What has been done since stands."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q
from django.db.models.functions import Greatest

from battles.matches import events
from battles.matches.models import Match
from battles.matches.selectors.surroundings import planets_around, survey
from battles.matches.services.outcomes import planet_of_match
from battles.models import Seat
from campaign import ledger
from campaign.models import AccountKind, Asset, ControlChange, Fleet, Influence, LedgerEntry, Planet, Reason, Structure
from campaign.selectors.influence import real_influence
from campaign.selectors.wallets import wallet_of
from campaign.services.control import Cause
from clans.models import Player
from core.events import record
from core.models import Season
from core.ruleset.structures import Kind
from market.services.orders import shrink_sell_orders

UNPAID = {"xp": 0, "influence": 0, "gift": 0, "ships_gained": 0, "rating_change": None, "repeats": 0}


def take_back_ratings(match: Match) -> None:
    for seat in match.seats:
        Player.objects.filter(pk=seat.player_id).update(rating=F("rating") - (seat.rating_change or 0))
        seat.rating_change = None


class Reversal:
    """One ruling's debts. What cannot be collected at first is set against what the new result pays."""

    def __init__(self, season: Season, match: Match) -> None:
        self.season, self.match, self.planet = season, match, planet_of_match(season, match)
        self.changes = match.changes
        self.influence_owed, self.ships_spent = self._read_ledger()
        self.ships_owed = Counter({seat.player_id: seat.ships_gained for seat in match.seats})
        self.ships_owed.update({int(player): ships for player, ships in self.changes.get("ships_owed", {}).items()})
        # Structures that were repaired, upgraded or cleared since the old result, and so are left as they are.
        self.altered: list[int] = []
        self.shadows_restored = True
        self._later_defences: list[tuple[Structure, int | None]] = []

    def take_back(self) -> None:
        self._take_back_from_players()
        self.collect()
        self._lift_later_defences()
        present = survey(self.season, self.match)
        for key, (before, after) in self._changed("control"):
            if present["control"].get(key) == after:
                self._hand_back(Planet.objects.get(pk=key), *before)
        for key, (before, after) in self._changed("structures"):
            self._restore_structure(before, after, present["structures"].get(key))
        for key, (before, after) in self._changed("shadows"):
            planet, player = map(int, key.split())
            self._restore_shadow(planet, player, before, unchanged=present["shadows"].get(key) == after)
        for key, (before, _after) in self._changed("chickens") if self.season.rules.chickens.enabled else ():
            Planet.objects.filter(pk=key).update(chickens=before)

    def collect(self) -> None:
        """Move what is owed, as far as it is there. Lost influence goes back only to those still on their side."""
        account, planet = ledger.battle(self.match.pk), self.planet
        loyal = {seat.player_id for seat in self.match.seats if self.match.side_of(seat.player)}
        for player, owed in sorted(self.influence_owed.items()):
            amount = min(owed, real_influence(planet.pk, player)) if owed > 0 else owed * (player in loyal)
            source, target = (ledger.purse(player), account) if amount > 0 else (account, ledger.purse(player))
            self._transfer(Asset.INFLUENCE, abs(amount), source, target)
            self.influence_owed[player] -= amount
        for owner in Player.objects.filter(pk__in=+self.ships_owed).order_by("pk"):
            ships = min(self.ships_owed[owner.pk], wallet_of(self.season, owner).ships)
            self._transfer(Asset.SHIPS, ships, ledger.purse(owner.pk), ledger.GALAXY)
            self.ships_owed[owner.pk] -= ships

    def return_ships(self) -> None:
        """For an annulled match: into orbit again, or home if a later battle holds the planet."""
        players = Player.objects.in_bulk(list(self.ships_spent))
        for fleet in self.match.fleets:
            player, ships = fleet["player"], self.ships_spent[fleet["player"]]
            if ships <= 0 or players[player].clan_id != fleet["clan"]:
                continue
            target = ledger.purse(player) if self.planet.battle_id else ledger.orbit(player)
            self._transfer(Asset.SHIPS, ships, ledger.battle(self.match.pk), target)
            if not self.planet.battle_id:
                Fleet.objects.filter(planet=self.planet, player=player).update(
                    gate_ships=F("gate_ships") + min(ships, fleet["gate_ships"]),
                    arrived_turn=Greatest("arrived_turn", fleet["arrived_turn"]),
                )

    def finish(self) -> None:
        """Once control has settled: note the remaining debts, and put back the defences of those who kept theirs."""
        for player in sorted(self.influence_owed):
            shrink_sell_orders(self.season, self.planet, player)
        for defences, clan in self._later_defences:
            if Planet.objects.filter(pk=defences.planet_id, clan=clan).exists():
                Structure.objects.filter(planet=defences.planet_id, kind=Kind.DEFENCES).delete()
                defences.save(force_insert=True)
        self.match.changes["ships_owed"] = {str(player): ships for player, ships in (+self.ships_owed).items()}
        self.match.uncollected = sum(self.influence_owed.values())
        self.match.save()

    def _changed(self, topic: str) -> Iterator[tuple[str, Any]]:
        yield from sorted(self.changes.get(topic, {}).items())

    def _read_ledger(self) -> tuple[Counter[int], Counter[int]]:
        """By player, the influence that the battle has paid out, and the ships that it has taken in."""
        paid: dict[str, Counter[int]] = {Asset.INFLUENCE: Counter(), Asset.SHIPS: Counter()}
        own = Q(source_kind=AccountKind.BATTLE, source_id=self.match.pk)
        own |= Q(target_kind=AccountKind.BATTLE, target_id=self.match.pk)
        for entry in LedgerEntry.objects.filter(own, season=self.season):
            if entry.source_kind == AccountKind.BATTLE:
                paid[entry.asset][entry.target_id] += entry.amount
            else:
                paid[entry.asset][entry.source_id] -= entry.amount
        return paid[Asset.INFLUENCE], -paid[Asset.SHIPS]

    def _transfer(self, asset: Asset, amount: int, source: ledger.Account, target: ledger.Account) -> None:
        ledger.transfer(asset, amount, source=source, target=target, reason=Reason.RULING, planet_id=self.planet.pk)

    def _take_back_from_players(self) -> None:
        match, battle = self.match, self.match.battle
        take_back_ratings(match)
        counted = int(match.result is not None and not battle.walkover)
        for seat in match.seats:
            Player.objects.filter(pk=seat.player_id).update(
                xp=Greatest(F("xp") - seat.xp, 0), battles_fought=Greatest(F("battles_fought") - counted, 0)
            )
            for name, nothing in UNPAID.items():
                setattr(seat, name, nothing)
        Seat.objects.filter(battle=battle).update(**UNPAID)
        passed = [key for key, _change in self._changed("past_probation")]
        needed = battle.rules.clans.probation_battles
        Player.objects.filter(pk__in=passed, battles_fought__lt=needed).update(past_probation=False)

    def _lift_later_defences(self) -> None:
        """A planet may pass back and forth within the ruling. Its defences fall only if it ends in other hands."""
        standing = Structure.objects.filter(planet__in=planets_around(self.season, self.match), kind=Kind.DEFENCES)
        flipped = [key for key, (before, after) in self._changed("control") if before[0] != after[0]]
        later = standing.filter(Q(planet__in=flipped) | Q(planet=self.planet)).exclude(pk=self.match.defences or 0)
        self._later_defences = [(each, each.planet.clan_id) for each in later.select_related("planet")]
        later.delete()

    def _hand_back(self, planet: Planet, clan: int | None, owner: int | None) -> None:
        """An owner who has left the clan since is stood in for, until control is checked."""
        members = Player.objects.filter(clan=clan).order_by("pk") if clan else Player.objects.none()
        heir = members.filter(pk=owner or 0).first() or members.first()
        if planet.battle_id or (clan and heir is None):
            return
        former, planet.clan_id, planet.owner = planet.clan_id, clan, heir
        planet.save(update_fields=["clan", "owner"])
        if former != clan:
            where = {"season": self.season, "planet": planet, "turn": self.season.turn}
            ControlChange.objects.create(**where, clan_id=clan, former_clan_id=former, owner=heir, cause=Cause.RULING)
            kind = events.HANDED_BACK if clan else events.NEUTRAL_AGAIN
            record(kind, about=[("clan", former)], planet=planet, clan=planet.clan)

    def _restore_structure(self, before: dict[str, Any], after: dict[str, Any] | None, present: Any) -> None:
        type_ = self.season.rules.structure_types.get(before["type"])
        if not (self.season.rules.structures.enabled and type_ and before["level"] <= len(type_.levels)):
            return  # The rules have changed since, and have no such structure.
        if after is None:
            holder = self.changes["control"].get(str(before["planet_id"]), [None])[0]
            planet = Planet.objects.get(pk=before["planet_id"])
            former_clan = holder[0] if holder else self.match.battle.controlling_clan_id
            if planet.clan_id == former_clan and not planet.structures.filter(kind=before["kind"]).exists():
                Structure.objects.create(**before)
        elif present and all(present[name] == value for name, value in after.items()):
            Structure.objects.filter(pk=present["id"]).update(**before)
        else:
            self.altered.append(after["id"])

    def _restore_shadow(self, planet: int, player: int, shadow: int | None, *, unchanged: bool) -> None:
        clan = Player.objects.get(pk=player).clan_id
        if not (unchanged and clan):
            self.shadows_restored = False
            return
        Influence.objects.update_or_create(
            planet_id=planet, player_id=player, defaults={"season": self.season, "clan_id": clan, "shadow": shadow or 0}
        )
