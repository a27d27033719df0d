"""A battle in words: why the teams were so, and each player's influence line by line."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from battles.models import Battle, Seat
from battles.rules import rewards
from battles.rules.balancer import Reason
from clans.models import Clan

# Stored battles also carry "rivals" and the treaties' "apart", which no new battle gets.
REASONS = {
    "insurgents": _("No other planet qualified for an invasion, so insurgents rose here."),
    "rivals": _("%(clan)s and %(other)s have no peace between them, so they face each other."),
    "most_ships": _("%(clan)s attacks, as the clan with most ships (%(ships)s)."),
    "controller": _("%(clan)s controls the planet, so its place is with the defence."),
    "chickens": _("Everybody fights on one side, against the swarm."),
    "alliance_together": _("The allies %(clan)s and %(other)s are on one side."),
    "alliance_apart": _("The allies %(clan)s and %(other)s could not be put on one side."),
    "ceasefire_together": _("%(clan)s and %(other)s have a ceasefire, and are on one side."),
    "ceasefire_apart": _("%(clan)s and %(other)s have a ceasefire, but could not be put on one side."),
    "war_apart": _("%(clan)s and %(other)s are at war, and never share a side."),
    "balanced": _("Of %(splits)s possible splits, this one best keeps friends together, then evens sizes and ratings."),
    "ratings": _("The attackers' mean rating is %(attackers)s, and the defenders' %(defenders)s."),
    "second_commanders": _("The smaller side's highest-rated players lead further commanders."),
    "militia": _("No player defends, so the planet's militia does."),
    "garrison": _("No player defends, so the garrison does, with the owner's commander, perks and doctrine."),
    "kept_out": _("%(clan)s waits: on either side it would face a partner or stand beside an enemy."),
}
_CLAN_PLACES = ("clan", "other")


class Line(NamedTuple):
    code: str
    text: str
    amount: int


def explain_teams(reasons: Sequence[Reason], clans: dict[int, Clan] | None = None) -> list[str]:
    """A battle's or a forecast's reasons as sentences. Without `clans`, their names take one query."""
    if clans is None:
        clans = Clan.objects.in_bulk({reason[place] for reason in reasons for place in _CLAN_PLACES if place in reason})
    return [
        REASONS[reason["code"]] % {name: clans[it] if name in _CLAN_PLACES else it for name, it in reason.items()}
        for reason in reasons
    ]


def reward_notes(battle: Battle, seat: Seat) -> list[str]:
    """Why the seat's XP or rating is less than usual."""
    notes = []
    if seat.side == battle.winner and battle.walkover:
        notes.append(gettext("Won without a fight, so it pays as a win against militia, and no rating."))
    if seat.repeats:
        rules = battle.rules.influence
        sentence = gettext("The same result came within the last %(turns)s turns, so it counts %(share)s%%.")
        notes.append(sentence % {"turns": rules.repeat_win_turns, "share": rewards.repeated(rules, 100, seat.repeats)})
    return notes


def influence_lines(battle: Battle, seat: Seat) -> list[Line]:
    """The amounts add up to `seat.influence`."""
    if battle.status != Battle.Status.FINISHED or battle.is_practice:
        return []
    if battle.refereed and battle.outcome.get("after_the_end"):
        return [Line("overruled", gettext("As paid before the ruling"), seat.influence)]
    if not battle.winner:
        return []
    if seat.forfeit:
        return [Line("forfeit", gettext("Left this side during the battle"), 0)]
    if seat.side != battle.winner:
        text = ngettext("%(count)s ship lost", "%(count)s ships lost", seat.ships) % {"count": seat.ships}
        return [Line("loss", text, seat.influence)] if seat.ships else []
    rules, known = battle.rules.influence, seat.technologies
    gain = rewards.gain(rules, xp=seat.xp, technologies=known, lead=seat.lead, ships=seat.ships)
    malus = gain.xp + gain.technology + gain.ships - gain.total
    lines = [
        Line("xp", gettext("XP for the victory"), gain.xp),
        Line(
            "technology",
            ngettext("%(count)s technology", "%(count)s technologies", known) % {"count": known},
            gain.technology,
        ),
        Line("malus", gettext("The clan already led by %(lead)s") % {"lead": seat.lead}, -malus),
        Line("ships", ngettext("%(count)s ship", "%(count)s ships", seat.ships) % {"count": seat.ships}, gain.ships),
        Line("gift", gettext("Treaty gift to the planet's owner"), -seat.gift),
    ]
    return [line for line in lines if line.amount]
