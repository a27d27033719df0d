"""The commands and buttons that change something."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.matches.models import other_side
from battles.matches.selectors.checks import require_player
from battles.matches.selectors.listing import listed_matches
from battles.matches.selectors.next_step import next_step
from battles.matches.services.evidence import read_evidence
from battles.matches.services.line_ups import sign_up
from battles.matches.services.reports import confirm_report, report_result
from battles.matches.services.times import accept_time, check_in
from battles.models import Battle
from campaign.models import ScheduledAttack
from campaign.plans.joining import join_attack
from campaign.selectors.wallets import wallet_of
from campaign.services.attacks import schedule_attack
from clans.models import Player
from core.actions.gate import require_playable
from core.actions.refusals import Missing
from discord_bot import lookups
from discord_bot.interactions import Reply
from notifications.discord.buttons import Deed, match_buttons
from notifications.discord.text import discord_link, discord_text, discord_time

# An attack for the very next turn launches at once, and cannot be taken back.
USUAL_TURNS_AHEAD = 2


def attack(player: Player, planet: str, ships: int | None = None, turns: int = USUAL_TURNS_AHEAD) -> Reply:
    target = lookups.find_planet(planet)
    season = require_playable(target.season_id)
    ships, at = ships or max(1, wallet_of(season, player).ships), season.upcoming_turns(turns)[-1]
    return _scheduled(schedule_attack(player=player, planet=target, ships=ships, at=at))


def join(player: Player, attack: str, ships: int | None = None) -> Reply:
    return _scheduled(join_attack(player=player, attack=lookups.find_attack(player, attack), ships=ships))


def report(player: Player, match: str, result: str, score: str = "", replay: str = "") -> Reply:
    found = lookups.find_match(player, match)
    own = require_player(found, player)
    winner = {"won": own, "lost": other_side(own)}.get(result) or result
    report_result(player=player, battle=found.battle, winner=winner, evidence=read_evidence(score=score, replay=replay))
    return _match_now(player, found.pk)


def confirm(player: Player, match: str) -> Reply:
    """A choice from the list names its report. A typed name does not, so it gets a button that shows the result."""
    found, ids = lookups.find_match(player, match), lookups.picked_ids(match)
    if len(ids) == 2:
        confirm_report(player=player, battle=found.battle, report_id=ids[1])
    return _match_now(player, found.pk)


def press(player: Player, custom_id: str) -> Reply:
    deed, _colon, numbers = custom_id.partition(":")
    first, *rest = lookups.picked_ids(lookups.PICKED + numbers) or [0]
    if deed == Deed.JOIN and (share := ScheduledAttack.objects.filter(pk=first).first()):
        return _scheduled(join_attack(player=player, attack=share))
    battle = Battle.objects.filter(pk=first, refereed=True).first()
    match deed, rest:
        case Deed.SIGN_UP, [] if battle:
            sign_up(player=player, battle=battle)
        case Deed.CHECK_IN, [] if battle:
            check_in(player=player, battle=battle)
        case Deed.ACCEPT_TIME, [proposal_id] if battle:
            accept_time(player=player, battle=battle, proposal_id=proposal_id)
        case Deed.CONFIRM, [report_id] if battle:
            confirm_report(player=player, battle=battle, report_id=report_id)
        case _:
            raise Missing("not_found", _("That no longer exists."))
    return _match_now(player, first)


def _scheduled(share: ScheduledAttack) -> Reply:
    text = ngettext(
        "You attack %(planet)s with %(ships)s ship at %(time)s.",
        "You attack %(planet)s with %(ships)s ships at %(time)s.",
        share.ships,
    ) % {"planet": discord_text(share.planet.name), "ships": share.ships, "time": discord_time(share.at)}
    return Reply(f"{text} {discord_link(_('Open'), reverse('attacks'))}")


def _match_now(player: Player, battle_id: int) -> Reply:
    match = listed_matches().get(pk=battle_id)
    state = next_step(match, player).text if match.battle.running else _("The result stands.")
    link = discord_link(_("Open"), reverse("battle", args=[battle_id]))
    return Reply(f"**{discord_text(match.battle.name)}**: {state} {link}", match_buttons(match, player))
