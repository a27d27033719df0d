import pytest

from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.selectors.relations import relations
from clans.selectors.treaties import offers_waiting, visible_treaties
from core.events import event_text, visible_events
from seasons.lifecycle import pause_season
from seasons.turns import run_turn_now
from tests.battles.support import heard
from tests.campaign.helpers import refused
from tests.clans.support import open_treaties, sign
from tests.support.world import fresh, make_clan, make_player


def offer(world, kind):
    return offer_treaty(player=world.ada, clan=world.blue, kind=kind)


def test_an_offer_has_no_effect_until_it_is_accepted(world):
    treaty = offer(world, "alliance")
    assert relations(world.season).allies(world.red.pk) == set()
    assert list(offers_waiting(world.season, world.blue.pk)) == [treaty]
    assert not offers_waiting(world.season, world.red.pk)
    accept_treaty(player=world.cy, treaty=treaty)
    assert relations(world.season).allies(world.red.pk) == {world.blue.pk}
    assert heard(world.merc, "treaty") == ["treaty_signed"]


def test_only_the_receiving_clan_is_told_of_an_offer_as_such(world):
    offer(world, "research")
    assert [heard(player, "treaty_offered") for player in (world.ada, world.merc)] == [[], []]
    event = visible_events(world.di).get(kind="treaty_offered")
    assert event_text(event) == "Red made your clan an offer: research treaty."


@pytest.mark.parametrize(("who", "outcome"), [("ada", "withdrawn"), ("cy", "declined")])
def test_an_offer_that_is_never_signed_stays_secret(world, who, outcome):
    outsider, treaty = make_player("eve", make_clan("Green")), offer(world, "ceasefire")
    assert not visible_treaties(outsider)
    assert end_treaty(player=getattr(world, who), treaty=treaty).outcome == outcome
    assert [len(visible_treaties(reader)) for reader in (None, outsider, world.bob, world.di)] == [0, 0, 1, 1]
    assert heard(outsider, "offer") == []
    with refused("not_an_offer"):
        accept_treaty(player=world.cy, treaty=treaty)


def test_notice_takes_effect_at_the_next_turn(world):
    treaty = end_treaty(player=world.cy, treaty=sign(world, "ceasefire"))
    assert relations(world.season).friendly(world.red.pk, world.blue.pk)
    with refused("treaty_ending"):
        end_treaty(player=world.ada, treaty=treaty)
    run_turn_now()
    assert not relations(world.season).friendly(world.red.pk, world.blue.pk)
    assert fresh(treaty) in visible_treaties(None)
    with refused("treaty_ended"):
        end_treaty(player=world.ada, treaty=treaty)


def test_a_treaty_under_notice_can_be_renewed(world):
    end_treaty(player=world.cy, treaty=sign(world, "research"))
    sign(world, "research")
    run_turn_now()
    assert open_treaties() == [("research", "active")]


def test_ceasefire_and_alliance_replace_each_other_and_research_stands_beside(world):
    sign(world, "research")
    for kind in ("ceasefire", "alliance", "ceasefire"):
        sign(world, kind)
        assert open_treaties() == [(kind, "active"), ("research", "active")]


def test_an_alliance_voids_an_older_offer_of_a_ceasefire(world):
    offer(world, "ceasefire")
    sign(world, "alliance")
    assert open_treaties() == [("alliance", "active")]


def test_crossing_offers_are_an_agreement_and_repeats_are_refused(world):
    first = offer(world, "alliance")
    with refused("already_offered"):
        offer(world, "alliance")
    assert offer_treaty(player=world.cy, clan=world.red, kind="alliance") == first
    assert open_treaties() == [("alliance", "active")]
    with refused("treaty_exists"):
        offer(world, "alliance")


def test_war_on_a_stranger_begins_at_once_and_voids_offers(world):
    pending = offer_treaty(player=world.cy, clan=world.red, kind="research")
    war = offer(world, "war")
    assert open_treaties() == [("war", "active")]
    assert list(visible_treaties(None)) == [war]
    assert fresh(pending).outcome == "lapsed"


@pytest.mark.parametrize("kind", ["ceasefire", "alliance", "research"])
def test_war_on_a_partner_waits_for_the_turn(world, kind):
    sign(world, kind)
    war = offer(world, "war")
    assert open_treaties() == [(kind, "ending"), ("war", "offered")]
    assert war in visible_treaties(None)
    assert not offers_waiting(world.season, world.blue.pk)
    with refused("not_an_offer"):
        accept_treaty(player=world.cy, treaty=war)
    with refused("war_needs_peace"):
        end_treaty(player=world.ada, treaty=war)
    with refused("at_war"):
        offer(world, kind)
    run_turn_now()
    assert open_treaties() == [("war", "active")]


def test_only_an_accepted_peace_ends_a_war(world):
    with refused("not_at_war"):
        offer(world, "peace")
    war = offer(world, "war")
    with refused("already_at_war"):
        offer_treaty(player=world.cy, clan=world.red, kind="war")
    with refused("war_needs_peace"):
        end_treaty(player=world.cy, treaty=war)
    peace = offer(world, "peace")
    run_turn_now()
    assert relations(world.season).enemies(world.red.pk) == {world.blue.pk}
    accept_treaty(player=world.cy, treaty=peace)
    assert open_treaties() == []


def test_peace_can_avert_a_declared_war_but_the_notice_stands(world):
    sign(world, "alliance")
    offer(world, "war")
    sign(world, "peace")
    run_turn_now()
    assert open_treaties() == []


def test_treaties_with_third_clans_are_left_alone(world):
    world.treaty(world.blue, make_clan("Green"), "alliance")
    sign(world, "ceasefire")
    offer(world, "war")
    run_turn_now()
    assert open_treaties() == [("alliance", "active"), ("war", "active")]


def test_rights(world):
    treaty, outsider = offer(world, "ceasefire"), make_player("eve", make_clan("Green"))
    for code, player in [("not_an_officer", world.di), ("no_clan", world.merc), ("not_your_treaty", outsider)]:
        for service in (accept_treaty, end_treaty):
            with refused(code):
                service(player=player, treaty=treaty)
    with refused("own_offer"):
        accept_treaty(player=world.ada, treaty=treaty)
    with refused("own_clan"):
        offer_treaty(player=world.ada, clan=world.red, kind="war")
    with refused("not_an_officer"):
        offer_treaty(player=world.bob, clan=world.blue, kind="war")
    with refused("invalid_kind"):
        offer(world, "marriage")


def test_a_pause_stops_diplomacy(world):
    pause_season()
    with refused("season_paused"):
        offer(world, "war")
