"""What a treaty's terms are worth to an AI clan, and which it offers. Among themselves, AI clans need none."""

from clans.models import Treaty
from clans.treaty_terms import Terms
from seasons.ai.ai_clan import AiClan
from seasons.ai.temperaments import conduct


def asking_price(ai_clan: AiClan, *, wanted: bool) -> int:
    """The least that terms must be worth. For a treaty that it wants that is negative: it would pay a little."""
    size = max(1, len(ai_clan.planets))
    return -size * conduct().treaty_spending if wanted else size * conduct().treaty_price


def worth(offer: Treaty) -> int:
    """To the clan that got the offer. It counts on tribute only as far as the deposit secures it."""
    turns = offer.turns or conduct().open_treaty_turns
    tribute = min(offer.tribute * turns, offer.deposit) if offer.tribute > 0 else offer.tribute * turns
    # A deposit with no term never comes back to a clan that wants out.
    return offer.credits + tribute - (0 if offer.turns else offer.deposit)


def counter_terms(offer: Treaty, price: int) -> Terms:
    """As the AI clan offers them: its price, paid at once."""
    turns = None if offer.kind == Treaty.Kind.PEACE else offer.turns or conduct().offered_treaty_turns
    return Terms(turns=turns, credits=-max(0, price))


def opening_terms(ai_clan: AiClan, other: int, kind: str) -> Terms:
    """For people: a term with a deposit, or for peace with a larger clan some credits."""
    spare = min(ai_clan.treasury, -asking_price(ai_clan, wanted=True))
    if kind == Treaty.Kind.PEACE:
        return Terms(credits=spare if ai_clan.board.victory_progress.planets[other] > len(ai_clan.planets) else 0)
    return Terms(turns=conduct().offered_treaty_turns, deposit=spare)
