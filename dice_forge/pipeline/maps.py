"""Making a map, and building it in the open file."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

from ..blender.data import all_or_nothing, marked, remove_collection, restore_names
from ..blender.scenery.build import MAP_FILE, MapScene, build_map
from ..blender.sheets import lying_throws
from ..blender.thrower import PhysicsThrower
from ..dice.throws import Request, StoredThrower, Throw, Thrower
from ..maps.mapfile import map_from_text
from ..maps.model import Map
from ..maps.presets import check_preset
from ..maps.procedures import PROCEDURES
from .outputs import Progress, quietly


@dataclasses.dataclass
class _Announcing:
    thrower: Thrower
    progress: Progress

    def throw(self, request: Request) -> Throw:
        throw = self.thrower.throw(request)
        self.progress(f"Threw {request.key}: {', '.join(die.label for die in throw.dice)}")
        return throw


def make_map(preset: Mapping[str, Any], seed: int, stored: Iterable[Throw] = (), progress: Progress = quietly) -> Map:
    """Stored throws answer first; the rest are simulated."""
    checked = check_preset(preset, "the preset")
    thrower = StoredThrower(stored, _Announcing(PhysicsThrower(seed), progress))
    return PROCEDURES[checked.procedure].make(checked, seed, thrower)


def add_to_scene(game_map: Map, parent: Any) -> MapScene:
    with all_or_nothing():
        return build_map(game_map, parent)


def maps_in(scene: Any) -> list[Any]:
    """The root collection of each map."""
    return marked(scene, MAP_FILE)


def map_of(root: Any) -> Map:
    return map_from_text(root[MAP_FILE], f"the map '{root.name}'")


def rebuild(root: Any, scene: Any) -> MapScene:
    """Make the map again from its dice as they now lie. The old one goes only when the new one stands."""
    old = map_of(root)
    new = make_map(old.preset, old.seed, lying_throws(old, root))
    holders = (scene.collection, *scene.collection.children_recursive)
    parent = next(holder for holder in holders if root in holder.children.values())
    name, had_camera = root.name, scene.camera in root.all_objects.values()
    built = add_to_scene(new, parent)
    remove_collection(root, built.root)
    restore_names(built.root)
    built.root.name = name
    if had_camera and scene.camera is None:
        scene.camera = built.camera
    return built
