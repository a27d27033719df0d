"""What joining or leaving will cost, said before the click."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Player
from core.models import Season
from seasons.membership.belongings import mercenary_influence


def joining_warning(season: Season | None, player: Player) -> str:
    """Empty if the player has nothing to lose."""
    if not (season and season.under_way and (points := mercenary_influence(season, player))):
        return ""
    amounts = {"points": points, "credits": points * season.rules.market.locals_buy}
    return _(
        "On entering a clan, all your influence (%(points)s) is sold to the locals for %(credits)s credits, and your "
        "orders are cancelled."
    ) % {name: number_format(amount, force_grouping=True) for name, amount in amounts.items()}


def leaving_warning(season: Season | None, *, last: bool = False) -> str:
    sentences = []
    if season and season.under_way:
        sentences.append(
            _("Whoever leaves or is kicked loses their orders, attacks and ships in orbit. Influence stays behind.")
        )
        if turns := season.rules.clans.rejoin_wait_turns:
            wait = ngettext(
                "They wait %(turns)s turn to join again.", "They wait %(turns)s turns to join again.", turns
            )
            sentences.append(wait % {"turns": turns})
    if last:
        sentences.append(_("You are the last member, so the clan dissolves for good."))
    return " ".join(sentences)
