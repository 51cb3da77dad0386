"""One level as players see it from above: no secret, and no number."""

import math

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from ...core.noise import noise
from ...core.outlines import union
from ...core.seeds import derive
from ...maps.geometry import visible_floor
from ...maps.model import Map, Shaft
from .drawing import Drawing
from .palette import FLOOR, INK
from .symbols import SYMBOLS, draw_prop

_HATCH_CELL = 0.36
_WALL_WIDTH = 0.1


def draw_level(
    game_map: Map,
    level: int,
    *,
    gm: bool = False,
    grid: bool = True,
    furniture: bool = False,
    light: bool = False,
    lettering: float = 1.0,
) -> Drawing:
    drawing = Drawing(game_map.grid.width, game_map.grid.height)
    floor = visible_floor(game_map, level)
    _hatch(drawing, floor, derive(game_map.seed, level, "hatching"))
    drawing.fill(floor.buffer(_WALL_WIDTH * 0.7, quad_segs=3), INK)
    inside = floor.buffer(-_WALL_WIDTH * 0.3, quad_segs=3)
    drawing.fill(inside, FLOOR)
    drawing.fill(inside.difference(affinity.translate(inside, 0.11, 0.14)), "#e2dac8")
    for area in game_map.areas:
        if area.level == level:
            _water(drawing, shapely.make_valid(shapely.Polygon(area.outline)), inside)
    columns = [[(x, 0), (x, drawing.height)] for x in range(game_map.grid.width)]
    rows = [[(0, y), (drawing.width, y)] for y in range(game_map.grid.height)]
    if grid:
        drawing.strokes(shapely.intersection(shapely.linestrings(columns + rows), inside), "#b5ab98", 0.016)
    for shaft in game_map.shafts_on(level):
        _shaft(drawing, shaft, down=shaft.upper == level)
    for prop in game_map.props:
        if prop.level == level and prop.kind in SYMBOLS:
            draw_prop(drawing, prop)
    for room in game_map.rooms:
        if gm and room.level == level:
            drawing.write(str(room.number), room.centre, 0.5 * lettering)
    if furniture:
        drawing.top, drawing.height = -2, drawing.height + 2
        drawing.write(game_map.title, (drawing.width / 2, -0.5), 0.8)
    return drawing.lightened() if light else drawing


def _hatch(drawing: Drawing, floor: BaseGeometry, seed: int) -> None:
    """Bundles of parallel strokes, each at its own angle and cut off by its neighbours."""
    rng = np.random.RandomState(seed % 2**32)
    left, top, right, bottom = floor.bounds
    xs, ys = np.meshgrid(np.arange(left - 2, right + 2, _HATCH_CELL), np.arange(top - 2, bottom + 2, _HATCH_CELL))
    xs[::2] += _HATCH_CELL / 2
    sites = np.column_stack([xs.ravel(), ys.ravel()]) + rng.uniform(-0.1, 0.1, (xs.size, 2))
    sites = sites[shapely.contains_xy(floor.buffer(1.5, quad_segs=2).difference(floor.buffer(-0.6)), *sites.T)]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(sites), ordered=True))
    depth = shapely.distance(floor.simplify(0.05), shapely.points(sites))
    hatched = (depth < 0.52 + 0.22 * noise(sites * 0.8, seed)) & ~shapely.contains_xy(floor.buffer(-0.25), *sites.T)
    sites, cells = sites[hatched], cells[hatched]
    drawing.fill(shapely.coverage_union_all(cells), "#d9cdb4")
    angles = rng.uniform(0, math.pi, len(sites))
    along = np.column_stack([np.cos(angles), np.sin(angles)])
    for offset in np.arange(-2, 3) * 0.092:
        middles = sites + along[:, ::-1] * (-offset, offset)
        lines = shapely.linestrings(np.stack([middles - along * 0.3, middles + along * 0.3], axis=1))
        drawing.strokes(shapely.intersection(lines, cells), INK, 0.02)


def _water(drawing: Drawing, pool: BaseGeometry, floor: BaseGeometry) -> None:
    pool = pool.intersection(floor)
    drawing.fill(pool.buffer(0.025).intersection(floor), "#3f6f7c")
    drawing.fill(pool, "#c3e0e3")
    drawing.fill(pool.buffer(-0.42).buffer(0.1), "#a8d0d8")
    ripples = [pool.buffer(-inset - 0.1).buffer(0.1) for inset in (0.13, 0.32, 0.62)]
    drawing.strokes(shapely.boundary(np.array(ripples)), "#6fa3b0", 0.016)


def _shaft(drawing: Drawing, shaft: Shaft, down: bool) -> None:
    """A way down is a dark hole. A way up is a dashed ring round a rising chevron."""
    centre = np.array(shaft.position)
    angles = np.linspace(0, math.tau, 24, endpoint=False)
    spokes = np.column_stack([np.cos(angles), np.sin(angles)])
    rim = spokes * shaft.radius * (1 + 0.1 * noise(spokes * 1.7 + centre, 1))[:, None]
    if down:
        drawing.outlined(shapely.Polygon(centre + rim), "#a79c89", 0.05)
        drawing.strokes(shapely.linestrings(centre + np.stack([rim, rim * 0.6], axis=1)), INK, 0.022)
        drawing.fill(shapely.Polygon(centre + rim * 0.68), INK)
    else:
        dashes = shapely.linestrings(centre + rim.reshape(-1, 2, 2))
        drawing.fill(union(shapely.buffer(dashes, 0.022, quad_segs=2)), INK)
    chevron = np.array([(-0.16, 0.08), (0, -0.09), (0.16, 0.08)]) * (1, -1 if down else 1)
    drawing.fill(shapely.LineString(centre + chevron).buffer(0.035, quad_segs=3), FLOOR if down else INK)
