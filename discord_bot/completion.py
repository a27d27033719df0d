"""What Discord suggests while a player types. Only the linked player's own plans and matches are among it."""

from clans.models import Player
from core.text.names import name_key
from discord_bot import lookups
from discord_bot.interactions import Option
from notifications.choices import time_for
from notifications.discord.buttons import Deed, match_buttons
from notifications.discord.text import shortened

MOST_CHOICES = 25
LONGEST_NAME = 100

Choice = tuple[str, tuple[int, ...]]


def choices(command: Option, player: Player | None) -> list[dict[str, str]]:
    option = next((option for option in command.options if option.focused), None)
    if option is None:
        return []
    typed = str(option.value or "")
    if option.name == "planet":
        found: list[Choice] = [(name, (pk,)) for pk, name in lookups.planets_named(typed)]
    else:
        own = _own(command.name, player) if player else []
        found = [(name, ids) for name, ids in own if name_key(typed) in name_key(name)]
    return [
        {"name": shortened(name, LONGEST_NAME), "value": lookups.PICKED + ":".join(map(str, ids))}
        for name, ids in found[:MOST_CHOICES]
    ]


def _own(command: str, player: Player) -> list[Choice]:
    if command == "join":
        return [(f"{it.planet}, {time_for(player, it.at)}", (it.pk,)) for it in lookups.attacks_to_join(player)]
    if command == "confirm":
        buttons = (button for match in lookups.own_matches(player) for button in match_buttons(match, player))
        return [(button.label, button.ids) for button in buttons if button.deed == Deed.CONFIRM]
    return [(match.battle.name, (match.pk,)) for match in lookups.own_matches(player)]
