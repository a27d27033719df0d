"""Putting new rules in force, and trying them out first."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.models import Battle
from campaign import events
from campaign.models import ControlChange, RuleChange
from campaign.services.control import Cause, check_control
from campaign.services.research import cancel_withdrawn_research
from campaign.services.shadow import recast_galaxy
from campaign.services.switches import clear_chickens, clear_structures
from campaign.services.treaties import end_barred_treaties
from campaign.services.victory import judge_season
from clans.models import Clan
from clans.texts import clean_text
from core.actions.gate import NOT_ENDED, action
from core.actions.refusals import Refusal
from core.events import record
from core.models import Season, StoredRuleset
from core.ruleset import Ruleset
from core.ruleset.differences import Difference, differences
from market.services.orders import cancel_barred_orders
from seasons.rule_changes.checks import require_nothing_stranded

LONGEST_NOTE = 1000
DIFFERENCES_IN_NOTICE, LONGEST_LINE_IN_NOTICE = 20, 200


class Report(NamedTuple):
    """`consequences` are sentences for the organiser."""

    differences: list[Difference]
    consequences: list[str]


@action(when=NOT_ENDED)
def change_rules(*, season: Season, rules: Ruleset, based_on: str, note: str = "") -> Report:
    """`based_on` is the digest of the ruleset that `rules` were made from. Running battles keep theirs."""
    before, note = season.rules, clean_text(LONGEST_NOTE, note)
    if based_on != season.ruleset_id:
        raise Refusal("rules_changed", _("Somebody has changed the rules meanwhile. Look at the preview again."))
    if not (changed := differences(before, rules)):
        raise Refusal("rules_unchanged", _("The rules already say that."))
    require_nothing_stranded(season, rules, [difference.key for difference in changed])
    season.ruleset = StoredRuleset.keep(rules)
    season.save(update_fields=["ruleset"])
    RuleChange.objects.create(season=season, turn=season.turn, before_id=based_on, after=season.ruleset, note=note)
    record(events.RULES_CHANGED, markdown=_notice(changed, note))
    return Report(changed, [*_follow_rules(season, before), *_warnings(season, before)])


def preview_rules(*, season: Season, rules: Ruleset, based_on: str) -> Report:
    """Make the change and take it back, so that the preview is what would happen."""
    with transaction.atomic():
        report = change_rules(season=season, rules=rules, based_on=based_on)
        transaction.set_rollback(True)
    return report


def _notice(changed: list[Difference], note: str) -> str:
    lines = [f"- `{str(it).replace('`', '')[:LONGEST_LINE_IN_NOTICE]}`" for it in changed[:DIFFERENCES_IN_NOTICE]]
    return "\n".join([note, *lines, "- …" if len(changed) > len(lines) else ""]).strip()


def _follow_rules(season: Season, before: Ruleset) -> Iterator[str]:
    """Bring the world into line with the season's new rules, saying what that took."""
    if count := cancel_barred_orders(season):
        yield ngettext("%(count)s open order is cancelled.", "%(count)s open orders are cancelled.", count) % {
            "count": count
        }
    if count := cancel_withdrawn_research(season, before):
        yield ngettext(
            "%(count)s research project is cancelled and refunded in full.",
            "%(count)s research projects are cancelled and refunded in full.",
            count,
        ) % {"count": count}
    if count := end_barred_treaties(season):
        yield ngettext("%(count)s treaty, offer or war ends.", "%(count)s treaties, offers or wars end.", count) % {
            "count": count
        }
    if not season.rules.chickens.enabled and (count := clear_chickens(season)):
        yield ngettext("%(count)s planet is rid of chickens.", "%(count)s planets are rid of chickens.", count) % {
            "count": count
        }
    if not season.rules.structures.enabled and (count := clear_structures(season)):
        yield ngettext("%(count)s structure is removed.", "%(count)s structures are removed.", count) % {"count": count}
    yield from _settle_control(season, before)


def _settle_control(season: Season, before: Ruleset) -> Iterator[str]:
    changes = ControlChange.objects.filter(season=season).order_by("pk")
    latest = changes.values_list("pk", flat=True).last() or 0
    now, then = season.rules.structures, before.structures
    if (now.enabled, now.wormhole) != (then.enabled, then.wormhole):
        recast_galaxy(season, Cause.RULES)
    else:
        check_control(season, None, Cause.RULES)
    moved = list(changes.filter(pk__gt=latest).select_related("planet", "clan", "former_clan"))
    for change in moved[:DIFFERENCES_IN_NOTICE]:
        names = {"planet": change.planet, "clan": change.clan, "loser": change.former_clan}
        yield (_("%(planet)s passes to %(clan)s.") if change.clan else _("%(loser)s loses %(planet)s.")) % names
    if len(moved) > DIFFERENCES_IN_NOTICE:
        yield _("In all, %(count)s planets change hands.") % {"count": len(moved)}


def _warnings(season: Season, before: Ruleset) -> Iterator[str]:
    rules = season.rules
    if before.research.enabled and not rules.research.enabled:
        yield _("Finished research has no effect while research is off.")
    if any(rules.switches[it] and not before.switches[it] for it in ("structures", "chickens")):
        yield _("The galaxy stays as it is: no mines, labs or chickens are dealt to it.")
    if rules.start != before.start and season.under_way:
        yield _("A new start is only for those who join from now on.")
    if count := Battle.objects.filter(season=season, status=Battle.Status.RUNNING).count():
        yield ngettext(
            "%(count)s running battle keeps the old rules.", "%(count)s running battles keep the old rules.", count
        ) % {"count": count}
    if season.under_way and (verdict := judge_season(season)):
        leader = Clan.objects.filter(pk=verdict.clan_id or 0).first() or _("nobody")
        yield _("The season ends with the next turn or result. As things stand, %(clan)s wins.") % {"clan": leader}
