"""Dice as objects in a scene: making ours, and finding the `Die` in anyone's."""

import dataclasses
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import UserError
from ..core.records import check_version
from ..core.vectors import Array, as_vector, quaternion_of
from ..dice.blank import die_of, face_table
from ..dice.design import DIE_FILE_VERSION, Design, Look, checked
from ..dice.engraving import Engraved, Surface
from ..dice.model import Die, Face
from ..dice.scanning import Scan, scan
from ..dice.scores import SCORE_ATTRIBUTE
from . import materials
from .bake import add_bake, read_scores, write_scores
from .data import OWNED, fill_mesh, new_object, object_mode_mesh, read_array
from .reader import reader_for

_DESIGN = "dice_forge_design"
_AS_BUILT = "dice_forge_as_built"  # a fingerprint, to tell whether the user has since edited the mesh
_MILLIMETRE = "dice_forge_millimetre"  # in the mesh's own units
_LOOK = "dice_forge_look"
_SMOOTH_BELOW = np.radians(24)


def letter_font() -> Path:
    """The font that Blender carries, for labels that our numerals cannot draw."""
    return Path(bpy.utils.system_resource("DATAFILES", path="fonts")) / "Inter.woff2"


def millimetre_in(scene: Any) -> float:
    units = scene.unit_settings
    return 0.001 / float(units.scale_length if units.system != "NONE" else 1)


def look_materials(look: Look) -> tuple[Any, Any]:
    """The body's and the ink's, shared by all dice that look alike."""
    existing = {material.get(_LOOK): material for material in bpy.data.materials}
    body_key, ink_key = f"{look.material} {look.body}", f"ink {look.ink}"
    body = existing.get(body_key) or materials.die_body(f"Die {body_key}", look.material, look.body)
    ink = existing.get(ink_key) or materials.plain(f"Die {ink_key}", look.ink, 0.55)
    body[_LOOK], ink[_LOOK] = body_key, ink_key
    body[OWNED] = ink[OWNED] = True
    return body, ink


def fill_surface(mesh: Any, surface: Surface, millimetre: float, smooth: bool) -> None:
    fill_mesh(mesh, surface.points * millimetre, surface.triangles)
    write_scores(mesh, surface.scores)
    mesh.polygons.foreach_set("material_index", surface.inked.astype(np.int32))
    if smooth:
        mesh.shade_smooth()
        mesh.set_sharp_from_angle(angle=_SMOOTH_BELOW)
        mesh.normals_split_custom_set(surface.corner_normals(_SMOOTH_BELOW).tolist())


def fill_die_mesh(mesh: Any, engraved: Engraved, millimetre: float | None = None) -> None:
    """Replace the mesh's geometry, and its materials unless the user has put in their own."""
    mesh[_MILLIMETRE] = millimetre or mesh[_MILLIMETRE]
    fill_surface(mesh, engraved.surface, mesh[_MILLIMETRE], engraved.design.edges != "chamfered")
    for slot, material in enumerate(look_materials(engraved.design)):
        if slot >= len(mesh.materials):
            mesh.materials.append(material)
        elif (old := mesh.materials[slot]) is None or old.get(_LOOK):
            mesh.materials[slot] = material
            if old is not None and old.users == 0:
                bpy.data.materials.remove(old)
    mesh[_DESIGN] = json.dumps({"version": DIE_FILE_VERSION, **dataclasses.asdict(engraved.design)})
    mesh[_AS_BUILT] = _fingerprint(mesh)


def new_die_mesh(engraved: Engraved, millimetre: float) -> Any:
    mesh = bpy.data.meshes.new(engraved.die.kind)
    fill_die_mesh(mesh, engraved, millimetre)
    return mesh


def new_die_object(name: str, mesh: Any, collection: Any) -> Any:
    obj = new_object(name, mesh, collection)
    add_bake(obj)
    return obj


def has_design(mesh: Any) -> bool:
    return _DESIGN in mesh


