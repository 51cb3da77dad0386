"""Between a `Map`'s plain points and shapely's shapes."""

import math

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from ..core.outlines import union
from ..core.vectors import as_point
from .model import Map, Region, Ring, Room

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_PLUG_DEPTH = 0.75


def ring_of(line: BaseGeometry) -> Ring:
    return tuple(as_point(point) for point in line.coords[:-1])


def region_of(polygon: Polygon) -> Region:
    return Region(ring_of(polygon.exterior), tuple(ring_of(hole) for hole in polygon.interiors))


def shape_of(region: Region | Room) -> BaseGeometry:
    return shapely.make_valid(Polygon(region.outline, region.holes))


def floor_of(game_map: Map, level: int) -> BaseGeometry:
    return union(shape_of(region) for region in game_map.levels[level].floors)


def visible_floor(game_map: Map, level: int) -> BaseGeometry:
    """The floor as players see it, with rock behind each secret door."""
    floor = floor_of(game_map, level)
    for link in game_map.links:
        if link.secret and link.span and link.level == level:
            start, end = np.array(link.span)
            across = (end - start) * 0.35 / math.dist(start, end)
            door = LineString([start - across, end + across])
            sides = [door.buffer(side * _PLUG_DEPTH, single_sided=True) for side in (1, -1)]
            room = shapely.Point(game_map.room(link.rooms[0]).centre)
            floor = floor.difference(max(sides, key=lambda side: side.centroid.distance(room)))
    return floor


def compass(heading: float) -> str:
    """The name of a heading in degrees clockwise from north."""
    return _COMPASS[round(heading / 45) % 8]


def heading_of(east: float, north: float) -> float:
    return math.degrees(math.atan2(east, north)) % 360
