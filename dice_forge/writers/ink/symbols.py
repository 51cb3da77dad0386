"""Props in ink. Each symbol is drawn one unit across about the origin, pointing to -Y."""

import math
import random
from collections.abc import Callable, Iterator

import shapely
from shapely import LineString, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from ...core.outlines import union
from ...core.seeds import rng_for
from ...maps.model import Prop
from .drawing import Drawing
from .palette import FLOOR, INK

_STONE = "#e4dccb"
_WOOD = "#c9a878"
_GOLD = "#f0cf6e"

_Parts = Iterator[tuple[BaseGeometry, str]]  # shapes with their colours; a line is inked as it is


def _stone(x: float, y: float, radius: float, rng: random.Random, corners: int = 7) -> Polygon:
    angles = [(index + rng.uniform(-0.3, 0.3)) * math.tau / corners for index in range(corners)]
    reaches = [radius * rng.uniform(0.78, 1.05) for _ in angles]
    return Polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, reaches, strict=True)])


def _around(count: int, reach: float, rng: random.Random) -> list[tuple[float, float]]:
    angles = [(index + rng.uniform(-0.2, 0.2)) * math.tau / count for index in range(count)]
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]


def _disc(x: float, y: float, radius: float) -> Polygon:
    return Point(x, y).buffer(radius, quad_segs=5)


def _arrow(_: random.Random) -> _Parts:
    lines = shapely.MultiLineString([[(0, 0.4), (0, -0.4)], [(-0.26, -0.1), (0, -0.42), (0.26, -0.1)]])
    yield lines.buffer(0.035), INK


def _bedroll(_: random.Random) -> _Parts:
    yield shapely.box(-0.15, -0.4, 0.15, 0.4).buffer(0.05), "#c58f7a"
    yield shapely.box(-0.12, -0.38, 0.12, -0.27).buffer(0.03), FLOOR
    yield LineString([(-0.2, -0.14), (0.2, -0.1)]), INK


def _bones(rng: random.Random) -> _Parts:
    for x, y in _around(3, 0.24, rng):
        knuckles = [_disc(end, side, 0.042) for end in (-0.19, 0.19) for side in (-0.03, 0.03)]
        bone = affinity.rotate(union([shapely.box(-0.19, -0.03, 0.19, 0.03), *knuckles]), rng.uniform(0, 180))
        yield affinity.translate(bone, x, y), FLOOR
    yield _disc(0, 0, 0.13).union(shapely.box(-0.07, 0.05, 0.07, 0.18)), FLOOR
    for side in (-0.05, 0.05):
        yield _disc(side, 0.02, 0.018), INK


def _boulder(rng: random.Random) -> _Parts:
    rock = _stone(0, 0, 0.48, rng)
    yield rock, _STONE
    corners = rock.exterior.coords
    yield shapely.MultiLineString([[corners[0], (0.08, 0.1), corners[3]], [(0.08, 0.1), (0.0, -0.15)]]), INK


def _cairn(rng: random.Random) -> _Parts:
    for radius in (0.5, 0.33, 0.16):
        yield _stone(rng.uniform(-0.04, 0.04), 0, radius, rng, 6), _STONE


def _campfire(rng: random.Random) -> _Parts:
    for x, y in _around(9, 0.38, rng):
        yield _stone(x, y, 0.12, rng, 6), _STONE
    spikes = zip(_around(12, 1, rng), (0.25, 0.12) * 6, strict=True)
    yield Polygon([(x * reach, y * reach) for (x, y), reach in spikes]), "#f3a34c"


def _crystals(rng: random.Random) -> _Parts:
    for index in range(6):
        length = rng.uniform(0.32, 0.52)
        blade = Polygon([(0, -0.05), (length * 0.7, -0.1), (length, 0), (length * 0.7, 0.1), (0, 0.05)])
        yield affinity.rotate(blade, index * 60 + rng.uniform(-14, 14), origin=(0, 0)), "#d3bdf2"
    yield _stone(0, 0, 0.14, rng, 6), "#ece1fb"


def _eggs(rng: random.Random) -> _Parts:
    for x, y in [*_around(5, 0.29, rng), (0, 0)]:
        yield affinity.rotate(affinity.scale(_disc(x, y, 0.15), 1.25), rng.uniform(0, 180)), "#e9e6b8"


def _fungi(rng: random.Random) -> _Parts:
    for (x, y), radius in zip(_around(4, 0.25, rng), (0.11, 0.15, 0.19, 0.26), strict=True):
        yield _disc(x, y, radius), "#aee3cd"
        for dx, dy in _around(3, radius * 0.45, rng) if radius > 0.16 else ():
            yield _disc(x + dx, y + dy, 0.006), INK


def _hoard(rng: random.Random) -> _Parts:
    for x, y in _around(8, 0.4, rng):
        yield _disc(x, y, 0.06), _GOLD
    yield shapely.box(-0.33, -0.22, 0.33, 0.22), _WOOD
    for x in (-0.22, 0.14):
        yield shapely.box(x, -0.22, x + 0.08, 0.22), _GOLD


def _lantern(rng: random.Random) -> _Parts:
    yield shapely.MultiLineString([[(x * 0.62, y * 0.62), (x, y)] for x, y in _around(8, 0.85, rng)]), INK
    yield _disc(0, 0, 0.36), _GOLD


def _rubble(rng: random.Random) -> _Parts:
    for x, y in _around(6, 1, rng):
        reach = rng.uniform(0.1, 0.42)
        yield _stone(x * reach, y * reach, rng.uniform(0.04, 0.11), rng, 5), _STONE


def _stalagmite(rng: random.Random) -> _Parts:
    for x, y, radius in ((0.27, 0.22, 0.2), (-0.08, -0.06, 0.4)):
        yield _stone(x, y, radius, rng, 11), _STONE
        yield _stone(x - 0.02, y - 0.02, radius * 0.5, rng, 8), FLOOR
    yield _disc(-0.11, -0.09, 0.02), INK


SYMBOLS: dict[str, Callable[[random.Random], _Parts]] = {
    symbol.__name__[1:]: symbol
    for symbol in (
        _arrow, _bedroll, _bones, _boulder, _cairn, _campfire, _crystals, _eggs, _fungi, _hoard, _lantern, _rubble,
        _stalagmite,
    )
}  # fmt: skip


def draw_prop(drawing: Drawing, prop: Prop) -> None:
    cosine, sine = (prop.size * part(math.radians(prop.heading)) for part in (math.cos, math.sin))
    for shape, colour in SYMBOLS[prop.kind](rng_for(0, prop.id)):
        placed = affinity.affine_transform(shape, [cosine, -sine, sine, cosine, *prop.position])
        if placed.area:
            drawing.outlined(placed, colour, 0.024)
        else:
            drawing.strokes(placed, colour, 0.02)
