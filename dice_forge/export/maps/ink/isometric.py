"""Every level at once, drawn apart one above another, with walls cut low to show the rooms."""

import dataclasses
import functools
import math

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from ....assets.catalogue import Asset, asset_of
from ....core.geometry.outlines import polygons_of, union
from ....core.geometry.vectors import Point, as_point
from ....maps.model import BUILT, Link, Map, Prop, Stair
from ....maps.model.geometry import for_players, shape_of, stair_outline, visible_floor, wall_footprint
from ....maps.model.theme import Theme
from ..options.pictures import InkStyle
from .blocks import VIEW, Block, draw_blocks, faces, prism, raised
from .drawing import Drawing, Fill, text_width
from .features.outside import UNDER_THE_SKY
from .features.walls import draw_masonry
from .features.ways import draw_window
from .page.labels import place_labels
from .page.margins import with_margins
from .page.marks import draw_label, draw_secrets, signs_on
from .palette import DARK_STONE, DEPTH, FLOOR, INK, PENCIL, ROCK, STONE, WOOD, mixed
from .plan import draw_floor, is_flat, props_on
from .shading import Shading
from .shapes import dashes, lines, long_shadow
from .styles import Ink
from .symbols import draw_prop, silhouette

_WALL, _ROCK_WALL, _SLAB = 0.75, 0.45, 0.35
_GAP = 0.7  # between levels


def draw_isometric(
    game_map: Map,
    *,
    gm: bool = False,
    grid: bool = True,
    light: bool = False,
    lettering: float = 1.0,
    style: InkStyle = "wash",
) -> Drawing:
    """For caves and buildings. The switches are those of `plan.draw_level`."""
    page = Stack(game_map, grid).drawn(gm, furniture=False, lettering=lettering)
    return Ink(game_map.theme, style, light).applied(page)


class Stack:
    """The storeys as players see them, drawn once for every version."""

    def __init__(self, game_map: Map, grid: bool) -> None:
        self._map, self._seen = game_map, for_players(game_map)
        floors = [visible_floor(self._seen, level.index) for level in game_map.levels]
        plates = [_plate(self._seen, level, floors) for level in range(len(floors))]
        shown = [level for level, floor in enumerate(floors) if not floor.is_empty]  # a handout may leave one out
        self._levels = [game_map.levels[level] for level in shown]
        self._storeys = [_storey(self._seen, level, floors[level], plates[level], grid) for level in shown]
        outlines = [raised(floors[level].union(plates[level]).buffer(0.3, quad_segs=2)) for level in shown]
        self._lifts = dict(zip(shown, _lifts(outlines), strict=True))
        self._outlines = [
            affinity.translate(shape, 0, -up) for shape, up in zip(outlines, self._lifts.values(), strict=True)
        ]

    def drawn(self, gm: bool, furniture: bool, lettering: float = 1.0) -> Drawing:
        """`furniture` adds the levels' names, and margins with the title, north and the legend."""
        left, top, right, bottom = shapely.total_bounds(self._outlines).tolist()
        size = max(right - left, 0.6 * (bottom - top)) / 60
        names = max(text_width(level.name, size) for level in self._levels) + 1 if furniture else 0
        page = Drawing(math.ceil(right - left + 2 + names), math.ceil(bottom - top + 3), left - 1 - names, top - 1.7)
        for level, storey, outline in zip(self._levels, self._storeys, self._outlines, strict=True):
            storey = storey.copy()
            if gm:
                _marks(storey, self._map, level.index, lettering * 1.15)
            if furniture:
                x, y = min(shapely.get_coordinates(outline).tolist())
                page.write(level.name, (page.left + 0.8, y - 0.45 * size), size, INK, 0)
                page.strokes(lines([(page.left + 0.8, y), (x - 0.2, y)]), PENCIL, 0.04)
            _guides(page, self._map if gm else self._seen, level.index, self._lifts)
            page.place(storey, (0, -self._lifts[level.index]))
        return with_margins(page, self._map, list(self._lifts), gm, "isometric") if furniture else page


def _plate(game_map: Map, level: int, floors: list[BaseGeometry]) -> BaseGeometry:
    """The roof of the storey below, where it joins rooms that would otherwise float apart."""
    apart = level > 0 and game_map.levels[level].construction in UNDER_THE_SKY and len(polygons_of(floors[level])) > 1
    span = floors[level].convex_hull.buffer(-0.5) if apart else shapely.Polygon()
    below = [room for room in game_map.rooms if room.level == level - 1]
    return union(shape_of(room) for room in below if span.contains(shapely.Point(room.centre)))


def _lifts(outlines: list[BaseGeometry]) -> list[float]:
    """How far up the page each level goes: clear of those below, and with its left end above theirs."""
    lifts, below, lift, last = [], shapely.Polygon(), 0.0, math.inf
    for outline in outlines:
        _, y = min(shapely.get_coordinates(outline).tolist())
        lift = max(lift, y - last + 2)
        while affinity.translate(outline.convex_hull, 0, -lift).intersects(below):
            lift += 0.5
        lifts.append(lift)
        hull, last = affinity.translate(outline, 0, -lift).convex_hull, y - lift
        below = union([below, hull, affinity.translate(hull, 0, -_WALL - _SLAB - _GAP)]).convex_hull
    return lifts


