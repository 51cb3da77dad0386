"""A village's houses. Each is modelled about its own middle, with its ridge along X."""

import itertools
import math
import random
from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold
from shapely import Polygon

from ...core.vectors import Array
from ...dice.hull import convex_hull
from ...maps.model import Building
from .faces import RELIEF, Face, bays_of, bracing, courses, frame, stones, upright
from .site import Site
from .solids import Lump, fused, lifted, rectangle

_RIDGE = 2.0  # half its flat top, so that a cut along it leaves two blunt edges
_TALLEST = 150.0


class House:
    def __init__(self, site: Site, building: Building) -> None:
        self._site, self._building = site, building
        corners = site.point(building.outline)
        self.footprint, self.middle = Polygon(corners), corners.mean(axis=0)
        self.name = site.map.room(building.room).name
        longer, shorter = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=np.linalg.norm, reverse=True)
        self.turn = math.degrees(math.atan(longer[1] / longer[0])) if longer[0] else 90.0
        self.length, self.width = (max(float(np.linalg.norm(side)), 2.0) for side in (longer, shorter))
        square = site.scale.square
        self._eaves = min(max(building.storeys * square * 1.3, 3.0), _TALLEST * 0.6)
        self._ridge = self._eaves + min(self.width * 0.45, _TALLEST * 0.3)

    def solid(self, chimney_at: float) -> Manifold:
        """On z = 0. The chimney or steeple stands at this X, where no cut will pass."""
        fine, rng = self._site.scale.fine, self._site.rng("house", self._building.room)
        inset = 2.2 if fine and self.width > 15 else 0.0  # so that the eaves stay over the outline
        x, y = self.length / 2 - RELIEF * bool(inset), self.width / 2 - inset
        plan, ridge = rectangle(-x, -y, x, y), min(_RIDGE if fine else 0.8, y)
        crest = rectangle(-x, -ridge, x, ridge)
        eaves = rectangle(-x, -y - inset + 0.6 * bool(inset), x, y + inset - 0.6 * bool(inset))
        edge = self._eaves + inset + 1.6 * bool(inset)
        roof = [(plan, self._eaves - 0.01), (eaves, self._eaves + inset), (eaves, edge), (crest, self._ridge + inset)]
        solids = [Lump([(plan, 0), (plan, self._eaves)]).solid(), Lump(roof).solid(), *self._stack(chimney_at, rng)]
        if inset:
            for start, end in zip(plan, np.roll(plan, -1, axis=0), strict=True):
                solids += self._front(upright(start, end), rng)
            for way in (1, -1):
                low = np.array([-x * way, eaves[0, 1] * way, edge])
                slope = np.array([-x * way, -ridge * way, self._ridge + inset]) - low
                run = float(np.linalg.norm(slope))
                solids += self._roofing(Face(low, np.array([way, 0.0, 0]), slope / run, 2 * x), run, rng)
                solids += self._gable(upright(np.array([x, -y]) * way, np.array([x, y]) * way))
        return fused(solids)

    def _stack(self, x: float, rng: random.Random) -> Iterator[Manifold]:
        steeple, scale = self._building.steeple, self._site.scale
        half = min(scale.square * 0.55, self.width / 4) if steeple else scale.square * 0.19
        if half < 0.9:
            return
        plan = rectangle(x - half, -half, x + half, half)
        top = self._ridge + (1.6 * half if steeple else 2.2 * half)
        yield Lump([(plan, self._eaves - 1), (plan, top)]).solid()
        if steeple:
            tip = rectangle(x - 1, -1, x + 1, 1) if not scale.fine else rectangle(x - _RIDGE, -_RIDGE, x + _RIDGE, _RIDGE)
            yield convex_hull(np.vstack([lifted(plan, top - 0.01), lifted(tip, min(top + 3 * half, _TALLEST + 28))]))
        for start, end in zip(plan, np.roll(plan, -1, axis=0), strict=True) if scale.fine else ():
            for index, (low, high) in enumerate(courses(max(self._ridge - half, self._eaves), top, 4.2)):
                yield from stones(upright(start, end), low, high, index, rng)

    def _door_on(self, face: Face) -> float | None:
        """How far along this face the door is."""
        cosine, sine = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        for link in self._site.map.doorways_on(self._site.level):
            if link.span and self._building.room in link.rooms:
                x, y = self._site.point(link.span).mean(axis=0) - self.middle
                offset = np.array([x * cosine + y * sine, y * cosine - x * sine]) - face.origin[:2]
                along = float(offset @ face.along[:2])
                if np.linalg.norm(offset - along * face.along[:2]) < 4 and 0 < along < face.length:
                    return along
        return None

    def _front(self, face: Face, rng: random.Random) -> Iterator[Manifold]:
        bays, door = bays_of(face, self._site.scale.square * 0.9), self._door_on(face)
        entry = None if door is None else min(bays, key=lambda bay: abs(sum(bay) / 2 - door))
        in_stone = self._building.roof == "slate"
        for storey, (low, high) in enumerate(courses(0.3, self._eaves, self._eaves / self._building.storeys)):
            if in_stone:
                for index, course in enumerate(courses(low, high, 5.2)):
                    yield from stones(face, *course, index, rng)
            else:
                yield from frame(face, low, high, bays)
            for index, bay in enumerate(bays):
                if bay == entry and storey == 0:
                    yield from _door(face, bay, low, high)
                elif index % 2 == (len(bays) > 1):
                    yield from _window(face, bay, low, high)
                elif not in_stone:
                    yield from bracing(face, bay, low, high, index + 2)

    def _gable(self, face: Face) -> Iterator[Manifold]:
        """Boards, as tall as the roof allows."""
        for left, right in courses(1, face.length - 1, 5):
            headroom = 1 - max(abs(2 * edge / face.length - 1) for edge in (left, right))
            if (rise := (self._ridge - self._eaves) * headroom) > 2:
                yield face.block(left + 0.04, self._eaves + 0.04, right - 0.04, self._eaves + rise + 1, 0.55)

    def _roofing(self, face: Face, run: float, rng: random.Random) -> Iterator[Manifold]:
        tall, wide = {"thatch": (15.0, 3.6), "tile": (7.5, 6.5), "slate": (7.0, 10.0)}[self._building.roof]
        for row, (low, high) in enumerate(courses(0.5, run - 0.1, tall)):
            count = max(1, round(face.length / wide))
            joints = [0, *(np.arange(1 - row % 2 / 2, count - 0.25) * face.length / count), face.length]
            for left, right in itertools.pairwise(joints):
                thick = rng.uniform(0.8, 1.2)
                front = rectangle(left + 0.6, low + thick, right - 0.6, high - 0.2)
                back = rectangle(left + 0.04, low + 0.04, right - 0.04, high - 0.04)
                yield face.boss(back, front, np.array([thick, thick, 0.2, 0.2]))


