from celery import shared_task

from core.actions import jobs


@shared_task(name="core.tasks.run_job", ignore_result=True)
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task(name="core.tasks.run_group", ignore_result=True)
def run_group(job_ids: list[int], ticket: int) -> None:
    jobs.run_group(job_ids, ticket)
