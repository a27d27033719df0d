"""The names of clans and planets on the map. One that finds no free spot is left out."""

import cmath
import math
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw

from campaign.picture.bodies import ARTEFACT, LEAST_GLOBE
from campaign.picture.chart import Chart, square
from campaign.picture.emblems import emblem_picture
from campaign.picture.ground import SPACE
from campaign.picture.lettering import Lettering
from campaign.picture.panel import ROWS, SOFT, TEXT
from core.art.colours import mix

MOST_NAMES = 200
PLATE_HEIGHT, PLATE_ANCHORS = 32, 12


class Labels:
    def __init__(self, picture: Image.Image, chart: Chart, static: Path) -> None:
        self.picture, self.chart, self.static = picture, chart, static
        self.pen, self.lettering = ImageDraw.Draw(picture), Lettering(static)
        self._taken = Image.new("1", picture.size)
        self._globes = max(chart.radii) >= LEAST_GLOBE
        for body, point, radius in zip(chart.scene.bodies, chart.points, chart.radii, strict=True):
            if self._globes or body.artefact:
                ImageDraw.Draw(self._taken).ellipse(square(point, radius * 1.25), 1)

    def paint(self) -> None:
        """Planets' names come first where all may fit, since a clan's can stand anywhere in its territory."""
        bodies = self.chart.scene.bodies
        order = sorted(range(len(bodies)), key=lambda at: (not bodies[at].artefact, bodies[at].moon))
        named = [index for index in order if self._globes or bodies[index].artefact][:MOST_NAMES]
        early = len(named) if len(bodies) <= MOST_NAMES / 2 else 0
        for index in named[:early]:
            self._name_planet(index)
        for place in range(min(ROWS, len(self.chart.scene.holders))):
            self._name_clan(place)
        for index in named[early:]:
            self._name_planet(index)

    def _name_planet(self, index: int) -> None:
        body, point = self.chart.scene.bodies[index], self.chart.points[index]
        size = min(18, max(13, round(self.chart.unit / 2.8)))
        line = self.lettering.line(body.name, size, widest=size * 11)
        gap = max(self.chart.radii[index] * (1.9 if body.artefact or body.in_battle else 1.3), 6) + 3
        aside, below = gap + line.width / 2 + 2, gap + size / 2 + 1
        offsets = [1j * below, -1j * below, aside, -aside]
        offsets += [complex(x * (aside - gap / 2), y * below * 0.85) for y in (1, -1) for x in (1, -1)]
        if line.text and (spot := self._claim((point + offset for offset in offsets), line.width + 4, size + 1)):
            colour = ARTEFACT if body.artefact else SOFT if body.holder is None else TEXT
            self.pen.text((spot.real, spot.imag), line.text, colour, line.font, "mm", stroke_width=2, stroke_fill=SPACE)

    def _name_clan(self, place: int) -> None:
        holder, chart = self.chart.scene.holders[place], self.chart
        own = [point for body, point in zip(chart.scene.bodies, chart.points, strict=True) if body.holder == place]
        middle = sum(own) / len(own)
        anchors = sorted(own, key=lambda point: abs(point - middle))[:PLATE_ANCHORS]
        for name, reaches in ((holder.name, (0.6, 0.9, 1.2)), (holder.tag, (0.6, 0.9, 1.2, 1.6, 2))):
            line = self.lettering.line(name.upper(), 17, widest=230, weight=700, display=True)
            spots = (
                anchor + cmath.rect(reach * max(chart.unit, PLATE_HEIGHT), math.tau * (step / 12 + 0.25))
                for reach in reaches
                for anchor in anchors
                for step in range(12)
            )
            if line.text and not line.cut and (spot := self._claim(spots, width := line.width + 48, PLATE_HEIGHT + 4)):
                left, top = round(spot.real - width / 2), round(spot.imag - PLATE_HEIGHT / 2)
                frame = (left, top, left + width, top + PLATE_HEIGHT)
                self.pen.rounded_rectangle(frame, 6, SPACE, mix(SPACE, holder.colour, 0.55))
                emblem = emblem_picture(self.static, holder, 20)
                self.picture.paste(emblem, (left + 10, top + 6), emblem)
                self.pen.text((left + 37, top + PLATE_HEIGHT / 2), line.text, holder.colour, line.font, "lm")
                return

    def _claim(self, centres: Iterable[complex], width: float, height: float) -> complex | None:
        """The first of the centres around which so much room is free. That room is then taken."""
        for centre in centres:
            left, top = round(centre.real - width / 2), round(centre.imag - height / 2)
            box = (left, top, left + round(width), top + round(height))
            on_picture = min(left, top, self.picture.width - box[2], self.picture.height - box[3]) >= 4
            if on_picture and not self._taken.crop(box).getbbox():
                self._taken.paste(1, box)
                return centre
        return None
