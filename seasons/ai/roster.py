"""Which AI clans and mercenaries play a season. They carry over from the last one, like people's."""

from collections import Counter

from django.contrib.auth.hashers import make_password

from battles.services.room import enter_room
from clans.models import Clan, Player
from clans.selectors.clans import living_clans, roster
from core import clock
from core.models import Season
from seasons.ai.names import MERCENARY_TAG, free_clan_name, free_player_name
from seasons.ai.temperaments import conduct, temperaments
from seasons.membership.services import found_clan, join_clan, remove_from_clan
from seasons.models import Strategist


def enlist_ai_clans(season: Season, *, clans: int, players: int) -> None:
    """Inside the action that creates the season: have so many AI clans of so many AI players, all in the room."""
    playing = list(living_clans().exclude(temperament="").order_by("pk")[:clans])
    for surplus in Player.objects.filter(is_ai=True, clan__isnull=False).exclude(clan__in=playing).order_by("-pk"):
        remove_from_clan(surplus)
    while len(playing) < clans:
        playing.append(_found(season, playing))
    for clan in playing:
        crew, offering = _crew(season, clan, players), temperaments()[clan.temperament].mercenaries
        for place, player in enumerate(crew):
            enter_room(player=player, autopilot=True, mercenary=place >= max(1, len(crew) - offering))
    Strategist.objects.bulk_create(Strategist(season=season, clan=clan) for clan in playing)
    if season.rules.market.enabled and not season.rules.fought_elsewhere:
        _hire_mercenaries(season, clans // conduct().clans_a_mercenary)


def _hire_mercenaries(season: Season, count: int) -> None:
    known = Player.objects.filter(is_ai=True, is_active=True, clan=None, username__endswith=f"·{MERCENARY_TAG}")
    mercenaries = list(known.order_by("pk")[:count])
    for player in [*mercenaries, *(_recruit(season, MERCENARY_TAG) for _ in range(count - len(mercenaries)))]:
        enter_room(player=player, autopilot=True, mercenary=True)


def _found(season: Season, others: list[Clan]) -> Clan:
    keys, used = list(temperaments()), Counter(clan.temperament for clan in others)
    rarest = min(keys, key=lambda key: used[key])
    name, tag = free_clan_name(keys.index(rarest))
    description = temperaments()[rarest].description
    return found_clan(player=_recruit(season, tag), name=name, tag=tag, description=description, temperament=rarest)


def _crew(season: Season, clan: Clan, size: int) -> list[Player]:
    """People who joined the clan keep their places, and count towards its size."""
    members = roster(clan.pk)
    crew = [member for member in members if member.is_ai and member.is_active]
    wanted = max(1, size - len(members) + len(crew))
    while len(crew) > wanted:
        remove_from_clan(crew.pop())
    while len(crew) < wanted:
        crew.append(_recruit(season, clan.tag))
        join_clan(player=crew[-1], clan=clan)
    return crew


def _recruit(season: Season, tag: str) -> Player:
    return Player.objects.create(
        username=free_player_name(tag),
        password=make_password(None),
        is_ai=True,
        rating=season.rules.players.starting_rating,
        date_joined=clock.now(),
    )
