"""A player's name in the game in which matches are fought."""

from collections import defaultdict

from django.utils.translation import gettext as _

from clans.models import Player
from clans.usernames import LONGEST_GAME_NAME
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.text.names import name_key


def tidy_game_name(typed: str) -> str:
    """The name as it would be stored."""
    name = " ".join(typed.split())
    if len(name) > LONGEST_GAME_NAME or not name.isprintable():
        message = _("A name in the other game has up to %(most)s visible characters.")
        raise Malformed("invalid_game_name", message, most=LONGEST_GAME_NAME)
    return name


def game_name_holders() -> dict[str, list[str]]:
    """The usernames that go by each name's key. Only data from before names were unique has several."""
    holders = defaultdict(list)
    for game_name, username in Player.objects.exclude(game_name="").values_list("game_name", "username"):
        holders[name_key(game_name)].append(username)
    return holders


@action(when=ALWAYS, by_anyone=True)
def set_game_name(*, player: Player, game_name: str) -> Player:
    """Game servers report winners by this name, so no two players have the same. Empty removes it."""
    name = tidy_game_name(game_name)
    if name and set(game_name_holders()[name_key(name)]) - {player.username}:
        raise Refusal("game_name_taken", _("Another player goes by %(name)s in the other game."), name=name)
    player.game_name = name
    player.save(update_fields=["game_name"])
    return player
