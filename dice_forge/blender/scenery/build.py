"""The whole scene: a collection for each level, and one for cameras and sky lights."""

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
import shapely

from ...core.colours import linear
from ...core.outlines import polygons_of
from ...core.seeds import derive, rng_for
from ...core.vectors import Array
from ...maps.geometry import floor_of
from ...maps.mapfile import map_to_text
from ...maps.model import Level, Map, Prop, Shaft
from ...maps.presets import check_preset
from .. import materials
from ..data import new_collection, new_mesh, new_object, paint_points
from ..render import add_camera, add_plan_camera, add_sun, from_sky, use_cycles
from ..sheets import lay_out_sheets
from . import props
from .cave import SLAB_DEPTH, WALL_HEIGHT, WATER_LEVEL, CaveLevel, Patch
from .modelling import Model

MAP_FILE = "dice_forge_map"  # the root collection keeps the whole map file under this key
BACKDROP = "#14131a"
LEVEL_HEIGHT = 4.5
PREVIEW_SIZE = (1440, 900)
_CAMERA_ELEVATION = 53
_VARIANTS = 3  # meshes shared by all props of a kind


@dataclass(frozen=True)
class MapScene:
    root: Any
    levels: list[Any]
    camera: Any
    plan_camera: Any


def to_world(game_map: Map, points: Array, level: int) -> Array:
    """From the map's x and y, and a height above a level's floor."""
    grid = game_map.grid
    return points * (1, -1, 1) + (-grid.width / 2, grid.height / 2, level * LEVEL_HEIGHT)


def build_map(game_map: Map, parent: Any) -> MapScene:
    root = new_collection(game_map.title, parent)
    builder = _Builder(game_map)
    levels = [builder.level(level, root) for level in game_map.levels]
    lay_out_sheets(game_map, root)
    root[MAP_FILE] = map_to_text(game_map)
    rig = new_collection("Cameras and sky", root)
    bearing = _best_bearing(game_map)
    outline = np.concatenate([_extent(game_map, level.index) for level in game_map.levels])
    camera = add_camera(
        "Preview camera", rig, outline, from_sky(bearing, _CAMERA_ELEVATION), PREVIEW_SIZE[0] / PREVIEW_SIZE[1], 42
    )
    top = len(levels) * LEVEL_HEIGHT + 10
    add_sun("Sky light", rig, from_sky(bearing + 75, 62), "#e8ecff", 1.6, 25).location.z = top
    return MapScene(root, levels, camera, add_plan_camera("Plan camera", rig, game_map.grid.width, top))


def stage(scene: Any, built: MapScene) -> None:
    """Set up a scene of our own for rendering. Never called on the user's."""
    scene.world = materials.plain_world("Cave dark", BACKDROP, (0.42, 0.42, 0.5))
    stage_preview(scene, built)


def stage_preview(scene: Any, built: MapScene) -> None:
    scene.camera = built.camera
    use_cycles(scene, PREVIEW_SIZE, 12)


def _extent(game_map: Map, level: int) -> Array:
    rim = shapely.get_coordinates(floor_of(game_map, level).buffer(1.5, quad_segs=2).convex_hull)
    heights = (-SLAB_DEPTH, WALL_HEIGHT)
    return np.concatenate([to_world(game_map, np.column_stack([rim, np.full(len(rim), z)]), level) for z in heights])


def _best_bearing(game_map: Map) -> float:
    """The side from which the cave fills the picture and upper levels hide least of the lower."""
    floors = [floor_of(game_map, level.index).simplify(0.3) for level in game_map.levels]

    def merit(bearing: float) -> float:
        east, north, up = from_sky(bearing, _CAMERA_ELEVATION)
        slide = np.array([-east, north]) / up * LEVEL_HEIGHT
        covers, seen = shapely.Polygon(), 0.0
        for index in reversed(range(len(floors))):
            floor = shapely.affinity.translate(floors[index], *slide * index)
            seen += floor.difference(covers).area
            covers = covers.union(floor.buffer(1.4, quad_segs=1))
        left, top, right, bottom = shapely.affinity.rotate(covers, -bearing).bounds
        return float(seen**2 / max(right - left, (bottom - top) * up * PREVIEW_SIZE[0] / PREVIEW_SIZE[1]) ** 2)

    return max(range(0, 360, 20), key=merit)


