"""One level of a cave as a slab of layered rock with its roof off."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...core.colours import linear
from ...core.isosurface import skin
from ...core.noise import fractal, noise, smoothstep
from ...core.outlines import rings_of
from ...core.seeds import derive
from ...core.vectors import Array, unit
from ...maps.geometry import visible_floor
from ...maps.model import Map
from ...maps.theme import Theme

WALL_HEIGHT = 1.15
WATER_LEVEL = -0.035
SLAB_DEPTH = 0.55
_CELL = 0.11
_BED, _BEDS = 0.27, 12  # the thickness and number of beds of rock
_MOST_COLUMNS = 600_000  # a huge map gets a coarser mesh
_REACH = 2.2  # the rock never extends further than this from the floor


@dataclass(frozen=True, eq=False)
class Patch:
    """A painted mesh in the map's own x and y, with z up from the level's floor."""

    points: Array
    quads: Array
    colours: Array


def _signed_distance(shape: BaseGeometry, points: Array, cell: float) -> Array:
    """For a lattice of points: the distance to the outline, negative inside."""
    distance = np.full(points.shape[:2], _REACH)
    for ring in rings_of(shape):
        for start, end in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            low = np.maximum((np.minimum(start, end) - _REACH - points[0, 0]) / cell, 0).astype(int)
            high = ((np.maximum(start, end) + _REACH - points[0, 0]) / cell).astype(int) + 2
            window = (slice(low[1], high[1]), slice(low[0], high[0]))
            run, offsets = end - start, points[window] - start
            gaps = offsets - np.clip(offsets @ run / max(run @ run, 1e-12), 0, 1)[..., None] * run
            distance[window] = np.minimum(distance[window], np.hypot(gaps[..., 0], gaps[..., 1]))
    return np.where(shapely.contains_xy(shape, points[..., 0], points[..., 1]), -distance, distance)


def _lattice_quads(shape: tuple[int, ...]) -> Array:
    numbers = np.arange(shape[0] * shape[1]).reshape(shape[:2])
    return np.stack([numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]], -1).reshape(-1, 4)


def _blend(start: Array, end: Array, share: Array) -> Array:
    return start + (end - start) * share[:, None]


class CaveLevel:
    def __init__(self, game_map: Map, level: int, theme: Theme) -> None:
        self._seed = derive(game_map.seed, level, "rock") % 2**31
        self._theme = theme
        self._pools = [shapely.Polygon(area.outline) for area in game_map.areas if area.level == level]
        self._pits = [shaft for shaft in game_map.shafts_on(level) if shaft.upper == level]
        self._floor = visible_floor(game_map, level)

    def floor_height(self, places: Array) -> Array:
        height = 0.03 + 0.06 * fractal(places * 0.9, self._seed + 1) + 0.04 * self._bare_rock(places)
        return height - (height + 0.3) * self._pool_depth(places)

    def _pool_depth(self, places: Array) -> Array:
        depth = np.zeros(len(places))
        for pool in self._pools:
            near = shapely.contains_xy(pool.buffer(0.15), *places.T)
            # Only the shore shelves: the water runs right up to a wall.
            shore = pool.boundary.difference(self._floor.boundary.buffer(0.05))
            gap = shapely.distance(shore if shore.length else pool.boundary, shapely.points(places[near]))
            inside = shapely.contains_xy(pool.buffer(0.01), *places[near].T) | (gap > 0.15)
            depth[near] = np.maximum(depth[near], smoothstep(-0.15, 0.4, np.where(inside, gap, -gap)))
        return depth

    def patches(self) -> tuple[Patch, Patch]:
        """The floor and the rock. The foot of the rock stands on the map's walls, and never overhangs them."""
        left, top, right, bottom = np.array(self._floor.bounds) + np.array([-1, -1, 1, 1]) * (_REACH + 0.5)
        cell = max(_CELL, math.sqrt((right - left) * (bottom - top) / _MOST_COLUMNS))
        lattice = np.stack(np.meshgrid(np.arange(left, right, cell), np.arange(top, bottom, cell)), axis=-1)
        distances = _signed_distance(self._floor, lattice, cell)
        return self._ground(lattice, distances), self._rock(lattice, distances, cell)

    def _ground(self, lattice: Array, distances: Array) -> Patch:
        quads = _lattice_quads(lattice.shape)
        used, quads = np.unique(quads[distances.ravel()[quads].min(axis=1) < 0.15], return_inverse=True)
        places, distance, quads = lattice.reshape(-1, 2)[used], distances.ravel()[used], quads.reshape(-1, 4)
        for pit in self._pits:
            offsets = places - pit.position
            within = np.hypot(*offsets.T) < pit.radius
            quads = quads[~within[quads].all(axis=1)]
            places[within] = pit.position + unit(offsets[within]) * pit.radius
        theme, seed = self._theme, self._seed
        sand, rock, water = (np.array(linear(colour)) for colour in (theme.floor, theme.rock, theme.water))
        colours = _blend(sand, (rock + sand) * 0.48, self._bare_rock(places))
        colours *= (1 + 0.25 * fractal(places * 2.3, seed + 4))[:, None]
        colours = _blend(colours, rock * 0.55, 0.7 * smoothstep(-0.45, 0.0, distance))
        colours = _blend(colours, water * 0.4, smoothstep(0.0, 0.45, self._pool_depth(places)))
        return Patch(np.column_stack([places, self.floor_height(places)]), quads, colours)

    def _bare_rock(self, places: Array) -> Array:
        """1 where low shelves of rock show through the sand."""
        return smoothstep(0.14, 0.22, fractal(places * 0.7, self._seed + 3, 4))

    def _bed(self, places: Array, heights: Array) -> Array:
        """Which bed of rock each point is in. The beds dip and thicken gently across the map."""
        dip = 0.3 * fractal(places * 0.3, self._seed + 7, 2)
        return np.clip((heights + dip[:, None] + SLAB_DEPTH) / _BED + 1, 0, _BEDS - 1).astype(int)

    def _rock(self, lattice: Array, distances: Array, cell: float) -> Patch:
        seed, layer = self._seed, 0.75 * cell
        near = np.abs(distances - _REACH / 2 + 0.15) < _REACH / 2 + 0.14
        places, distance = lattice[near], distances[near][:, None]
        heights = np.arange(-SLAB_DEPTH - 0.4, WALL_HEIGHT * 1.5, layer)
        beds = self._bed(places, heights)
        # Each bed has weathered back by its own amount, which makes ledges and undercuts.
        wear = np.column_stack([fractal(places * 1.25 + 9 * bed, seed + bed, 2) for bed in range(_BEDS)])
        wear = np.take_along_axis(wear, beds, axis=1)
        above = smoothstep(0.08, 0.3, heights)
        inner = distance - above * np.maximum(0.02 + 0.2 * heights + 0.27 * wear, 0)
        extent = 1.35 + 0.4 * fractal(places * 0.55, seed + 2)[:, None]
        outer = extent - 0.14 * np.abs(heights) + 0.3 * wear - distance
        crest = WALL_HEIGHT * (1 + 0.42 * fractal(places * 0.5, seed + 5))
        crest += 0.6 * (np.round(crest / _BED) * _BED - crest) + 0.11 * fractal(places * 1.9, seed + 6, 2)
        field = np.full((*near.shape, len(heights)), -cell, dtype=np.float32)
        field[near] = np.minimum.reduce([inner, outer, crest[:, None] - heights, heights + SLAB_DEPTH + 0.2 * wear])
        field[..., [0, -1]] = -cell
        cells, quads = skin(field)
        points = cells[:, [1, 0, 2]] * (cell, cell, layer) + (*lattice[0, 0], heights[0])
        crests = np.zeros(near.shape)
        crests[near] = crest
        below_crest = crests[tuple(cells[:, :2].round().astype(int).T)] - points[:, 2]
        return Patch(points, quads, self._rock_colours(points, below_crest))

    def _rock_colours(self, points: Array, below_crest: Array) -> Array:
        rock, strata = np.array(linear(self._theme.rock)), np.array(linear(self._theme.strata))
        band = noise(self._bed(points[:, :2], points[:, 2:]) * 7.0, self._seed + 10)
        colours = _blend(rock, strata, smoothstep(-0.7, 0.7, band))
        colours *= (1 + 0.45 * fractal(points * 1.6, self._seed + 9, 2))[:, None]
        # Dark on top, so that from above nobody takes the rock for floor.
        return _blend(colours, (colours + rock) * (0.15, 0.17, 0.22), smoothstep(-0.16, -0.02, -below_crest))

    def shaft_lining(self, position: tuple[float, float], radius: float, depth: float) -> Patch:
        """A rough chimney that hangs below a hole in the floor, and fades into the dark."""
        around, down = np.meshgrid(np.linspace(0, math.tau, 25), np.linspace(0, depth, max(3, round(depth / 0.2))))
        spokes = np.column_stack([np.cos(around).ravel(), np.sin(around).ravel()])
        drop = down.ravel()
        crags = fractal(np.column_stack([spokes * 1.5 + position, drop * 2.5]), self._seed + 11)
        places = position + spokes * (radius * (1.02 + 0.35 * crags * smoothstep(0, 0.3, drop)))[:, None]
        quads = _lattice_quads(around.shape)
        colours = np.array(linear(self._theme.rock)) * ((1 + 0.6 * crags) * (1 - 0.7 * smoothstep(0, 1, drop)))[:, None]
        return Patch(np.column_stack([places, self.floor_height(places) - drop]), quads, colours)
