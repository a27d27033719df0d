"""One run: set the scene, play and kill, let the site settle, and judge."""

import sys
import time
from collections import Counter

from django.db import connection

from battles.models import Battle
from core.actions.current_season import require_season
from core.actions.jobs import send_to_workers
from core.processes.site_setup import prepare_site
from market.models import Trade
from tests.crash import chaos, verdict
from tests.crash.clients import KINDS, playing
from tests.crash.matches import MatchClient, set_fixtures
from tests.crash.scene import set_scene

REPORT_SECONDS = 15


class GaveUpError(Exception):
    pass


class Watch:
    """All waiting goes through here, so that dead processes are restarted and the time limit holds."""

    def __init__(self, cluster, record, options):
        self.cluster, self.record, self.patience = cluster, record, options.patience
        self.started = self.reported = time.monotonic()
        self.deadline = self.started + 60 * options.minutes
        self.kills = Counter()

    def until(self, condition, what, every=0.02):
        deadline = min(self.deadline, time.monotonic() + self.patience)
        while not condition():
            if time.monotonic() > deadline:
                raise GaveUpError(f"gave up waiting for {what}")
            self.cluster.supervise()
            self._report()
            time.sleep(every)

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end, "a pause to end")

    def for_actions(self, number):
        done = self.record.acknowledged
        while (before := len(done)) < number:
            self.until(lambda: len(done) > before, "the next action")

    def _report(self):
        if (now := time.monotonic()) > self.reported + REPORT_SECONDS:
            self.reported = now
            actions, kills = len(self.record.acknowledged), self.kills.total()
            print(f"{now - self.started:5.0f} s: {actions} actions, {kills} kills", file=sys.stderr)


def run_trial(cluster, record, options):
    """Adds what is wrong to `record.problems`, and returns lines that say what happened."""
    watch = Watch(cluster, record, options)
    prepare_site()
    send_to_workers(False)
    verdict.install_witness()
    accounts = set_scene(players=options.clients, seed=options.seed)
    # Before any turn can fall, whose shadow would give the matches' planets to the clients' clans.
    fixtures = set_fixtures()
    cluster.start()
    match_client = MatchClient(fixtures, cluster.ports, record, options.seed)
    try:
        watch.until(cluster.is_working, "the site to start")
        with playing(accounts, cluster.ports, record, options.seed) as clients:
            match_client.start()
            clients.append(match_client)
            for kill in chaos.plan_kills(kills=options.kills, actions=options.actions, seed=options.seed):
                watch.for_actions(kill.after_actions)
                chaos.strike(kill, cluster, watch)
                watch.kills[kill.victim] += 1
            watch.for_actions(options.actions)
            connection.close()  # It died with the first PostgreSQL.
            watch.until(lambda: _everything_happened(record), "every kind of action, a trade and a battle", 0.5)
            record.finishing.set()
            watch.until(lambda: not any(client.is_alive() for client in clients), "the clients' last answers")
        _settle(watch)
    except GaveUpError as error:
        record.problems.append(str(error))
    cluster.stop()
    connection.close()
    record.problems += verdict.judge(record.acknowledged)
    return _summary(watch, record)


def _everything_happened(record):
    """Or the verdict would be about nothing."""
    fought = Battle.objects.exclude(season=None).filter(refereed=False).exists()
    return fought and Trade.objects.exists() and record.kinds.keys() >= set(KINDS)


def _settle(watch):
    turn = require_season().turn
    watch.until(lambda: require_season().turn > turn, "another turn", 0.5)
    watch.until(lambda: not Battle.objects.filter(status=Battle.Status.RUNNING).exists(), "all battles to end", 0.5)


def _summary(watch, record):
    notes, battles = Counter(record.notes), Battle.objects.exclude(season=None)
    in_person = battles.filter(seats__turns_in_person__gt=0).distinct().count()
    return [
        f"{len(record.acknowledged)} acknowledged actions ({_listed(record.kinds)}), {notes['refused']} refused",
        f"{watch.kills.total()} kills ({_listed(watch.kills)})",
        f"{notes['cut off']} requests cut off, {notes['unavailable']} answered 503, "
        f"{notes['saved by the key']} found done when tried again, {notes['repeated']} repeated on purpose",
        f"{require_season().turn} turns, {Trade.objects.count()} trades, {battles.count()} campaign battles "
        f"({in_person} with players in person), in {time.monotonic() - watch.started:.0f} s",
    ]


def _listed(counts):
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())
