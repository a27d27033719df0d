"""What lies under the planets: the sky or the organiser's picture, and the clans' territories."""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from campaign.picture.chart import HEIGHT, WIDTH, Chart, square
from core.art.colours import mix

SPACE = "#060913"
GASES = ("#1e54aa", "#6830a0")
STARLIGHT = ("#ffffff", "#cfe0ff", "#ffe6c4", "#a9c4ff")
STARS = 700
BACKDROP_OPACITY = 0.62

# Each territory costs a few passes over its box. Smaller clans show by their planets' rings alone.
MOST_TERRITORIES = 32
CLAIM_UNITS, NEUTRAL_CLAIM, LONGEST_BRIDGE_UNITS, CLAIM_STEPS = 1.45, 0.72, 5, 16
# In pixels. With less, a crowded galaxy's territories are full of holes.
LEAST_CLAIM = 13


def sky() -> Image.Image:
    chance, picture = Random(0), Image.new("RGB", (WIDTH, HEIGHT), SPACE)
    for gas in GASES:
        cloud = Image.frombytes("L", (6, 5), bytes(int(70 * chance.random() ** 2.5) for _ in range(30)))
        cloud = cloud.resize((60, 50), Image.Resampling.BICUBIC).filter(ImageFilter.GaussianBlur(4))
        picture.paste(gas, mask=cloud.resize(picture.size, Image.Resampling.BICUBIC))
    pen = ImageDraw.Draw(picture)
    for star in range(STARS):
        colour = mix(SPACE, STARLIGHT[star % len(STARLIGHT)], 0.22 + 0.6 * chance.random() ** 5)
        pen.point((chance.randrange(WIDTH), chance.randrange(HEIGHT)), colour)
    return picture


def paint_backdrop(picture: Image.Image, chart: Chart, webp: bytes) -> None:
    if not (webp and chart.scene.backdrop_frame):
        return
    left, top, width, height = chart.scene.backdrop_frame
    source, corner = Image.open(BytesIO(webp)).convert("RGBA"), chart.place(complex(left, top))
    across, down = width * chart.scale, height * chart.scale
    # Shrunk first, since a transform only samples. It is never enlarged beyond the part that shows.
    source = source.resize((max(1, min(source.width, round(across))), max(1, min(source.height, round(down)))))
    x, y = source.width / across, source.height / down
    matrix = (x, 0, -corner.real * x, 0, y, -corner.imag * y)
    laid = source.transform(picture.size, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)
    picture.paste(laid, mask=_scaled(laid.getchannel("A"), BACKDROP_OPACITY))


def paint_territories(picture: Image.Image, chart: Chart) -> None:
    claims, softness = _claims(chart), max(2.2, chart.unit * 0.3)
    claimed = claims.point(lambda claim: 255 * bool(claim))
    for number, holder in enumerate(chart.scene.holders[:MOST_TERRITORIES], start=1):
        own = claims.point([255 * (claim == number) for claim in range(256)])
        if not (tight := own.getbbox()):
            continue
        pad = round(4 * softness)
        box = (tight[0] - pad, tight[1] - pad, tight[2] + pad, tight[3] + pad)
        own = own.crop(box)
        # The blurred claim is 128 on the border, and rises inwards by about `slope` for each pixel.
        depth, slope = own.filter(ImageFilter.GaussianBlur(softness)), 100 / softness
        inside = _beyond(depth, 128, slope)
        rim = ImageChops.subtract(inside, _beyond(depth, min(128 + 2 * slope, 215), slope))
        rivals = ImageChops.subtract(claimed.crop(box), own).filter(ImageFilter.BoxBlur(softness))
        edge = ImageChops.multiply(rim, rivals.point(lambda near: min(235, 95 + 2 * near)))
        glow = inside.filter(ImageFilter.BoxBlur(softness * 1.6)).point(lambda deep: 34 + (255 - deep) * 0.42)
        picture.paste(holder.colour, box, ImageChops.lighter(ImageChops.multiply(inside, glow), edge))


def _claims(chart: Chart) -> Image.Image:
    """Each pixel holds its nearest planet's holder, counted from 1: ever smaller discs, laid over each other."""
    claims, bodies, points = Image.new("L", (WIDTH, HEIGHT)), chart.scene.bodies, chart.points
    pen = ImageDraw.Draw(claims)
    numbers = [0 if body.holder is None else min(body.holder, MOST_TERRITORIES) + 1 for body in bodies]
    bridges = [
        (a, b)
        for a, b in chart.scene.links
        if numbers[a] == numbers[b] != 0 and abs(points[a] - points[b]) < LONGEST_BRIDGE_UNITS * chart.unit
    ]
    steps = min(CLAIM_STEPS, round(chart.unit) + 2)
    for step in range(steps, 0, -1):
        reach = max(LEAST_CLAIM, chart.unit * CLAIM_UNITS) * step / steps
        for a, b in bridges:
            pen.line((points[a].real, points[a].imag, points[b].real, points[b].imag), numbers[a], round(reach * 1.3))
        for point, number in zip(points, numbers, strict=True):
            pen.ellipse(square(point, reach if number else reach * NEUTRAL_CLAIM), number)
    return claims


def _beyond(depth: Image.Image, level: float, slope: float) -> Image.Image:
    """Where the depth exceeds the level, with an edge that is one pixel soft."""
    return depth.point(lambda value: max(0, min(255, 128 + 255 * (value - level) / slope)))


def _scaled(mask: Image.Image, share: float) -> Image.Image:
    return mask.point(lambda value: value * share)
