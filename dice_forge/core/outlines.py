"""Small helpers on shapely's shapes."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from .vectors import Array


def polygons_of(shape: BaseGeometry) -> list[Polygon]:
    """Every piece with an area, whatever the collection that holds them."""
    pieces = shapely.get_parts(shapely.get_parts(shape))
    return [piece for piece in pieces if isinstance(piece, Polygon) and not piece.is_empty]


def rings_of(shape: BaseGeometry) -> Iterator[Array]:
    """Outlines anticlockwise and holes clockwise, without a repeated last point."""
    for polygon in polygons_of(shapely.orient_polygons(shape)):
        for ring in (polygon.exterior, *polygon.interiors):
            yield np.array(ring.coords)[:-1]


def edges_of(ring: Array) -> Iterator[tuple[Array, Array]]:
    """The two ends of each side, all the way round."""
    return zip(ring, np.roll(ring, -1, axis=0), strict=True)


def largest(shape: BaseGeometry) -> Polygon:
    return max(polygons_of(shape), key=lambda polygon: polygon.area)


def union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes))
