"""Who may found, join, leave and kick. Only joining a faction reads anything, so pages can ask these freely."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Clan, Player
from clans.placement import Placement
from clans.rights import require_clan, require_in_clan, require_living, require_officer
from core.actions.current_season import rules_of
from core.actions.gate import UNLESS_PAUSED, require_state
from core.actions.refusals import Forbidden, Refusal
from core.models import Season
from core.ruleset import Ruleset


def is_experienced(player: Player, rules: Ruleset) -> bool:
    return rules.players.rank(player.xp) > 1


def check_found(season: Season | None, player: Player) -> None:
    if not (rules_of(season).clans.founding or player.is_ai):
        raise Refusal("founding_off", _("In this season only the organiser makes clans. Join one of the factions."))
    _check_free(season, player)


def _check_free(season: Season | None, player: Player) -> None:
    require_state(season, UNLESS_PAUSED)
    if player.clan_id is not None:
        raise Refusal("already_in_clan", _("You are already in a clan."))
    if season and season.under_way and player.barred_in_season_id == season.pk:
        turns = player.barred_until_turn - season.turn
        if turns > 0:
            message = ngettext(
                "After leaving a clan you must wait %(turns)s more turn.",
                "After leaving a clan you must wait %(turns)s more turns.",
                turns,
            )
            raise Refusal("must_wait", message, turns=turns)


def check_join(season: Season | None, player: Player, clan: Clan, members: Sequence[Player]) -> None:
    require_living(clan)
    _check_free(season, player)
    check_room(rules_of(season), player, clan, members)
    Placement(rules_of(season), player).check(clan)


def check_room(rules: Ruleset, player: Player, clan: Clan, members: Sequence[Player]) -> None:
    if 0 < rules.clans.max_members <= len(members):
        message = _("%(clan)s is full: the limit on members is %(most)s.")
        raise Refusal("clan_full", message, clan=clan, most=rules.clans.max_members)
    experienced = sum(is_experienced(member, rules) for member in members)
    if is_experienced(player, rules) and experienced >= rules.clans.max_experienced:
        message = _("%(clan)s now takes only beginners: the limit on experienced players is %(most)s.")
        raise Refusal("too_many_experienced", message, clan=clan, most=rules.clans.max_experienced)


def check_leave(season: Season | None, player: Player, members: Sequence[Player]) -> None:
    require_state(season, UNLESS_PAUSED)
    require_clan(player)
    if season and season.under_way and len(members) >= season.rules.clans.may_leave_below:
        message = _("During a season you can leave only a clan of fewer than %(limit)s people.")
        raise Refusal("clan_too_big_to_leave", message, limit=season.rules.clans.may_leave_below)


def check_kick(season: Season | None, player: Player, member: Player) -> None:
    require_state(season, UNLESS_PAUSED)
    require_in_clan(member, require_officer(player))
    if member == player:
        raise Refusal("cannot_kick_yourself", _("You cannot kick yourself."))
    if member.role == Player.Role.FOUNDER:
        raise Forbidden("cannot_kick_founder", _("The founder cannot be kicked."))
