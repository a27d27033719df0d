"""What is killed, and when. Time is counted in acknowledged actions, so a slow machine gets the same test."""

import random
from contextlib import suppress
from dataclasses import dataclass

import psutil

# Dealt like a pack of cards, so that the first six kills hit one of each.
VICTIMS = ("web", "worker", "worker's child", "scheduler", "Redis", "PostgreSQL")
MORE_VICTIMS = ("web", "web", "worker", "worker's child")
LONGEST_OUTAGE_SECONDS = 2


@dataclass(frozen=True)
class Kill:
    after_actions: int
    victim: str
    replica: int
    outage_seconds: float


def plan_kills(*, kills, actions, seed):
    chance, victims = random.Random(seed), []
    while len(victims) < kills:
        pack = [*VICTIMS, *(MORE_VICTIMS if victims else ())]
        victims += chance.sample(pack, len(pack))
    moments = sorted(chance.randrange(actions // 10, actions) for _ in range(kills))
    return [
        Kill(moment, victim, chance.randrange(2), chance.uniform(0, LONGEST_OUTAGE_SECONDS))
        for moment, victim in zip(moments, victims, strict=False)
    ]


def strike(kill, cluster, watch):
    if service := {"Redis": cluster.broker, "PostgreSQL": cluster.database}.get(kill.victim):
        service.kill()
        try:
            watch.pause(kill.outage_seconds)
        finally:  # Even on Ctrl-C: only a PostgreSQL that is stopped cleanly frees its shared memory.
            service.start()
        return
    role = [role for role in cluster.roles if kill.victim.startswith(role.kind)][kill.replica]
    watch.until(role.is_working, f"a {role.kind} to start")
    if kill.victim == role.kind:
        role.kill()
        role.start()
    else:
        watch.until(lambda: _kill_child(role), "a worker's child")


def _kill_child(role):
    """A busy one if there is one. Its parent has to replace it."""
    with suppress(psutil.NoSuchProcess, ValueError):
        children = [child for child in role.site.children() if child.status() != psutil.STATUS_ZOMBIE]
        max(children, key=lambda child: child.status() == psutil.STATUS_RUNNING).kill()
        return True
    return False
