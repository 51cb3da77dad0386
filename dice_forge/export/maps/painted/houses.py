"""A village's houses from above: their roofs, and the dormers, chimneys and steeples on them."""

import math
import random
from dataclasses import dataclass

import numpy as np
import shapely
import shapely.affinity
from shapely import Polygon

from ....core.geometry.outlines import edges_of, rings_of
from ....core.geometry.vectors import Array
from ....maps.model import Building
from .engine.fields import ramp
from .engine.textures import COLOUR, HEIGHT
from .engine.tiles import Tile
from .roofs import PITCH, pitch_roof
from .site import Site, axes
from .walls import lay_course, outer_lines

_EAVES, _STOREY = 0.28, 1.5
_ROLES = {"tile": "roof", "slate": "slate", "thatch": "thatch"}
_SUNDRIED = np.array([0.96, 0.92, 0.88])  # thatch would glare
_CORNERS = (1, 1), (-1, 1), (-1, -1), (1, -1)
_BRICK, _POTS = (0.86, 0.6, 0.5), ((1.05, 0.68, 0.5), (0.95, 0.8, 0.6), (0.6, 0.44, 0.38))


@dataclass(frozen=True)
class _Roof:
    role: str
    middle: Array
    along: Array  # its ridge
    across: Array
    length: float
    span: float
    eaves: float  # their height
    gain: Array

    @property
    def top(self) -> float:
        return self.eaves + 0.25 * PITCH * self.span


def _darken(site: Site, shape: shapely.Geometry, share: float) -> None:
    def brush(tile: Tile, mask: Array | None) -> None:
        tile.planes[COLOUR] *= 1 - share * (1 if mask is None else mask) * (1 + 0.25 * tile.grain(1))

    site.painting.brush(brush, shape)


def _eyebrow(site: Site, foot: Array, along: Array, up: Array, half: float) -> None:
    """Thatch swells over a window, and sinks back into the slope behind it."""

    def brush(tile: Tile, _: Array | None) -> None:
        x, y = (places - np.float32(at) for places, at in zip(tile.places(), foot, strict=True))
        aside, back = (x * np.float32(way[0]) + y * np.float32(way[1]) for way in (along / half, up))
        turn = np.clip(aside, -1, 1) * np.float32(math.pi)
        bell = 0.5 + 0.5 * np.cos(turn)
        lip = back + 0.14 * bell + 0.012 * tile.grain(2)
        swell = ramp(lip, -0.01, 0.02) * ramp(back, 1.3, 0.2)
        for plane, sideways, onward in zip(tile.planes[3:HEIGHT], along.tolist(), up.tolist(), strict=True):
            plane += swell * (0.7 * np.sin(turn) * sideways + 0.55 * bell * onward)
        tile.planes[HEIGHT] += 0.2 * bell * swell
        hollow = ramp(lip, 0.02, -0.01) * ramp(lip + 0.3 * bell, 0, 0.1)
        valleys = swell * np.sin(turn) ** 2 * (1 - bell)
        tile.planes[COLOUR] *= 1 - 0.72 * hollow - 0.4 * valleys + bell * swell * (0.1 + 0.2 * ramp(lip, 0.14, 0.04))

    site.painting.brush(brush, shapely.LineString([foot - 0.5 * up, foot + 1.3 * up]).buffer(half, cap_style="flat"))


def _gablet(site: Site, roof: _Roof, foot: Array, up: Array, half: float) -> None:
    """A small gabled roof, which meets the main slope in two valleys."""
    corners = [(-half, 0), (half, 0), (half, 0.45), (0, 0.45 + 1.2 * half), (-half, 0.45)]
    outline = Polygon([foot + roof.along * x + up * y for x, y in corners])
    sides = [axes((start, end))[1] for start, end in edges_of(next(rings_of(outline)))]
    for spread in (0.05, 0.12):
        _darken(site, shapely.affinity.translate(outline, *-spread * up).buffer(spread, join_style="mitre"), 0.3)
    gables = tuple(number for number, way in enumerate(sides) if abs(way @ up) < 0.99)
    pitch_roof(site, outline, roof.role, roof.eaves + 0.36, gables, 1.08 * roof.gain, 0.9, 0.3, cap=0.06)
    for side in (-1, 1):
        board = site.kit.block(site.kit.texture("wood"), (half, 0.08), roof.along, side)
        site.painting.put(board, foot + roof.along * side * half / 2, roof.eaves + 0.45, 0.55 + 0.08 * side, True)


def _dormers(site: Site, roof: _Roof, chimneys: list[Array], rng: random.Random) -> None:
    """Over an attic's windows. The two slopes need not match."""
    half = rng.uniform(0.5, 0.68)
    for side in rng.choice(((-1,), (1,), (-1, 1))):
        count, shift = rng.randint(1, 1 + (roof.length > 6)), rng.uniform(-0.06, 0.06)
        for number in range(count):
            up, share = -side * roof.across, (number - (count - 1) / 2) * 0.34 + shift
            foot: Array = roof.middle + roof.along * share * roof.length - up * (roof.span / 2 - 0.55)
            if any(math.dist(foot + 0.5 * up, chimney) < 1.1 for chimney in chimneys):
                continue
            if roof.role == "thatch":
                _eyebrow(site, foot, roof.along, up, 1.6 * half)
            else:
                _gablet(site, roof, foot, up, half)


