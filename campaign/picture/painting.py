"""A scene as a PNG."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from campaign.picture.bodies import paint_bodies
from campaign.picture.chart import Chart
from campaign.picture.ground import paint_backdrop, paint_territories, sky
from campaign.picture.labels import Labels
from campaign.picture.panel import panel
from campaign.picture.scene import Scene


def paint(scene: Scene, backdrop: bytes, static: Path) -> bytes:
    """`static` is the folder with the site's fonts and art."""
    galaxy, chart, column = sky(), Chart(scene), panel(scene, static)
    paint_backdrop(galaxy, chart, backdrop)
    paint_territories(galaxy, chart)
    paint_bodies(galaxy, chart)
    Labels(galaxy, chart, static).paint()
    picture, file = Image.new("RGB", (galaxy.width + column.width, galaxy.height)), BytesIO()
    picture.paste(galaxy)
    picture.paste(column, (galaxy.width, 0))
    picture.save(file, "PNG", compress_level=4)
    return file.getvalue()
