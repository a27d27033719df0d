"""Whether a player may build, upgrade, repair or clear on a planet, and at what price."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Planet, Structure
from campaign.selectors.modifiers import Effects
from campaign.selectors.planets import require_no_battle
from campaign.selectors.structures import in_site_order
from campaign.selectors.wallets import require_credits, treasury_credits, wallet_of
from clans.models import Player
from core.actions.gate import require_state
from core.actions.refusals import Forbidden, Malformed, Refusal
from core.actions.switches import require_enabled
from core.ruleset.modifiers import Breakdown, Effect, exact_value, explain
from core.ruleset.structures import StructureType


@dataclass(frozen=True)
class Quote:
    payer: ledger.Account
    price: int
    site: int | None = None


class BuildChecks:
    """One player's view of one planet's structures. Services and pages ask the same checks.

    `from_treasury` None means the player's own credits where they may use them, and else the treasury's.
    """

    def __init__(self, player: Player, planet: Planet, effects: Effects | None = None) -> None:
        self.player, self.planet, self.season = player, planet, planet.season
        self.rules = self.season.rules
        self._known_effects = effects

    @cached_property
    def structures(self) -> list[Structure]:
        return in_site_order(self.planet.structures.all())

    @cached_property
    def free_sites(self) -> list[int]:
        taken = {structure.site for structure in self.structures}
        return [site for site in range(len(self.planet.map_document["sites"])) if site not in taken]

    def build_price(self, type_: StructureType, level: int = 1) -> Breakdown:
        return explain(type_.level(level).price, self._effects, "build_price", type_.key)

    def repair_price(self, structure: Structure) -> Breakdown:
        damage = Fraction(Structure.INTACT - structure.health_percent, Structure.INTACT)
        level_price = structure.type_in(self.rules).level(structure.level).price
        base = level_price * Fraction(self.rules.building.repair_percent, 100) * damage
        used = explain(math.floor(base), self._effects, "repair_price", structure.type).effects
        price = exact_value(base, (effect.modifier for effect in used), "repair_price", structure.type)
        return Breakdown(math.floor(base), used, math.floor(price))

    def check_build(self, type_key: str, site: int | None = None, from_treasury: bool | None = None) -> Quote:
        require_enabled(self.rules, "structures")
        type_ = self.rules.structure_types.get(type_key)
        if type_ is None:
            raise Malformed("unknown_type", _("There is no structure of the type “%(type)s”."), type=type_key[:50])
        payer = self._holders_account(self.planet.owner_id, self.planet.clan_id, from_treasury)
        self._require_open()
        if not type_.buildable:
            raise Refusal("not_buildable", _("%(structure)s cannot be built."), structure=_name(type_))
        self._require_room_for(type_)
        return self._affordable(Quote(payer, self.build_price(type_).value, self._site_for(type_, site)))

    def check_upgrade(self, structure: Structure, from_treasury: bool | None = None) -> Quote:
        payer = self._holders_account(structure.holder_id, structure.holding_clan_id, from_treasury)
        self._require_open()
        type_ = structure.type_in(self.rules)
        if structure.level >= len(type_.levels):
            raise Refusal("top_level", _("%(structure)s has no higher level."), structure=_name(type_))
        if not structure.working:
            raise Refusal("ruin", _("Repair the ruin before upgrading it."))
        if not structure.upgrades_allowed:
            raise Refusal("captured", _("This structure cannot be upgraded by its captor."))
        return self._affordable(Quote(payer, self.build_price(type_, structure.level + 1).value))

    def check_repair(self, structure: Structure, from_treasury: bool | None = None) -> Quote:
        if self.player.clan_id is None or self.player.clan_id != structure.holding_clan_id:
            raise Forbidden("not_your_structure", _("Only the clan that holds a structure can repair it."))
        payer = self._holders_account(self.player.pk, self.player.clan_id, from_treasury)
        self._require_open()
        if structure.health_percent == Structure.INTACT:
            raise Refusal("not_damaged", _("This structure needs no repair."))
        return self._affordable(Quote(payer, self.repair_price(structure).value))

    def check_clear(self, structure: Structure) -> None:
        if self.planet.owner_id != self.player.pk:
            raise Forbidden("not_the_owner", _("Only the planet's owner can clear a site."))
        self._require_open()
        if not structure.clearable:
            raise Refusal("not_clearable", _("This structure cannot be cleared away."))
        if structure.captor_id is not None:
            raise Refusal("captured", _("Another clan holds this structure. Retake it first."))

    @cached_property
    def _effects(self) -> list[Effect]:
        return (self._known_effects or Effects(self.season)).of_player(self.player)

    @cached_property
    def _own_credits(self) -> int:
        return wallet_of(self.season, self.player).credits

    @cached_property
    def _treasury_credits(self) -> int:
        return treasury_credits(self.season, self.player.clan_id or 0)

    def _require_open(self) -> None:
        require_enabled(self.rules, "structures")
        require_state(self.season)
        require_no_battle(self.planet)

    def _holders_account(
        self, holder_id: int | None, clan_id: int | None, from_treasury: bool | None
    ) -> ledger.Account:
        if holder_id == self.player.pk and not from_treasury:
            return ledger.purse(self.player.pk)
        if clan_id is None or clan_id != self.player.clan_id:
            raise Forbidden("not_your_planet", _("Your clan does not hold this."))
        if not self.player.is_officer:
            raise Forbidden("not_an_officer", _("Only the owner builds here, or an officer from the treasury."))
        if from_treasury is False:
            raise Forbidden("not_the_owner", _("On a clan mate's planet, officers pay from the treasury."))
        return ledger.treasury(clan_id)

    def _affordable(self, quote: Quote) -> Quote:
        own = quote.payer == ledger.purse(self.player.pk)
        require_credits(quote.payer, quote.price, self._own_credits if own else self._treasury_credits)
        return quote

    def _require_room_for(self, type_: StructureType) -> None:
        if sum(structure.kind == type_.kind for structure in self.structures) >= type_.limit:
            message = _("%(planet)s already has as many structures of this kind as it can, ruins included.")
            raise Refusal("already_built", message, planet=self.planet)

    def _site_for(self, type_: StructureType, site: int | None) -> int | None:
        if not type_.needs_site:
            return None
        if site is not None and not 0 <= site < len(self.planet.map_document["sites"]):
            raise Refusal("no_such_site", _("%(planet)s has no site %(site)s."), planet=self.planet, site=site)
        if not self.free_sites:
            raise Refusal("no_free_site", _("Every site on %(planet)s is taken. Clear one first."), planet=self.planet)
        if site is not None and site not in self.free_sites:
            raise Refusal("site_taken", _("That site is taken. Choose another."))
        return self.free_sites[0] if site is None else site


def _name(type_: StructureType) -> str:
    return type_.name.translated(get_language())
