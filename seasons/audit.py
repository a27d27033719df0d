"""Every app's invariants, over every season."""

from battles.audit import audit_battles
from campaign.audit import audit_campaign
from core.actions.snapshot import snapshot
from core.models import Season
from market.audit import audit_market


def audit_site(*, replays: bool = False) -> list[str]:
    """A sentence for each thing that is wrong. `replays` also plays every stored battle again."""
    with snapshot():
        return [
            f"{season.name} (id {season.pk}): {problem}"
            for season in Season.objects.order_by("pk")
            for audit in (audit_campaign(season), audit_market(season), audit_battles(season, replays=replays))
            for problem in audit
        ]
