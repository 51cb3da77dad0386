"""Making a map, and building it in the open file."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from ..blender.data import all_or_nothing, marked, remove_collection, restore_names
from ..blender.scenery.build import MAP_FILE, MapScene, build_map
from ..blender.sheets import lying_throws, sheet_dice
from ..blender.thrower import PhysicsThrower
from ..dice.dice_file import DiceFile
from ..dice.real_dice import TableThrower
from ..dice.throws import Request, Throw, Thrower
from ..maps.making import Recipe, follow, recipe_after, recipe_of
from ..maps.mapfile import map_from_text
from ..maps.model import Map
from .outputs import Progress, quietly


@dataclasses.dataclass
class _Announcing:
    thrower: Thrower
    progress: Progress

    def throw(self, request: Request) -> Throw:
        throw = self.thrower.throw(request)
        self.progress(f"Threw {request.key}: {', '.join(die.label for die in throw.dice)}")
        return throw


def make_map(recipe: Recipe, real_dice: DiceFile | None = None, progress: Progress = quietly) -> Map:
    """The recipe's throws answer first, then any real dice; the rest are simulated."""
    thrower = TableThrower(real_dice, _Announcing(PhysicsThrower(recipe.seed), progress))
    game_map = follow(recipe, thrower)
    thrower.check_all_used()
    return game_map


def play_on(
    game_map: Map, moves: Sequence[str], real_dice: DiceFile | None = None, progress: Progress = quietly
) -> Map:
    """The map after these moves, or the one that they zoom into. Real dice are for the last move."""
    for number, move in enumerate(moves, 1):
        game_map = make_map(recipe_after(game_map, move), real_dice if number == len(moves) else None, progress)
    return game_map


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
    new = make_map(dataclasses.replace(recipe_of(old), throws=tuple(lying_throws(old, sheet_dice(root)))))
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
