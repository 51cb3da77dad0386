"""From what a user names, a kind, a set or a file, to dice."""

import dataclasses
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..blender.dice_objects import letter_font, millimetre_in, scene_die
from ..blender.mesh_files import BLEND_OBJECT, MESH_SUFFIXES, read_mesh_file, read_scored_object
from ..core.errors import UserError, suggest
from ..dice.blank import die_of
from ..dice.design import SHIPPED_DICE, Design, Look, changed, load_design, resized
from ..dice.engraving import Surface, engrave
from ..dice.kinds import KINDS, SET, find_kind, kind_named
from ..dice.model import Die
from ..dice.pieces import Piece
from ..dice.scanning import scan

_USUAL_SIZE = 16.0


def shipped_dice() -> list[str]:
    return sorted(path.stem for path in SHIPPED_DICE.glob("*.toml"))


def design_named(name: str) -> Design | None:
    """None for a user's mesh."""
    if Path(name).suffix.lower() in MESH_SUFFIXES or BLEND_OBJECT.fullmatch(name):
        return None
    if name.lower().endswith(".toml"):
        return load_design(Path(name))
    if name in shipped_dice():
        return load_design(SHIPPED_DICE / f"{name}.toml")
    if Path(name).suffix and not find_kind(name):
        raise UserError(f"cannot make a die from {name}; give a .toml, .blend, {', '.join(MESH_SUFFIXES)} file")
    return Design(kind=kind_named(name).name)


def piece_of(design: Design) -> Piece:
    return Piece.of(engrave(design, letter_font()))


def die_named(name: str) -> tuple[Die, tuple[str, ...]]:
    """The die alone, which is much quicker than engraving it, and any warnings."""
    if design := design_named(name):
        return die_of(design), ()
    piece = _mesh_piece(name, None, Look())
    return piece.die, piece.warnings


def names_for(die: Die) -> list[str]:
    """What an expression may call a user's die: its own name, and the common die that it stands in for."""
    return [die.kind] if die.kind in KINDS else [die.kind, f"d{len(die.faces)}"]


def own_pieces(given: Iterable[str], named: Iterable[str]) -> dict[str, Piece]:
    """Dice for a roll, by name: those given as `[NAME=]DIE`, and the shipped examples that its expression names."""
    pieces = {name: pieces_named([name])[0] for name in named if name in shipped_dice()}
    for item in given:
        name, _, source = ("", "", item) if Path(item).exists() else item.partition("=")
        piece = pieces_named([source or name])[0]
        pieces |= dict.fromkeys([_plain(name)] if name and source else names_for(piece.die), piece)
    return pieces


def pieces_named(
    names: Iterable[str], changes: Mapping[str, Any] | None = None, sizes: Mapping[str, float] | None = None
) -> list[Piece]:
    """`sizes` is by name. The size under "" is for the rest; in a set it is the d6's, and the others keep in step."""
    changes, sizes = dict(changes or {}), {_plain(name): size for name, size in (sizes or {}).items()}
    wanted: dict[str, float | None] = {}
    for name in names:
        if name.lower() != "set":
            wanted[_plain(name)] = sizes.get("")
            continue
        for kind in SET:
            wanted[kind] = sizes[""] * kind_named(kind).size / _USUAL_SIZE if "" in sizes else None
    for name in sizes.keys() - {"", *wanted}:
        raise UserError(f"a size is given for '{name}', which is not among the dice; {suggest(name, wanted)}")
    pieces = []
    for name, common_size in wanted.items():
        design, size = design_named(name), sizes.get(name, common_size)
        if design is None:
            pieces.append(_mesh_piece(name, size, changed(Design(size=size), name, **changes)))
        else:
            pieces.append(piece_of(changed(design if size is None else resized(design, size, name), name, **changes)))
    return pieces


def _plain(name: str) -> str:
    kind = find_kind(name)
    return kind.name if kind else name


def _mesh_piece(name: str, size: float | None, look: Look) -> Piece:
    warnings = []
    if blend := BLEND_OBJECT.fullmatch(name):
        die, surface = read_scored_object(Path(blend[1]), blend[2] or "")
    else:
        path = Path(name)
        points, triangles = read_mesh_file(path)
        found = scan(path.name, points, triangles)
        scores = found.conventional_scores()
        die = dataclasses.replace(found.die(scores), kind=path.stem)
        surface = Surface(found.points, found.triangles, scores[found.triangle_sides], np.zeros(len(triangles), bool))
        warnings.append(f"{path.name}: its {len(scores)} resting faces are scored automatically, not by their marks")
        if not found.closed:
            warnings.append(f"{path.name} is open, so it is weighed as its convex hull; close it for its true balance")
    height = float(np.ptp(die.points @ die.faces[-1].normal))
    if size is None and not 2 <= die.radius <= 400:
        warnings.append(
            f"{die.kind} would be {height:.3g} mm tall, so it is made {_USUAL_SIZE:g}; set a size to choose"
        )
        size = _USUAL_SIZE
    if size is not None:
        die, surface = die.scaled(size / height), dataclasses.replace(surface, points=surface.points * size / height)
    return Piece(die, surface, look, warnings=tuple(warnings))


def piece_in_scene(obj: Any, scene: Any) -> Piece:
    found = scene_die(obj, millimetre_in(scene))
    if found.design is not None and found.scale == 1:
        try:
            return piece_of(found.design)
        except UserError as error:  # its font or drawing is on another machine, but the mesh is here
            return Piece(found.die, found.surface(), found.design, warnings=(f"{error}. The mesh is used as it is",))
    return Piece(found.die, found.surface(), found.look())
