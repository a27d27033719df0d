"""A planet's or moon's picture, as a pure function of its biome and its look."""

import math
from functools import cache
from itertools import product
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from core.art import terrain
from core.art.climates import CLIMATES, Climate
from core.art.colours import channels, mix
from core.ruleset.maps import Biome

# static/js/art.js repeats these three.
VARIANTS = 32
SIZES = (64, 192, 512)
GLOBE_SHARE = 0.7

RING_CHANCE = 0.25
MOON_CRATERS = 22
SUN = (-0.56, -0.48, 0.675)
NIGHT = "#040713"


def image_size(pixels: int) -> int:
    """The smallest picture that is at least so wide, or else the largest."""
    return next((size for size in SIZES if size >= pixels), SIZES[-1])


def draw_planet(biome: Biome, variant: int, *, is_moon: bool, size: int) -> Image.Image:
    chance = Random(f"{biome}/{variant}/{is_moon}")
    climate = CLIMATES[biome]
    side = max(size, 128)
    diameter = 2 * round(side * GLOBE_SHARE / 2)
    tilt = chance.uniform(-28, 28)
    ringed = not is_moon and chance.random() < RING_CHANCE

    picture = Image.new("RGBA", (side, side), (*channels(climate.air), 0))
    if not is_moon:
        picture.putalpha(_halo(side, diameter))
    corner = (side - diameter) // 2
    picture.alpha_composite(_globe(chance, diameter, climate, tilt, is_moon), (corner, corner))
    if ringed:
        picture.alpha_composite(_rings(chance, side, diameter, climate).rotate(tilt, Image.Resampling.BICUBIC))
    return picture.resize((size, size), Image.Resampling.LANCZOS)


def _globe(chance: Random, diameter: int, climate: Climate, tilt: float, is_moon: bool) -> Image.Image:
    side, box = diameter * 3 // 2, (0, 0, diameter, diameter)
    ground = terrain.heights(chance, side, climate, max(climate.craters, MOON_CRATERS if is_moon else 0))
    surface = terrain.coloured(ground, climate.ground)
    if climate.ice_caps:
        surface.paste("#f2f8ff", mask=terrain.ice_caps(chance, ground))
    surface = ImageChops.overlay(surface, terrain.relief(ground, climate.sea_level))
    if is_moon:
        surface = ImageEnhance.Color(surface).enhance(0.6)
    elif climate.cloud_cover:
        vapour = terrain.noise(chance, side, cells=5, stretch=2, roughness=0.66)
        clouds = terrain.fade(vapour, 235 - 220 * climate.cloud_cover, 75, most=235)
        surface.paste(NIGHT, mask=ImageChops.offset(clouds, side // 110).point(lambda cover: cover // 3))
        surface.paste(climate.cloud, mask=clouds)

    daylit = _wrapped(surface, diameter, tilt)
    globe = daylit.copy()
    night, rim = (mask.resize(globe.size, Image.Resampling.BICUBIC) for mask in _light())
    if not is_moon:
        globe.paste(climate.air, box, rim)
    globe.paste(NIGHT, box, night)
    if climate.glows:
        embers = terrain.fade(ImageChops.invert(ground), 255 - climate.sea_level * 1.2, climate.sea_level, most=200)
        globe.paste(daylit, box, _wrapped(embers, diameter, tilt))
    globe.putalpha(_disc(diameter))
    return globe


def _wrapped(flat: Image.Image, diameter: int, tilt: float) -> Image.Image:
    """A flat map laid over a hemisphere: a mesh of patches, squeezed towards the limb."""
    patches, turn = 24, math.radians(tilt)
    edges = [round(diameter * index / patches) for index in range(patches + 1)]

    def source(column: int, row: int) -> tuple[float, float]:
        x, y = 2 * edges[column] / diameter - 1, 2 * edges[row] / diameter - 1
        radius = math.hypot(x, y)
        angle = math.atan2(y, x) + turn
        reach = math.asin(min(radius * 0.96, 1)) / math.pi
        return flat.width * (0.5 + reach * math.cos(angle)), flat.width * (0.5 + reach * math.sin(angle))

    at = {corner: source(*corner) for corner in product(range(patches + 1), range(patches + 1))}
    mesh = [
        ((edges[c], edges[r], edges[c + 1], edges[r + 1]), (*at[c, r], *at[c, r + 1], *at[c + 1, r + 1], *at[c + 1, r]))
        for c, r in product(range(patches), range(patches))
    ]
    return flat.transform((diameter, diameter), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)


@cache
def _light() -> tuple[Image.Image, Image.Image]:
    """Masks for the night side, and for the air that thickens towards the limb."""
    side = 128
    night, rim = bytearray(), bytearray()
    for row, column in product(range(side), range(side)):
        x, y = (2 * column + 1) / side - 1, (2 * row + 1) / side - 1
        z = math.sqrt(max(0, 1 - x * x - y * y))
        sunlight = min(max((x * SUN[0] + y * SUN[1] + z * SUN[2] + 0.12) / 0.95, 0), 1)
        night.append(round(228 * (1 - sunlight) ** 1.35))
        rim.append(round(215 * (1 - z) ** 2.2))
    return Image.frombytes("L", (side, side), bytes(night)), Image.frombytes("L", (side, side), bytes(rim))


@cache
def _disc(diameter: int) -> Image.Image:
    large = Image.new("L", (diameter * 4, diameter * 4))
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.width - 1), fill=255)
    return large.reduce(4)


@cache
def _halo(side: int, diameter: int) -> Image.Image:
    halo = Image.new("L", (side, side))
    corner = (side - diameter) // 2 - side // 70
    halo.paste(190, (corner, corner), _disc(diameter))
    return halo.filter(ImageFilter.GaussianBlur(side / 36))


def _rings(chance: Random, side: int, diameter: int, climate: Climate) -> Image.Image:
    """A ring system, without the part that passes behind the globe."""
    rings = Image.new("RGBA", (side * 2, side * 2))
    pen = ImageDraw.Draw(rings)
    flatness = chance.uniform(0.22, 0.32)
    for band in range(9):
        reach = side * (0.99 - 0.023 * band)
        shade = channels(mix(climate.air, "#e9ddc6", chance.uniform(0.5, 1)))
        opacity = 0 if band == 8 else chance.choice((60, 150, 190, 225))
        pen.ellipse((side - reach, side - reach * flatness, side + reach, side + reach * flatness), (*shade, opacity))
    rings = rings.reduce(2)
    corner = (side - diameter) // 2
    opacities = rings.getchannel("A")
    opacities.paste(0, (corner, corner), _disc(diameter).crop((0, 0, diameter, diameter // 2)))
    rings.putalpha(opacities)
    return rings
