"""A match as game servers and webhooks are told of it."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from battles.matches.models import Match, Stage
from battles.matches.selectors.advantages import shown_advantages
from battles.matches.selectors.listing import listed_matches
from battles.models import Side
from clans.models import Player
from core.models import Event


def name_in_game(player: Player) -> str:
    return player.game_name or player.username


def matches_of_events(events: Iterable[Event]) -> dict[int, Match]:
    """By event, the match that it is about."""
    battles = {event.pk: event.params["battle"]["id"] for event in events if "battle" in event.params}
    matches = listed_matches().in_bulk(set(battles.values()))
    return {event: matches[battle] for event, battle in battles.items() if battle in matches}


def announcement(match: Match) -> dict[str, Any]:
    """As JSON, without a query."""
    assert match.battle.planet
    return {
        "id": match.pk,
        "stage": str(match.stage),
        "result": match.result and str(match.result),
        "map": match.battle.planet.external_map,
        "deadline": _written(match.deadline),
        "time": _written(match.time),
        "team_size": match.team_size,
        "teams": {side: _team(match, side) for side in Side.values},
        "advantages": {side: shown_advantages(match, side) for side in Side.values},
    }


def announcement_line(match: Match, quote: Callable[[str], str], moment: Callable[[datetime], str]) -> str:
    """Players, map and times in one line. `quote` is applied to what people wrote."""
    assert match.battle.planet
    vacant = _("nobody yet") if match.stage == Stage.LINE_UP else _("Militia")
    teams = {side: ", ".join(quote(name_in_game(seat.player)) for seat in match.team(side)) for side in Side.values}
    sentences = [_("%(attacker)s against %(defender)s.") % {side: names or vacant for side, names in teams.items()}]
    if game_map := match.battle.planet.external_map:
        sentences.append(_("Map: %(map)s.") % {"map": quote(game_map)})
    if match.time:
        sentences.append(_("Agreed time: %(time)s.") % {"time": moment(match.time)})
    if match.deadline:
        sentence = _("Sign up by %(time)s.") if match.stage == Stage.LINE_UP else _("Deadline: %(time)s.")
        sentences.append(sentence % {"time": moment(match.deadline)})
    return " ".join(sentences)


def _team(match: Match, side: str) -> list[dict[str, Any]]:
    return [
        {
            "player": seat.player_id,
            "username": seat.player.username,
            "game_name": name_in_game(seat.player),
            "clan": seat.clan_id,
            "checked_in": seat.player_id in match.checked_in,
        }
        for seat in match.seats
        if seat.side == side
    ]


def _written(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
