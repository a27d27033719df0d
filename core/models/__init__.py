from core.models.events import Audience, Event, EventTag
from core.models.seasons import Season, StoredRuleset, World, ruleset_by_digest
from core.models.work import Heartbeat, IdempotencyRecord, Job, LimitCount

__all__ = [
    "Audience",
    "Event",
    "EventTag",
    "Heartbeat",
    "IdempotencyRecord",
    "Job",
    "LimitCount",
    "Season",
    "StoredRuleset",
    "World",
    "ruleset_by_digest",
]
