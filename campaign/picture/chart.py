"""Where a scene's planets fall on the picture, and how large they are there."""

from statistics import median

from campaign.galaxy.geometry import corners, nearest_points
from campaign.picture.scene import Body, Scene

WIDTH, HEIGHT = 1200, 1000
# The usual distance between neighbours, in pixels, stays within these.
LEAST_UNIT, MOST_UNIT = 5.0, 90.0
MARGIN_UNITS, LEAST_MARGIN = 1.9, 44


class Chart:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        points = [complex(body.x, body.y) for body in scene.bodies]
        low, high = corners(points)
        self._centre, span = (low + high) / 2, high - low
        nearest = nearest_points(points, 1)
        gaps = [abs(point - points[near[0]]) if near else 0 for point, near in zip(points, nearest, strict=True)]
        usual = median(gaps) or abs(span) / len(points) or 1

        def fitting(pixels: int, length: float) -> float:
            tight = (pixels - 2 * LEAST_MARGIN) / (length or usual)
            roomy = max(pixels / (length + 2 * MARGIN_UNITS * usual), tight * 0.8)
            return min(tight, roomy)

        self.scale = min(fitting(WIDTH, span.real), fitting(HEIGHT, span.imag))
        self.unit = min(max(usual * self.scale, LEAST_UNIT), MOST_UNIT)
        self.points = [self.place(point) for point in points]
        self.radii = [self._radius(body, gap * self.scale) for body, gap in zip(scene.bodies, gaps, strict=True)]

    def place(self, point: complex) -> complex:
        return (point - self._centre) * self.scale + complex(WIDTH, HEIGHT) / 2

    def _radius(self, body: Body, gap: float) -> float:
        radius = 0.42 * self.unit**0.9 * (0.68 if body.moon else 1)
        return max(1.2, radius * 0.5, min(radius, gap * 0.4))


def square(centre: complex, radius: float) -> tuple[float, float, float, float]:
    return centre.real - radius, centre.imag - radius, centre.real + radius, centre.imag + radius
