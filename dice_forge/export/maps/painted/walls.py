"""Walls, laid stone by stone or framed in timber, and centred on the lines that a tabletop is given.

Stones follow the whole walls and never the doorways, or their joints would show where a secret door is.
"""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ....core.geometry.outlines import rings_of, union
from ....core.geometry.vectors import Array
from ....maps.model import WALL_THICKNESS, Line
from ....maps.model.geometry import shape_of, wall_footprint
from .engine.fields import ramp
from .engine.textures import Texture
from .floors import mottling
from .site import WALL_HEIGHT, Site, points_along

_JOINED = 0.01
_CORNER = math.cos(math.radians(35))
_MENDED = 0.95
_MORTARED = (0.88, 0.86, 0.84)


class _Bond(NamedTuple):
    lengths: tuple[float, ...]  # of its stones
    split: float  # how often one is split lengthwise
    rounded: float
    rough: float
    loose: float = 0.0  # how far one may lie out of line


_REPAIR = _Bond((), 0.6, 0.03, 0.009, 0.012)
_BONDS = {
    "ashlar": _Bond((0.36, 0.5, 0.64), 0.2, 0.02, 0.005),
    "rubble": _Bond((0.2, 0.28, 0.38), 0.55, 0.06, 0.009),
    "brick": _Bond((0.14,), 0.0, 0.012, 0.003),
    "drystone": _Bond((0.16, 0.24, 0.34), 0.6, 0.1, 0.014, 0.04),
}


def runs_of(lines: Iterable[Line | Array]) -> Iterator[Array]:
    """Lines cut at their corners. A curve stays whole."""
    for line in lines:
        points = np.array(line, dtype=float)
        ways = np.diff(points, axis=0)
        ways /= np.maximum(np.hypot(*ways.T), 1e-9)[:, None]
        corners = np.flatnonzero((ways[1:] * ways[:-1]).sum(axis=1) < _CORNER) + 1
        yield from (points[start : end + 1] for start, end in itertools.pairwise([0, *corners, len(points) - 1]))


def _pieces(run: Array, lengths: tuple[float, ...], rng: random.Random) -> Iterator[tuple[Array, Array, float]]:
    """The middle, the way and the length of each piece that a run is cut into."""
    line, cuts = shapely.LineString(run), [0.0]
    while cuts[-1] < line.length - 0.05:
        cuts.append(cuts[-1] + rng.choice(lengths))
    ends = points_along(line, np.minimum(cuts, line.length))
    for start, end in itertools.pairwise(ends):
        yield (start + end) / 2, end - start, math.dist(start, end)


def _tone(rng: random.Random, spread: float) -> tuple[float, float, float]:
    tone, warmth = rng.gauss(1, spread), rng.gauss(0, spread / 6)
    return tone + warmth, tone, tone - warmth


def lay_course(
    site: Site,
    lines: Iterable[Line | Array],
    width: float,
    height: float,
    bond: str,
    gain: ArrayLike = 1,
    stone: Texture | None = None,
    ages: Array | None = None,
) -> None:
    """Where the field `ages` is high a wall has been mended in rubble, and where it is low its top course has gone."""
    kit, lengths = site.kit, _BONDS[bond].lengths
    stone = stone or kit.texture("coping", kit.theme.wall if bond == "brick" else None)

    def lay(middle: Array, way: Array, length: float, laid: _Bond, height: float, gain: ArrayLike) -> None:
        across, share = np.array([-way[1], way[0]]) / max(math.hypot(*way), 1e-6), rng.choice((0.4, 0.6))
        halves = (share, (share - 1) / 2), (1 - share, share / 2)
        for part, offset in halves if rng.random() < laid.split else [(1, 0)]:
            block = kit.block(stone, (length, width * part), way, rng.randrange(9), laid.rounded, laid.rough)
            place = middle + across * (offset * width + rng.uniform(-laid.loose, laid.loose))
            tone = np.multiply(_tone(rng, 0.1 + laid.loose), gain)
            site.painting.put(block, place, height + rng.uniform(-0.02, 0.02), tone, over=True)

    for run in runs_of(lines):
        rng = site.rng("course", *run[0].round(2))
        for middle, way, length in _pieces(run, lengths, rng):
            age = 0 if ages is None else site.lattice.at(ages, middle[None])[0]
            if age > _MENDED:
                count, tone = max(1, round(length / 0.3)), np.multiply(gain, _MORTARED)
                for share in (np.arange(count) + 0.5) / count - 0.5:
                    lay(middle + share * way, way, length / count, _REPAIR, height, tone)
            elif age < -_MENDED:
                lay(middle, way, length, _REPAIR, height - 0.14, np.multiply(gain, 0.84))
            else:
                lay(middle, way, length, _BONDS[bond], height, gain)


