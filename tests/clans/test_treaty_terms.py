"""Offers with notes, payments, deposits and a term."""

import pytest

from campaign.selectors.wallets import treasury_credits
from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.models import Clan, Player, Treaty
from clans.treaty_terms import Terms
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.events import event_text, visible_events
from seasons.audit import audit_site
from seasons.membership.services import kick_member, leave_clan
from seasons.models import Strategist
from seasons.turns import run_turn_now
from tests.support.world import api_client, fresh, page_client

NOTE = "Until <b>Green</b> is gone"


@pytest.fixture
def world(world):
    world.give(world.red, credits=1000)
    world.give(world.blue, credits=1000)
    yield world
    assert audit_site() == []


def offer(world, kind="ceasefire", **terms):
    return offer_treaty(player=world.ada, clan=world.blue, kind=kind, terms=Terms(**terms), note=NOTE)


def sign(world, **terms):
    return accept_treaty(player=world.cy, treaty=offer(world, **terms))


def treasuries(world):
    return tuple(treasury_credits(world.season, clan.pk) for clan in (world.red, world.blue))


def public_news():
    return [event_text(event) for event in visible_events(None)]


def test_a_treaty_that_runs_its_term_pays_each_turn_and_returns_the_deposits(world):
    treaty = sign(world, turns=3, credits=100, tribute=-10, deposit=200)
    assert treasuries(world) == (700, 900)
    for _ in range(2):
        run_turn_now()
    assert (fresh(treaty).status, treasuries(world)) == ("active", (720, 880))
    for _ in range(2):
        run_turn_now()
    assert (fresh(treaty).outcome, treasuries(world)) == ("fulfilled", (930, 1070))


@pytest.mark.parametrize("turns", [5, None])
@pytest.mark.parametrize("by_war", [False, True])
def test_ending_early_gives_the_other_clan_both_deposits_and_is_news(world, turns, by_war):
    treaty = sign(world, turns=turns, deposit=200)
    if by_war:
        offer_treaty(player=world.cy, clan=world.red, kind="war")
    else:
        end_treaty(player=world.cy, treaty=treaty)
        offer_treaty(player=world.ada, clan=world.blue, kind="war")  # Answering a breach is none.
    run_turn_now()
    assert (fresh(treaty).outcome, treasuries(world)) == ("broken", (1200, 800))
    assert "Blue broke its treaty with Red: ceasefire." in public_news()


def test_notice_for_the_last_turn_breaks_nothing(world):
    end_treaty(player=world.cy, treaty=(treaty := sign(world, turns=1, deposit=200)))
    run_turn_now()
    assert (fresh(treaty).outcome, treasuries(world)) == ("fulfilled", (1000, 1000))


def test_a_missed_payment_breaks_the_treaty(world):
    treaty = sign(world, turns=9, tribute=500, deposit=200)
    for _ in range(2):
        run_turn_now()
    assert (fresh(treaty).broken_by, treasuries(world)) == (world.red, (300, 1700))


def test_dissolving_is_no_way_out_of_a_deposit(world):
    sign(world, turns=9, deposit=200)
    kick_member(player=world.cy, member=world.di)
    leave_clan(player=world.cy)
    assert treasuries(world) == (1200, 0)


def test_a_renewal_reuses_the_deposits_and_forgives_a_notice(world):
    old = sign(world, turns=5, deposit=900)
    end_treaty(player=world.cy, treaty=old)
    new = sign(world, turns=9, deposit=100)
    assert (fresh(old).outcome, fresh(new).ends_at_turn, treasuries(world)) == ("replaced", 9, (900, 900))


def test_other_terms_are_a_counter_offer_and_the_same_terms_accept(world):
    first = offer(world, credits=-500)
    bare = offer_treaty(player=world.cy, clan=world.red, kind="ceasefire")
    assert (fresh(first).outcome, bare.status, treasuries(world)) == ("countered", "offered", (1000, 1000))
    with pytest.raises(Refusal, match="not an open offer"):
        accept_treaty(player=world.cy, treaty=first)
    asked = offer(world, credits=-300)
    assert offer_treaty(player=world.cy, clan=world.red, kind="ceasefire", terms=Terms(credits=300)) == asked
    assert treasuries(world) == (1300, 700)


def test_nobody_signs_what_either_treasury_cannot_pay(world):
    with pytest.raises(Refusal, match=r"the treasury has 1,?000"):
        offer(world, credits=900, deposit=200)
    treaty = offer(world, credits=900)
    world.give(world.red, credits=-223)
    with pytest.raises(Refusal, match=r"^Red can no longer pay what it offered\.$"):
        accept_treaty(player=world.cy, treaty=treaty)
    assert (fresh(treaty).status, treasuries(world)) == ("offered", (777, 1000))


def test_peace_can_be_bought(world):
    offer(world, "war")
    accept_treaty(player=world.cy, treaty=offer(world, "peace", credits=400))
    assert treasuries(world) == (600, 1400)


@pytest.mark.parametrize(
    "terms",
    [
        {"turns": 0},
        {"deposit": -1},
        {"credits": 1.5},
        {"tribute": 10**30},
        {"note": "x" * 501},
        {"kind": "war", "turns": 3},
    ],
)
def test_senseless_terms_are_malformed(world, terms):
    answer = api_client(world.ada).post("/api/v1/treaties/", {"clan": world.blue.pk, "kind": "alliance"} | terms)
    assert answer.status_code == 400 and not Treaty.objects.exists()


def test_only_the_two_clans_see_the_note_and_the_terms(world):
    fields = {"clan": world.blue.pk, "kind": "alliance", "note": NOTE, "tribute": "77", "tribute_payer": "they"}
    assert page_client(world.ada).post("/diplomacy/offer/", fields).status_code == 302
    treaty = accept_treaty(player=world.cy, treaty=Treaty.objects.get())
    for reader, sees in ((world.di, True), (world.merc, False), (None, False)):
        shown = api_client(reader).get(f"/api/v1/treaties/{treaty.pk}/").json()
        assert (shown["note"], shown["tribute"]) == ((NOTE, -77) if sees else (None, None))
        for path in ("/diplomacy/", f"/clans/{world.blue.pk}/"):
            page = page_client(reader).get(path).text
            assert ("Blue pays 77 credits each turn." in page, "&lt;b&gt;Green" in page) == (sees, sees)


def test_an_ai_clan_names_its_price_for_a_treaty_that_is_not_to_its_taste(world):
    Clan.objects.filter(pk=world.blue.pk).update(temperament="conqueror")
    Player.objects.filter(clan=world.blue).update(is_ai=True)
    Strategist.objects.create(season=world.season, clan=world.blue, next_turn=99)
    for player, name in ((world.ada, "Alpha"), (world.ada, "Bravo"), (world.cy, "Delta"), (world.cy, "Echo")):
        world.give_influence(player, name)
    type(world.season).objects.update(turn=50)

    unsecured = offer(world, "research", turns=10, tribute=500)
    run_due_jobs()
    counter = Treaty.objects.get(status="offered")
    assert (fresh(unsecured).outcome, counter.proposer, counter.terms) == ("countered", world.blue, Terms(10, -300))
    paid = offer(world, "research", turns=12, credits=300)
    run_due_jobs()
    assert (fresh(paid).status, treasuries(world)) == ("active", (700, 1300))
