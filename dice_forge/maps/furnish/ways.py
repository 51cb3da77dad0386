"""Where a token can still walk as a room fills."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...core.geometry.outlines import polygons_of
from ...core.geometry.vectors import Array, Point

_TOKENS = (0.4, 0.33, 0.27)  # half a token's width: the widest that can cross the bare room keeps its way
POCKET = 0.2  # squares of walkable floor that one group may shut off
_OCTAGON = np.exp(0.25j * np.pi * np.arange(8))


class Ways:
    """`walkable` is where a token's middle can be. `gates` are the points before the exits."""

    def __init__(self, passable: BaseGeometry, gates: Array) -> None:
        self._gates, self._gate_places = gates, shapely.get_coordinates(gates).tolist()
        tried = []
        for token in _TOKENS:
            walkable = passable.buffer(-token, quad_segs=2)
            parts = polygons_of(walkable)
            tried.append((token, walkable, len(parts), self._groups(parts, token)))
            if tried[-1][3] <= 1 and parts:
                break
        self._token, self.walkable, self._pieces, self._apart = min(tried, key=lambda way: (not way[2], way[3]))

    def _groups(self, parts: Sequence[BaseGeometry], token: float) -> int:
        """How many separate groups the exits fall into. One that no floor reaches is apart from the room too."""
        if not parts or not len(self._gates):
            return len(self._gates) + bool(len(self._gates))
        if len(parts) == 1:
            return 1 + int(shapely.dwithin(parts[0], self._gates, token - 0.2).tolist().count(False))
        distances = shapely.distance(np.array(parts)[:, None], self._gates)
        return len(set(distances.argmin(axis=0))) + int((distances.min(axis=0) > token - 0.2).sum())

    def room_round(self, places: Array) -> Array:
        """How far each place, as x + yj, is from the edge of the ways."""
        return shapely.distance(self.walkable.boundary, shapely.points(places.view(float).reshape(-1, 2)))

    def block(self, corners: Sequence[Point], heading: float, pocket: float) -> bool:
        """Takes the floor within these corners from walkers, unless that parts two exits or shuts off a pocket."""
        # A token is swept round it as an octagon with a corner towards each side, which is quicker than a buffer.
        swept = np.array(corners, float).view(complex) + _OCTAGON * cmath.rect(self._token, math.radians(heading))
        body = shapely.convex_hull(shapely.linestrings(swept.view(float).reshape(-1, 2)))
        walkable = shapely.difference(self.walkable, body)
        parts = polygons_of(walkable)
        areas = shapely.area(parts).tolist() if len(parts) > 1 else []
        if sum(sorted(areas, reverse=True)[self._pieces :]) > pocket:
            return False
        if len(parts) > 1:
            kept = [part for part, area in zip(parts, areas, strict=True) if area > POCKET or self._has_exit(part)]
            if len(kept) < len(parts):
                parts, walkable = kept, kept[0] if len(kept) == 1 else shapely.MultiPolygon(kept)
        is_as_before = len(parts) == self._pieces == 1 and not self._is_near_an_exit(corners)
        apart = self._apart if is_as_before else self._groups(parts, self._token)
        if pocket < math.inf and apart > self._apart:
            return False
        self.walkable, self._pieces, self._apart = walkable, len(parts), apart
        return True

    def _is_near_an_exit(self, corners: Sequence[Point]) -> bool:
        """Whether the floor that it takes might be that from which an exit is reached."""
        (xs, ys), reach = zip(*corners, strict=True), 2 * self._token - 0.2
        left, top, right, bottom = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
        return any(left <= x <= right and top <= y <= bottom for x, y in self._gate_places)

    def _has_exit(self, part: BaseGeometry) -> bool:
        return bool(shapely.dwithin(self._gates, part, self._token).any())
