"""A player's commander: its name, perks and doctrine."""

from collections.abc import Sequence

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from clans.models import Player
from clans.selectors.perks import perk_slots
from clans.usernames import LONGEST_NAME
from core.actions.current_season import current_rules
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.ruleset import Ruleset


def require_perk(player: Player, key: str, rules: Ruleset) -> None:
    perk = rules.perks_in_play.get(key)
    if perk is None:
        raise Malformed("unknown_perk", _("There is no perk “%(key)s”."), key=key)
    if perk.rank > rules.players.rank(player.xp):
        name = perk.name.translated(get_language())
        raise Refusal("rank_too_low", _("%(perk)s takes rank %(rank)s."), perk=name, rank=perk.rank)


@action(when=ALWAYS)
def customise_commander(
    *,
    player: Player,
    name: str | None = None,
    perks: Sequence[str] | None = None,
    style: str | None = None,
    raids: bool | None = None,
    keeps: bool | None = None,
) -> Player:
    """Change what is given. Battles under way keep the commander with which they began."""
    rules = current_rules()
    if style is not None and style not in rules.battle.doctrines:
        raise Malformed("unknown_style", _("There is no doctrine “%(style)s”."), style=style)
    given = {
        "commander_name": None if name is None else _checked_name(name),
        "perks": None if perks is None else _checked_perks(player, perks, rules),
        "doctrine_style": style,
        "doctrine_raids": raids,
        "doctrine_keeps": keeps,
    }
    changes = {field: value for field, value in given.items() if value is not None}
    for field, value in changes.items():
        setattr(player, field, value)
    player.save(update_fields=list(changes))
    return player


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise Malformed(
            "invalid_name", _("A commander's name has up to %(most)s visible characters."), most=LONGEST_NAME
        )
    return name


def _checked_perks(player: Player, perks: Sequence[str], rules: Ruleset) -> list[str]:
    if len(set(perks)) < len(perks):
        raise Malformed("perk_twice", _("A perk can be taken only once."))
    for key in perks:
        require_perk(player, key, rules)
    slots = perk_slots(player, rules)
    if len(perks) > slots:
        message = ngettext(
            "Your rank allows %(slots)s perk; you chose %(chosen)s.",
            "Your rank allows %(slots)s perks; you chose %(chosen)s.",
            slots,
        )
        raise Refusal("too_many_perks", message, slots=slots, chosen=len(perks))
    return list(perks)
