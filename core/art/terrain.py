"""Flat maps of a world's surface, as greyscale images. Pillow does the work for each pixel."""

from itertools import pairwise
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from core.art.climates import Climate, Ramp
from core.art.colours import channels, mix


def noise(chance: Random, side: int, *, cells: int, stretch: int = 1, roughness: float = 0.56) -> Image.Image:
    """Fractal noise. The same chance gives the same shapes at every size, with finer detail in the larger."""
    seed = chance.random()
    result, total, weight = Image.new("L", (side, side)), 0.0, 1.0
    while cells <= side // 2:
        grid = (cells, cells * stretch)
        layer = Image.frombytes("L", grid, Random(seed + cells).randbytes(grid[0] * grid[1]))
        total += weight
        result = Image.blend(result, layer.resize((side, side), Image.Resampling.BICUBIC), weight / total)
        cells, weight = cells * 2 + 1, weight * roughness
    return ImageOps.autocontrast(result, cutoff=1)


def heights(chance: Random, side: int, climate: Climate, craters: int) -> Image.Image:
    ground = noise(chance, side, cells=chance.randint(5, 8), stretch=climate.stretch)
    if climate.cracked:
        ground = ground.point(lambda height: round(255 * (1 - (1 - abs(height - 128) / 128) ** 3)))
    if not craters:
        return ground
    dents = Image.new("L", ground.size, 128)
    pen = ImageDraw.Draw(dents)
    for _ in range(craters):
        x, y, radius = chance.random() * side, chance.random() * side, (0.012 + 0.06 * chance.random() ** 3) * side
        for reach, height in ((radius * 1.2, 160), (radius, 68)):
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), fill=height)
    return ImageChops.add(ground, dents.filter(ImageFilter.GaussianBlur(side / 260)), offset=-128)


def coloured(ground: Image.Image, ramp: Ramp) -> Image.Image:
    shades = [
        mix(low_colour, high_colour, (height - low) / (high - low))
        for (low, low_colour), (high, high_colour) in pairwise(ramp)
        for height in range(low, high)
    ]
    painted = ground.copy()
    painted.putpalette([value for shade in (*shades, ramp[-1][1]) for value in channels(shade)])
    return painted.convert("RGB")


def relief(ground: Image.Image, sea_level: int) -> Image.Image:
    """Mid-grey where the land is flat, lighter where it slopes towards the sun."""
    land = ground.point(lambda height: max(height, sea_level))
    step = max(1, ground.width // 200)
    return ImageChops.subtract(land, ImageChops.offset(land, step, step), scale=0.7, offset=128).convert("RGB")


def fade(image: Image.Image, start: float, width: float, most: int = 255) -> Image.Image:
    """A mask that is clear where `image` is below `start`, and rises to `most` over the next `width`."""
    return image.point(lambda value: round(most * min(max((value - start) / width, 0), 1)))


def ice_caps(chance: Random, ground: Image.Image) -> Image.Image:
    latitude = Image.linear_gradient("L").point(lambda y: abs(2 * y - 255)).resize(ground.size)
    return fade(Image.blend(latitude, ground, 0.2), chance.randint(150, 180), 10)
