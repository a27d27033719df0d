"""A player's language and time zone. Empty means whatever the browser says."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.services.game_names import set_game_name
from clans.models import Player
from core.actions.refusals import Malformed
from core.processes.outages import unless_it_cannot_be_saved


@cache
def time_zones() -> list[str]:
    # These two are files of the system, not places, and browsers do not know them.
    return sorted(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


def set_preferences(
    *, player: Player, language: str | None = None, time_zone: str | None = None, game_name: str | None = None
) -> None:
    if language and language not in dict(settings.LANGUAGES):
        raise Malformed("unknown_language", _("The site does not speak “%(language)s”."), language=language)
    if time_zone and time_zone not in time_zones():
        raise Malformed("unknown_zone", _("“%(zone)s” is not a time zone like Europe/Berlin."), zone=time_zone)
    if game_name is not None:
        player.game_name = set_game_name(player=player, game_name=game_name).game_name
    player.language = player.language if language is None else language
    player.time_zone = player.time_zone if time_zone is None else time_zone
    player.save(update_fields=["language", "time_zone"])


@unless_it_cannot_be_saved()
def note_browser(player: Player, *, language: str, zone: str) -> None:
    """Remember what the browser says, since email is written when none is there. An unknown zone changes nothing."""
    language = "" if language == settings.LANGUAGE_CODE else language
    zone = zone if zone != player.browser_zone and zone and zone in time_zones() else player.browser_zone
    if (language, zone) != (player.browser_language, player.browser_zone):
        player.browser_language, player.browser_zone = language, zone
        Player.objects.filter(pk=player.pk, is_active=True).update(browser_language=language, browser_zone=zone)
