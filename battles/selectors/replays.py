"""A battle again, from its log."""

from battles import engine
from battles.models import Battle
from battles.rules.stepping import Json
from campaign.battle_plans.plan import NO_PLAN


def log_of(battle: Battle) -> list[engine.LogEntry]:
    """The orders up to the revision that `battle` was read at, however far it has moved since."""
    moves = sorted(battle.log.all(), key=lambda move: move.revision)
    return [entry for move in moves if move.revision <= battle.revision for entry in move.entries]


def _public_setup(battle: Battle) -> Json:
    """Battle plans stay secret until their battle has been fought to its end. Until then it shows the doctrines."""
    setup = battle.setup_document
    if battle.is_practice or battle.status == Battle.Status.FINISHED:
        return setup
    styles, unplanned = dict(battle.seats.values_list("player", "player__doctrine_style")), engine.Doctrine()

    def without_plan(commander: Json) -> Json:
        blank = unplanned.model_dump(mode="json", include=set(vars(NO_PLAN)))
        style = styles.get(commander["player"], unplanned.style)
        return commander | {"doctrine": commander["doctrine"] | blank | {"style": style}}

    return setup | {"commanders": [without_plan(commander) for commander in setup["commanders"]]}


def replay_of(battle: Battle) -> Json:
    """Frame N is the board after N turns. The seed is given as text, and only once the battle is over."""
    log = log_of(battle)
    frames = [] if battle.refereed else engine.frames(battle.rules.battle, battle.setup, battle.seed, log)
    return {
        "id": battle.pk,
        "engine_version": battle.engine_version,
        "setup": _public_setup(battle),
        "seed": None if battle.running else str(battle.seed),
        "log": log,
        "frames": frames,
    }
