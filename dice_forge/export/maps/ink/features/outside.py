"""What lies round a building: the ground, its battlements, and the roofs of its lower floors."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .....core.geometry.outlines import areal, union
from .....core.seeds import derive
from .....maps.model import Area, Fence, Map, Prop
from .....maps.model.geometry import floor_of, ground_of, used_squares
from ..drawing import Drawing, Item
from ..palette import (
    DARK_LEAF,
    DARK_STONE,
    DUST,
    EARTH,
    FLOOR,
    GRASS,
    GRID_ON_GRASS,
    INK,
    LEAF,
    PAPER,
    PENCIL,
    STONE,
    TILE,
    mixed,
)
from ..shading import Shading
from ..shapes import any_way, axes, long_shadow, pebbles, scattered, segments, slab, squared, stamps, tufts, wobbly
from ..symbols import draw_prop
from . import areas
from .floors import cracks, stipple
from .village import draw_fence

UNDER_THE_SKY = ("fort", "ruin", "timber")

_STOREY_SHADOW = 0.75
_DUST = mixed(PAPER, DUST, 0.45)


def draw_grass(surface: Shading, ground: BaseGeometry, built: BaseGeometry, seed: int) -> None:
    surface.lay(ground, GRASS)
    places = scattered(ground, 2.6, seed, -0.1)
    lush = union(shapely.buffer(shapely.points(places), np.hypot(*any_way(len(places), seed, 0.7, 1.7).T), quad_segs=3))
    surface.lay(
        wobbly(lush.buffer(0.3, quad_segs=3).buffer(-0.4, quad_segs=3), 0.25, 1.1, seed).intersection(ground),
        mixed(GRASS, LEAF, 0.22),
    )
    surface.drawing.strokes(
        tufts(scattered(ground.buffer(-0.2).difference(built), 0.75, seed + 1, 0.05)), DARK_LEAF, 0.018
    )


def draw_outside(drawing: Drawing, game_map: Map, level: int, grid: bool, below: Iterable[Prop]) -> None:
    """Every level shows the whole building's shadow, so each begins with the very items of the one below.

    Of the props `below`, those that stand in the open are seen.
    """
    storeys = [each for each in game_map.levels if each.construction in UNDER_THE_SKY]
    floors = tuple(floor_of(game_map, storey.index).normalize() for storey in storeys)
    seed, lowest = derive(game_map.seed, "ground"), storeys[0].index
    yards = tuple(area for area in game_map.areas_on(lowest) if area.kind != "masonry"), game_map.fences
    sheets = shapely.box(0, 0, *used_squares(game_map)), shapely.box(0, 0, game_map.grid.width, game_map.grid.height)
    paths = tuple(_paths(game_map, lowest, floors[0]))
    drawing.items += _land(floors, storeys[0].construction == "ruin", paths, yards, sheets, seed, grid)
    for prop in below:
        if not shapely.contains_xy(floors[0], *prop.position):
            draw_prop(drawing, prop, theme=game_map.theme)
    for height, storey in enumerate(storeys):
        if storey.index < level:
            drawing.items += _roof(floors[height:], storey.construction == "timber", seed + height, grid)
        elif storey.index == level and storey.construction == "fort":
            _battlements(drawing, floors[height], _gates(game_map, level), INK)


def _shaded_by(floors: Sequence[BaseGeometry]) -> Shading:
    """A surface on which the first of these stands."""
    masses = (floor.buffer(0.25, join_style="mitre") for floor in floors)
    shadow = union(long_shadow(mass, _STOREY_SHADOW * min(up, 3)) for up, mass in enumerate(masses, 1))
    return Shading(Drawing(0, 0), shadow)


@functools.lru_cache(4)
def _land(
    floors: Sequence[BaseGeometry],
    is_ruin: bool,
    paths: Sequence[BaseGeometry],
    yards: tuple[Sequence[Area], Sequence[Fence]],
    sheets: tuple[BaseGeometry, BaseGeometry],
    seed: int,
    grid: bool,
) -> list[Item]:
    land, (used, whole) = _shaded_by(floors), sheets
    land.drawing.fill(whole.difference(used), _DUST if is_ruin else GRASS)
    land.reuse(_ground, is_ruin, floors[0], paths, used, seed)
    land.reuse(_yards, *yards, floors[0], seed)
    if grid:
        land.drawing.strokes(squared(used.difference(floors[0])), GRID_ON_GRASS, 0.02)
    return land.drawing.items


@functools.lru_cache(32)
def _roof(floors: Sequence[BaseGeometry], is_timber: bool, seed: int, grid: bool) -> list[Item]:
    """Of the first of these, where the next leaves any of it to be seen."""
    if floors[1].covers(floors[0]):
        return []
    surface = _shaded_by(floors[1:])
    if is_timber:
        surface.reuse(_shingles, floors[0])
    else:
        surface.reuse(_leads, floors[0], floors[1], seed, grid)
    return surface.drawing.items


def _yards(surface: Shading, here: Sequence[Area], fences: Sequence[Fence], floor: BaseGeometry, seed: int) -> None:
    areas.draw_field(surface, ground_of(here, "field"), seed)
    areas.draw_road(surface, ground_of(here, "road"), seed)
    areas.draw_water(surface, areal(ground_of(here, "water").difference(floor)), seed)
    areas.draw_garden(surface, ground_of(here, "garden"), seed)
    areas.draw_porches(surface.drawing, ground_of(here, "porch"))
    for fence in fences:
        draw_fence(surface.drawing, fence, seed)


def _gates(game_map: Map, level: int) -> BaseGeometry:
    doorways = [link for link in game_map.doorways_on(level) if not link.looks_like_wall]
    return union(shapely.LineString(link.span).buffer(0.6, cap_style="flat") for link in doorways if not link.rooms[1])


def _ground(
    surface: Shading, is_ruin: bool, floor: BaseGeometry, paths: Sequence[BaseGeometry], sheet: BaseGeometry, seed: int
) -> None:
    drawing = surface.drawing
    if is_ruin:
        surface.lay(sheet, _DUST)
        cracks(drawing, sheet, seed, 2.2, 1.2, DARK_STONE)
        stipple(drawing, sheet.difference(floor), seed, 0.3, PENCIL)
    else:
        draw_grass(surface, sheet, floor, seed)
        trodden = [floor.buffer(0.7), *paths]
        bare = wobbly(union(trodden).buffer(0.4, quad_segs=3).buffer(-0.4, quad_segs=3), 0.2, 1.0, seed).intersection(
            sheet
        )
        surface.lay(bare, EARTH)
        stipple(drawing, bare.difference(floor), seed, 0.2)
    stones = scattered(floor.buffer(1.3).difference(floor.buffer(0.5)), 0.45, seed + 2, 0.35)
    drawing.outlined(pebbles(stones, seed, 0.04, 0.11), STONE, 0.018)


def _paths(game_map: Map, level: int, floor: BaseGeometry) -> list[BaseGeometry]:
    """Straight out from each entrance, until the map's edge or a wall."""
    paths = []
    for link in game_map.doorways_on(level):
        if link.span and link.is_entrance:
            middle, turn, _ = axes(*link.span)
            out = turn[:, 1] * (-1 if shapely.contains_xy(floor, *(middle + turn[:, 1] * 0.2)) else 1)
            ray = shapely.LineString([middle, middle + out * max(game_map.grid.width, game_map.grid.height)])
            paths.append(min(shapely.get_parts(ray.difference(floor)), key=shapely.Point(middle).distance).buffer(0.55))
    return paths


