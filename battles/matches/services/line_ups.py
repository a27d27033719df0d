"""Signing up for a match, and naming and replacing its players."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from battles.matches import events
from battles.matches.models import Match, Offer, Stage, other_side
from battles.matches.selectors.places import LineUpChecks, has_played
from battles.matches.services.deadlines import move_on, start_playing
from battles.matches.services.progress import lock_match, tell_clan, tell_sides
from battles.matches.services.seating import note_teams, seat_player, unseat
from battles.models import Battle, Seat, Side
from clans.models import Player
from clans.selectors.relations import relations
from core.actions.current_season import require_season
from core.actions.gate import action
from core.actions.refusals import Missing
from core.events import record


@action
def sign_up(*, player: Player, battle: Battle, member: Player | None = None, side: str | None = None) -> bool:
    """Take a place, or as an officer give one to `member`. False means that it is only an offer to stand in."""
    season, match = require_season(), lock_match(battle.pk)
    checks = LineUpChecks(match, relations(season))
    if member and member != player:
        side = checks.check_naming(player, member)
        record(events.NAMED, to_player=member.pk, player=player, battle=battle)
    else:
        member, (side, standing_in) = player, checks.check_signing_up(player, side)
        if standing_in:
            _offer(match, player, side)
            return False
    match.offers.filter(player=member).delete()
    seat_player(season, match, member, side)
    _teams_changed(match, side)
    return True


@action
def remove_from_line_up(*, player: Player, battle: Battle, member: Player) -> None:
    """Withdraw, or as an officer take `member` out or turn their offer down."""
    match = lock_match(battle.pk)
    checks = LineUpChecks(match, relations(require_season()))
    if seat := next((seat for seat in match.seats if seat.player_id == member.pk), None):
        checks.check_removing(player, seat)
        _vacate(match, seat)
    elif offer := match.offers.filter(player=member).first():
        checks.check_removing(player, Seat(player=member, side=offer.side))
        offer.delete()
        move_on(match)
    else:
        raise Missing("not_found", _("%(player)s is not in this match."), player=member)
    if member != player:
        record(events.DROPPED, to_player=member.pk, player=player, battle=battle)


def leave_matches(player: Player) -> None:
    """Inside an action, after a player changed clan or their account closed: free their places for others.

    In a match that has been played they keep their seat, and its result counts for their rating.
    """
    Offer.objects.filter(player=player).delete()
    unplayed = Match.objects.filter(battle__status=Battle.Status.RUNNING, open_stage__in=(Stage.LINE_UP, Stage.TO_PLAY))
    seated = Exists(Seat.objects.filter(battle=OuterRef("pk"), player=player))
    for battle_id, senders, has_seat in unplayed.order_by("pk").values_list("pk", "senders", seated):
        if has_seat or player.pk in senders:
            _leave(lock_match(battle_id), player)


def free_lost_places(match: Match) -> None:
    """For a match that is open again: those who left their side meanwhile give up their places."""
    for seat in list(match.seats):
        if seat not in match.team(seat.side) and match.battle.rules.players_line_up and not has_played(match, seat):
            _vacate(match, seat)


def _leave(match: Match, player: Player) -> None:
    if not match.battle.rules.players_line_up:
        return
    seat = next((seat for seat in match.seats if seat.player_id == player.pk), None)
    if seat is None:
        note_teams(require_season(), match)
        move_on(match)
    elif not has_played(match, seat):
        _vacate(match, seat)


def _offer(match: Match, player: Player, side: str) -> None:
    if Offer.objects.update_or_create(match=match, player=player, defaults={"side": side})[1]:
        tell_clan(match, side, events.OFFERED, player=player)
    move_on(match)


def _vacate(match: Match, seat: Seat) -> None:
    unseat(match, seat)
    _teams_changed(match, seat.side)
    tell_clan(match, seat.side, events.PLAYERS_WANTED)


def _teams_changed(match: Match, side: str) -> None:
    note_teams(require_season(), match)
    if match.stage == Stage.TO_PLAY:
        tell_sides(match, [other_side(side)], events.TEAMS_CHANGED)
    elif all(len(match.team(each)) >= match.team_size for each in Side.values):
        start_playing(match)
    move_on(match)
