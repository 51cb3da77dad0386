"""A kit for small painted models: lathed, boxed and chipped shapes, gathered into one mesh."""

import functools
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..core.geometry.vectors import UP, Array, Point, Vector, frame, unit
from ..dice.hull import arrays_of, convex_hull, polyhedron
from ..maps.model.theme import Theme
from .finishes import Finish, Paint, grained, material_of, mixed, point_colours, shaded
from .meshes import GLOW, PAINT, Mesh

__all__ = ["Finish", "Model", "Paint", "Polygons", "mixed", "shaded", "sleeve"]

Choice = TypeVar("Choice")
Polygons: TypeAlias = Sequence[Sequence[int]]

_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_BOX = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
_BEVEL_SIGNS = np.repeat(_CORNERS, 3, axis=0)
_BEVEL_INSETS = np.tile(1 - np.eye(3), (8, 1))
_TIMBERS = ((0, 1), (0.05, 0.76), (0.4, 1.05), (0.2, 0.86), (0.1, 1.14))  # how grey and how light, by variant
_WORN_EDGE = {"wood": 0.009, "stone": 0.016}  # squares
_NUDGE = 0.0007  # every shape moves this little, so that no two faces share a plane


@functools.cache
def _bevelled_box() -> Polygons:
    return polyhedron(_BEVEL_SIGNS * (1 - 0.2 * _BEVEL_INSETS)).polygons


@functools.cache
def _circle(sides: int) -> Array:
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    return np.column_stack([np.cos(angles), np.sin(angles)])


@functools.cache
def sleeve(rings: int, sides: int, capped: bool = True) -> Polygons:
    numbers = np.arange(rings * sides).reshape(-1, sides)
    onward = np.roll(numbers, -1, axis=1)
    quads = np.stack([numbers[:-1], onward[:-1], onward[1:], numbers[1:]], axis=-1).reshape(-1, 4).tolist()
    return [*quads, *([numbers[0, ::-1].tolist(), numbers[-1].tolist()] if capped else [])]


@functools.cache
def _chipped(number: int, corners: int) -> tuple[Array, Polygons]:
    """A ball cut into irregular facets."""
    heights, angles = np.linspace(-0.97, 0.97, corners), np.arange(corners) * 2.39996
    spiral = np.column_stack([np.cos(angles), np.sin(angles), heights / np.sqrt(1 - heights**2)])
    scatter = np.random.RandomState(number).normal(0, 1.1 / math.sqrt(corners), (corners, 3))
    points, triangles = arrays_of(convex_hull(unit(unit(spiral) + scatter)))
    return points, triangles.tolist()


@functools.lru_cache(4096)
def _facing(x: float, y: float, z: float) -> Array:
    """Takes row vectors from +Z to this direction, and keeps X level."""
    length, level = math.hypot(x, y, z), math.hypot(x, y)
    if level < 1e-9:
        return np.diag([1.0, math.copysign(1, z), math.copysign(1, z)])
    x, y, rise, run = x / level, y / level, z / length, level / length
    return np.array([(-y, x, 0), (-rise * x, -rise * y, run), (run * x, run * y, rise)])


@functools.lru_cache(4096)
def _turned(turn: float, tilt: float = 0.0, roll: float = 0.0) -> Array:
    """For row vectors: degrees anticlockwise about Y (`roll`), then X (`tilt`), then Z (`turn`)."""
    (c, s), (ct, st), (cr, sr) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (turn, tilt, roll)))
    rolled = np.array([(cr, 0, -sr), (0, 1, 0), (sr, 0, cr)])
    matrix: Array = rolled @ [(1, 0, 0), (0, ct, st), (0, -st, ct)] @ [(c, s, 0), (-s, c, 0), (0, 0, 1)]
    return matrix


