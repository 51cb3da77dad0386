"""Doors, windows, stairs and shafts, as players see them."""

import itertools
import math

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ....core.geometry.vectors import Array, Point, as_point
from ....maps.model import WALL_THICKNESS, Link, Shaft, Stair
from ....maps.model.geometry import stair_outline
from .engine.lighting import Lamp
from .engine.textures import Texture
from .pits import dig_pit
from .site import WALL_HEIGHT, Site, axes, inward
from .walls import lay_course

_JAMB, _LEAF, _TREAD = 0.13, 0.25, 0.24
_BEYOND = 2.4  # squares, by which the dark has hidden a passage
_HOUSE_DOOR, _DOOR = (0.95, 0.69, 0.64), (1.2, 1.12, 1.1)  # stained against pale plaster, and bare against stone
_DAYLIGHT = (0.75, 0.88, 1.05)


class _Joiner:
    """Puts blocks by how far along and across a span they are."""

    def __init__(self, site: Site, span: tuple[Point | Array, Point | Array]) -> None:
        self._site, self._count = site, 0
        self.middle, self.along, self.across, self.length = axes(span)

    def __call__(
        self,
        texture: Texture,
        at: tuple[float, float],
        size: tuple[float, float],
        height: float,
        gain: ArrayLike = 1.0,
        rounded: float = 0.012,
        rough: float = 0.002,
    ) -> None:
        """The grain follows the longer side."""
        way, self._count = self.along if size[0] >= size[1] else self.across, self._count + 1
        block = self._site.kit.block(texture, (max(size), min(size)), way, self._count % 2, rounded, rough)
        self._site.painting.put(block, self.middle + at[0] * self.along + at[1] * self.across, height, gain, over=True)


def _trim(site: Site) -> tuple[Texture, float]:
    return (site.kit.texture("wood"), 0.62) if site.construction == "timber" else (site.kit.texture("trim"), 0.95)


def lay_threshold(site: Site, link: Link) -> None:
    """A worn sill, and outside a way in, a step and flags that are sunk in the path."""
    if link.span and link.kind != "no-wall" and site.construction != "cave":
        put, stone = _Joiner(site, link.span), site.kit.texture("trim")
        porched = site.area("porch").dwithin(shapely.Point(put.middle), 0.5)
        if (link.rooms[1] is None or site.construction == "village") and not porched:
            indoors = (
                shapely.union_all([shapely.Polygon(house.outline) for house in site.map.buildings])
                if site.construction == "village"
                else site.floor
            )
            out = -float(inward(link.span, indoors) @ put.across)
            rng, worn = site.rng("flags", link.id), np.array([1, 0.95, 0.85])
            if site.construction == "dungeon":
                _lead_on(site, link, put, out)
            else:
                for far, side in (*itertools.product((0.86, 1.2), (-0.2, 0.2)), (1.56, 0)):
                    at = side + rng.uniform(-0.06, 0.06), (far + rng.uniform(-0.04, 0.04)) * out
                    put(stone, at, (0.36, 0.28), 0.02, worn * rng.uniform(0.62, 0.85), 0.09, 0.016)
            put(stone, (0, 0.4 * out), (put.length + 0.1, 0.56), 0.1, worn * 0.85, 0.06, 0.012)
        sill, gain = _trim(site)
        put(sill, (0, 0), (put.length, WALL_THICKNESS + 0.04), 0.03, 0.8 * gain**0.5, 0.02)


def _lead_on(site: Site, link: Link, put: _Joiner, out: float) -> None:
    """Beyond a dungeon's outer door a passage runs on into the dark. That to its entrance is a flight of steps."""
    kit, way, stone = site.kit, out * put.across, site.kit.texture("trim")
    line = shapely.LineString([put.middle, put.middle + _BEYOND * way])
    passage = line.buffer(put.length / 2, cap_style="flat").difference(site.floor)
    site.painting.lay(kit.texture("flags"), passage, gain=0.9)
    with site.painting.clipped(site.sheet.difference(site.floor)):
        for step, far in enumerate(np.arange(0.8, _BEYOND, 0.3)) if link.is_entrance else ():
            put(stone, (0, far * out), (put.length, 0.3), 0.07 * step + 0.1, 0.7 + 0.06 * step, 0.03, 0.006)
        sides = [shapely.get_coordinates(line) + side * (put.length / 2 + 0.1) * put.along for side in (-1, 1)]
        lay_course(site, sides, 0.28, WALL_HEIGHT - 0.2, "rubble", 0.7)
    if link.is_entrance:
        site.daylight.append(Lamp(as_point(put.middle + 1.6 * way), _DAYLIGHT, 2.2, 1.2))