def _lines(site: Site) -> list[Array]:
    """The walls, room by room from the entrance, so that no pier or joint shows where another's wall meets one."""
    walls = site.map.levels[site.level].walls
    if site.construction == "timber":
        return [np.array(wall) for wall in walls]
    rooms, lines = sorted(site.rooms, key=lambda room: (room.is_corridor, room.number)), []
    laid: BaseGeometry = shapely.Polygon()
    for whole in (*(shape_of(room).boundary for room in rooms), shapely.MultiLineString(walls)):
        new = shapely.line_merge(whole - laid) if whole.intersects(laid) else whole
        lines += [shapely.get_coordinates(line) for line in shapely.get_parts(new) if line.length > 0.1]
        laid = laid | whole.buffer(_JOINED, join_style="mitre")
    return lines


def _posts(site: Site, spacing: float | None = None) -> Iterator[tuple[Array, Array]]:
    """Where walls meet, turn or end, and evenly between; with the way that the wall runs. None stands in an opening."""
    spans = [link.span for link in site.doorways] + [window.span for window in site.map.windows_on(site.level)]
    openings, found = union(shapely.LineString(span).buffer(0.05) for span in spans), {}
    lines = _lines(site)
    ends = [end for line in lines if math.dist(line[0], line[-1]) > _JOINED for end in line[[0, -1]]]
    if site.construction != "timber":
        outlines = union(shape_of(room).boundary for room in site.rooms)
        openings |= (shapely.MultiPoint(ends) & outlines.buffer(2 * _JOINED)).buffer(0.05)
    for run in runs_of(lines):
        line = shapely.LineString(run)
        distances = np.linspace(0, line.length, max(1, round(line.length / spacing)) + 1 if spacing else 2)
        ways = points_along(line, distances + 0.05) - points_along(line, distances - 0.05)
        for place, way in zip(points_along(line, distances), ways, strict=True):
            found[tuple(place.round(1))] = place, way
    return ((place, way) for place, way in found.values() if not shapely.contains_xy(openings, *place))


def _gaps(site: Site, windows: bool = True) -> BaseGeometry:
    """Where openings go through whatever thickens an outer wall."""
    spans = [link.span for link in site.doorways if link.rooms[1] is None]
    spans += [window.span for window in site.map.windows_on(site.level) if windows]
    return union(shapely.LineString(span).buffer(0.75, cap_style="flat") for span in spans)


def _band(floor: BaseGeometry, inner: float, outer: float) -> BaseGeometry:
    return floor.buffer(outer, join_style="mitre").difference(floor.buffer(inner, join_style="mitre"))


def lay_footing(site: Site) -> None:
    """The low course of rough stones that a building stands on."""
    out = 0.52 if site.construction == "fort" else 0.24
    with site.painting.clipped(site.sheet.difference(_gaps(site, windows=False))):
        lay_course(site, outer_lines(site.floor, out), 0.24, 0.24, "rubble", 0.8)


def build_walls(site: Site) -> None:
    kit, painting, walls = site.kit, site.painting, _lines(site)
    solid = wall_footprint(site.map, site.level)
    if site.construction == "timber":
        _frame(site, solid)
        _fill_masonry(site)
        return
    ages = site.lattice.noise(2.2, "ages", site.level, octaves=2)
    if site.construction == "dungeon":
        _back(site, ages)
    if site.construction == "fort":
        outer = _band(site.floor, 0.13, 0.43).difference(_gaps(site))
        sills = _band(site.floor, 0.13, 0.43).difference(_gaps(site, windows=False))
        painting.lay(kit.texture("trim"), sills.difference(outer), WALL_HEIGHT - 0.5, gain=0.5)
        painting.lay(kit.texture("coping"), outer, WALL_HEIGHT - 0.05, gain=0.3)
        with painting.clipped(outer):
            lay_course(site, outer_lines(site.floor, 0.29), 0.28, WALL_HEIGHT, "ashlar", 0.86, ages=ages)
    painting.lay(kit.texture("coping"), solid, WALL_HEIGHT - 0.05, gain=0.3)
    with painting.clipped(solid):
        lay_course(site, walls[::-1], WALL_THICKNESS, WALL_HEIGHT, kit.theme.stonework, 0.96, ages=ages)
    for place, way in _posts(site, 4):
        rng = site.rng("pier", *place.round(1))
        pier = kit.block(kit.texture("trim"), (0.38, 0.38), way, rng.randrange(9), 0.05, 0.008)
        painting.put(pier, place, WALL_HEIGHT + 0.07, np.multiply(_tone(rng, 0.05), 0.92), over=True)
    _fill_masonry(site)
    outline = solid.buffer(0.3 if site.construction == "fort" else 0.05, join_style="mitre")
    painting.wash(mottling(site, 0.07), outline)
    damp = site.lattice.noise(1.1, "damp", site.level)
    painting.stain((0.72, 0.75, 0.58), 0.02 + kit.theme.moss + 0.22 * damp, outline, 0.5)
    if site.construction == "ruin":
        _break_down(site, solid)