class Model:
    def __init__(self, rng: random.Random, theme: Theme | None = None, variant: int = 0) -> None:
        self.rng, self.theme, self.variant = rng, theme or Theme(), variant
        self.squares = 0.0  # the length of a prop's unit. A prop is seen close, so it gets worn edges and true circles
        grey, brightness = self.pick(*_TIMBERS)
        self.wood = shaded(mixed(Finish(self.theme.wood, "wood"), "#7c7468", grey), brightness)
        self.cloth = Finish(self.theme.cloth, "cloth")
        self.dark_wood, self.pale_wood = shaded(self.wood, 0.5), mixed(self.wood, "#cfae80", 0.27)
        self.masonry = Finish(self.theme.wall, "stone")
        self.dressed_stone = mixed(self.masonry, "#ddd6c6", 0.25)
        self.rock = mixed(self.masonry, self.theme.rock, 0.35)
        self._axes: Array = np.eye(3)
        self._origin: Array = np.zeros(3)
        self._points: list[Array] = []
        self._shapes: list[tuple[Polygons, Paint, str, bool, Array]] = []
        self._material = PAINT

    @contextmanager
    def made_of(self, material: str) -> Iterator[None]:
        """Shapes made in the block have this material, in the colour that each is given."""
        before, self._material = self._material, material
        try:
            yield
        finally:
            self._material = before

    @contextmanager
    def placed(
        self, at: ArrayLike = (0, 0, 0), turn: float = 0, scale: ArrayLike = 1, tilt: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Shapes made in the block are scaled, rolled about Y, tilted about X, turned about Z and moved to `at`."""
        axes, origin = self._axes, self._origin
        self._axes = np.reshape(scale, (-1, 1)) * _turned(turn, tilt, roll) @ axes
        self._origin = origin + np.asarray(at) @ axes
        try:
            yield
        finally:
            self._axes, self._origin = axes, origin

    def shape(
        self,
        points: ArrayLike,
        polygons: Polygons,
        colour: Paint,
        glow: bool = False,
        smooth: bool = False,
        grain: ArrayLike | None = None,
    ) -> None:
        """Polygons run anticlockwise, seen from outside. The grain follows the longest side, unless it is given."""
        points = np.asarray(points)
        along = self._axes[np.ptp(points, axis=0).argmax()] if grain is None else np.asarray(grain) @ self._axes
        self._points.append(points @ self._axes + self._origin)
        self._shapes.append((polygons, colour, GLOW if glow else self._made_of(colour), smooth, along))

    def _made_of(self, colour: Paint) -> str:
        return material_of(colour) if self._material == PAINT else self._material

    def _in_squares(self, length: float) -> float:
        return length * self.squares * math.hypot(*self._axes[0])

    def _block(self, half: Array, colour: Paint, bevel: float) -> tuple[Array, Polygons]:
        """Wood and stone that is large enough to show it is bevelled, and no two of its corners alike."""
        edge = _WORN_EDGE.get(self._made_of(colour), 0)
        least, middle, most = (self._in_squares(side) for side in sorted(half))
        if not (edge and least > 0.008 and middle > 0.02 and most > 0.06):
            if not bevel:
                return _CORNERS * half, _BOX
            return _BEVEL_SIGNS * (half - min(bevel, 0.9 * half.min()) * _BEVEL_INSETS), _bevelled_box()
        bevel = bevel or edge / self._in_squares(1)
        worn = np.repeat([min(bevel * self.rng.uniform(0.6, 1.5), 0.9 * half.min()) for _ in range(8)], 3)
        return _BEVEL_SIGNS * (half - worn[:, None] * _BEVEL_INSETS), _bevelled_box()

    def lathe(
        self,
        profile: Sequence[tuple[float, float]],
        at: ArrayLike,
        colour: Paint,
        sides: int = 10,
        axis: ArrayLike = UP,
        rough: float = 0.0,
        glow: bool = False,
        capped: bool = True,
    ) -> None:
        """`profile` is (radius, height) from the foot up. It may turn back down, to make a hollow."""
        steps = np.array(profile, dtype=float)
        if sides > 6 and not rough:
            sides = max(sides, 2 * round(22 * self._in_squares(steps[:, 0].max()) ** 0.5))
        points = np.empty((len(profile), sides, 3))
        points[..., :2], points[..., 2] = steps[:, None, :1] * _circle(sides), steps[:, 1:]
        points = points.reshape(-1, 3)
        if rough:
            points[:, :2] *= np.array([[1 + self.rng.uniform(-rough, rough)] for _ in points])
        if axis is not UP:
            points = points @ _facing(*np.asarray(axis).tolist())
        polygons, smooth = sleeve(len(profile), sides, capped), sides > 6 and not rough
        self.shape(np.add(points, at), polygons, colour, glow, smooth, axis)

    def disc(
        self, at: ArrayLike, radius: float, height: float, colour: Paint, sides: int = 12, glow: bool = False
    ) -> None:
        self.lathe([(radius, 0), (radius, height)], at, colour, sides, glow=glow)

    def rod(self, start: ArrayLike, end: ArrayLike, radius: float, colour: Paint, sides: int = 6) -> None:
        run = np.subtract(end, start)
        self.lathe([(radius, 0), (radius, math.hypot(*run))], start, colour, sides, run)

    def spike(self, start: ArrayLike, end: ArrayLike, radius: float, colour: Paint, sides: int = 4) -> None:
        run = np.subtract(end, start)
        self.lathe([(radius, 0), (radius / 20, math.hypot(*run))], start, colour, sides, run)

    def hoop(
        self,
        at: ArrayLike,
        radius: float,
        thickness: float,
        colour: Paint,
        sides: int = 12,
        axis: ArrayLike = UP,
        glow: bool = False,
    ) -> None:
        inner, outer, half = radius - thickness / 2, radius + thickness / 2, thickness / 2
        profile = [(inner, -half), (outer, -half), (outer, half), (inner, half), (inner, -half)]
        self.lathe(profile, at, colour, sides, axis, glow=glow, capped=False)

    def tube(self, path: ArrayLike, radii: Point, colour: Paint, sides: int = 7) -> None:
        """Follows a path, and tapers from the first radius to the second."""
        spine = np.asarray(path, dtype=float)
        rings, hint = [], np.array([0.31, 0.83, 0.47])
        for point, onward, radius in zip(
            spine, np.gradient(spine, axis=0), np.linspace(*radii, len(spine)), strict=True
        ):
            axes = frame(onward, hint)
            hint = axes[:, 1]
            rings.append(point + radius * _circle(sides) @ axes[:, :2].T)
        self.shape(np.concatenate(rings), sleeve(len(spine), sides), colour, smooth=sides > 6)

    def ball(self, at: ArrayLike, radius: float | Vector, colour: Paint, tall: float = 1.0, glow: bool = False) -> None:
        """Three radii make an ellipsoid."""
        reach = np.multiply(radius, (1, 1, tall))
        rings, sides = (7, 16 if self._in_squares(reach.max()) > 0.1 else 10) if reach.max() > 0.06 else (4, 7)
        self.shape(_sphere(rings, sides) * reach + at, sleeve(rings, sides), colour, glow, smooth=True)

    def box(
        self, centre: ArrayLike, size: ArrayLike, colour: Paint, turn: float = 0, bevel: float = 0, glow: bool = False
    ) -> None:
        half = np.multiply(size, 0.5)
        points, polygons = self._block(half, colour, bevel)
        axes = _turned(turn)
        self.shape(np.add(points @ axes, centre), polygons, colour, glow, grain=axes[half.argmax()])

    def slab(
        self, foot: Vector, size: Vector, colour: Paint, turn: float = 0, bevel: float = 0, glow: bool = False
    ) -> None:
        """A box that stands on `foot`."""
        self.box((foot[0], foot[1], foot[2] + size[2] / 2), size, colour, turn, bevel, glow)

    def plank(self, start: ArrayLike, end: ArrayLike, width: float, thickness: float, colour: Paint) -> None:
        """A box between two points, whose width lies level."""
        run = np.subtract(end, start) / 2
        half, axes = np.array([width / 2, thickness / 2, math.hypot(*run)]), _facing(*run.tolist())
        points, polygons = self._block(half, colour, 0)
        self.shape(points @ axes + run + start, polygons, colour, grain=axes[half.argmax()])

    def prism(self, outline: ArrayLike, bottom: float, top: float, colour: Paint, glow: bool = False) -> None:
        """An outline in X and Y, raised between two heights."""
        flat = np.asarray(outline, dtype=float)
        if flat[:, 0] @ np.roll(flat[:, 1], -1) < flat[:, 1] @ np.roll(flat[:, 0], -1):
            flat = flat[::-1]
        points = np.column_stack([np.tile(flat, (2, 1)), np.repeat([bottom, top], len(flat))])
        self.shape(points, sleeve(2, len(flat)), colour, glow)

    def panel(self, outline: ArrayLike, at: ArrayLike, thickness: float, colour: Paint, glow: bool = False) -> None:
        """An upright outline in X and Z."""
        with self.placed(at, tilt=90):
            self.prism(outline, -thickness / 2, thickness / 2, colour, glow)

    def stone(self, at: ArrayLike, size: ArrayLike, colour: Paint, corners: int = 18, glow: bool = False) -> None:
        """A chipped lump that reaches `size` from its centre."""
        points, triangles = _chipped(self.rng.randrange(6), corners)
        self.shape(
            np.add(points @ _turned(self.rng.randrange(0, 360, 15)) * np.asarray(size), at), triangles, colour, glow
        )

    def pick(self, *choices: Choice) -> Choice:
        """Each variant takes the next, so that every choice is made."""
        return choices[self.variant % len(choices)]

    def about(self, reach: float) -> float:
        return self.rng.uniform(-reach, reach)

    def ring(self, count: int, reach: float, loose: float = 0.2) -> list[Point]:
        """Places spread round a circle."""
        angles = [(index + self.rng.uniform(-loose, loose)) * math.tau / count for index in range(count)]
        return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]

    def scatter(self, count: int, reach: float) -> list[Point]:
        """Places spread over a disc, from the middle out."""
        start = self.rng.uniform(0, math.tau)
        spiral = [
            (reach * math.sqrt((n + 0.3) / count), start + 2.4 * n + self.rng.uniform(-0.3, 0.3)) for n in range(count)
        ]
        return [(out * math.cos(angle), out * math.sin(angle)) for out, angle in spiral]

    @property
    def is_empty(self) -> bool:
        return not self._points

    def mesh(self) -> Mesh:
        counts = np.array([len(points) for points in self._points])
        firsts, dice = np.cumsum(counts) - counts, np.random.RandomState(self.rng.getrandbits(32))
        points = np.concatenate(self._points) + np.repeat(dice.uniform(-_NUDGE, _NUDGE, (len(counts), 3)), counts, 0)
        faces, paints, materials, smooths, grains = zip(*self._shapes, strict=True)
        polygons = [
            [first + corner for corner in ring]
            for first, rings in zip(firsts.tolist(), faces, strict=True)
            for ring in rings
        ]
        sizes = [len(rings) for rings in faces]
        colours = point_colours(paints, materials, points[:, 2], counts, dice)
        mesh = Mesh.of(points, polygons, np.repeat(materials, sizes).tolist(), colours, np.repeat(smooths, sizes))
        return grained(mesh, np.repeat(grains, sizes, 0), dice.rand(len(sizes), 2).repeat(sizes, 0), self.squares or 1)


@functools.cache
def _sphere(rings: int, sides: int) -> Array:
    angles = (np.arange(rings) + 0.4) * math.pi / (rings - 0.2)
    flat = (np.sin(angles)[:, None, None] * _circle(sides)).reshape(-1, 2)
    return np.column_stack([flat, np.repeat(-np.cos(angles), sides)])
