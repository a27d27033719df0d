"""`python -m tests.crash.role SAFEGUARD COMMAND...` runs one of the site's commands without that safeguard."""

import sys
from unittest import mock

import django

from planetwars import cli


def switch_off_idempotency():
    mock.patch("core.api.views.answer_once", lambda *, answer, **unused: answer()).start()


def switch_off_sweep():
    """Timers still ring once, or there would be no turn at all. But what was sent and lost is not sent again."""
    from core.actions import jobs

    def send_new_jobs():
        for job in jobs.Job.objects.filter(due_at__lte=jobs.clock.now(), leased_until=None):
            if jobs.Job.objects.filter(pk=job.pk, ticket=job.ticket).update(leased_until=jobs.clock.now()):
                jobs._send(job.pk, "default")

    mock.patch("planetwars.sweep.tasks.send_due_jobs", send_new_jobs).start()


SWITCHES = {"idempotency": switch_off_idempotency, "sweep": switch_off_sweep}

if __name__ == "__main__":
    django.setup()
    SWITCHES[sys.argv.pop(1)]()
    cli.main()
