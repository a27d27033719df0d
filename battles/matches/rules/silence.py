"""Which side never answered the other's proposals."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple


class Proposed(NamedTuple):
    side: str
    at: datetime
    made_at: datetime
    accepted: bool


def side_left_waiting(proposals: Sequence[Proposed], *, made_by: datetime) -> str | None:
    """The side whose proposals got no answer: none was accepted, and none was met with another time.

    `proposals` are in the order made. One made after `made_by` left too little time, and so asks for no answer; nor
    does one that only tried to move an agreed time.
    """
    agreed = [proposal.at for proposal in proposals if proposal.accepted]
    open_talks = [it for it in proposals if not agreed or (it.made_at > agreed[-1] and not it.accepted)]
    for side in dict.fromkeys(proposal.side for proposal in open_talks):
        first = next(place for place, proposal in enumerate(open_talks) if proposal.side == side)
        if open_talks[first].made_at <= made_by and all(proposal.side == side for proposal in open_talks[first:]):
            return side
    return None
