"""What "Play now" gives a guest."""

from core.ruleset.modifiers import Effect, Modifier
from core.ruleset.values import Count, Percent, Positive, Section, Text


class GuestRules(Section):
    home_lead: Positive
    treasury: Count
    luck_percent: Percent = 0

    def luck(self) -> list[Effect]:
        """Even the easiest planet's militia is a new commander's equal, and wins every other battle."""
        modifier = Modifier(quantity="unit_health", factor=(100 + self.luck_percent) / 100)
        return [Effect(Text(en="Beginner's luck", de="Anfängerglück"), modifier)] if self.luck_percent else []
