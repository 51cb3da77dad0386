"""The versioned map file."""

import dataclasses
import json
from pathlib import Path

from ..core.colours import srgb
from ..core.errors import UserError
from ..core.files import read_text
from ..core.records import check_version, from_data, to_json
from .model import Map
from .presets import check_preset
from .props import PROP_KINDS

FORMAT = "dice-forge-map"
VERSION = 1


def map_to_text(game_map: Map) -> str:
    return to_json({"format": FORMAT, "version": VERSION, **dataclasses.asdict(game_map)})


def map_from_text(text: str, source: str) -> Map:
    mend = "give a .json file that 'dice-forge map' wrote"
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{source} is not valid JSON ({error}); {mend}") from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise UserError(f"{source} is not a map file; {mend}")
    check_version(data.pop("version", None), VERSION, source)
    game_map = from_data(Map, data, source)
    check_preset(game_map.preset, f"the preset in {source}")
    if fault := _fault(game_map):
        raise UserError(f"{source} is damaged: {fault}; undo that edit, or make the map again from its seed")
    return game_map


def load_map(path: Path) -> Map:
    return map_from_text(read_text(path), str(path))


def _fault(game_map: Map) -> str | None:
    """What the types cannot say: that the parts agree with each other."""
    levels = [level.index for level in game_map.levels]
    if not levels or levels != list(range(len(levels))):
        return "its levels are not numbered 0, 1, 2…"
    rooms = {room.id for room in game_map.rooms}
    for link in game_map.links:
        if missing := set(link.rooms) - rooms - {None}:
            return f"link '{link.id}' leads to room '{missing.pop()}', which is not there"
    used = {part.level for part in game_map.rooms} | {part.level for part in game_map.links}
    used |= {part.level for part in game_map.props} | {part.level for part in game_map.lights}
    shafts = [link.shaft for link in game_map.links if link.shaft]
    used |= {end for shaft in shafts for end in (shaft.upper, shaft.lower) if end is not None}
    if absent := used - set(levels):
        return f"it uses level {absent.pop()}, which is not there"
    rings = [ring for level in game_map.levels for floor in level.floors for ring in (floor.outline, *floor.holes)]
    rings += [ring for room in game_map.rooms for ring in (room.outline, *room.holes)]
    rings += [area.outline for area in game_map.areas]
    if any(len(ring) < 3 for ring in rings) or not all(level.floors for level in game_map.levels):
        return "an outline has fewer than three points"
    if not all(0 <= x <= game_map.grid.width and 0 <= y <= game_map.grid.height for ring in rings for x, y in ring):
        return "an outline lies outside the grid"
    if unknown := {prop.kind for prop in game_map.props} - set(PROP_KINDS):
        return f"there is no prop called '{unknown.pop()}'"
    for light in game_map.lights:
        srgb(light.colour)
    return None
