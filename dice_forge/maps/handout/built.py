"""A level of built walls, without the rooms that players do not know."""

import dataclasses
import itertools
import math
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...core.geometry.outlines import polygons_of, union
from ..model import Area, Link, Map, Room
from ..model.geometry import floor_of, ground_of, lines_of, region_of, regions_of, shape_of
from .knowledge import Knowledge

_HAIR = 0.01
_ENCLOSED = 0.55  # of a room's outline; with more against other rooms, it would leave a telling notch

_Cell = tuple[int, int]


def open_floor(game_map: Map, level: int) -> BaseGeometry:
    return floor_of(game_map, level) - ground_of(game_map.areas_on(level), "masonry")


def areas_of(kind: Any, level: int, shape: BaseGeometry) -> list[Area]:
    regions = (region_of(part) for part in polygons_of(shape) if part.area > 0.05)
    return [Area(kind, level, region.outline, region.holes) for region in regions]


def _tidied(shape: BaseGeometry) -> BaseGeometry:
    """Without the slivers that subtraction leaves along slanting walls."""
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS raises these at a sliver's tip, and copes
        return shape.buffer(-_HAIR, join_style="mitre").buffer(_HAIR, join_style="mitre").simplify(0.001)


def cut_back(seen: Map, whole: Map, level: int, known: Knowledge) -> Map:
    here = [room for room in whole.rooms if room.level == level]
    spurs = {room.id: _spurs(whole, room, known) for room in here if room.is_corridor and room.id in known.rooms}
    gone = union([*(shape_of(room) for room in here if room.id not in known.rooms), *spurs.values()])
    if gone.is_empty:
        return seen
    floor = floor_of(whole, level)
    kept = _tidied(floor - gone)
    solid = shapely.Polygon() if whole.levels[level].construction == "dungeon" else _masonry(whole, level, known, gone)
    mass = _tidied(floor - (gone - solid))
    walls = shapely.MultiLineString(whole.levels[level].walls)
    # Only whole stretches stay: a hidden room's wall must not leave a stump on the wall that it met.
    sides = [shapely.LineString(side) for line in shapely.get_parts(walls) for side in itertools.pairwise(line.coords)]
    inner = shapely.get_parts(shapely.intersection(sides, kept.buffer(_HAIR / 2, join_style="mitre")))
    inner = inner[shapely.length(inner) > 5 * _HAIR]
    built = shapely.MultiLineString(list(inner)).buffer(2 * _HAIR)
    new = shapely.get_parts(shapely.difference(shapely.boundary([kept, mass]), built))
    new = [part for part in shapely.get_parts(shapely.line_merge(shapely.union_all(new))) if part.length > 5 * _HAIR]
    lines = lines_of(shapely.GeometryCollection([*inner, *new])) if not mass.is_empty else ()
    levels = list(seen.levels)
    levels[level] = dataclasses.replace(levels[level], floors=regions_of(mass), walls=lines)
    return dataclasses.replace(
        seen,
        levels=tuple(levels),
        rooms=tuple(_shortened(room, spurs[room.id]) if spurs.get(room.id) else room for room in seen.rooms),
        areas=(*seen.areas, *areas_of("masonry", level, _tidied(solid))),
    )


def _masonry(whole: Map, level: int, known: Knowledge, gone: BaseGeometry) -> BaseGeometry:
    """A building keeps its outward shape, but for a secret wing that nothing else stands round or on."""
    plain = [room for room in whole.rooms if room.id in known.unhidden]
    beside = union(shape_of(room) for room in plain if room.level == level)
    above = union(shape_of(room) for room in plain if room.level > level)
    wings = [
        part
        for part in polygons_of(_tidied(gone - beside))
        if part.boundary.intersection(beside.buffer(2 * _HAIR)).length < _ENCLOSED * part.length
        and part.intersection(above).area < 0.5
    ]
    return _tidied(gone - union(wings))


def _shortened(room: Room, spur: BaseGeometry) -> Room:
    rest = max(polygons_of(_tidied(shape_of(room) - spur)), key=lambda part: part.area)
    region, (centre,) = region_of(rest), rest.representative_point().coords
    return dataclasses.replace(room, outline=region.outline, holes=region.holes, centre=centre)


def _spurs(whole: Map, passage: Room, known: Knowledge) -> BaseGeometry:
    """The branches of a passage that lead only to a secret."""
    links = [link for link in whole.links if passage.id in link.rooms and link.kind != "walled"]
    plain = [link for link in links if not link.secret and all(end in known.unhidden for end in link.rooms if end)]
    if len(plain) in (0, 1, len(links)):
        return shapely.Polygon()
    import networkx as nx  # slow to load, and most maps have no such passage

    shape = shape_of(passage)
    left, top, right, bottom = shape.bounds
    cells = itertools.product(range(math.floor(left), math.ceil(right)), range(math.floor(top), math.ceil(bottom)))
    squares = {(x, y): shapely.box(x, y, x + 1, y + 1) & shape for x, y in cells}
    squares = {cell: square for cell, square in squares.items() if square.area > _HAIR}
    graph = nx.Graph((cell, (x, y)) for x, y in squares for cell in ((x + 1, y), (x, y + 1)) if cell in squares)
    graph.add_nodes_from(squares)

    def at(link: Link) -> _Cell:
        return min(squares, key=lambda cell: squares[cell].centroid.distance(shapely.Point(link.position)))

    routes = [nx.single_source_shortest_path(graph, at(link)) for link in plain]
    walked = {cell for route in routes for link in plain for cell in route.get(at(link), ())}
    width = 1 if shape.buffer(-0.9).is_empty else 2
    steps = nx.multi_source_dijkstra_path_length(graph, walked)
    aside = graph.subgraph(cell for cell, count in steps.items() if count >= width)
    ends = [at(link) for link in links if link not in plain and at(link) in aside]
    return union(squares[cell] for end in ends for cell in nx.node_connected_component(aside, end))
