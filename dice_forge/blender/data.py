"""Making Blender data, and leaving none behind."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import ArrayLike

from ..core.files import atomic_path
from ..core.vectors import Array

OWNED = "dice_forge_owned"  # marks what a rebuild may delete
_KINDS = (
    "scenes", "collections", "objects", "meshes", "materials", "node_groups", "lights", "cameras", "worlds", "images",
    "actions", "curves", "fonts", "texts", "armatures",
)  # fmt: skip


def _all_blocks() -> set[Any]:
    return {block for kind in _KINDS for block in getattr(bpy.data, kind)}


@contextmanager
def scratch_scene(name: str = "Dice Forge scratch") -> Iterator[Any]:
    """A scene of our own. It, and all data made meanwhile, is gone afterwards."""
    before = _all_blocks()
    scene = bpy.data.scenes.new(name)
    try:
        yield scene
    finally:
        made = _all_blocks() - before - {scene}
        bpy.data.scenes.remove(scene)
        bpy.data.batch_remove(made)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Mark the data made in the block as ours, or remove it if the block fails."""
    before = _all_blocks()
    try:
        yield
    except BaseException:
        bpy.data.batch_remove(_all_blocks() - before)
        raise
    for block in _all_blocks() - before:
        block[OWNED] = True


def remove_collection(root: Any, heir: Any) -> None:
    """Delete what we built in a collection. What the user added to it moves to `heir`."""
    collections = [root, *root.children_recursive]
    ours = [collection for collection in collections if collection.get(OWNED)]
    for collection in ours:
        for child in collection.children:
            if not child.get(OWNED) and child.name not in heir.children:
                heir.children.link(child)
        for obj in collection.objects:
            if not obj.get(OWNED) and obj.name not in heir.objects:
                heir.objects.link(obj)
    objects = {obj for collection in ours for obj in collection.objects if obj.get(OWNED)}
    remove_objects(objects)
    bpy.data.batch_remove(ours)


def remove_objects(objects: Iterable[Any]) -> None:
    """Delete objects, and then the data of ours that only they used."""
    bpy.data.batch_remove(list(objects))
    while orphans := [block for block in _all_blocks() if block.get(OWNED) and block.users == 0]:
        bpy.data.batch_remove(orphans)


def new_collection(name: str, parent: Any) -> Any:
    collection = bpy.data.collections.new(name)
    parent.children.link(collection)
    return collection


def new_object(name: str, data: Any, collection: Any, location: ArrayLike = (0, 0, 0)) -> Any:
    obj = bpy.data.objects.new(name, data)
    obj.location = location
    collection.objects.link(obj)
    return obj


def new_mesh(name: str, points: ArrayLike, polygons: Array | Sequence[Sequence[int]]) -> Any:
    mesh = bpy.data.meshes.new(name)
    fill_mesh(mesh, points, polygons)
    return mesh


def fill_mesh(mesh: Any, points: ArrayLike, polygons: Array | Sequence[Sequence[int]]) -> None:
    if isinstance(polygons, np.ndarray):
        corners, sizes = polygons.ravel(), np.full(len(polygons), polygons.shape[1])
    else:
        corners, sizes = np.concatenate(polygons), np.array([len(ring) for ring in polygons])
    coordinates = np.asarray(points, dtype=np.float32)
    mesh.clear_geometry()
    mesh.vertices.add(len(coordinates))
    mesh.vertices.foreach_set("co", coordinates.ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners.astype(np.int32))
    mesh.polygons.add(len(sizes))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(sizes) - sizes).astype(np.int32))
    mesh.update(calc_edges=True)
    mesh.shade_flat()


def read_array(items: Any, name: str, width: int = 1, dtype: type = np.float32) -> Array:
    """One property of every item in a Blender collection."""
    values: Array = np.empty(len(items) * width, dtype=dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


@contextmanager
def object_mode_mesh(obj: Any) -> Iterator[Any]:
    """The object's mesh with its attributes readable, which in Edit Mode takes a copy."""
    if not obj.data.is_editmode:
        yield obj.data
        return
    obj.update_from_editmode()
    mesh = obj.data.copy()
    try:
        yield mesh
    finally:
        bpy.data.meshes.remove(mesh)


def paint_points(mesh: Any, name: str, colours: Array) -> None:
    """Give each vertex a linear RGB colour."""
    attribute = mesh.color_attributes.new(name, "FLOAT_COLOR", "POINT")
    attribute.data.foreach_set("color", np.column_stack([colours, np.ones(len(colours))]).astype(np.float32).ravel())
    mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = name


def evaluated(obj: Any, scene: Any) -> Any:
    """The object with its modifiers applied."""
    view_layer = scene.view_layers[0]
    view_layer.update()
    return obj.evaluated_get(view_layer.depsgraph)


def save_scene(scene: Any, path: Path) -> None:
    """Write one scene and all that it uses as a .blend file, without touching the open file."""
    scene.view_layers[0].update()
    with atomic_path(path) as partial:
        bpy.data.libraries.write(str(partial), {scene}, compress=True)
