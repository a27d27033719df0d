"""One measured figure and its goal."""

from dataclasses import dataclass

from battles.rules.odds import wilson_spread


@dataclass(frozen=True, slots=True)
class Row:
    """A row without bounds only informs. `games` is set for a share of games won, which has a margin of error."""

    label: str
    value: float
    least: float | None = None
    most: float | None = None
    is_share: bool = True
    games: int | None = None
    note: str = ""

    @property
    def met(self) -> bool | None:
        if self.least is None and self.most is None:
            return None
        return (self.least is None or self.value >= self.least) and (self.most is None or self.value <= self.most)

    @property
    def margin(self) -> float | None:
        return None if self.games is None else wilson_spread(self.value, self.games)

    @property
    def figure(self) -> str:
        return f"{self.value:.1%}" if self.is_share else f"{self.value:g}"

    @property
    def goal(self) -> str:
        least, most = (
            None if bound is None else f"{bound:.0%}" if self.is_share else f"{bound:g}"
            for bound in (self.least, self.most)
        )
        if least and most:
            return f"{least} to {most}"
        return f"at least {least}" if least else f"at most {most}" if most else ""
