from campaign import events
from core.actions.jobs import run_due_jobs
from core.events import record
from notifications.inbox import notifications_of
from tests.support.world import fresh, under_gate


def inbox(player):
    return [notification.event.kind for notification in notifications_of(fresh(player))][::-1]


def research_done(clan, project="Lasers", times=1):
    """News that is private to the clan."""
    under_gate(
        lambda season: [
            record(events.RESEARCH_FINISHED, to_clan=clan.pk, clan=clan, project=project) for _ in range(times)
        ]
    )


def wait(time, **duration):
    time.advance(**duration)
    run_due_jobs()