def _door(face: Face, bay: tuple[float, float], low: float, high: float) -> Iterator[Manifold]:
    left, right, top = bay[0] + 2.2, bay[1] - 2.2, low + (high - low) * 0.8
    if right - left > 6:
        for start, end in courses(left, right, 4.4):
            yield face.block(start - 0.5, low + 0.05, end + 0.5, top, RELIEF * 1.3)
        for share in (0.22, 0.72):
            yield face.block(left, low + (top - low) * share - 1.5, right, low + (top - low) * share + 3.1, RELIEF * 1.9)


def _window(face: Face, bay: tuple[float, float], low: float, high: float) -> Iterator[Manifold]:
    """Four panes, which stand out since a hollow would need a lintel."""
    middle, half = sum(bay) / 2, min(6.5, (bay[1] - bay[0]) / 2 - 2.5)
    sill, head = low + (high - low) * 0.36, low + (high - low) * 0.8
    if half > 3.5:
        yield face.block(middle - half - 1.2, sill - 2.6, middle + half + 1.2, head + 1.2, RELIEF * 1.1)
        for (left, right), (bottom, top) in itertools.product(_halves(middle - half, middle + half), _halves(sill, head)):
            yield face.block(left - 0.7, bottom - 0.7, right + 0.7, top + 0.7, RELIEF * 1.9)


def _halves(low: float, high: float) -> list[tuple[float, float]]:
    return courses(low, high, (high - low) / 2)


def placed(house: House, solid: Manifold, height: float) -> Manifold:
    return solid.rotate((0, 0, house.turn)).translate((*house.middle, height))


def sections_of(house: House, bed: Array) -> list[tuple[float, float, float, float]]:
    """The bounds of equal parts that each fit the bed, with room for what stands out from the walls."""
    sizes = np.array([house.length, house.width]) + 4
    x, y = (np.linspace(-size / 2, size / 2, math.ceil(size / most) + 1) for size, most in zip(sizes, bed, strict=True))
    return [(x0, y0, x1, y1) for x0, x1 in itertools.pairwise(x) for y0, y1 in itertools.pairwise(y)]
