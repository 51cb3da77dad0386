"""Between a `Map`'s plain points and shapely's shapes."""

import dataclasses
import functools
import math
from collections.abc import Iterable

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from ...assets.catalogue import asset_of
from ...core.geometry.outlines import polygons_of, union
from ...core.geometry.vectors import Array, Point, as_point
from . import DAIS_HEIGHT, FEET_A_SQUARE, WALL_THICKNESS, Area, Line, Link, Map, Region, Ring, Room, Stair, Tile

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_SPARE = 30  # squares of empty sheet, past which it is left plain
_PLUG_DEPTH = 0.75
_HIGHEST_RISE = 0.8


def ring_of(line: BaseGeometry) -> Ring:
    return tuple(map(as_point, shapely.get_coordinates(line)[:-1].tolist()))


def region_of(polygon: Polygon) -> Region:
    return Region(ring_of(polygon.exterior), tuple(ring_of(hole) for hole in polygon.interiors))


def shape_of(region: Region | Room | Area) -> BaseGeometry:
    return shapely.make_valid(Polygon(region.outline, region.holes))


def shift_between(old: Room, new: Room) -> Point:
    """From the middle of the box round one to that of the other."""
    first, second = ((np.min(room.outline, axis=0) + np.max(room.outline, axis=0)) / 2 for room in (old, new))
    return as_point(second - first)


def floor_of(game_map: Map, level: int) -> BaseGeometry:
    return union(shape_of(region) for region in game_map.levels[level].floors)


def ground_of(areas: Iterable[Area], kind: str) -> BaseGeometry:
    """All that the areas of one kind cover."""
    return union(shape_of(area) for area in areas if area.kind == kind)


def used_squares(game_map: Map, margin: int = _SPARE) -> tuple[int, int]:
    """The sheet's width and height. Where it runs on far past all that is on it, they end `margin` squares past."""
    shapes = [region.outline for level in game_map.levels for region in level.floors]
    shapes += [area.outline for area in game_map.areas] + [fence.line for fence in game_map.fences]
    places = [point for shape in shapes for point in shape] + [prop.position for prop in game_map.props]
    right, bottom = map(int, np.max([(0, 0), *places], axis=0))
    width, height = game_map.grid.width, game_map.grid.height
    return (
        width if width <= right + _SPARE else right + margin,
        height if height <= bottom + _SPARE else bottom + margin,
    )


def tile_outline(tile: Tile) -> Polygon:
    return shapely.box(*tile.corner, tile.corner[0] + tile.size, tile.corner[1] + tile.size)


def regions_of(shape: BaseGeometry) -> tuple[Region, ...]:
    return tuple(region_of(polygon) for polygon in polygons_of(shape))


def lines_of(shape: BaseGeometry) -> tuple[Line, ...]:
    """Line work as few polylines as will do, with no needless point."""
    merged = shapely.line_merge(shapely.union_all(shape, grid_size=0.001)).simplify(0.002)
    parts = (shapely.get_coordinates(part).tolist() for part in shapely.get_parts(merged) if part.length)
    return tuple(tuple(map(as_point, part)) for part in parts)


def visible_floor(game_map: Map, level: int) -> BaseGeometry:
    """The floor as it is drawn. In a cave, rock fills the passage behind a walled or secret door."""
    floor = floor_of(game_map, level)
    for link in game_map.doorways_on(level) if game_map.levels[level].construction == "cave" else ():
        if link.looks_like_wall:
            start, end = np.array(link.span)
            across = (end - start) * 0.35 / math.dist(start, end)
            door = LineString([start - across, end + across])
            sides = [door.buffer(side * _PLUG_DEPTH, single_sided=True) for side in (1, -1)]
            room = shapely.Point(game_map.room(link.rooms[0]).centre)
            floor = floor.difference(max(sides, key=lambda side: side.centroid.distance(room)))
    return floor


def _gaps(doorways: list[Link], depth: float) -> BaseGeometry:
    return union(LineString(link.span).buffer(depth, cap_style="flat") for link in doorways)


