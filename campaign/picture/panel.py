"""The column beside the map: season, turn and standings."""

from pathlib import Path

from PIL import Image, ImageDraw

from campaign.picture.chart import HEIGHT
from campaign.picture.emblems import emblem_picture
from campaign.picture.lettering import Lettering, Line
from campaign.picture.scene import Scene
from core.art.colours import NEUTRAL

# As in static/css/tokens.css.
SURFACE, TRACK, RULE = "#0d1424", "#1a2540", "#35456d"
TEXT, SOFT, MUTED, ACCENT, GOLD = "#e8eefc", "#b9c5de", "#94a2c2", "#56d9ff", "#ffd37a"

WIDTH, LEFT, RIGHT = 400, 32, 368
ROWS, ROW_HEIGHT = 10, 58


def panel(scene: Scene, static: Path) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT), SURFACE)
    pen, lettering, room = ImageDraw.Draw(picture), Lettering(static), RIGHT - LEFT

    def write(line: Line, x: float, y: float, colour: str, anchor: str = "ls") -> None:
        pen.text((x, y), line.text, colour, line.font, anchor)

    def row(name: Line, left: int, y: int, planets: int, colour: str, text_colour: str) -> None:
        write(name, left, y, text_colour)
        write(lettering.line(str(planets), 24, widest=room, weight=700), RIGHT, y, text_colour, "rs")
        pen.rounded_rectangle((LEFT, y + 13, RIGHT, y + 19), 3, TRACK)
        if planets:
            pen.rounded_rectangle((LEFT, y + 13, LEFT + max(6, room * planets / len(scene.bodies)), y + 19), 3, colour)

    pen.line((0, 0, 0, HEIGHT), RULE)
    write(lettering.line(scene.site.upper(), 19, widest=room, weight=700, display=True), LEFT, 54, ACCENT)
    size = 34 if len(scene.season) <= 18 else 25
    write(lettering.line(scene.season, size, widest=room, weight=600, display=True), LEFT, 100, TEXT)
    write(lettering.line(scene.turn, 52, widest=room, weight=700, display=True), LEFT, 168, TEXT)
    write(lettering.line(scene.note, 21, widest=room, weight=600), LEFT, 204, GOLD)
    top = 232 if scene.note else 200
    pen.line((0, top, WIDTH, top), RULE)
    write(lettering.line(scene.heading.upper(), 18, widest=room, weight=600, display=True), LEFT, top + 42, MUTED)

    y = top + 88
    for holder in scene.holders[:ROWS]:
        emblem = emblem_picture(static, holder, 28)
        picture.paste(emblem, (LEFT, y - 22), emblem)
        name, tag = (lettering.line(text, 22, widest=room - 110, weight=600) for text in (holder.name, holder.tag))
        row(name if name.text else tag, LEFT + 40, y, holder.planets, holder.colour, TEXT)
        y += ROW_HEIGHT
    unlisted = sum(holder.planets for holder in scene.holders[ROWS:])
    for text, planets in ((scene.others, unlisted), (scene.neutral, sum(it.holder is None for it in scene.bodies))):
        if planets:
            row(lettering.line(text, 22, widest=room - 70), LEFT, y, planets, NEUTRAL, MUTED)
            y += ROW_HEIGHT
    return picture
