"""A map's thrown dice, lying on their sheets beside it, and the throws that they show now."""

import dataclasses
import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import bpy
import numpy as np

from ..core.errors import UserError
from ..core.vectors import Point, as_quaternion, as_vector, matrix_of, quaternion_of
from ..dice.blank import standard_die
from ..dice.design import Design
from ..dice.engraving import Engraved, engrave
from ..dice.throws import Landed, Throw
from ..maps.model import Map
from . import materials
from .data import as_built, new_collection, new_mesh, new_object, set_rotation, world_matrix
from .dice_objects import is_as_built, letter_font, new_die_mesh, scene_die
from .reader import reader_for

DIE_ID = "dice_forge_die_id"
SHEETS = "dice_forge_sheets"  # marks their collection
MILLIMETRE = 1 / 36  # dice are shown far larger than life, so that they can be picked beside the map
_GAP = 0.6
_CAPTION = 0.9  # the depth of the strip under each sheet
_MARGIN = 2.5  # between the map and the first row
_IVORY: dict[str, Any] = {"material": "bone", "body": "#efe4c8", "ink": "#3a1512"}


@functools.cache
def _engraved(kind: str) -> Engraved:
    """Chamfered, since rounded edges need normals that take as long as the engraving."""
    return engrave(
        Design(kind=kind, marks="pips" if kind == "d6" else "numerals", edges="chamfered", **_IVORY), letter_font()
    )


def _in_rows(sizes: Sequence[Point], map_width: float) -> Iterator[Point]:
    """The middle of each sheet, in reading order, from the middle of the first row's top edge."""
    area = sum((width + _GAP) * (depth + _CAPTION + _GAP) for width, depth in sizes)
    longest = max(map_width, math.sqrt(2 * area))
    rows: list[list[Point]] = []
    for size in sizes:
        if not rows or sum(width + _GAP for width, _ in rows[-1]) + size[0] > longest:
            rows.append([])
        rows[-1].append(size)
    top, span = 0.0, max((sum(width + _GAP for width, _ in row) - _GAP for row in rows), default=0)
    for row in rows:
        left = -span / 2
        for width, depth in row:
            yield left + width / 2, top - depth / 2
            left += width + _GAP
        top -= max(depth for _, depth in row) + _CAPTION + _GAP


def _caption(throw: Throw, game_map: Map) -> str:
    ids = {die.id for die in throw.dice}
    rooms = [room for room in game_map.rooms if ids.intersection(room.dice)]
    return f"{rooms[0].number}. {rooms[0].name}" if len(rooms) == 1 else throw.key.replace("/", " ").capitalize()


def _sheet_mesh(size: Point, paints: Sequence[Any]) -> Any:
    """Felt, with a darker strip below it for the caption."""
    x, y = size[0] / 2, size[1] / 2
    corners = [(-x, y, 0), (-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, -y - _CAPTION, 0), (x, -y - _CAPTION, 0)]
    mesh = new_mesh("Sheet", corners, [(0, 1, 2, 3), (1, 4, 5, 2)])
    mesh.polygons[1].material_index = 1
    for paint in paints:
        mesh.materials.append(paint)
    return mesh


def lay_out_sheets(game_map: Map, root: Any, anchor: Any = None) -> None:
    """South of the map, as children of `anchor`."""
    collection = new_collection("Dice", root)
    collection.hide_render = collection[SHEETS] = True
    paints = materials.plain("Sheet", "#2f6450", 0.95), materials.plain("Sheet edge", "#1b3a2f", 0.95)
    chalk = materials.plain("Sheet label", "#e9e2cf")
    sheet_mesh = functools.cache(lambda size: _sheet_mesh(size, paints))
    die_mesh = functools.cache(lambda kind: new_die_mesh(_engraved(kind), MILLIMETRE))
    sizes = [(throw.sheet[0] * MILLIMETRE, throw.sheet[1] * MILLIMETRE) for throw in game_map.throws]
    for throw, size, (x, y) in zip(game_map.throws, sizes, _in_rows(sizes, game_map.grid.width), strict=True):
        place = (x, y - game_map.grid.height / 2 - _MARGIN, 0)
        sheet = new_object(f"Sheet {throw.key}", sheet_mesh(size), collection, place)
        words = bpy.data.curves.new("Sheet label", "FONT")
        words.body, words.resolution_u = _caption(throw, game_map), 3
        words.size = min(0.6, 2 * size[0] / (len(words.body) + 1))
        words.align_x = words.align_y = "CENTER"
        words.materials.append(chalk)
        label = new_object("Sheet label", words, collection, (0, -(size[1] + _CAPTION) / 2, 0.02))
        sheet.parent, label.parent = anchor, sheet
        sheet.hide_select = label.hide_select = True  # a click or a box then takes only dice
        for landed in throw.dice:
            position = np.array(landed.position) * MILLIMETRE
            obj = new_object(f"{landed.kind} {landed.id}", die_mesh(landed.kind), collection, position)
            obj.parent, obj[DIE_ID] = sheet, landed.id
            obj.lock_location[2] = True  # it slides on the sheet from any angle of view
            set_rotation(obj, landed.rotation)


def sheet_dice(root: Any) -> dict[str, Any]:
    """The map's dice as objects, by id."""
    return {obj[DIE_ID]: obj for obj in as_built(root, root.all_objects) if DIE_ID in obj and obj.parent}


def lying_throws(game_map: Map, objects: Mapping[str, Any]) -> list[Throw]:
    """The map's throws, with each of these dice that the user has turned, moved or scored again read by the ray."""
    untouched = functools.cache(is_as_built)
    throws = []
    for throw in game_map.throws:
        dice = [
            _as_it_lies(die, objects[die.id], throw.sheet, untouched(objects[die.id].data))
            if die.id in objects
            else die
            for die in throw.dice
        ]
        throws.append(with_dice(throw, dice))
    return throws


def with_dice(throw: Throw, dice: Sequence[Landed]) -> Throw:
    return throw if tuple(dice) == throw.dice else dataclasses.replace(throw, dice=tuple(dice), source="viewport")


def _as_it_lies(stored: Landed, obj: Any, sheet: Point, same_scores: bool) -> Landed:
    on_sheet = world_matrix(obj.parent).inverted_safe() @ world_matrix(obj)
    position, rotation = np.array(on_sheet.translation) / MILLIMETRE, np.array(on_sheet.to_quaternion().to_matrix())
    in_place = math.dist(position, stored.position) < 0.05
    if same_scores and in_place and np.allclose(rotation, matrix_of(stored.rotation), atol=1e-3):
        return stored
    if not in_place and (np.abs(position[:2]) > np.array(sheet) / 2 + 0.5).any():
        raise UserError(f"the die '{obj.name}' is off its sheet; move it back, then rebuild")
    turn = as_quaternion(quaternion_of(rotation))
    face = reader_for(scene_die(obj, MILLIMETRE * obj.matrix_world.median_scale).die).read(turn)
    if face is None:
        raise UserError(f"the die '{obj.name}' is cocked; turn it until a face lies flat, then rebuild")
    resting = as_vector((*position[:2], standard_die(stored.kind).height_at_rest(turn)), 3)
    return Landed(stored.id, stored.kind, face.score, face.label, face.value, resting, turn)