def sight_walls(game_map: Map, level: int) -> tuple[Line, ...]:
    """The walls that block sight. They stop exactly at each doorway that is not walled up."""
    walls, doorways = game_map.levels[level].walls, game_map.doorways_on(level)
    if game_map.levels[level].construction == "cave":  # a cave's doors stand across its passages
        return walls + tuple(link.span for link in doorways if link.span and link.kind == "walled")
    return _parted(walls, _gaps([link for link in doorways if link.kind != "walled"], 0.01)) if walls else ()


@functools.lru_cache(32)  # every view of a level asks, and so does its handout
def _parted(walls: tuple[Line, ...], gaps: BaseGeometry) -> tuple[Line, ...]:
    whole = shapely.MultiLineString(walls)
    # A wall that only ends at a gap, square to it, must keep its end.
    lines = shapely.get_parts(whole.difference(gaps).union(whole.intersection(gaps)))
    points, owners = shapely.get_coordinates(lines, return_index=True)
    segments = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])
    shapely.prepare(gaps)
    kept = (shapely.length(segments) < 0.03) | ~shapely.contains(gaps, shapely.centroid(segments))
    return lines_of(shapely.multilinestrings(segments[kept]))


def wall_footprint(game_map: Map, level: int, thickness: float = WALL_THICKNESS) -> BaseGeometry:
    """The floor that built walls cover, with a gap at each doorway but the walled and the secret."""
    hidden = [link.span for link in game_map.doorways_on(level) if link.secret and link.span]
    lines = shapely.line_merge(shapely.MultiLineString([*sight_walls(game_map, level), *hidden]))
    solid = lines.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2)
    # Square ends reach into a doorway. Only stubs are cut back, so that a wall alongside keeps its thickness.
    doorways = [link for link in game_map.doorways_on(level) if not link.looks_like_wall]
    alongside = lines.buffer(thickness / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
    solid = solid.union(masonry) if (masonry := ground_of(game_map.areas_on(level), "masonry")) else solid
    return solid.difference(_gaps(doorways, thickness / 2 + 0.002).difference(alongside))


def floor_height(game_map: Map, level: int, point: Point) -> float:
    """Above the level's floor: what stands on a dais is one step up."""
    daises = (area for area in game_map.areas if (area.kind, area.level) == ("dais", level))
    return max((rise_of(dais) for dais in daises if shapely.contains_xy(Polygon(dais.outline), *point)), default=0.0)


def rise_of(area: Area) -> float:
    """In squares, and never over the top of a wall as it is modelled."""
    return DAIS_HEIGHT if area.feet is None else min(area.feet / FEET_A_SQUARE, _HIGHEST_RISE)


def downhill(area: Area) -> Array:
    """One square down a slope, a climb or a stream."""
    turn = math.radians(area.heading or 0)
    return np.array([math.sin(turn), -math.cos(turn)])


def share_down(area: Area, places: Array) -> Array:
    """From 0 at the top of a slope or a climb to 1 at its foot."""
    ends = np.array(area.outline) @ downhill(area)
    shares: Array = np.clip((places @ downhill(area) - ends.min()) / max(np.ptp(ends), 1e-6), 0, 1)
    return shares


def stair_outline(stair: Stair) -> Polygon:
    return LineString([stair.foot, stair.head]).buffer(stair.width / 2, cap_style="flat")


def for_players(game_map: Map) -> Map:
    """The map with nothing that players should not see: no contents, trap, secret hatch or sign of a lock.

    A secret door stays, still marked as secret, since it is drawn as wall and exported as a door.
    """
    links = [link for link in game_map.links if link.span or not link.secret]
    return dataclasses.replace(
        game_map,
        links=tuple(
            dataclasses.replace(link, kind="door" if link.kind in ("locked", "trapped") else link.kind, guard=None)
            for link in links
        ),
        props=tuple(prop for prop in game_map.props if not asset_of(prop.kind).secret),
        contents=(),
        story=None,
        history=(),
        rooms=tuple(dataclasses.replace(room, points=()) for room in game_map.rooms),
    )


def compass(heading: float) -> str:
    """The name of a heading in degrees clockwise from north."""
    return _COMPASS[round(heading / 45) % 8]


def heading_of(east: float, north: float) -> float:
    return math.degrees(math.atan2(east, north)) % 360


def bearing(start: Point, end: Point) -> str:
    """Such as "North-east"."""
    return compass(heading_of(end[0] - start[0], start[1] - end[1])).capitalize()
