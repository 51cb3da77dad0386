"""A map's thrown dice, lying on their sheets beside it, and the throws that they show now."""

import dataclasses
import math
from typing import Any

import bpy
import numpy as np

from ..core.errors import UserError
from ..core.vectors import as_quaternion, as_vector, matrix_of, quaternion_of
from ..dice.design import Design
from ..dice.engraving import engrave
from ..dice.throws import Landed, Throw
from ..maps.model import Map
from . import materials
from .data import new_collection, new_mesh, new_object, set_rotation
from .dice_objects import letter_font, new_die_mesh, new_die_object, scene_die

DIE_ID = "dice_forge_die_id"
_MILLIMETRE = 1 / 45  # dice are shown far larger than life, so that they can be picked beside the map
_GAP = 1.0


def lay_out_sheets(game_map: Map, root: Any) -> None:
    collection = new_collection("Dice", root)
    collection.hide_render = True
    felt, chalk = materials.plain("Sheet", "#2f5547", 0.95), materials.plain("Sheet label", "#e9e2cf")
    kinds = {die.kind for throw in game_map.throws for die in throw.dice}
    designs = {
        kind: Design(kind=kind, marks="pips" if kind == "d6" else "numerals", **_IVORY) for kind in sorted(kinds)
    }
    meshes = {kind: new_die_mesh(engrave(design, letter_font()), _MILLIMETRE) for kind, design in designs.items()}
    rooms = {die_id: room for room in game_map.rooms for die_id in room.dice}
    left, top = -game_map.grid.width / 2, -game_map.grid.height / 2 - _GAP
    for throw in game_map.throws:
        width, depth = (side * _MILLIMETRE for side in throw.sheet)
        if left + width > game_map.grid.width / 2 + _GAP and left > -game_map.grid.width / 2:
            left, top = -game_map.grid.width / 2, top - depth - _GAP
        corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (width / 2, depth / 2, 0)
        mesh = new_mesh(f"Sheet {throw.key}", corners, [range(4)])
        mesh.materials.append(felt)
        sheet = new_object(mesh.name, mesh, collection, (left + width / 2, top - depth / 2, 0))
        left += width + _GAP
        room = rooms.get(throw.dice[0].id)
        label = bpy.data.curves.new("Sheet label", "FONT")
        label.body, label.size = f"{room.number}. {room.name}" if room else throw.key, 0.6
        label.materials.append(chalk)
        new_object("Sheet label", label, collection, corners[0] + (0.25, 0.3, 0.01)).parent = sheet
        for landed in throw.dice:
            obj = new_die_object(f"{landed.kind} {landed.id}", meshes[landed.kind], collection)
            obj.parent, obj[DIE_ID] = sheet, landed.id
            obj.location = np.array(landed.position) * _MILLIMETRE
            set_rotation(obj, landed.rotation)


_IVORY: dict[str, Any] = {"material": "bone", "body": "#efe4c8", "ink": "#3a1512"}


def lying_throws(game_map: Map, root: Any) -> list[Throw]:
    """The map's throws, with each die that the user has turned, moved or scored again read afresh by the ray."""
    objects = {obj[DIE_ID]: obj for obj in root.all_objects if DIE_ID in obj and obj.parent}
    throws = []
    for throw in game_map.throws:
        dice = tuple(_as_it_lies(die, objects[die.id]) if die.id in objects else die for die in throw.dice)
        throws.append(throw if dice == throw.dice else dataclasses.replace(throw, dice=dice, source="viewport"))
    return throws


def _as_it_lies(stored: Landed, obj: Any) -> Landed:
    face = scene_die(obj, _MILLIMETRE * obj.matrix_world.median_scale).read()
    if face is None:
        raise UserError(f"the die '{obj.name}' is cocked; turn it until a face lies flat, then rebuild")
    on_sheet = obj.parent.matrix_world.inverted() @ obj.matrix_world
    position, rotation = np.array(on_sheet.translation) / _MILLIMETRE, np.array(on_sheet.to_quaternion().to_matrix())
    unmoved = math.dist(position, stored.position) < 0.05 and np.allclose(
        rotation, matrix_of(stored.rotation), atol=1e-3
    )
    if unmoved and face.score == stored.score:
        return stored
    pose = as_vector(position, 3), as_quaternion(quaternion_of(rotation))
    return Landed(stored.id, stored.kind, face.score, face.label, face.value, *pose)
