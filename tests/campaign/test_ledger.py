import pytest
from django.db import IntegrityError, transaction

from campaign import ledger
from campaign.models import Asset, Influence, LedgerEntry, Reason, Wallet
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import pay_into_treasury
from tests.campaign.helpers import assert_audit_is_clean, refused
from tests.support.world import make_player, under_gate


def pay(amount, source, target):
    ledger.transfer(
        Asset.CREDITS, amount, source=ledger.purse(source.pk), target=ledger.purse(target.pk), reason=Reason.TRADE
    )


def test_a_late_player_gets_the_starting_grant_once(world):
    late = make_player("late", world.red)
    assert (world.wallet(late).credits, world.wallet(late).ships) == (1000, 3)
    pay_into_treasury(player=late, credits=600)
    with refused("not_enough_credits"):
        pay_into_treasury(player=late, credits=401)
    assert (world.wallet(late).credits, treasury_credits(world.season, world.red.pk)) == (400, 600)
    assert_audit_is_clean()


def test_a_refusal_undoes_the_whole_action(world):
    with refused("not_enough_credits"):
        under_gate(lambda season: (pay(300, world.ada, world.merc), pay(701, world.ada, world.bob)))
    assert [world.wallet(player).credits for player in (world.ada, world.merc)] == [1000, 1000]
    assert_audit_is_clean()


def test_nothing_and_less_than_nothing_leave_no_row(world):
    before = LedgerEntry.objects.count()
    under_gate(lambda season: pay(0, world.ada, world.bob))
    with pytest.raises(ValueError, match="negative"):
        under_gate(lambda season: pay(-1, world.ada, world.bob))
    assert LedgerEntry.objects.count() == before


def test_balances_change_only_under_the_gate_and_never_go_negative(world):
    with pytest.raises(RuntimeError):
        pay(1, world.ada, world.bob)
    with pytest.raises(IntegrityError), transaction.atomic():
        Wallet.objects.update(credits=-1)


def test_services_refuse_what_is_no_amount(world):
    for amount in (0, -5, 1.5, True, 10**30):
        with refused("invalid_amount"):
            pay_into_treasury(player=world.ada, credits=amount)
    with refused("no_clan"):
        pay_into_treasury(player=world.merc, credits=1)


def test_many_transfers_are_made_together_or_not_at_all(world):
    alpha, bravo = (world.give_influence(world.ada, name, 40) for name in ("Alpha", "Bravo"))
    world.give_influence(world.bob, "Alpha", 5)
    ada, bob = ledger.purse(world.ada.pk), ledger.purse(world.bob.pk)

    def give(on_alpha, on_bravo):
        moves = [ledger.Move(on_alpha, ada, bob, alpha.pk), ledger.Move(on_bravo, ada, bob, bravo.pk)]
        under_gate(lambda season: ledger.transfer_many(Asset.INFLUENCE, moves, reason=Reason.LEAVING))

    with refused("not_enough_influence"):
        give(10, 41)
    give(10, 30)
    held = Influence.objects.order_by("planet", "player").values_list("points", "clan")
    assert list(held) == [(points, world.red.pk) for points in (30, 15, 10, 30)]
    assert_audit_is_clean()
