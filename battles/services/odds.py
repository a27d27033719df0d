"""Simulating an attack in the background, where it cannot delay a real battle."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from battles.models import Odds
from battles.rules import odds as odds_rules
from battles.selectors.odds import Prospect, prospect
from campaign.battle_plans.plan import BattlePlan, check_plan
from campaign.models import Planet
from clans.models import Player
from core import clock
from core.actions.jobs import job
from core.actions.refusals import Throttled
from core.models.seasons import ruleset_by_digest
from core.processes.compute import compute
from core.web.limits import Limit

SIMULATIONS = Limit("odds", most=10, seconds=60)
LONGEST_QUEUE = 50
QUEUE_RETRY_SECONDS = 30
KEPT_FOR = timedelta(days=7)


def request_odds(*, player: Player, planet: Planet, commanders: int = 1, plan: BattlePlan | None = None) -> Prospect:
    """Asking for what is already known or under way costs nothing."""
    if plan:
        check_plan(plan, planet)
    wanted = prospect(planet, player, commanders, plan)
    if wanted.odds:
        return wanted
    SIMULATIONS.use(player.pk)
    if Odds.objects.filter(battles=0).count() >= LONGEST_QUEUE:
        message = _("Many attacks are being simulated. Try again in %(seconds)s s.")
        raise Throttled("odds_busy", message, retry_after=QUEUE_RETRY_SECONDS)
    with transaction.atomic():
        Odds.objects.filter(requested_at__lt=clock.now() - KEPT_FOR).delete()
        fields = {"ruleset_id": planet.season.ruleset_id, "setup_document": wanted.setup.model_dump(mode="json")}
        odds, created = Odds.objects.get_or_create(key=wanted.key, defaults=fields)
        if created:
            odds_job.schedule(odds.pk)
    return replace(wanted, odds=odds)


@job("odds", queue="background", lease_seconds=180)
def odds_job(odds_id: int) -> None:
    waiting = Odds.objects.filter(pk=odds_id, battles=0)
    if odds := waiting.first():
        attackers = sum(commander["side"] == "attacker" for commander in odds.setup_document["commanders"])
        rules, battles = ruleset_by_digest(odds.ruleset_id).battle, odds_rules.battles_for(attackers)
        wins = compute(odds_rules.attackers_wins, rules, odds.setup_document, odds.key, battles, background=True)
        waiting.update(wins=wins, battles=battles)
