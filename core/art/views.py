"""Serves planets' pictures. There are only so many, so each is drawn once a process."""

from functools import cache
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.art import planets
from core.ruleset.maps import BIOMES, Biome

A_MONTH = 30 * 24 * 3600


@cache
def _encoded(biome: Biome, variant: int, is_moon: bool, size: int) -> bytes:
    file = BytesIO()
    planets.draw_planet(biome, variant, is_moon=is_moon, size=size).save(file, "WEBP", quality=84, method=2)
    return file.getvalue()


@require_safe
@cache_control(public=True, max_age=A_MONTH)
def planet_picture(request: HttpRequest, body: str, biome: Biome, variant: int, size: int) -> HttpResponse:
    if (
        body not in ("planet", "moon")
        or biome not in BIOMES
        or variant >= planets.VARIANTS
        or size not in planets.SIZES
    ):
        raise Http404
    return HttpResponse(_encoded(biome, variant, body == "moon", size), content_type="image/webp")
