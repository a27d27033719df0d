"""Links, planets and their marks."""

from functools import cache

from PIL import Image, ImageDraw

from campaign.picture.chart import Chart, square
from core.art.colours import NEUTRAL, channels
from core.art.planets import GLOBE_SHARE, draw_planet
from core.ruleset.maps import Biome

LINK, ARTEFACT, BATTLE = "#a9c4ff", "#ffd37a", "#ff9466"
# Pillow draws hard edges, so lines are drawn this much larger and then shrunk.
FINENESS = 2
LEAST_GLOBE = 5
VARIANTS_USED = 2
MOST_LINKS = 20_000


def paint_bodies(picture: Image.Image, chart: Chart) -> None:
    layer = Image.new("RGBA", (picture.width * FINENESS, picture.height * FINENESS))
    pen, scene = ImageDraw.Draw(layer), chart.scene
    colours = [NEUTRAL if body.holder is None else scene.holders[body.holder].colour for body in scene.bodies]
    points, width = [point * FINENESS for point in chart.points], max(1, round(chart.unit / 16))
    for a, b in scene.links[:MOST_LINKS]:
        within = scene.bodies[a].holder is not None and scene.bodies[a].holder == scene.bodies[b].holder
        tint = (*channels(colours[a]), 150) if within else (*channels(LINK), 85)
        pen.line((points[a].real, points[a].imag, points[b].real, points[b].imag), tint, width)
    for body, point, radius, colour in zip(scene.bodies, points, chart.radii, colours, strict=True):
        reach = radius * FINENESS
        if radius < LEAST_GLOBE:
            pen.ellipse(square(point, reach), colour)
        elif body.holder is not None:
            pen.ellipse(square(point, reach * 1.28), (0, 0, 0, 0), colour, width + 1)
        if body.artefact:
            pen.regular_polygon((point.real, point.imag, max(reach * 2, 16)), 4, 45, outline=ARTEFACT, width=3)
        if body.in_battle:
            for start in range(15, 360, 60):
                pen.arc(square(point, max(reach * 1.75, 12)), start, start + 35, BATTLE, width + 3)
    layer = layer.reduce(FINENESS)
    picture.paste(layer, mask=layer)
    for body, point, radius in zip(scene.bodies, chart.points, chart.radii, strict=True):
        if radius >= LEAST_GLOBE:
            side = round(2 * radius / GLOBE_SHARE)
            globe = _globe(body.biome, body.look % VARIANTS_USED, body.moon)
            globe = globe.resize((side, side), Image.Resampling.LANCZOS)
            picture.paste(globe, (round(point.real - side / 2), round(point.imag - side / 2)), globe)


@cache
def _globe(biome: Biome, variant: int, moon: bool) -> Image.Image:
    return draw_planet(biome, variant, is_moon=moon, size=64)
