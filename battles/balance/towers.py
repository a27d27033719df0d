"""What each tower is worth, and which attackers it hurts more than any other tower does."""

from collections.abc import Iterator
from statistics import mean

from battles.balance.rows import Row
from battles.balance.trials import Trials
from battles.engine import Outcome, simulate
from battles.engine.arena import Contender, Match


def towers(trials: Trials) -> Iterator[Row]:
    kinds = sorted(trials.rules.towers, key=lambda kind: trials.rules.towers[kind].price)
    if not kinds:
        return
    best: dict[str, list[str]] = {kind: [] for kind in kinds}
    for line in trials.lines:
        attacker = Contender(line=line)
        # A tower's experience is the health that it took.
        taken = {
            kind: mean(it.towers[0].experience_gained for it in _sieges(trials, attacker, kind, trials.part(8)))
            for kind in kinds
        }
        best[max(taken, key=taken.__getitem__)].append(line)
    for kind in kinds:
        note = ", ".join(best[kind])
        yield Row(f"lines that {kind} hurts most", len(best[kind]), least=1, is_share=False, note=note)
    for kind in kinds:
        held = mean(it.winner == "defender" for it in _sieges(trials, Contender(), kind, trials.games))
        note = f"for {trials.rules.towers[kind].price} credits"
        yield Row(f"a defender with one {kind} wins", held, games=trials.games, note=note)


def _sieges(trials: Trials, attacker: Contender, kind: str, games: int) -> Iterator[Outcome]:
    """All towers get the same maps, sites and seeds."""
    match = Match(attacker, Contender(), towers=1)
    for game in trials.schedule("towers", match, games, swapping=False):
        tower = game.setup.towers[0].model_copy(update={"kind": kind})
        yield simulate(trials.rules, game.setup.model_copy(update={"towers": (tower,)}), game.seed)
