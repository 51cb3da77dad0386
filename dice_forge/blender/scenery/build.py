"""The whole scene: a collection for each level, and one for cameras and sky lights."""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
import shapely

from ...core.colours import linear
from ...core.vectors import Array
from ...maps.geometry import floor_of
from ...maps.mapfile import map_to_text
from ...maps.model import Map
from ...maps.presets import check_preset
from .. import materials
from ..data import new_collection, new_object
from ..render import add_camera, add_plan_camera, add_sun, from_sky, use_cycles
from ..sheets import lay_out_sheets
from .constructions import STYLES
from .furniture import furnish
from .layout import ANCHOR, LEVEL, MAP_FILE, ROOM, elevation, to_world
from .site import Built, Shared, Site

BACKDROP = "#14131a"
PREVIEW_SIZE = (1440, 900)
_CAMERA_ELEVATION = 53


@dataclass(frozen=True)
class MapScene:
    root: Any
    anchor: Any
    levels: list[Any]
    camera: Any
    plan_camera: Any


def build_map(game_map: Map, parent: Any, *, dice: bool = True, grid: bool = True) -> MapScene:
    """`dice` lays the throws out beside the map, and `grid` lets floors show the squares."""
    root = new_collection(game_map.title, parent)
    root[MAP_FILE] = map_to_text(game_map)
    anchor = new_object(game_map.title, None, root)
    anchor[ANCHOR] = True
    theme = check_preset(game_map.preset, "the map's preset").theme
    shared, levels, extents = Shared(theme), [], []
    for level in game_map.levels:
        levels.append(new_collection(f"Level {level.index}: {level.name}", root))
        levels[-1][LEVEL] = level.index
        site = Site(game_map, level, theme, shared, grid, levels[-1], anchor)
        built = STYLES[level.construction].build(site)
        _add_lamps(site, furnish(site, built))
        _mark_rooms(site)
        extents.append(_extent(site, built))
    if dice:
        lay_out_sheets(game_map, root)
    rig = new_collection("Cameras and sky", root)
    bearing, aspect = _best_bearing(game_map), PREVIEW_SIZE[0] / PREVIEW_SIZE[1]
    camera = add_camera("Hero camera", rig, np.concatenate(extents), from_sky(bearing, _CAMERA_ELEVATION), aspect, 42)
    top = elevation(game_map, len(levels)) + 10
    add_sun("Sky light", rig, from_sky(bearing + 75, 62), "#e8ecff", 1.6, 25).location.z = top
    plan_camera = add_plan_camera("Plan camera", rig, game_map.grid.width, top)
    for obj in root.all_objects:
        if obj.parent is None and obj != anchor:
            obj.parent = anchor
    return MapScene(root, anchor, levels, camera, plan_camera)


def stage(scene: Any, built: MapScene) -> None:
    """Set up a scene of our own for rendering. Never called on the user's."""
    scene.world = materials.plain_world("Cave dark", BACKDROP, (0.42, 0.42, 0.5))
    stage_preview(scene, built)


def stage_preview(scene: Any, built: MapScene) -> None:
    scene.camera = built.camera
    use_cycles(scene, PREVIEW_SIZE, 12)


def _add_lamps(site: Site, props: dict[str, Any]) -> None:
    """A prop's lamp is its child, and so moves with it."""
    strength = 3.4 * STYLES[site.level.construction].sky.lamps
    for light in site.map.lights:
        if light.level == site.level.index:
            data = bpy.data.lights.new("Glow", "POINT")
            data.color, data.energy, data.shadow_soft_size = linear(light.colour), strength * light.range**2, 0.15
            lamp = site.place("Glow", data, "lights", (*light.position, light.height + 0.35))
            lamp.visible_camera = False
            if light.prop in props:
                lamp.parent = props[light.prop]
                lamp.matrix_parent_inverse = lamp.parent.matrix_basis.inverted()


def _mark_rooms(site: Site) -> None:
    for room in site.map.rooms:
        if room.level == site.level.index:
            mark = site.place(f"{room.number}. {room.name}", None, "rooms", (*room.centre, 0.1))
            mark.empty_display_size, mark[ROOM] = 0.25, room.id


def _extent(site: Site, built: Built) -> Array:
    rim = shapely.get_coordinates(built.cover.convex_hull)
    rings = [np.column_stack([rim, np.full(len(rim), z)]) for z in (built.bottom, built.top)]
    return to_world(site.map, np.concatenate(rings), site.level.index)


def _best_bearing(game_map: Map) -> float:
    """The side from which the cave fills the picture and upper levels hide least of the lower."""
    floors = [floor_of(game_map, level.index).simplify(0.3) for level in game_map.levels]

    def merit(bearing: float) -> float:
        east, north, up = from_sky(bearing, _CAMERA_ELEVATION)
        slide = np.array([-east, north]) / up
        covers, seen = shapely.Polygon(), 0.0
        for index in reversed(range(len(floors))):
            floor = shapely.affinity.translate(floors[index], *slide * elevation(game_map, index))
            seen += floor.difference(covers).area
            covers = covers.union(floor.buffer(1.4, quad_segs=1))
        left, top, right, bottom = shapely.affinity.rotate(covers, -bearing).bounds
        return float(seen**2 / max(right - left, (bottom - top) * up * PREVIEW_SIZE[0] / PREVIEW_SIZE[1]) ** 2)

    return max(range(0, 360, 20), key=merit)
