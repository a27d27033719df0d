"""Paying a battle's players, from the facts at its start.

One who has changed clan since then, or whose account is closed, neither gains nor loses influence: it was won for a
side that is no longer theirs.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from battles.models import Battle, Seat, Side
from battles.rules import rewards
from campaign import ledger
from campaign.models import Asset, Planet, Reason
from campaign.selectors.influence import real_influence
from campaign.services.fleets import gain_ships_for_battle
from clans.models import Player
from clans.services.probation import count_battle
from core.fast_queries.cached_sql import cached_sql
from core.fast_queries.rows import add_to_rows, insert_rows
from core.models import Season
from market.services.orders import shrink_sell_orders

_RESULT = ("xp", "influence", "gift", "ships_gained", "rating_change", "repeats", "forfeit")


class Fought(NamedTuple):
    battle: Battle
    planet: Planet
    seats: list[Seat]


def reward_players(season: Season, battle: Battle, planet: Planet, seats: list[Seat]) -> None:
    reward_all(season, [Fought(battle, planet, seats)])


def reward_all(season: Season, fought: Sequence[Fought]) -> None:
    """For battles that share no player. One without a winner is a drawn match, which moves no influence."""
    for battle, planet, seats in fought:
        work_out_xp_and_rating(battle, seats)
        for seat in seats:
            if battle.winner and seat.side != battle.winner and not seat.forfeit:
                _take_loss(season, battle, planet, seat)
        for seat in seats:
            if seat.side == battle.winner and not seat.forfeit:
                _pay_gain(battle, planet, seat)
    seats = [seat for each in fought for seat in each.seats]
    _award_xp_and_rating(seats)
    count_battle(season, [seat.player_id for each in fought if not each.battle.walkover for seat in each.seats])
    gained = gain_ships_for_battle(season, [seat.player for seat in seats if not seat.ships and seat.player.is_active])
    for seat in seats:
        seat.ships_gained = gained.get(seat.player_id, 0)
    # An upsert, as the cheapest way to write rows that all differ.
    insert_rows(seats, unique=["battle", "player"], renew=_RESULT)


def work_out_xp_and_rating(battle: Battle, seats: list[Seat]) -> None:
    """Note on each seat what the battle's result is worth to it. Nothing is stored."""
    if battle.winner:
        _work_out_win(battle, seats)
    else:
        _work_out_draw(battle, seats)


def _work_out_draw(battle: Battle, seats: list[Seat]) -> None:
    """Each side gets the XP that it would have got for losing, and half a win in rating."""
    rules = battle.rules.influence
    attackers, defenders = ([seat.rating for seat in seats if seat.side == side] for side in Side.values)
    for seat in seats:
        ours, theirs = (attackers, defenders) if seat.side == Side.ATTACKER else (defenders, attackers)
        xp = rules.xp_against_chickens if battle.opposition == Battle.Opposition.CHICKENS else rules.xp_against_militia
        if theirs:
            expected = rewards.expectation(theirs, ours)
            xp = rewards.winners_xp(rules, expected, len(theirs))
            seat.rating_change = round(battle.rules.players.rating_k * (expected - 1 / 2))
        seat.xp = rewards.losers_xp(rules, xp)


def _work_out_win(battle: Battle, seats: list[Seat]) -> None:
    rules = battle.rules.influence
    winners = [seat for seat in seats if seat.side == battle.winner]
    losers = [seat for seat in seats if seat.side != battle.winner]
    xp, stake = rules.xp_against_militia, None
    if battle.opposition == Battle.Opposition.CHICKENS:
        xp = rules.xp_against_chickens
    elif battle.opposition == Battle.Opposition.PLAYERS and winners and losers:
        expected = rewards.expectation([seat.rating for seat in winners], [seat.rating for seat in losers])
        stake = rewards.rating_stake(battle.rules.players.rating_k, expected)
        if not battle.walkover:
            xp = rewards.winners_xp(rules, expected, len(winners))
        _count_repeats(battle, winners, losers)

    for seat in seats:
        won, paid = seat.side == battle.winner, rewards.repeated(rules, xp, seat.repeats)
        seat.xp = paid if won else rewards.losers_xp(rules, paid)
        if stake is not None and _is_rated(battle, seat):
            seat.rating_change = rewards.repeated(rules, stake, seat.repeats) * (1 if won else -1)