def hang_door(site: Site, link: Link) -> None:
    """A leaf of planks with a ring on each side, between two jambs. An arch has only the jambs.

    In a house it is hung on a strap hinge. In stone it is iron-bound.
    """
    if not link.span or link.kind == "no-wall":
        return
    kit, put, rng = site.kit, _Joiner(site, link.span), site.rng("door", link.id)
    homely, iron = site.construction == "timber", kit.texture("iron")
    wood = kit.texture("wood")
    width, thick = max(put.length - _JAMB, 0.6 * put.length), _LEAF
    hand, tone = rng.choice((-1, 1)), rng.uniform(0.95, 1.05) * np.array(_HOUSE_DOOR if homely else _DOOR)
    leaves = [(-width / 4, width / 2, 1), (width / 4, width / 2, -1)] if put.length > 1.4 else [(0, width, hand)]
    for middle, wide, latch in leaves if link.has_door else ():
        for side in (-1, 1):
            ring = middle + latch * (wide / 2 - 0.17), side * (thick / 2 + 0.035)
            put(iron, ring, (0.1, 0.1), 0.6, 1.5, 0.05)
            put(iron, ring, (0.04, 0.04), 0.6, 0.3, 0.02)
        put(iron, (middle, 0), (wide, thick + 0.04), 1.05, 0.25)
        planks = max(3, round(wide / 0.2))
        for plank in range(planks):
            at = middle + wide * ((plank + 0.5) / planks - 0.5)
            put(wood, (at, 0), (wide / planks, thick), 1.15, tone * rng.uniform(0.9, 1.1), 0.004)
        if homely:
            put(iron, (middle - latch * 0.33 * wide, 0), (0.3 * wide, 0.04), 1.16, 0.5)
        for share in () if homely else (-0.27, 0.27):
            put(iron, (middle + share * wide, 0), (0.08, thick + 0.04), 1.17, 0.6)
    texture, gain = _trim(site)
    for side in (-1, 1):
        put(
            texture,
            (side * put.length / 2, 0),
            (_JAMB + 0.03, WALL_THICKNESS + 0.1),
            WALL_HEIGHT + 0.08,
            gain**1.4,
            0.025,
        )


def glaze_windows(site: Site) -> None:
    kit = site.kit
    for window in site.map.windows_on(site.level):
        put, (frame, gain) = _Joiner(site, window.span), _trim(site)
        put(kit.texture("trim"), (0, 0), (put.length, WALL_THICKNESS + 0.1), 0.7, 0.9)
        put(kit.texture("iron"), (0, 0), (put.length, 0.16), 0.85, 0.6)
        panes = max(2, round(put.length / 0.3))
        for pane in range(panes):
            at = ((pane + 0.5) / panes - 0.5) * (put.length - 0.1)
            put(kit.texture("plaster", "#86a8b4"), (at, 0), ((put.length - 0.1) / panes - 0.02, 0.12), 0.9)
        for side in (-1, 1):
            put(frame, (side * put.length / 2, 0), (0.1, WALL_THICKNESS + 0.06), WALL_HEIGHT + 0.04, gain)
        place = put.middle + 0.4 * inward(window.span, site.floor)
        site.daylight.append(Lamp(as_point(place), _DAYLIGHT, 3.0, 0.6))


