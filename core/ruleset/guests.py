"""What "Play now" gives a guest."""

from core.ruleset.values import Count, Positive, Section


class GuestRules(Section):
    home_lead: Positive
    treasury: Count
