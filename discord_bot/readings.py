"""The commands that only read."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from briefing.todo import Todo, todo_list
from campaign.selectors.planet_details import PlanetDetails
from campaign.selectors.standings import clan_ladder
from clans.models import Player
from core.actions.current_season import current_season, require_season
from core.events import latest_event_id
from discord_bot import lookups
from discord_bot.interactions import Reply
from notifications.discord.buttons import join_button, match_buttons
from notifications.discord.text import discord_link, discord_text, discord_time, lines_and_link, season_heading


def briefing(player: Player) -> Reply:
    items = todo_list(current_season(), player)
    lines = [_todo_line(item) for item in items]
    buttons = [join_button(attack) for attack in lookups.attacks_among(items)]
    buttons += [button for match in lookups.current_matches() for button in match_buttons(match, player)]
    return Reply(
        lines_and_link(lines or [_("Nothing needs you now.")], _("The whole briefing"), reverse("briefing")), buttons
    )


def planet(player: Player, planet: str) -> Reply:
    found = lookups.find_planet(planet)
    details = PlanetDetails(found)
    facts = {
        _("Clan"): discord_text(str(found.clan or _("Neutral"))),
        _("Owner"): discord_text(str(found.owner or "")),
        _("Defence"): details.defence.value,
        _("In orbit"): ", ".join(f"{discord_text(str(fleet.player))} {fleet.ships}" for fleet in details.fleets),
    }
    lines = [f"**{discord_text(found.name)}**", *(f"{name}: {fact}" for name, fact in facts.items() if fact != "")]
    attacks = [attack for attack in lookups.attacks_to_join(player) if attack.planet == found]
    lines += [_("An attack is planned for %(time)s.") % {"time": discord_time(attack.at)} for attack in attacks]
    return Reply(lines_and_link(lines, _("Open"), reverse("planet", args=[found.pk])), list(map(join_button, attacks)))


def galaxy_map() -> Reply:
    # Discord keeps a picture for as long as its address stays the same.
    picture = f"{settings.SITE_URL}{reverse('map-picture')}?after={latest_event_id(None)}"
    return Reply(lines_and_link([season_heading(require_season())], _("Open"), reverse("galaxy")), picture_url=picture)


def standings() -> Reply:
    season = require_season()
    lines = [
        f"{rung.place}\\. {discord_text(rung.clan.name)}: "
        + ngettext("%(count)s planet", "%(count)s planets", rung.planets) % {"count": rung.planets}
        for rung in clan_ladder(season)
    ]
    return Reply(lines_and_link([season_heading(season), *lines], _("All standings"), reverse("standings")))


def _todo_line(item: Todo) -> str:
    due = [discord_time(item.due)] if item.due else []
    return " ".join(["-", discord_text(item.text), *due, discord_link(item.button, item.url)])
