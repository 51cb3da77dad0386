"""A drawing is a list of filled shapes and strokes, in squares, painted in order."""

from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from ...core.outlines import polygons_of
from ...core.vectors import Array

INK = "#26211d"
PAPER = "#efe6d2"
FLOOR = "#fffcf3"


@dataclass(frozen=True)
class Fill:
    polygon: shapely.Polygon
    colour: str


@dataclass(frozen=True)
class Strokes:
    """Many thin lines of one weight."""

    lines: Array  # of shapely line strings
    colour: str
    width: float


@dataclass
class Drawing:
    width: float
    height: float
    items: list[Fill | Strokes] = field(default_factory=list)

    def fill(self, shape: BaseGeometry, colour: str) -> None:
        self.items += [Fill(polygon, colour) for polygon in polygons_of(shape)]

    def strokes(self, lines: BaseGeometry | Array, colour: str, width: float) -> None:
        parts = shapely.get_parts(shapely.get_parts(lines))
        self.items.append(Strokes(parts[shapely.length(parts) > 0], colour, width))

    def outlined(self, shape: BaseGeometry, colour: str, width: float = 0.028) -> None:
        self.fill(shape.buffer(width / 2, quad_segs=3), INK)
        self.fill(shape.buffer(-width / 2, quad_segs=3), colour)