def _stretches(site: Site, lines: Iterable[Array], chosen: Array) -> Iterator[Array]:
    """The parts of lines that lie where a field is true."""
    for line in lines:
        points = shapely.get_coordinates(shapely.LineString(line).segmentize(0.5))
        for part in np.split(points, np.flatnonzero(np.diff(site.lattice.at(chosen, points))) + 1):
            if len(part) > 1 and site.lattice.at(chosen, part)[0]:
                yield shapely.get_coordinates(shapely.LineString(part).simplify(0.01))


def _back(site: Site, ages: Array) -> None:
    """Rough stones are packed between a wall and the rock that it lines, thicker in some stretches than in others."""
    with site.painting.clipped(site.sheet.difference(site.floor).difference(_gaps(site))):
        for out, least, gain in ((0.52, 0.2, 0.56), (0.27, -1.1, 0.76)):
            lines = _stretches(site, outer_lines(site.floor, out), ages > least)
            lay_course(site, lines, 0.28, WALL_HEIGHT - 0.2 * out, "drystone", np.multiply(gain, _MORTARED))


def _fill_masonry(site: Site) -> None:
    if core := site.area("masonry").buffer(-WALL_THICKNESS / 2, join_style="mitre"):
        site.painting.lay(site.kit.texture("flagstone-great", site.kit.theme.wall), core, WALL_HEIGHT, gain=0.55)


def _frame(site: Site, solid: BaseGeometry) -> None:
    """Pale plaster between two dark plates, with a post at every corner and bay."""
    kit, painting = site.kit, site.painting
    wood, plaster = kit.texture("wood"), solid.buffer(-0.045, join_style="mitre")
    painting.lay(wood, solid, WALL_HEIGHT, gain=0.52)
    painting.lay(wood, solid.buffer(-0.035, join_style="mitre"), WALL_HEIGHT, gain=0.3)
    painting.lay(kit.texture("plaster"), plaster, WALL_HEIGHT + 0.01, gain=0.95)
    painting.stain((0.76, 0.72, 0.66), 0.35 + 0.2 * site.lattice.noise(0.7, "damp", site.level), plaster, 0.7)
    for place, way in _posts(site, 2.5):
        rng = site.rng("post", *place.round(1))
        post = kit.block(wood, (0.32, 0.32), way, rng.randrange(9), 0.025, 0.005)
        painting.put(post, place, WALL_HEIGHT + 0.07, np.multiply(_tone(rng, 0.06), 0.62), over=True)


def _break_down(site: Site, solid: BaseGeometry) -> None:
    """Stretches have lost their upper courses. They still stand, since they block sight."""
    lattice, stone = site.lattice, site.kit.texture("coping")
    broken, on = ramp(lattice.noise(1.8, "broken"), 0.1, 0.5), lattice.filled(solid.buffer(-0.05))
    site.painting.relief(-0.55 * broken, solid, tilt=False)
    site.painting.wash(1 - 0.25 * broken, solid)
    site.strew_stones(stone, broken * on, 0.17, (0.08, 0.17), WALL_HEIGHT - 0.55)
    site.strew_stones(
        stone, broken * ramp(lattice.near(solid, 0.3), 0.08, 0.4) * (1 - on), 0.19, (0.04, 0.15), gain=0.9
    )


def outer_lines(shape: BaseGeometry, offset: float) -> list[Array]:
    return [np.concatenate([ring, ring[:1]]) for ring in rings_of(shape.buffer(offset, join_style="mitre"))]


def battlements(site: Site, floor: BaseGeometry, gaps: BaseGeometry, height: float) -> None:
    """A parapet outside the wall, with a merlon at every corner and evenly between."""
    kit, lines = site.kit, outer_lines(floor, 0.27)
    walk = _band(floor, 0.13, 0.41).difference(gaps)
    site.painting.lay(kit.texture("coping"), walk, height - 0.3, gain=0.3)
    with site.painting.clipped(walk):
        lay_course(site, lines, 0.28, height - 0.25, "ashlar", 0.8)
    for run in runs_of(lines):
        line, rng = shapely.LineString(run), site.rng("merlons", *run[0].round(2))
        distances = np.linspace(0, line.length, max(1, round(line.length / 0.72)), endpoint=False)
        places = points_along(line, distances)
        for place, ahead in zip(places, points_along(line, distances + 0.1), strict=True):
            if not shapely.dwithin(gaps, shapely.Point(place), 0.2):
                merlon = kit.block(kit.texture("coping"), (0.44, 0.4), ahead - place, rng.randrange(9), 0.03, 0.006)
                site.painting.put(merlon, place, height + 0.05, _tone(rng, 0.06), over=True)
