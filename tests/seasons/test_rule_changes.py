import pytest

from campaign.models import ControlChange, Planet, Research, RuleChange, Structure
from campaign.selectors.income import mine_incomes
from campaign.selectors.links import link_strengths
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import queue_research
from clans.models import Treaty
from core.actions.jobs import run_due_jobs
from core.actions.refusals import refusal_of
from core.models import Event, StoredRuleset
from core.ruleset import merged, standard
from core.ruleset.differences import differences
from market.models import Order
from market.services.orders import place_order
from seasons.lifecycle import end_season, pause_season, resume_season
from seasons.rule_changes.services import change_rules, preview_rules
from tests.battles.support import finish, invade, problems, seat
from tests.seasons.test_switches import off
from tests.support.world import api_client, page_client


def change(world, changes, service=change_rules, **more):
    season = world.season
    return service(season=season, rules=merged(changes, season.rules), based_on=season.ruleset_id, **more)


def order(world, player, side, price):
    return place_order(player=player, planet=world.planet("Alpha"), side=side, quantity=5, price=price)


def test_a_change_is_news_and_has_a_public_history(world):
    change(world, {"market": {"locals_sell": 60}}, note="Too <b>cheap")
    assert world.season.rules.market.locals_sell == 60
    assert Event.objects.get(kind="rules_changed").params["markdown"] == "Too <b>cheap\n- `market.locals_sell: 45 → 60`"
    assert "/rules/changes/" in page_client().get("/rules/").text
    page = page_client().get("/rules/changes/").text
    assert "market.locals_sell" in page and "Too &lt;b&gt;cheap" in page
    [entry] = api_client().get("/api/v1/rule-changes/").json()["results"]
    assert entry["differences"] == [{"key": "market.locals_sell", "before": "45", "after": "60"}]


def test_differences_name_the_entry_of_a_list_and_show_a_new_table_whole():
    levels = [{"price": 300, "income": 20}, {"price": 500, "income": 35}, {"price": 900, "income": 65}]
    perk = {"name": {"en": "Ace"}, "description": {"en": "Flies."}, "modifiers": [{"quantity": "defence", "add": 1.0}]}
    after = merged({"structures": {"mine": {"levels": levels}}, "perks": {"ace": perk}})
    mine, ace = map(str, differences(standard(), after))
    assert mine == "structures.mine.levels[1].income: 15 → 20"
    assert ace.startswith('perks.ace: – → { name = { en = "Ace" }, ')


def test_a_preview_says_what_the_change_then_does_and_stores_nothing(world):
    world.give_influence(world.ada, "Alpha", 60)
    order(world, world.cy, "buy", 20)
    changes = off("market") | {"influence": {"militia": 80}}
    counts = [model.objects.count() for model in (Event, StoredRuleset, RuleChange, ControlChange)]
    preview = change(world, changes, preview_rules)
    assert preview.consequences == ["1 open order is cancelled.", "Red loses Alpha."]
    assert [model.objects.count() for model in (Event, StoredRuleset, RuleChange, ControlChange)] == counts
    assert Order.objects.open().exists() and world.season.rules == standard()
    assert change(world, changes) == preview
    assert world.planet("Alpha").clan is None and world.wallet(world.cy).credits == 1000
    assert not problems(world)


def test_new_prices_cancel_only_the_orders_that_could_not_rest(world):
    world.give_influence(world.ada, "Alpha", 100)
    for player, side, price in (("cy", "buy", 9), ("cy", "buy", 12), ("ada", "sell", 30), ("ada", "sell", 31)):
        order(world, getattr(world, player), side, price)
    change(world, {"market": {"locals_buy": 12, "locals_sell": 30}})
    assert sorted(Order.objects.open().values_list("price", flat=True)) == [12, 30]
    change(world, {"market": {"locals_buy": 10, "locals_sell": 12}})
    assert not Order.objects.open().exists() and not problems(world)


