from clans.models import Player
from core.ruleset import Ruleset
from core.ruleset.modifiers import Effect
from core.ruleset.research import Perk


def perk_slots(player: Player, rules: Ruleset) -> int:
    return rules.players.perk_slots[rules.players.rank(player.xp) - 1]


def active_perks(player: Player, rules: Ruleset) -> list[Perk]:
    """Perks carry over between seasons, so only those that this ruleset knows and allows count."""
    rank = rules.players.rank(player.xp)
    perks = [perk for key in player.perks if (perk := rules.perks_in_play.get(key)) and perk.rank <= rank]
    return perks[: perk_slots(player, rules)]


def perk_effects(player: Player, rules: Ruleset) -> list[Effect]:
    return [Effect(perk.name, modifier) for perk in active_perks(player, rules) for modifier in perk.modifiers]