def _chimney(site: Site, roof: _Roof, place: Array, is_brick: bool) -> None:
    """A ring of stones or bricks round a sooty flue, or round one to three pots."""
    kit, rng, height = site.kit, site.rng("chimney", *place.round(1)), roof.top + 0.45
    stone, pots, tint = kit.texture("coping"), rng.choice((0, 0, 1, 1, 2, 2, 3)), np.array(_BRICK if is_brick else 0.8)
    half = (0.14 + 0.13 * max(pots, rng.uniform(1, 1.8)), rng.uniform(0.24, 0.3))
    stack = Polygon([place + roof.across * x * half[0] + roof.along * y * half[1] for x, y in _CORNERS])
    for spread in (0.08, 0.2, 0.36):
        _darken(site, stack.buffer(spread, 3), 0.14)
    site.painting.lay(stone, stack, height - 0.06, gain=0.42 if pots else 0.1)
    lay_course(site, outer_lines(stack, -0.05), 0.14, height, "brick" if is_brick else "drystone", tint, stone)
    for pot in range(pots):
        at, wide = place + roof.across * 0.27 * (pot - (pots - 1) / 2), rng.choice((0.22, 0.26))
        for size, rise, gain in ((wide, 0.16, rng.choice(_POTS)), (wide - 0.1, 0.1, 0.11)):
            site.painting.put(kit.block(stone, (size, size), (1, 0), 0, size / 2), at, height + rise, gain, over=True)


def _steeple(site: Site, roof: _Roof) -> None:
    kit, painting, along, top = site.kit, site.painting, roof.along, roof.top
    centre, half = roof.middle + along * (roof.length / 2 - 0.4 * roof.span), 0.3 * roof.span
    tower = shapely.LineString([centre - along * half, centre + along * half]).buffer(half, cap_style="flat")
    painting.lay(kit.texture("flags"), tower, top + 0.8)
    lay_course(site, outer_lines(tower, 0), 0.26, top + 1, "ashlar", 0.85)
    octagon, turn = shapely.Point(centre).buffer(half * 0.95, quad_segs=2), math.atan2(along[1], along[0])
    spire = shapely.affinity.rotate(octagon, turn + math.pi / 8, use_radians=True)
    pitch_roof(site, spire, "slate", top + 1, pitch=1.4, cap=0.04)
    finial = kit.block(kit.texture("iron", "#d9ad4e"), (0.22, 0.22), along, rounded=0.11)
    painting.put(finial, centre, top + 2.2, over=True)


def _fall_in(site: Site, roof: _Roof, outline: Polygon, rng: random.Random) -> None:
    """A hole, with the rafters showing."""
    wood, place = (
        site.kit.texture("wood"),
        roof.middle - roof.along * roof.length * 0.15 + roof.across * roof.span * 0.22,
    )
    broken = shapely.MultiPoint([place + (rng.gauss(0, 0.3), rng.gauss(0, 0.3)) for _ in range(9)])
    hole = broken.buffer(0.3, quad_segs=1).intersection(outline.buffer(-0.2))
    site.painting.lay(wood, hole, roof.eaves, gain=0.12)
    with site.painting.clipped(hole):
        for number in range(-3, 4):
            rafter = site.kit.block(wood, (roof.span / 2, 0.1), roof.across, number)
            site.painting.put(rafter, place + roof.along * number * 0.36, roof.eaves + 0.2, 0.8, over=True)


def roof_house(site: Site, house: Building) -> None:
    outline, rng = Polygon(house.outline).buffer(_EAVES, join_style="mitre"), site.rng(house.room)
    sides = [axes((start, end)) for start, end in edges_of(next(rings_of(outline)))]
    _, along, across, length = max(sides, key=lambda side: side[3])
    thatched, middle, span = house.roof == "thatch", np.array(outline.centroid.coords[0]), outline.area / length
    hipped = thatched and rng.random() < 0.7
    gables = () if hipped else tuple(n for n, side in enumerate(sides) if abs(side[1] @ along) < 0.5)
    tone, warmth = rng.uniform(0.88, 1.12) * (0.8 if house.attitude == "empty" else 1), rng.gauss(0, 0.03)
    gain = np.array([tone + warmth, tone, tone - warmth])
    if thatched:  # it greys with the years
        gain *= _SUNDRIED * (1 + rng.random() * np.array([-0.12, -0.1, -0.02]))
    roof = _Roof(_ROLES[house.roof], middle, along, across, length, span, _STOREY * (0.4 + 0.6 * house.storeys), gain)
    pitch_roof(site, outline, roof.role, roof.eaves, gables, gain)
    for number in gables:
        for side in (-1, 1):
            board = site.kit.block(site.kit.texture("wood"), (span / 2, 0.12), across, number + side)
            place = sides[number][0] + across * side * span / 4
            site.painting.put(board, place, (roof.eaves + roof.top) / 2, 0.7, over=True)
    if house.steeple:
        _steeple(site, roof)
    else:
        usual = middle + along * rng.choice((-1, 1)) * length * 0.3 + across * rng.choice((-1, 1)) * span * 0.2
        chimneys, is_brick = [np.array(place) for place in house.chimneys] or [usual], rng.random() < 0.4
        if span > 3.6:
            _dormers(site, roof, chimneys, rng)
        for place in chimneys:
            _chimney(site, roof, place, is_brick)
    if house.attitude == "empty":
        _fall_in(site, roof, outline, rng)