class _Builder:
    def __init__(self, game_map: Map) -> None:
        self._map = game_map
        self._theme = theme = check_preset(game_map.preset, "the map's preset").theme
        self._rock = materials.painted("Cave rock", theme.rock, grain=0.7)
        self._floor = materials.painted("Cave floor", theme.floor, grain=0.55)
        self._matt = materials.painted("Props", "#a09482")
        self._glowing = materials.painted("Glowing props", "#8fe8d0", 0.3, glow=0.7)
        self._water: Any = None
        self._meshes: dict[tuple[str, int], Any] = {}

    def level(self, level: Level, root: Any) -> Any:
        index, label = level.index, f"Level {level.index}"
        collection = new_collection(f"{label}: {level.name}", root)
        ground, furniture, lamps = (
            new_collection(f"{label} {part}", collection) for part in ("rock", "props", "lights")
        )
        cave = CaveLevel(self._map, index, self._theme)
        floor, rock = cave.patches()
        self._patch(f"{label} floor", floor, index, self._floor, ground).data.shade_smooth()
        self._patch(f"{label} walls", rock, index, self._rock, ground)
        for area in self._map.areas:
            if area.level == index:
                self._pool(shapely.Polygon(area.outline), index, ground)
        for shaft in self._map.shafts_on(index):
            self._shaft(shaft, cave, index, ground)
        standing = [prop for prop in self._map.props if prop.level == index]
        heights = cave.floor_height(np.array([prop.position for prop in standing]).reshape(-1, 2))
        for prop, height in zip(standing, heights, strict=True):
            self._prop(prop, max(height, WATER_LEVEL - 0.02), furniture)
        for light in self._map.lights:
            if light.level == index:
                lamp = bpy.data.lights.new("Glow", "POINT")
                lamp.color, lamp.energy, lamp.shadow_soft_size = linear(light.colour), 3.4 * light.range**2, 0.15
                new_object(
                    "Glow", lamp, lamps, self._at(light.position, light.height + 0.35, index)
                ).visible_camera = False
        return collection

    def _at(self, position: tuple[float, float], height: float, level: int) -> Array:
        return to_world(self._map, np.array([*position, height]), level)

    def _patch(self, name: str, patch: Patch, level: int, material: Any, collection: Any) -> Any:
        mesh = new_mesh(name, to_world(self._map, patch.points, 0), patch.quads)
        paint_points(mesh, materials.PAINT, patch.colours)
        mesh.materials.append(material)
        return new_object(name, mesh, collection, (0, 0, level * LEVEL_HEIGHT))

    def _pool(self, outline: shapely.Polygon, level: int, collection: Any) -> None:
        self._water = self._water or materials.water("Cave water", self._theme.water)
        for piece in polygons_of(shapely.orient_polygons(outline.buffer(0.2, quad_segs=2), exterior_cw=True)):
            rim = np.array(piece.exterior.coords)[:-1]
            points = to_world(self._map, np.column_stack([rim, np.full(len(rim), WATER_LEVEL)]), 0)
            mesh = new_mesh("Pool", points, [range(len(rim))])
            mesh.materials.append(self._water)
            new_object("Pool", mesh, collection, (0, 0, level * LEVEL_HEIGHT))

    def _shaft(self, shaft: Shaft, cave: CaveLevel, level: int, collection: Any) -> None:
        model = Model(rng_for(0, "shaft"))
        if shaft.upper == level:
            lining = cave.shaft_lining(shaft.position, shaft.radius, 1.5)
            self._patch("Shaft", lining, level, self._rock, collection)
            props.beam(model, shaft.radius + 0.25)
        else:
            props.rope(model, LEVEL_HEIGHT + 0.1 if shaft.upper is not None else 2.6)
        name = "Shaft beam" if shaft.upper == level else "Shaft rope"
        new_object(name, model.mesh(name, self._matt, self._glowing), collection, self._at(shaft.position, 0, level))

    def _prop(self, prop: Prop, height: float, collection: Any) -> None:
        key = (prop.kind, derive(0, prop.id) % _VARIANTS)
        if key not in self._meshes:
            model = Model(rng_for(0, *key))
            props.MODELS[prop.kind](model)
            self._meshes[key] = model.mesh(prop.kind.capitalize(), self._matt, self._glowing)
        obj = new_object(
            prop.kind.capitalize(), self._meshes[key], collection, self._at(prop.position, height, prop.level)
        )
        obj.rotation_euler.z, obj.scale = -math.radians(prop.heading), (prop.size,) * 3
