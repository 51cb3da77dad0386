"""One level from above. What players see is drawn first, from a map with no secrets in it; the rest goes on top."""

import functools
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from ....assets.catalogue import Asset, asset_of
from ....core.geometry.outlines import areal, union
from ....core.seeds import derive
from ....maps.model import BUILT, Map, Prop
from ....maps.model.geometry import floor_of, for_players, ground_of, shape_of, visible_floor, wall_footprint
from ....maps.model.theme import Theme
from ..options.pictures import InkStyle
from .drawing import Drawing
from .features import areas, relief
from .features.floors import draw_flooring, draw_looks, stipple
from .features.hatching import hatch_round, hatch_shadow
from .features.outside import UNDER_THE_SKY, draw_grass, draw_outside
from .features.village import draw_building, draw_fence
from .features.walls import CAVE_WALL, draw_walls, solid_walls
from .features.waste import draw_landmark, draw_waste
from .features.ways import draw_climb, draw_doorway, draw_way_out, draw_window
from .page.coordinates import draw_coordinates
from .page.margins import View, with_margins
from .page.marks import draw_marks
from .palette import DUST, FLOOR, GRID, GRID_ON_GRASS, INK, STONE
from .shading import Shading
from .shapes import cast, long_shadow, pebbles, scattered, squared
from .styles import Ink
from .symbols import draw_prop, silhouette


def draw_level(
    game_map: Map,
    level: int,
    *,
    gm: bool = False,
    grid: bool = True,
    light: bool = False,
    lettering: float = 1.0,
    style: InkStyle = "wash",
) -> Drawing:
    """`lettering` scales the room numbers."""
    seen, drawing = for_players(game_map), Drawing(game_map.grid.width, game_map.grid.height)
    construction = game_map.levels[level].construction
    if construction == "waste":
        draw_waste(drawing, seen, level, grid)
        for prop in props_on(seen, level):
            draw_landmark(drawing, prop, seen.theme)
    elif construction == "village":
        _village(drawing, seen, level, grid, style)
    else:
        _indoors(drawing, seen, level, grid, "wash" if light and style == "blue" else style)
    if gm:
        draw_marks(drawing, game_map, level, lettering)
    return Ink(game_map.theme, style, light).applied(drawing)


def key_page(
    game_map: Map, level: int, view: View = "ink", style: InkStyle = "wash", coordinates: bool = False
) -> Drawing:
    """The game master's marks and the margins round them, to go over the players' picture."""
    marks = Drawing(game_map.grid.width, game_map.grid.height)
    if coordinates:
        draw_coordinates(marks)
    draw_marks(marks, game_map, level)
    return Ink(game_map.theme, style).applied(with_margins(marks, game_map, [level], gm=True, view=view))


def keyed(drawing: Drawing, game_map: Map, level: int, view: View = "ink", coordinates: bool = False) -> Drawing:
    """The game master's page, from the players' drawing."""
    return key_page(game_map, level, view, coordinates=coordinates).over(drawing)


def grid_for_render(game_map: Map, level: int, grid: bool) -> Drawing:
    """Fine lines to lay over a render from above, wherever the floor shows."""
    seen, drawing = for_players(game_map), Drawing(game_map.grid.width, game_map.grid.height)
    if grid and seen.grid.kind == "hex":
        drawing.strokes([shape_of(cell) for cell in seen.levels[level].floors], DUST, 0.007)
    elif grid:
        covered = [silhouette(prop, seen.theme) for prop in props_on(seen, level) if not is_flat(prop)]
        covered += [shapely.Polygon(house.outline).buffer(0.2) for house in seen.buildings if house.level == level]
        covered += [wall_footprint(seen, level)] if seen.levels[level].construction in BUILT else []
        shown = visible_floor(seen, level).difference(union(covered))
        drawing.strokes(squared(shown), INK, 0.012)
    return drawing


def props_on(game_map: Map, level: int) -> list[Prop]:
    """What lies flat comes first, and what is further north before what stands in front of it."""
    props = [prop for prop in game_map.props if prop.level == level]
    return sorted(
        props, key=lambda prop: (not _has(prop, "underlay"), not is_flat(prop), bool(prop.on), prop.position[1])
    )


def is_flat(prop: Prop) -> bool:
    return asset_of(prop.kind).is_flat and not prop.on


def _has(prop: Prop, tag: str) -> bool:
    return asset_of(prop.kind).has(tag)


def _props(drawing: Drawing, props: Iterable[Prop], theme: Theme) -> None:
    for prop in props:
        draw_prop(drawing, prop, theme=theme)


def _shadows(props: list[Prop], theme: Theme) -> list[BaseGeometry]:
    return [
        cast(silhouette(prop, theme), 0.4 if _has(prop, "overhead") else 0.09) for prop in props if not is_flat(prop)
    ]


@functools.lru_cache(4)  # a handout has the same on most levels
def _with_shadows(shadow: BaseGeometry, props: tuple[tuple[Prop, Asset], ...], theme: Theme) -> BaseGeometry:
    return union([shadow, *_shadows([prop for prop, _ in props], theme)])


