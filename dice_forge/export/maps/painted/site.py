"""What every part of the painter is given: one level, as players see it, and the painting of it."""

import bisect
import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....assets.catalogue import catalogue
from ....assets.entries import Asset
from ....core.geometry.outlines import union
from ....core.geometry.vectors import Array, Point
from ....core.seeds import rng_for
from ....maps.model import Construction, Link, Map, Room
from ....maps.model.geometry import ground_of, shape_of, visible_floor
from .engine.canvas import Painting
from .engine.fields import Lattice
from .engine.keeping import Keeper
from .engine.lighting import Lamp
from .engine.textures import Texture
from .kit import Kit

WALL_HEIGHT = 1.3  # as cut for the plan

_FINE_FROM = 24  # pixels a square, below which a pebble would not show


@dataclass
class Site:
    map: Map
    level: int
    kit: Kit
    painting: Painting
    keeper: Keeper = field(default_factory=Keeper)
    rise: Array | None = None  # the heights of a floor that is not level
    daylight: list[Lamp] = field(default_factory=list)  # what comes in at windows and down shafts

    def on(self, level: int) -> "Site":
        """Another level of the map, to be painted on the same painting."""
        return self if level == self.level else replace(self, level=level)

    @property
    def sheet(self) -> BaseGeometry:
        return shapely.box(-1, -1, self.map.grid.width + 1, self.map.grid.height + 1)

    @property
    def construction(self) -> Construction:
        return self.map.levels[self.level].construction

    @property
    def lattice(self) -> Lattice:
        return self.painting.lattice

    @cached_property
    def floor(self) -> BaseGeometry:
        return visible_floor(self.map, self.level)

    @cached_property
    def rooms(self) -> list[Room]:
        return [room for room in self.map.rooms if room.level == self.level]

    @cached_property
    def doorways(self) -> list[Link]:
        """Those that players can see."""
        return [link for link in self.map.doorways_on(self.level) if not link.looks_like_wall]

    def area(self, kind: str) -> BaseGeometry:
        return ground_of(self.map.areas_on(self.level), kind)

    def looking(self, look: str) -> BaseGeometry:
        """The rooms that have a look."""
        return union(shape_of(room) for room in self.rooms if look in room.looks)

    def rng(self, *key: object) -> random.Random:
        return rng_for(self.map.seed, "painted", *key)

    def strew_stones(
        self, texture: Texture, density: Array, spacing: float, radii: Point, base: float = 0, gain: float = 1
    ) -> None:
        """Most are near the smaller radius."""
        if self.kit.pixels >= _FINE_FROM:
            for place, (size, variant, tone, _) in zip(*self.lattice.scatter(density, spacing, "stones"), strict=True):
                radius = radii[0] * (radii[1] / radii[0]) ** (size**2)
                stone = self.kit.rock(texture, radius, int(variant * 99))
                self.painting.put(stone, place, base, gain * (0.8 + 0.4 * tone))

    def strew(
        self,
        query: str,
        density: Array,
        spacing: float,
        patches: float = 0,
        scale: float = 1,
        tone: float = 1,
        base: float = 0.01,
    ) -> None:
        """Assets by tag, as decoration. With `patches`, those of a kind grow together over about that far."""
        assets: Sequence[Asset] = catalogue().tagged(query)
        if not assets or self.kit.pixels < _FINE_FROM:
            return
        places, draws = self.lattice.scatter(density, spacing, query)
        if patches:
            cells = np.floor(places / patches + draws[:, 1:3] * 0.8) @ (12.9898, 78.233) + self.map.seed % 97
            draws[:, 0] = np.where(draws[:, 0] < 0.75, np.sin(cells) * 437.585 % 1, draws[:, 0] * 4 % 1)
        limits = list(itertools.accumulate(max(asset.weight, 0.3) for asset in assets))
        for place, (kind, size, form, shade) in zip(places, draws.tolist(), strict=True):
            asset, form = assets[bisect.bisect(limits, kind * limits[-1])], int(form * 4)
            size = scale * (asset.size[0] + (asset.size[1] - asset.size[0]) * (form * 3 % 4) / 3)
            gain = np.multiply(
                (0.9 + 0.2 * (shade * 7 % 1), 0.97, 0.88) if asset.has("plant") or patches else (1, 1, 1),
                tone * (0.8 + 0.3 * shade),
            )
            self.painting.put(self.kit.sprite(asset, form, size, form * (90 if patches else 67)), place, base, gain)


def axes(span: tuple[Point | Array, Point | Array]) -> tuple[Array, Array, Array, float]:
    """A span's middle, the way along it, the way across it, and its length."""
    start, end = np.array(span, dtype=float)
    length = max(float(np.hypot(*(end - start))), 1e-6)
    along = (end - start) / length
    return (start + end) / 2, along, np.array([-along[1], along[0]]), length


def inward(span: tuple[Point, Point], floor: BaseGeometry) -> Array:
    """The way across a span in an outer wall that leads onto the floor."""
    middle, _, across, _ = axes(span)
    return across if shapely.contains_xy(floor, *(middle + 0.25 * across)) else -across


def points_along(line: BaseGeometry, distances: Array) -> Array:
    points = shapely.get_coordinates(line)
    reached = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    return np.column_stack([np.interp(distances, reached, axis) for axis in points.T])


def curve(start: Array, bend: Array, end: Array) -> BaseGeometry:
    share = np.linspace(0, 1, 12)[:, None]
    return shapely.LineString((1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end)
