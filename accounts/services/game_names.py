"""A player's name in the game in which matches are fought."""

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


@action(when=ALWAYS, by_anyone=True)
def set_game_name(*, player: Player, game_name: str) -> Player:
    """Game servers report winners by this name, so no two players have the same. Empty removes it."""
    name = tidy_game_name(game_name)
    taken = Player.objects.exclude(game_name="").exclude(pk=player.pk).values_list("game_name", flat=True)
    if name and name_key(name) in map(name_key, taken):
        raise Refusal("game_name_taken", _("Another player goes by %(name)s in the other game."), name=name)
    player.game_name = name
    player.save(update_fields=["game_name"])
    return player
