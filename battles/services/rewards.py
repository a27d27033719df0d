"""Paying a battle's players, from the facts at its start.

One who has changed clan since then, or whose account is closed, neither gains nor loses influence: it was won for a
side that is no longer theirs.
"""

from django.db.models import F

from battles.models import Battle, Seat, Side
from battles.rules import rewards
from campaign import ledger
from campaign.models import Asset, Planet, Reason
from campaign.selectors.influence import real_influence
from campaign.services.fleets import gain_ships_for_battle
from clans.models import Player
from core.fast_queries.rows import insert_rows
from core.models import Season
from market.services.orders import shrink_sell_orders

_RESULT = ("xp", "influence", "gift", "ships_gained", "rating_change", "forfeit")


def reward_players(season: Season, battle: Battle, planet: Planet, seats: list[Seat]) -> None:
    _award_xp_and_rating(battle, seats)
    for seat in seats:
        if seat.side != battle.winner and not seat.forfeit:
            _take_loss(season, battle, planet, seat)
    for seat in seats:
        if seat.side == battle.winner and not seat.forfeit:
            _pay_gain(battle, planet, seat)
    gained = gain_ships_for_battle(season, [seat.player for seat in seats if not seat.ships and seat.player.is_active])
    for seat in seats:
        seat.ships_gained = gained.get(seat.player_id, 0)
    # An upsert, as the cheapest way to write rows that all differ.
    insert_rows(seats, unique=["battle", "player"], renew=_RESULT)


def _award_xp_and_rating(battle: Battle, seats: list[Seat]) -> None:
    rules = battle.rules.influence
    winners = [seat.rating for seat in seats if seat.side == battle.winner]
    losers = [seat.rating for seat in seats if seat.side != battle.winner]
    stake = None
    if battle.opposition == Battle.Opposition.PLAYERS:
        expected = rewards.expectation(winners, losers)
        xp = rewards.winners_xp(rules, expected, len(winners))
        stake = rewards.rating_stake(battle.rules.players.rating_k, expected)
    else:
        chickens = battle.opposition == Battle.Opposition.CHICKENS
        xp = rules.xp_against_chickens if chickens else rules.xp_against_militia

    alike: dict[tuple[int, int], list[int]] = {}
    for seat in seats:
        won = seat.side == battle.winner
        seat.xp = xp if won else rewards.losers_xp(rules, xp)
        if stake is not None and _is_rated(battle, seat):
            seat.rating_change = stake if won else -stake
        alike.setdefault((seat.xp, seat.rating_change or 0), []).append(seat.player_id)
    for (earned, change), players in alike.items():
        Player.objects.filter(pk__in=players).update(xp=F("xp") + earned, rating=F("rating") + change)


def _is_rated(battle: Battle, seat: Seat) -> bool:
    if battle.refereed or seat.player.is_ai:
        return True
    return not rewards.mostly_autopilot(
        turns_in_person=seat.turns_in_person,
        commanders=len(battle.commanders_of(seat.player_id)),
        battle_turns=battle.turn,
        attacker=seat.side == Side.ATTACKER,
    )


def _pay_gain(battle: Battle, planet: Planet, seat: Seat) -> None:
    rules = battle.rules.influence
    gained = rewards.gain(rules, xp=seat.xp, technologies=seat.technologies, lead=seat.lead, ships=seat.ships).total
    source = ledger.battle(battle.pk)
    if seat.gift_percent and battle.owner and battle.owner.is_active:
        seat.gift = rewards.gift(gained, seat.gift_percent)
        owner = ledger.purse(battle.owner.pk)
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
