"""The picture behind the map."""

import hashlib

from campaign import events
from campaign.galaxy.backdrop import Frame
from campaign.models import Backdrop
from core.actions.gate import NOT_ENDED, action
from core.events import record
from core.models import Season


@action(when=NOT_ENDED)
def set_backdrop(*, season: Season, webp: bytes, frame: Frame) -> None:
    """`webp` comes from `campaign.galaxy.backdrop.read_picture`."""
    fingerprint = hashlib.blake2b(webp, digest_size=8).hexdigest()
    Backdrop.objects.update_or_create(
        season=season, defaults={"webp": webp, "fingerprint": fingerprint, **frame._asdict()}
    )
    record(events.MAP_CHANGED)


@action(when=NOT_ENDED)
def remove_backdrop(*, season: Season) -> None:
    Backdrop.objects.filter(season=season).delete()
    record(events.MAP_CHANGED)
