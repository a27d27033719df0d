"""The map as a PNG, painted once by each process for each public state."""

import hashlib
from collections.abc import Callable
from threading import Lock

from django.conf import settings
from django.core.cache import caches
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.picture.painting import paint
from campaign.picture.reading import read_backdrop, read_scene
from core.actions.current_season import world_revision
from core.actions.refusals import Missing
from core.models import Season
from core.processes.compute import compute

# A picture takes about a megabyte, so a state has one of these places in the cache and may lose it to another.
PLACES = 32
KEPT_SECONDS = 24 * 60 * 60
STATE_KEPT_SECONDS = 120

_painting = Lock()


def map_png(season: Season, turn: int | None = None, *, before_painting: Callable[[], None] = lambda: None) -> bytes:
    """The picture of the present or of an earlier turn, in the active language. Call it outside any action.

    `before_painting` may refuse the work. It is not called for a picture that is in the cache.
    """
    turn = season.turn if turn is None else turn
    if not 0 <= turn <= season.turn:
        raise Missing("no_such_turn", _("The season has only reached turn %(turn)s."), turn=season.turn)
    cache = caches["local"]
    state_key = f"map-state:{season.pk}:{turn}:{season.turn}:{get_language()}:{world_revision()}"
    if png := _kept(cache.get(state_key)):
        return png
    scene = read_scene(season, turn)
    state = hashlib.blake2b(repr(scene).encode(), digest_size=16).hexdigest()
    cache.set(state_key, state, STATE_KEPT_SECONDS)
    if png := _kept(state):
        return png
    before_painting()
    with _painting:
        if not (png := _kept(state)):
            png = compute(paint, scene, read_backdrop(season), settings.STATICFILES_DIRS[0], background=True)
            cache.set(_place(state), (state, png), KEPT_SECONDS)
    return png


def _place(state: str) -> str:
    return f"map-png:{int(state, 16) % PLACES}"


def _kept(state: str | None) -> bytes | None:
    kept_state, png = caches["local"].get(_place(state), (None, None)) if state else (None, None)
    return png if kept_state == state else None
