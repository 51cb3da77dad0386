"""A kit for small painted models: lathed, boxed and chipped shapes, gathered into one mesh."""

import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core.colours import linear
from ...core.vectors import Array, frame, unit
from ...dice.hull import arrays_of, convex_hull
from ..data import new_mesh, paint_points
from ..materials import PAINT


class Model:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self._points: list[Array] = []
        self._colours: list[Array] = []
        self._polygons: list[list[int]] = []
        self._glowing: list[bool] = []

    def _add(self, points: Array, polygons: Any, colour: str, glow: bool) -> None:
        first = sum(map(len, self._points))
        # Darker at the foot, which seats a shape on the floor even in flat light.
        lift = (points[:, 2] - points[:, 2].min()) / max(float(np.ptp(points[:, 2])), 1e-6)
        self._colours.append(np.outer((0.6 + 0.45 * lift) * self.rng.uniform(0.85, 1.1), linear(colour)))
        self._points.append(points)
        self._polygons += [[first + int(corner) for corner in polygon] for polygon in polygons]
        self._glowing += [glow] * len(polygons)

    def lathe(
        self,
        profile: Sequence[tuple[float, float]],
        at: ArrayLike,
        colour: str,
        sides: int = 10,
        axis: ArrayLike = (0, 0, 1),
        rough: float = 0.0,
        glow: bool = False,
    ) -> None:
        """`profile` is (radius, height) from the foot up."""
        angles = np.arange(sides) * math.tau / sides
        rings = []
        for radius, height in profile:
            radii = radius * np.array([1 + self.rng.uniform(-rough, rough) for _ in angles])
            rings.append(np.column_stack([radii * np.cos(angles), radii * np.sin(angles), np.full(sides, height)]))
        numbers = np.arange(len(profile) * sides).reshape(-1, sides)
        onward = np.roll(numbers, -1, axis=1)
        quads = np.stack([numbers[:-1], onward[:-1], onward[1:], numbers[1:]], axis=-1).reshape(-1, 4)
        points = np.concatenate(rings) @ frame(axis, (0, 1, 0)).T + at
        self._add(points, [*quads, numbers[0, ::-1], numbers[-1]], colour, glow)

    def rod(self, start: ArrayLike, end: ArrayLike, radius: float, colour: str, sides: int = 6) -> None:
        run = np.subtract(end, start)
        self.lathe([(radius, 0), (radius, float(np.linalg.norm(run)))], start, colour, sides, run)

    def ball(self, at: ArrayLike, radius: float, colour: str, tall: float = 1.0, glow: bool = False) -> None:
        angles = np.linspace(0.3, math.pi - 0.3, 6)
        self.lathe([(radius * math.sin(a), -radius * tall * math.cos(a)) for a in angles], at, colour, glow=glow)

    def box(self, centre: ArrayLike, size: ArrayLike, colour: str) -> None:
        corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 2
        self._add(*arrays_of(convex_hull(corners * np.asarray(size) + np.asarray(centre))), colour, False)

    def stone(self, at: ArrayLike, size: ArrayLike, colour: str) -> None:
        """A chipped lump that reaches `size` from its centre."""
        chips = unit([[self.rng.gauss(0, 1) for _ in range(3)] for _ in range(26)])
        self._add(*arrays_of(convex_hull(chips * np.asarray(size) + np.asarray(at))), colour, False)

    def ring(self, count: int, reach: float) -> list[tuple[float, float]]:
        """Places loosely spread round a circle."""
        angles = [(index + self.rng.uniform(-0.2, 0.2)) * math.tau / count for index in range(count)]
        return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]

    def mesh(self, name: str, matt: Any, glowing: Any) -> Any:
        mesh = new_mesh(name, np.concatenate(self._points), self._polygons)
        paint_points(mesh, PAINT, np.concatenate(self._colours))
        mesh.materials.append(matt)
        mesh.materials.append(glowing)
        mesh.polygons.foreach_set("material_index", np.array(self._glowing, dtype=np.int32))
        return mesh
