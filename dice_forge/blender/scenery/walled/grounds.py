"""What a building stands in or on: bedrock, turf or a dark plain."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....core.colours import linear
from ....core.noise import fractal, noise, smoothstep
from ....core.outlines import polygons_of, union
from ....core.vectors import Array
from .floors import SLAB, pave
from .litter import fallen_blocks, pebble, ragged, scatter, tuft
from .masonry import joints
from .runs import Run, edges_of
from .solids import outlines_of, rectangle
from .weathering import blend
from .works import HALF, WALL_HEIGHT, Works

DEPTH = 0.8  # of the ground under a map
_TURF = -0.07
_MOST_POINTS = 160_000
_MOST_CRAGS = 2500
_ROCK_REACH = 1.5


def _approach(run: Run, length: float, wider: float = 0.0) -> BaseGeometry:
    """The ground outside a way out."""
    return shapely.Polygon(
        [run.at(*corner) for corner in rectangle(-wider, 0, run.length + wider, run.outside * length)]
    )


def bed_in_rock(works: Works) -> BaseGeometry:
    """Beds of broken rock against the outside of the walls, which fall away in steps. Returns all that they cover."""
    rock, stuffs, rng = works.part("rock"), works.stuffs, works.rng("rock")
    cuts = []
    for run in works.ways_out():
        entrance = run.link is not None and run.link.kind != "unexplored"
        passage = _approach(run, 1.9 if entrance else 0.95).difference(works.floor)
        cuts.append(_approach(run, 3.0 if entrance else 0.95, 0.05))
        pave(works, works.part("floor"), passage, -0.02, 0.8 if entrance else 0.3)
        rock.fill(passage, -DEPTH + rng.uniform(0, 0.05), -0.06 - rng.uniform(0, 0.01), stuffs.mortar)
    hollow = union([works.floor.buffer(HALF - 0.04, join_style="mitre"), *cuts])
    shapely.prepare(hollow)
    mass = works.floor.buffer(_ROCK_REACH + 0.6, quad_segs=2).buffer(-0.6, quad_segs=2)
    pitch = max(0.72, math.sqrt(mass.difference(works.floor).area / _MOST_CRAGS))
    beds = ((-DEPTH, -0.1, 1.0), (-0.15, 0.45, 0.86), (0.4, 0.9, 0.68), (0.85, WALL_HEIGHT - 0.3, 0.48))
    for bed, (low, high, reach) in enumerate(beds):
        cells, middles = _crags(mass, pitch, works.seed + bed)
        distance = shapely.distance(works.floor, shapely.points(middles))
        ragged_edge = _ROCK_REACH * reach * (1 + 0.5 * noise(middles * 0.4, works.seed))
        chosen = (distance < ragged_edge) | shapely.dwithin(hollow.difference(union(cuts)), cells, 0.02)
        for cell in shapely.difference(cells[chosen & ~shapely.contains(hollow, cells)], hollow):
            top, slope = high + rng.uniform(-0.14, 0.14), (rng.uniform(-0.12, 0.12), rng.uniform(-0.12, 0.12))
            stuff, shade = (stuffs.stratum if bed % 2 == 0 else stuffs.rock), (1.2, 1.0, 0.75, 0.62)[bed]
            for outline in outlines_of(cell):
                rock.add(outline, low - 0.3 * bool(bed), top, stuff, 0.07, slope=slope, shade=shade)
    return mass.buffer(0.5, quad_segs=2)


def _crags(mass: BaseGeometry, pitch: float, seed: int) -> tuple[Array, Array]:
    """Irregular cells that cover a shape, and their middles."""
    near = mass.buffer(2 * pitch, quad_segs=2)
    left, top, right, bottom = near.bounds
    middles = np.stack(np.meshgrid(np.arange(left, right, pitch), np.arange(top, bottom, pitch)), -1).reshape(-1, 2)
    middles += np.random.RandomState(seed).uniform(-0.48, 0.48, middles.shape) * pitch
    middles = middles[shapely.contains_xy(near, *middles.T)]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(middles), ordered=True))
    small = shapely.length(cells) < 7 * pitch
    return cells[small], middles[small]


def lay_ground(works: Works, barren: bool) -> BaseGeometry:
    """A slab of land as large as the grid, with a worn path from each way out. Returns its outline."""
    site, grid, stuffs, rng = works.site, works.map.grid, works.stuffs, works.rng("ground")
    land, scenery = shapely.box(0, 0, grid.width, grid.height), works.part("ground", "stones and plants")
    paths = union(_path(works, run) for run in works.ways_out())
    cell = 1 / max(1, min(6, int(math.sqrt(_MOST_POINTS / land.area))))
    lattice = np.stack(np.meshgrid(*(np.arange(0, side + cell / 2, cell) for side in (grid.width, grid.height))), -1)
    numbers, places = np.arange(lattice.size // 2).reshape(lattice.shape[:2]), lattice.reshape(-1, 2)
    quads = np.stack([numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]], -1).reshape(-1, 4)
    quads = quads[~shapely.contains_xy(works.floor, *places[quads].mean(axis=1).T)]
    used, corners = np.unique(quads, return_inverse=True)
    places = places[used]
    points = np.column_stack([places, _TURF + 0.03 * fractal(places * 0.8, works.seed, 2)])
    material = site.shared.painted("Ground", site.theme.ground, grain=0.8, roughness=1.0)
    colours = _ground_colours(works, places, paths, barren)
    site.surface("Ground", "ground", material, points, corners.reshape(-1, 4), colours).data.shade_smooth()
    _cut_edge(works, land)
    wild = land.buffer(-0.25).difference(union([works.floor.buffer(0.25), paths.buffer(0.6)]))
    for place in scatter(wild, 0.25 if barren else 0.07, rng):
        pebble(scenery, place, _TURF, 0.05 + 0.2 * rng.random() ** 3, stuffs.rock if barren else stuffs.wall, rng)
    for place in scatter(
        paths.buffer(0.4).intersection(land.buffer(-0.3)).difference(works.floor.buffer(0.7)), 2.2, rng
    ):
        scenery.add(
            ragged(place, rng.uniform(0.08, 0.18), rng), _TURF - 0.05, rng.uniform(-0.04, -0.02), stuffs.flag, 0.015
        )
    for run in works.ways_out():
        step = rectangle(-0.1, 0, run.length + 0.1, run.outside * 0.6)
        scenery.add(step, _TURF - 0.05, -0.005 - rng.uniform(0, 0.005), stuffs.dressed, 0.02, run.plan)
    foot = wild.intersection(works.floor.buffer(0.7))
    if barren:
        fallen_blocks(works, scenery, wild.intersection(works.floor.buffer(1.0)), _TURF, 1.0)
    else:
        for place in scatter(wild, 0.9, rng) + scatter(foot, 4, rng):
            tuft(scenery, place, _TURF, stuffs.grass, rng)
        for x, y in scatter(wild.buffer(-0.3), 0.5 * works.site.theme.moss, rng):
            for _ in range(6):
                bloom, top = (
                    ragged((x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3)), 0.04, rng, 5),
                    rng.uniform(0, 0.05),
                )
                scenery.add(bloom, _TURF - 0.03, top, stuffs.petal)
    return land


def _path(works: Works, run: Run) -> BaseGeometry:
    """The line of a path, which wanders away from a door until it leaves the map or meets a wall."""
    steps = np.arange(0.2, max(works.map.grid.width, works.map.grid.height), 0.5)
    sway = noise(steps[:, None] * 0.3 + run.start[0], works.seed) * smoothstep(0.5, 4, steps)
    places = np.array(
        [run.at(run.length / 2 + aside, run.outside * step) for step, aside in zip(steps, sway, strict=True)]
    )
    blocked = np.flatnonzero(shapely.contains_xy(works.floor, *places.T))
    return shapely.LineString(places[: max(blocked[0], 2)] if len(blocked) else places)


def _ground_colours(works: Works, places: Array, paths: BaseGeometry, barren: bool) -> Array:
    theme, seed, points = works.site.theme, works.seed, shapely.points(places)
    turf, dirt = np.array(linear(theme.ground)), np.array(linear(theme.floor)) * 0.6
    rough = fractal(places * 2.2, seed + 3, 2)
    colours = blend(
        turf * (0.62, 0.72, 0.8), turf * (1.35, 1.2, 0.95), smoothstep(-0.5, 0.5, fractal(places * 0.35, seed + 1))
    )
    if barren:  # ripples of dust
        ripples = np.sin(places @ (5.0, 3.0) + 7 * fractal(places * 0.4, seed + 5, 2))
        colours = turf * (1 + 0.16 * ripples + 0.45 * fractal(places * 0.3, seed + 1))[:, None]
    bare = 0.45 * (1 - smoothstep(0.2, 0.8, shapely.distance(works.floor, points) + 0.5 * rough))
    if not paths.is_empty:
        bare = np.maximum(bare, 1 - smoothstep(0.4, 0.75, shapely.distance(paths, points) + 0.35 * rough))
    return blend(colours, dirt, bare * (0.35 if barren else 1)) * (1 + 0.25 * rough)[:, None]


def _cut_edge(works: Works, land: BaseGeometry) -> None:
    """The slab's sides show soil over beds of rock."""
    edge, stuffs, rng = works.part("ground", "subsoil"), works.stuffs, works.rng("edge")
    for run in edges_of(land):
        edge.add(rectangle(0, -0.3, run.length - 0.1, _TURF - 0.02), 0, 0.1, stuffs.earth, 0, run.face, shade=0.5)
        for low, high, stuff in ((-0.55, -0.27, stuffs.stratum), (-DEPTH, -0.53, stuffs.rock)):
            for start, end in joints(0, run.length, (0.5, 1.3), rng):
                outline = rectangle(start, low - rng.uniform(0, 0.05), end, high + rng.uniform(0, 0.06))
                edge.add(outline, -rng.uniform(0.02, 0.1), 0.3, stuff, 0.05, run.face)


def lay_slab(works: Works) -> BaseGeometry:
    """The band of stone or timber in which an upper floor meets the storey below. Returns the storey's outline."""
    outline = works.floor.buffer(HALF + 0.05, join_style="mitre")
    wooden = works.site.level.construction == "timber"
    band(works, "walls", list(edges_of(works.floor)), 0.0, wooden)
    return union(polygons_of(outline))


def band(works: Works, part: str, edges: list[Run], height: float, wooden: bool = False) -> None:
    """A string course, whose top is just under a floor at this height."""
    stuff, wide = works.stuffs.beam if wooden else works.stuffs.dressed, HALF + 0.06
    for run in edges:
        rng = works.rng(run.start, run.end, "band")
        for start, end in joints(-wide + 0.01, run.length + wide - 0.01, (2, 3) if wooden else (0.4, 0.7), rng):
            outline = rectangle(start, -wide - rng.uniform(0, 0.008), end, HALF - 0.02 - rng.uniform(0, 0.008))
            low, high = height - SLAB - rng.uniform(0.01, 0.02), height - rng.uniform(0.015, 0.03)
            works.part(part).add(outline, low, high, stuff, 0.02, run.plan)