def _award_xp_and_rating(seats: list[Seat]) -> None:
    alike: dict[tuple[int, int], list[int]] = {}
    for seat in seats:
        alike.setdefault((seat.xp, seat.rating_change or 0), []).append(seat.player_id)
    for (earned, change), players in alike.items():
        add_to_rows(Player, players, xp=earned, rating=change)


def _count_repeats(battle: Battle, winners: list[Seat], losers: list[Seat]) -> None:
    """Note how often each winner has lately beaten every one of these losers. The losers get the lowest count."""
    since = max(0, battle.season_turn - battle.rules.influence.repeat_win_turns)
    defeats = _defeats([seat.player_id for seat in losers], since, battle.pk)
    wins = Counter((winner, loser) for winner, loser, season_id in defeats if season_id == battle.season_id)
    for winner in winners:
        winner.repeats = min(wins[winner.player_id, loser.player_id] for loser in losers)
    for loser in losers:
        loser.repeats = min(winner.repeats for winner in winners)


def _is_rated(battle: Battle, seat: Seat) -> bool:
    """A walkover earns no rating, but resigning early is no way around a loss."""
    if battle.walkover == Battle.Walkover.FORFEITED or (battle.walkover and seat.side == battle.winner):
        return False
    return battle.refereed or seat.player.is_ai or seat.gave_orders


def _gift_receiver(battle: Battle, planet: Planet) -> Player | None:
    """The owner at the battle's start or, if they have left the clan, the present one."""
    owners = (owner for owner in (battle.owner, planet.owner) if owner and owner.is_active)
    return next((owner for owner in owners if owner.clan_id == battle.controlling_clan_id), None)


def _pay_gain(battle: Battle, planet: Planet, seat: Seat) -> None:
    rules = battle.rules.influence
    gained = rewards.gain(rules, xp=seat.xp, technologies=seat.technologies, lead=seat.lead, ships=seat.ships).total
    source = ledger.battle(battle.pk)
    if seat.gift_percent and (receiver := _gift_receiver(battle, planet)):
        seat.gift = rewards.gift(gained, seat.gift_percent)
        owner = ledger.purse(receiver.pk)
        ledger.transfer(
            Asset.INFLUENCE, seat.gift, source=source, target=owner, reason=Reason.GIFT, planet_id=planet.pk
        )
    seat.influence = gained - seat.gift
    winner = ledger.purse(seat.player_id)
    ledger.transfer(
        Asset.INFLUENCE, seat.influence, source=source, target=winner, reason=Reason.VICTORY, planet_id=planet.pk
    )


def _take_loss(season: Season, battle: Battle, planet: Planet, seat: Seat) -> None:
    if not seat.ships:
        return
    lost = rewards.loss(battle.rules.influence, ships=seat.ships, held=real_influence(planet.pk, seat.player_id))
    if lost:
        seat.influence = -lost
        loser, target = ledger.purse(seat.player_id), ledger.battle(battle.pk)
        ledger.transfer(Asset.INFLUENCE, lost, source=loser, target=target, reason=Reason.DEFEAT, planet_id=planet.pk)
        shrink_sell_orders(season, planet, seat.player_id)


@cached_sql
def _defeats(player_ids: list[int], since_turn: int, before_battle: int) -> QuerySet[Any, Any]:
    """Who beat whom, in which season. A filter for the season would have SQLite read all of its battles."""
    beaten = Seat.objects.filter(
        player__in=player_ids,
        battle__season_turn__gte=since_turn,
        battle__pk__lt=before_battle,
        battle__seats__side=F("battle__winner"),
    ).exclude(side=F("battle__winner"))
    return beaten.order_by().values_list("battle__seats__player", "player", "battle__season")
