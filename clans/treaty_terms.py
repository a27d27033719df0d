"""What an offer asks and gives besides the treaty itself."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from core.actions.refusals import Malformed
from core.ruleset.values import LARGEST

LONGEST_NOTE = 500
MOST_TURNS = 1000


class Terms(NamedTuple):
    """`credits` once and `tribute` each turn are paid by the offering clan, or to it if negative."""

    turns: int | None = None
    credits: int = 0
    tribute: int = 0
    # From each of the two treasuries.
    deposit: int = 0

    def mirrored(self) -> "Terms":
        """The same bargain, as the other clan would offer it."""
        return self._replace(credits=-self.credits, tribute=-self.tribute)

    def due_on_signing(self) -> int:
        """What the offering clan's treasury must have. Credits that it receives count towards its deposit."""
        return max(0, self.credits + self.deposit)


NO_TERMS = Terms()


def require_valid_terms(kind: str, terms: Terms) -> None:
    amounts = (terms.credits, terms.tribute, terms.deposit)
    if any(type(amount) is not int or abs(amount) > LARGEST for amount in amounts) or terms.deposit < 0:
        message = _("Amounts are whole numbers of at most %(most)s, and a deposit is not negative.")
        raise Malformed("invalid_amount", message, most=LARGEST)
    if terms.turns is not None and not (type(terms.turns) is int and 1 <= terms.turns <= MOST_TURNS):
        raise Malformed("invalid_turns", _("A treaty can run for 1 to %(most)s turns."), most=MOST_TURNS)
    if kind == "war" and terms != NO_TERMS:
        raise Malformed("invalid_terms", _("A declaration of war has no terms, only a note."))
    if kind == "peace" and terms != Terms(credits=terms.credits):
        raise Malformed("invalid_terms", _("Peace is made at once, so its only term is credits paid once."))
