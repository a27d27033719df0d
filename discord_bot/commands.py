"""The words after `/pw`: what runs them, and how they are registered with Discord."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core.text.languages import in_every_language
from discord_bot import deeds, linking, readings
from discord_bot.interactions import Reply

_SUBCOMMAND, _STRING, _INTEGER = 1, 3, 4


class Parameter(NamedTuple):
    name: str
    description: Promise
    required: bool = False
    completed: bool = False
    # A whole number from 1 to this, in place of text.
    most: int = 0
    choices: tuple[tuple[str, Promise], ...] = ()


class Command(NamedTuple):
    run: Callable[..., Reply]
    description: Promise
    parameters: tuple[Parameter, ...] = ()
    # The whole channel sees the answer, and anybody may ask.
    public: bool = False
    acts: bool = False


_PLANET = Parameter("planet", _("The planet"), required=True, completed=True)
_MATCH = Parameter("match", _("The match"), required=True, completed=True)
_SHIPS = Parameter("ships", _("How many ships; by default all"), most=1000)
_RESULTS = (("won", _("We won")), ("lost", _("We lost")), ("draw", _("It was a draw")))

COMMANDS = {
    "link": Command(
        linking.link, _("Link your account on the site"), (Parameter("code", _("The code from the site")),)
    ),
    "briefing": Command(readings.briefing, _("What needs you now")),
    "map": Command(readings.galaxy_map, _("Show the map to the channel"), public=True),
    "standings": Command(readings.standings, _("Show the standings to the channel"), public=True),
    "planet": Command(readings.planet, _("Look at a planet"), (_PLANET,)),
    "attack": Command(
        deeds.attack,
        _("Schedule an attack"),
        (_PLANET, _SHIPS, Parameter("turns", _("In how many turns; by default 2. At 1 it launches at once"), most=100)),
        acts=True,
    ),
    "join": Command(
        deeds.join,
        _("Join an attack of your clan"),
        (Parameter("attack", _("The attack"), required=True, completed=True), _SHIPS),
        acts=True,
    ),
    "report": Command(
        deeds.report,
        _("Report the result of your match"),
        (
            _MATCH,
            Parameter("result", _("How it ended"), required=True, choices=_RESULTS),
            Parameter("score", _("The score")),
            Parameter("replay", _("The address of a replay")),
        ),
        acts=True,
    ),
    "confirm": Command(deeds.confirm, _("Confirm the other side's report"), (_MATCH,), acts=True),
}


def definitions() -> list[dict[str, Any]]:
    words = [
        {"type": _SUBCOMMAND, "name": name, "options": list(map(_option, command.parameters))}
        | _translated("description", command.description)
        for name, command in COMMANDS.items()
    ]
    return [{"name": "pw", "description": "PlanetWars", "options": words}]


def _option(parameter: Parameter) -> dict[str, Any]:
    option: dict[str, Any] = {"type": _STRING, "name": parameter.name, "required": parameter.required}
    if parameter.most:
        option |= {"type": _INTEGER, "min_value": 1, "max_value": parameter.most}
    if parameter.completed:
        option["autocomplete"] = True
    if parameter.choices:
        option["choices"] = [{"value": value} | _translated("name", label) for value, label in parameter.choices]
    return option | _translated("description", parameter.description)


def _translated(field: str, text: Promise) -> dict[str, Any]:
    words = in_every_language(lambda: str(text))
    return {field: words.pop("en"), f"{field}_localizations": words}