def design_of(mesh: Any) -> Design:
    data = json.loads(mesh[_DESIGN])
    check_version(data.pop("version", None), DIE_FILE_VERSION, f"the die '{mesh.name}'")
    return checked(data, f"the die '{mesh.name}'")


def is_as_built(mesh: Any) -> bool:
    return has_design(mesh) and mesh.get(_AS_BUILT) == _fingerprint(mesh)


def _fingerprint(mesh: Any) -> str:
    return hashlib.sha1(read_array(mesh.vertices, "co", 3).tobytes() + read_scores(mesh).tobytes()).hexdigest()


def is_scored(obj: Any) -> bool:
    return obj is not None and obj.type == "MESH" and SCORE_ATTRIBUTE in obj.data.attributes


def _turn_and_stretch(obj: Any) -> tuple[Array, Array]:
    """The object's world matrix as a pure rotation, after a stretch that holds any scale, shear or mirroring."""
    matrix = np.array(obj.matrix_world)[:3, :3]
    left, _, right = np.linalg.svd(matrix)
    turn = left @ right * np.sign(np.linalg.det(left @ right))
    return turn, turn.T @ matrix


def scan_object(obj: Any, millimetre: float, mesh: Any) -> tuple[Scan, Array]:
    """The scan of an object's mesh at its scale in the world, and the polygon of each triangle."""
    mesh.calc_loop_triangles()
    points = read_array(mesh.vertices, "co", 3) @ _turn_and_stretch(obj)[1].T / millimetre
    triangles = read_array(mesh.loop_triangles, "vertices", 3, np.int32)
    return scan(obj.name, points, triangles), read_array(mesh.loop_triangles, "polygon_index", dtype=np.int32)


@dataclass(frozen=True, eq=False)
class SceneDie:
    obj: Any
    die: Die
    surface: Surface | None  # of a user's or an edited mesh, in the die's frame
    mesh_to_die: Array  # 4×4, from the mesh's coordinates to the die's millimetres

    @property
    def rotation(self) -> Array:
        return quaternion_of(_turn_and_stretch(self.obj)[0])

    @property
    def centre(self) -> Array:
        """The centre of mass in the world."""
        return (np.array(self.obj.matrix_world) @ np.linalg.inv(self.mesh_to_die))[:3, 3]

    def read(self) -> Face | None:
        return reader_for(self.die).read(self.rotation)


def scene_die(obj: Any, millimetre: float) -> SceneDie:
    """The die that an object is now, after whatever the user has done to its mesh, scores or scale."""
    if not is_scored(obj):
        raise UserError(f"{obj.name} has no scores; use Auto Score, or Set Score in Edit Mode")
    with object_mode_mesh(obj) as mesh:
        stretch, mesh_to_die = _turn_and_stretch(obj)[1], np.eye(4)
        mesh_to_die[:3, :3] = stretch / millimetre
        if is_as_built(mesh) and np.allclose(stretch, np.eye(3) * abs(stretch[0, 0]), atol=1e-4 * abs(stretch[0, 0])):
            die, scale = die_of(design_of(mesh)), round(stretch[0, 0] * mesh[_MILLIMETRE] / millimetre, 4)
            if scale != 1:
                die = dataclasses.replace(die, vertices=tuple(as_vector(point) for point in die.points * scale))
            return SceneDie(obj, die, None, mesh_to_die)
        found, polygons = scan_object(obj, millimetre, mesh)
        scores, inked = read_scores(mesh)[polygons], np.zeros(len(polygons), dtype=bool)
        table, kind = None, obj.name
        if has_design(mesh):
            design = design_of(mesh)
            table, kind = dict(enumerate(face_table(design), 1)), design.title
            inked = read_array(mesh.polygons, "material_index", dtype=np.int32)[polygons] == 1
    mesh_to_die[:3, 3] = -found.centre
    die = dataclasses.replace(found.die(found.side_scores(scores), table), kind=kind)
    return SceneDie(obj, die, Surface(found.points, found.triangles, scores, inked), mesh_to_die)