def test_research_that_is_switched_off_is_refunded_and_what_was_finished_sleeps(world, time):
    world.give_influence(world.ada, "Alpha")
    world.place("mine", "Alpha")
    world.give(world.red, credits=5000)
    queue_research(player=world.ada, project="deep_drilling")
    time.advance(minutes=2)
    run_due_jobs()
    queue_research(player=world.ada, project="prefab_modules")
    world.treaty(world.red, world.blue, "research")
    world.treaty(world.red, world.blue, "ceasefire")
    pause_season()
    change(world, {"research": {"enabled": False, "projects": {"prefab_modules": {"credits": 99_000}}}})
    resume_season()
    assert treasury_credits(world.season, world.red.pk) == 4000
    assert not Research.objects.filter(status__in=Research.PENDING).exists()
    assert Treaty.objects.get(status="active").kind == "ceasefire"
    assert mine_incomes(world.season)[0].credits.value == 15
    change(world, {"research": {"enabled": True}})
    assert mine_incomes(world.season)[0].credits.value == 16
    assert not problems(world)


def test_treaties_end_and_chickens_and_dealt_structures_go(world):
    world.treaty(world.red, world.blue, "war")
    Planet.objects.filter(name="Delta").update(chickens=True)
    world.place("mine", "Delta")
    world.planet("Bravo").structures.update(health_percent=0)
    assert change(world, off("treaties", "chickens", "structures")).consequences == [
        "1 treaty, offer or war ends.",
        "1 planet is rid of chickens.",
        "1 structure is removed.",
    ]
    assert Treaty.objects.get().status == "ended" and not world.planet("Delta").chickens
    assert {strength for _a, _b, strength in link_strengths(world.season)} == {0.25}
    assert not problems(world)


def test_a_running_battle_keeps_its_rules_but_leaves_no_ruin_that_nobody_could_repair(world):
    battle = invade(world, world.ada)
    report = change(world, off("structures") | {"influence": {"per_ship": 1000}})
    assert report.consequences == ["1 running battle keeps the old rules."]

    def raze(state):
        for structure in state.structures():
            structure.health, structure.destroyed_by = 0, 0

    assert finish(battle, arrange=raze).outcome["structures"][0]["destroyed"]
    assert seat(battle, world.ada).influence == 50 + 3 * 30
    assert not Structure.objects.filter(health_percent=0).exists() and not problems(world)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (off("structures"), "built or upgraded some, on Alpha"),
        ({"structures": {"mine": {"levels": [{"price": 1}]}}}, "no Mine of level 2, but it stands on Alpha"),
        ({"battle": {"units": {"b2": {"tier": 1}}}}, "lab of level 1, but it stands on Alpha"),
        ({"building": {"max_towers": 0}}, "more towers than the new rules allow on Alpha"),
        ({"research": {"projects": {"deep_drilling": {"credits": 9000}}}}, "price of Deep drilling"),
        ({"autohost": {"referee": True}}, "`autohost.referee` cannot change while battles run (1 now)"),
        ({"galaxy": {"artefacts": 0}}, "`galaxy.artefacts` only shapes a new galaxy"),
        ({}, "already say that"),
    ],
)
def test_what_would_strand_something_is_refused(world, changes, cause):
    world.give_influence(world.ada, "Alpha")
    for type_key, level in (("mine", 2), ("tech_b2", 1), ("tower_laser", 1)):
        world.place(type_key, "Alpha", level=level)
    world.give(world.red, credits=1000)
    queue_research(player=world.ada, project="deep_drilling")
    invade(world, world.cy, "Echo")
    assert cause in str(refusal_of(change, world, changes))
    assert world.season.rules == standard() and not RuleChange.objects.exists()


def test_a_change_that_decides_the_season_says_so(world):
    world.give_influence(world.ada, "Alpha", 60)
    [warning] = change(world, {"victory": {"domination": {"percent": 10}}}, preview_rules).consequences
    assert warning.endswith("As things stand, Red wins.")


def test_a_change_made_from_older_rules_or_after_the_end_is_refused(world):
    stale = {"season": world.season, "rules": merged(off("market")), "based_on": world.season.ruleset_id}
    change(world, {"ships": {"hangar": 5}})
    assert refusal_of(change_rules, **stale).code == "rules_changed"
    end_season()
    assert refusal_of(change, world, off("market")).code == "season_ended"