def _indoors(drawing: Drawing, seen: Map, level: int, grid: bool, style: InkStyle) -> None:
    construction, seed = seen.levels[level].construction, derive(seen.seed, level)
    floor, props = visible_floor(seen, level), props_on(seen, level)
    if construction in UNDER_THE_SKY:
        draw_outside(drawing, seen, level, grid, props_on(seen, seen.ground_level) if level > seen.ground_level else ())
    elif style == "blue":
        drawing.fill(shapely.box(0, 0, drawing.width, drawing.height), INK)
    else:
        hatch_round(drawing, floor, seed)
    if construction in BUILT:
        solid = solid_walls(seen, level)
        shadow = long_shadow(solid, 0.17)
    else:
        shadow = floor.difference(cast(floor, 0.22))
    washed = (
        _with_shadows(shadow, tuple((prop, asset_of(prop.kind)) for prop in props), seen.theme)
        if style == "wash"
        else shapely.Polygon()
    )
    draw_floor(Shading(drawing, washed), seen, level, floor, grid)
    if style == "hatched":
        hatch_shadow(drawing, shadow.intersection(floor))
    _props(drawing, props, seen.theme)
    if construction in BUILT:
        draw_walls(drawing, seen, level, solid, seed)
        for window in seen.windows_on(level):
            draw_window(drawing, window.span)
    else:
        drawing.fill(
            floor.buffer(CAVE_WALL * 0.7, quad_segs=3).difference(floor.buffer(-CAVE_WALL * 0.3, quad_segs=3)), INK
        )
    for link in seen.doorways_on(level):
        draw_doorway(drawing, link)
        if construction in BUILT:
            draw_way_out(drawing, link, floor)


def draw_floor(surface: Shading, seen: Map, level: int, floor: BaseGeometry, grid: bool) -> None:
    """A cave's or a building's floor with all that is flat on it, props apart."""
    drawing, seed, built = surface.drawing, derive(seen.seed, level), seen.levels[level].construction in BUILT
    surface.lay(floor, FLOOR)
    if not built:
        whole = floor_of(seen, level)  # so that no gap in the gravel shows where rock hides a passage
        gravel = scattered(whole.difference(whole.buffer(-0.4)), 0.3, seed, 0.3)
        drawing.outlined(pebbles(gravel[shapely.contains_xy(floor, *gravel.T)], seed, 0.025, 0.06), STONE, 0.015)
        stipple(drawing, floor, seed, 0.42)
    for room in seen.rooms:
        if room.level == level and (shape := shape_of(room).intersection(floor)).area:
            if built:
                draw_flooring(surface, room, shape, derive(seed, room.id))
            draw_looks(surface, room, shape, derive(seed, room.id))
    here = seen.areas_on(level)
    water, pits = (ground_of(here, kind).intersection(floor) for kind in ("water", "pit"))
    if built:
        areas.draw_dais(surface, ground_of(here, "dais"), floor)
    else:
        relief.draw_ledge(surface, areal(ground_of(here, "dais").intersection(floor)), floor, seed)
    areas.draw_water(surface, water, seed)
    for area in (area for area in here if area.heading is not None):
        if area.kind == "slope":
            relief.draw_slope(surface, area, floor, seed)
        elif area.kind == "climb":
            relief.draw_face(drawing, area, floor, seed)
        else:
            relief.draw_flow(drawing, area, floor)
    if grid:
        drawing.strokes(squared(floor), GRID, 0.02)
    areas.draw_pit(drawing, pits, seed)
    areas.draw_bridges(drawing, ground_of(here, "bridge"), water.union(pits))
    for link in seen.links:
        draw_climb(drawing, link, level, natural=not built)


def _village(drawing: Drawing, seen: Map, level: int, grid: bool, style: InkStyle) -> None:
    seed, props = derive(seen.seed, level), props_on(seen, level)
    buildings = [building for building in seen.buildings if building.level == level]
    fences = [fence for fence in seen.fences if fence.level == level]
    shadows = [long_shadow(shapely.Polygon(house.outline), 0.35 + 0.3 * house.storeys) for house in buildings]
    shadows += [cast(shapely.LineString(fence.line).buffer(0.12, quad_segs=1), 0.17) for fence in fences]
    shadow, ground = union(shadows + _shadows(props, seen.theme)), floor_of(seen, level)
    surface = Shading(drawing, shadow if style == "wash" else shapely.Polygon())
    here = seen.areas_on(level)
    water, pits = ground_of(here, "water"), ground_of(here, "pit")
    draw_grass(surface, ground, union(shapely.Polygon(house.outline) for house in buildings), seed)
    areas.draw_field(surface, ground_of(here, "field"), seed)
    areas.draw_road(surface, ground_of(here, "road"), seed)
    areas.draw_water(surface, water, seed)
    areas.draw_garden(surface, ground_of(here, "garden"), seed)
    if grid:
        drawing.strokes(squared(ground), GRID_ON_GRASS, 0.02)
    areas.draw_pit(drawing, pits, seed)
    areas.draw_bridges(drawing, ground_of(here, "bridge"), water.union(pits))
    for link in seen.links:
        draw_climb(drawing, link, level, natural=False)
    if style == "hatched":
        hatch_shadow(drawing, shadow.intersection(ground))
    for fence in fences:
        draw_fence(drawing, fence, seed)
    _props(drawing, (prop for prop in props if not _has(prop, "overhead") and not _has(prop, "vital")), seen.theme)
    for building in buildings:
        draw_building(drawing, building, seed)
    for link in seen.doorways_on(level):
        draw_doorway(drawing, link)
    for tag in ("overhead", "vital"):  # no tree hides a cat
        _props(drawing, (prop for prop in props if _has(prop, tag)), seen.theme)