def _guides(page: Drawing, game_map: Map, level: int, lifts: dict[int, float]) -> None:
    """A dashed line joins each stair and shaft to where it arrives on this level."""
    ways: list[tuple[Point, int | None, int | None]] = []
    ways += [(stair.head, stair.upper, stair.lower) for stair in game_map.stairs_on(level)]
    ways += [(shaft.position, shaft.upper, shaft.lower) for shaft in game_map.shafts_on(level)]
    for place, upper, lower in ways:
        if upper == level and lower in lifts:
            x, y = VIEW @ place
            page.strokes(dashes(lines([(x, y - lifts[lower] - _WALL), (x, y - lifts[level])]), 0.36), INK, 0.05)


def _height(game_map: Map, level: int) -> float:
    return _WALL if game_map.levels[level].construction in BUILT else _ROCK_WALL


def _storey(seen: Map, level: int, floor: BaseGeometry, plate: BaseGeometry, grid: bool) -> Drawing:
    construction, height = seen.levels[level].construction, _height(seen, level)
    if construction in BUILT:
        solid = wall_footprint(seen, level, 0.22)
    else:
        solid = floor.buffer(0.28, quad_segs=2).difference(floor).simplify(0.02)
    storey, plan, props = Drawing(0, 0), Drawing(0, 0), props_on(seen, level)
    base = union([floor, solid, plate]).buffer(0.12, join_style="mitre", mitre_limit=2).simplify(0.02)
    draw_blocks(storey, faces(base, -_SLAB, 0, DARK_STONE))
    plan.outlined(base, ROCK, 0.04)
    draw_floor(Shading(plan, long_shadow(solid, 0.25)), seen, level, floor, grid)
    colour = {"timber": mixed(FLOOR, WOOD, 0.4), "cave": ROCK}.get(construction, STONE)
    blocks = faces(solid, 0, height, colour, 0 if construction == "timber" else 0.25)
    for prop in (prop for prop in props if prop.room or shapely.contains_xy(base, *prop.position)):  # it has no yard
        if is_flat(prop) or asset_of(prop.kind).has("openwork"):
            draw_prop(plan, prop, theme=seen.theme)
        elif asset_of(prop.kind).place != "mounted" and not prop.on:
            blocks.append(_prop(prop, asset_of(prop.kind), height, seen.theme))
    blocks += [_door(link, height) for link in seen.doorways_on(level) if link.has_door and not link.secret]
    blocks += [step for stair in seen.stairs_on(level) if stair.lower == level for step in _steps(stair, height)]
    storey.place(plan, (0, 0), VIEW)
    draw_blocks(storey, blocks)
    storey.outlined(raised(solid, height), DEPTH, 0.04)
    windows = Drawing(0, 0)
    draw_masonry(windows, seen, level)
    for window in seen.windows_on(level):
        draw_window(windows, window.span)
    storey.place(windows, (0, -height), VIEW)
    return storey


@functools.lru_cache(1024)  # a handout has most of them again
def _prop(prop: Prop, asset: Asset, most: float, theme: Theme) -> Block:
    lid = Drawing(0, 0)
    draw_prop(lid, prop, theme=theme)
    fills = [item for item in lid.items if isinstance(item, Fill)]
    colour = max(fills, key=lambda fill: fill.polygon.area).colour
    return prism(
        silhouette(prop, theme).convex_hull.simplify(0.035),
        most * (0.95 if asset.height > 1.1 else 0.4),
        colour,
        lid,
    )


def _door(link: Link, height: float) -> Block:
    leaf, lid = shapely.LineString(link.span).buffer(0.05, cap_style="flat"), Drawing(0, 0)
    lid.outlined(leaf, WOOD)
    foot = np.array(sorted((np.array(link.span) @ VIEW.T).tolist()))
    return dataclasses.replace(prism(leaf, height * 0.85, mixed(WOOD, "#a5602a", 0.5), lid), foot=foot)


@functools.lru_cache(32)
def _steps(stair: Stair, height: float) -> list[Block]:
    edges, steps = np.linspace(stair.foot, stair.head, 7), []
    for index in range(6):
        tread, lid = stair_outline(dataclasses.replace(stair, foot=edges[index], head=edges[index + 1])), Drawing(0, 0)
        lid.outlined(tread, FLOOR)
        steps.append(prism(tread, height * (index + 1) / 6, STONE, lid))
    return steps


def _marks(storey: Drawing, game_map: Map, level: int, lettering: float) -> None:
    height = _height(game_map, level)
    draw_secrets(storey, game_map, level, VIEW, height)
    # A sign on top of a door covers the floor behind it.
    places = [np.subtract(sign.position, height) for sign in signs_on(game_map, level) if sign.on_door]
    behind = [shapely.Point(place).buffer(0.45) for place in places]
    for label in place_labels(game_map, level, lettering, spread=1.45, signs=behind):
        target = label.points_to and as_point(VIEW @ label.points_to)
        draw_label(storey, dataclasses.replace(label, position=as_point(VIEW @ label.position), points_to=target))
