"""The broker's queues. The sweep has its own, so that no backlog holds it up."""

DEFAULT, BACKGROUND, SWEEP = QUEUES = ("default", "background", "sweep")
