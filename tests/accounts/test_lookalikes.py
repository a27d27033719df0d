from accounts.lookalikes import one_way_trades, shared_addresses
from accounts.models import KnownAddress
from accounts.services.activity import note_address
from market.models import Trade
from tests.accounts.support import ask_for_token, sign_up


def test_players_from_one_address_are_grouped_for_90_days(world, time):
    sign_up("twin", address="127.0.0.7")
    ask_for_token("ada", address="127.0.0.7")
    ask_for_token("bob", address="127.0.0.8")
    assert [[player.username for player in group] for group in shared_addresses()] == [["ada", "twin"]]
    assert "127.0.0" not in str(list(KnownAddress.objects.values()))
    time.advance(days=91)
    assert shared_addresses() == []
    note_address(world.cy, "127.0.0.9")
    assert KnownAddress.objects.count() == 1


def test_only_repeated_trade_in_one_direction_is_reported(world):
    pairs = [(world.ada, world.merc)] * 3 + [(world.bob, world.cy), (world.cy, world.bob)] * 3
    for buyer, seller in [*pairs, (world.di, world.ada), *[(world.di, None)] * 3]:
        planet = world.planet("Alpha")
        Trade.objects.create(
            season=world.season, planet=planet, buyer=buyer, seller=seller, quantity=5, price=9, turn=0
        )
    for player in (world.ada, world.merc):
        note_address(player, "127.0.0.7")
    [pair] = one_way_trades(world.season)
    assert (pair.buyer, pair.seller, pair.trades, pair.credits, pair.same_address) == (
        world.ada,
        world.merc,
        3,
        135,
        True,
    )
