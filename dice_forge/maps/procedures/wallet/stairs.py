"""Where a stair between two stacked rooms can stand."""

import itertools
from collections import defaultdict

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from ....core.vectors import Point, as_point
from ...model import WALL_THICKNESS, Stair
from .assembly import SIDES


class Stairwells:
    """Keeps each flight clear of doors, of other flights and of their landings."""

    def __init__(self) -> None:
        self._flights: dict[int, list[BaseGeometry]] = defaultdict(list)
        self._kept_clear: dict[int, list[BaseGeometry]] = defaultdict(list)

    def keep_clear(self, level: int, span: tuple[Point, Point]) -> None:
        self._kept_clear[level].append(LineString(span).buffer(0.9, cap_style="flat"))

    def _is_free(self, square: BaseGeometry, level: int, standing_on_it: bool) -> bool:
        taken = self._flights[level] + (self._kept_clear[level] if standing_on_it else [])
        return not (taken and shapely.intersects(taken, square.buffer(-0.1)).any())

    def stair(self, floor: Polygon, lower: int) -> Stair | None:
        """`floor` is what the two rooms share. Along a wall if it can be, and long rather than steep."""
        left, top, right, bottom = (round(side) for side in floor.bounds)
        inside, options = floor.buffer(-WALL_THICKNESS / 2, join_style="mitre"), []
        for x, y, (east, south, _), length in itertools.product(range(left, right), range(top, bottom), SIDES, (3, 2)):
            squares = [_square(x + step * east, y + step * south) for step in range(-1, length + 1)]
            if all(floor.contains(square) for square in (squares[0], squares[-1])):
                flight = shapely.union(squares[1], squares[-2]).envelope
                options.append((floor.exterior.distance(flight) - 0.1 * length, flight, squares, (east, south)))
        for _, flight, squares, (east, south) in sorted(options, key=lambda option: option[0]):
            landings = ((lower, squares[0]), (lower + 1, squares[-1]))
            if all(self._is_free(flight, level, True) and self._is_free(end, level, False) for level, end in landings):
                for level, landing in landings:
                    self._flights[level].append(flight)
                    self._kept_clear[level].append(landing)
                x0, y0, x1, y1 = flight.intersection(inside).bounds
                x, y, run, width = (x0 + x1) / 2, (y0 + y1) / 2, max(x1 - x0, y1 - y0) / 2, min(x1 - x0, y1 - y0)
                foot, head = (as_point((x + way * run * east, y + way * run * south)) for way in (-1, 1))
                return Stair(foot, head, round(width, 3), lower + 1, lower)
        return None

    def hatch(self, floor: Polygon, lower: int) -> Point:
        """The middle of the freest square, for a ladder."""
        left, top, right, bottom = (round(side) for side in floor.bounds)
        squares = [_square(x, y) for x in range(left, right) for y in range(top, bottom)]
        levels = (lower, lower + 1)
        square = max(
            filter(floor.contains, squares),
            key=lambda square: sum(
                self._is_free(square, level, strict) for level in levels for strict in (True, False)
            ),
        )
        for level in levels:
            self._flights[level].append(square)
        inward = shapely.shortest_line(floor.buffer(-0.62), square.centroid)
        return as_point(inward.coords[0])


def _square(x: int, y: int) -> Polygon:
    return shapely.box(x, y, x + 1, y + 1)
