"""The room key as Markdown."""

import re

from ..core.words import counted
from ..maps.model import Link, Map, Room


def _text(words: str) -> str:
    """Users' words stay words: no markup, links or HTML."""
    escaped = re.sub(r"([\\`*_\[\]<>&|~#!])", r"\\\1", " ".join(words.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def _exit(game_map: Map, room: Room, link: Link) -> str:
    side = link.rooms.index(room.id)
    other_id = link.rooms[1 - side]
    if other_id is None:
        state = "" if link.kind == "entrance" else " Unexplored."
        return f"- {_text(link.descriptions[0])}.{state} {_text(link.descriptions[1])}"
    other = game_map.room(other_id)
    level = "" if other.level == room.level else f" ({_text(game_map.levels[other.level].name.lower())})"
    return f"- {_text(link.descriptions[side])}, to **{other.number}**, {_text(other.name)}{level}."


def _room(game_map: Map, room: Room) -> list[str]:
    about = [room.kind.capitalize(), *room.qualities]
    if len(game_map.levels) > 1:
        about.append(f"{game_map.levels[room.level].name.lower()} (level {room.level})")
    about.append(f"round column {int(room.centre[0]) + 1}, row {int(room.centre[1]) + 1}")
    exits = [_exit(game_map, room, link) for link in game_map.links if room.id in link.rooms]
    return [
        f"## {room.number}. {_text(room.name)}",
        f"*{_text(', '.join(about))}*",
        _text(room.description),
        _text(room.encounter),
        "\n".join(exits),
        f"> Dice: {_text(room.rule)}",
    ]


def key_markdown(game_map: Map) -> str:
    grid, levels = game_map.grid, len(game_map.levels)
    facts = (
        f"Preset {_text(game_map.preset['name'])}, seed {game_map.seed}. {grid.width} × {grid.height} squares of "
        f"{grid.feet:g} ft, on {counted(levels, 'level')}. North is up, and squares count from the top left."
    )
    blocks = [f"# {_text(game_map.title)}", _text(game_map.introduction), facts]
    for room in game_map.rooms:
        blocks += _room(game_map, room)
    blocks += ["---", _text(game_map.preset["credit"])]
    return "\n\n".join(block for block in blocks if block) + "\n"