def _stair(site: Site, stair: Stair) -> None:
    """From this level, a flight climbs into the light or sinks into the dark."""
    down = stair.upper == site.level
    put = _Joiner(site, (stair.head, stair.foot) if down else (stair.foot, stair.head))
    texture, steps = _trim(site)[0], max(3, round(put.length / _TREAD))
    site.painting.lay(texture, stair_outline(stair), -1.0 * down, gain=0.12)
    for step in reversed(range(steps)) if down else range(steps):
        share, deep = (step + 0.5) / steps, put.length / steps
        height, gain = (-0.9 * share, 1.05 - 0.8 * share) if down else (1.1 * share, 0.68 + 0.42 * share)
        put(texture, ((share - 0.5) * put.length, 0), (deep - 0.02, stair.width), height, gain, 0.025)
        put(
            texture,
            ((share - 0.5) * put.length + (-1 if down else 1) * (deep / 2 - 0.03), 0),
            (0.06, stair.width),
            height,
            0.5 * gain,
        )
    for side in (-1, 1):
        put(texture, (0, side * stair.width / 2), (put.length, 0.1), 0.45 if down else 1.0, 0.85)
    if down:
        put(texture, (put.length / 2, 0), (0.1, stair.width + 0.1), 0.45, 0.85)


def _ladder(site: Site, centre: Array, half: float, down: bool) -> None:
    put, wood = (
        _Joiner(site, (centre + (0, -half if down else half), centre + (0, half if down else -half))),
        site.kit.texture("wood"),
    )
    for share in (0.14, 0.38, 0.62, 0.86):
        height, gain = (-0.5 * share, 1.3 - share) if down else (share, 1 + 0.3 * share)
        put(wood, ((share - 0.5) * 2 * half, 0), (0.06, 0.4), height, gain)
    for side in (-1, 1):
        put(wood, (0, side * 0.2), (2 * half, 0.06), 0 if down else 0.8, 0.9 if down else 1.15)


def _rope(site: Site, centre: Array, radius: float, down: bool) -> None:
    """It is tied to a beam across the hole. On the floor below, its slack lies in loose turns."""
    kit, hemp, rng = site.kit, site.kit.texture("wood", "#9c8660"), site.rng("rope", *centre)
    if down:
        beam = _Joiner(site, (centre - (radius, 0), centre + (radius, 0)))
        beam(kit.texture("wood"), (0, 0), (2 * radius + 0.5, 0.16), 0.2, 1.1)
        line, heights, gains = np.linspace((0.02, 0.3), (0, -0.08), 7), np.full(6, 0.3), np.linspace(0.3, 1.1, 6)
    else:
        along = np.linspace(1, 0, 60)
        turns, out = rng.uniform(0, math.tau) + 20 * along, 0.07 + 0.26 * along**0.7 + 0.04 * np.sin(27 * along)
        line = np.column_stack([np.cos(turns) + along, 0.8 * np.sin(turns)]) * out[:, None] - (0.1, 0)
        heights, gains = 0.17 + 0.6 * (1 - along) ** 9, 1.1 - 0.2 * along - 0.14 * (np.arange(60) % 2)
    for (start, end), height, gain in zip(itertools.pairwise(centre + line), heights, gains, strict=False):
        piece = kit.block(hemp, (0.14 if math.dist(start, end) < 0.1 else 0.2, 0.06), end - start, 0, 0.03)
        site.painting.put(piece, (start + end) / 2, height, gain, over=True)


def _shaft(site: Site, shaft: Shaft) -> None:
    """A way down is a hole with a ladder in it. A way up is a ladder in a pool of light. A cave has a rope."""
    down, centre, radius = shaft.upper == site.level, np.array(shaft.position), shaft.radius
    if not down:
        site.daylight.append(Lamp(shaft.position, _DAYLIGHT, 2.2, 1.2))
    elif site.construction == "cave":
        dig_pit(site, shapely.Point(centre).buffer(radius))
    else:
        site.painting.lay(site.kit.texture("wood"), shapely.box(*centre - radius, *centre + radius), -1, gain=0.1)
        put = _Joiner(site, (centre - (radius, 0), centre + (radius, 0)))
        for side in (-1, 1):
            put(site.kit.texture("wood"), (0, side * radius), (2 * radius + 0.12, 0.12), 0.08)
            put(site.kit.texture("wood"), (side * radius, 0), (0.12, 2 * radius + 0.12), 0.09)
    if site.construction == "cave":
        _rope(site, centre, radius, down)
    else:
        _ladder(site, centre - (0, 0.25 * radius * down), min(0.45, 0.8 * radius), down)


def build_climbs(site: Site) -> None:
    for stair in site.map.stairs_on(site.level):
        _stair(site, stair)
    for shaft in site.map.shafts_on(site.level):
        _shaft(site, shaft)
