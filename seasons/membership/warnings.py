"""What joining or leaving will cost, said before the click."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Player
from clans.probation import probation_left
from core.models import Season
from seasons.membership.belongings import mercenary_influence


def joining_warning(season: Season | None, player: Player) -> str:
    """Empty if the player has nothing to lose."""
    if not (season and season.under_way and (points := mercenary_influence(season, player))):
        return ""
    if not season.rules.market.enabled:
        message = _("On entering a clan, all your influence (%(points)s) is lost.")
        return message % {"points": number_format(points, force_grouping=True)}
    amounts = {"points": points, "credits": points * season.rules.market.locals_buy}
    return _(
        "On entering a clan, all your influence (%(points)s) is sold to the locals for %(credits)s credits, and your "
        "orders are cancelled."
    ) % {name: number_format(amount, force_grouping=True) for name, amount in amounts.items()}


def leaving_warning(season: Season | None, *, last: bool = False, player: Player | None = None) -> str:
    sentences = []
    if season and season.under_way:
        to_locals = last or (player and probation_left(season.rules, player))
        sentences.append(_("Your plans are cancelled, and you lose your ships in orbit."))
        sentences.append(_("Your influence is lost.") if to_locals else _("Your influence stays behind."))
        if turns := season.rules.clans.rejoin_wait_turns:
            wait = ngettext("You wait %(turns)s turn to join again.", "You wait %(turns)s turns to join again.", turns)
            sentences.append(wait % {"turns": turns})
    if last:
        sentences.append(_("You are the last member, so the clan dissolves for good."))
    if last and season and season.under_way and season.rules.uses_credits:
        sentences.append(_("Its treasury goes back to those who paid in."))
    return " ".join(sentences)


def kicking_warning(season: Season | None) -> str:
    sentences = [_("They can return only by an officer's invitation.")]
    if season and season.under_way:
        sentences.append(_("They keep their influence, as a mercenary, so your clan may lose planets."))
        sentences.append(_("Their plans are cancelled, and they lose their ships in orbit."))
        if turns := season.rules.clans.rejoin_wait_turns:
            wait = ngettext(
                "They wait %(turns)s turn to join again.", "They wait %(turns)s turns to join again.", turns
            )
            sentences.append(wait % {"turns": turns})
    return " ".join(sentences)