def _battlements(drawing: Drawing, floor: BaseGeometry, gates: BaseGeometry, ink: str) -> None:
    """A parapet outside the wall, with a merlon at every corner and evenly between."""
    walk = floor.buffer(0.36, join_style="mitre").difference(floor).difference(gates)
    drawing.outlined(walk, STONE, 0.03, ink)
    places, ahead = [np.empty((0, 2))], [np.empty((0, 2))]
    for start, end in segments(floor.buffer(0.24, join_style="mitre").boundary):
        _, turn, length = axes(start, end)
        places.append(np.linspace(start, end, max(1, round(length / 0.66)), endpoint=False))
        ahead.append(np.tile(turn[:, 0], (len(places[-1]), 1)))
    merlons = stamps(slab(0, 0, 0.34, 0.34).exterior.coords, np.vstack(places), np.vstack(ahead), closed=True)
    drawing.outlined(merlons[~shapely.intersects(merlons, gates)], DARK_STONE, 0.035, ink)


def _leads(surface: Shading, roof: BaseGeometry, above: BaseGeometry, seed: int, grid: bool) -> None:
    """A flat roof, in fainter ink than the floor that is being shown."""
    colour = mixed(STONE, DARK_STONE, 0.3)
    surface.lay(roof, colour)
    surface.lay(wobbly(roof.buffer(-0.7), 0.35, 1.3, seed), mixed(colour, FLOOR, 0.3))
    stipple(surface.drawing, roof.difference(above), seed, 0.25, PENCIL)
    if grid:
        surface.drawing.strokes(squared(roof.difference(above)), mixed(colour, PENCIL, 0.45), 0.02)
    cracks(surface.drawing, roof, seed, 3, 0.8, PENCIL)
    _battlements(surface.drawing, roof, shapely.Polygon(), mixed(PENCIL, INK, 0.35))


def _shingles(surface: Shading, floor: BaseGeometry) -> None:
    eaves = floor.buffer(0.3, join_style="mitre")
    surface.lay(eaves, mixed(TILE, PAPER, 0.4))
    courses = [eaves.buffer(-inset, join_style="mitre") for inset in np.arange(0.25, 8, 0.25)]
    surface.drawing.strokes(courses, mixed(TILE, PENCIL, 0.5), 0.018)
    surface.drawing.strokes(eaves, PENCIL, 0.05)
