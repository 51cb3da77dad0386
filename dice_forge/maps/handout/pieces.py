"""What a handout leaves out, as pieces to lay on it when they are found."""

import functools
import itertools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from ...core.geometry.outlines import union
from ..model import Link, Map
from ..model.geometry import shape_of
from . import as_known, handout
from .built import open_floor
from .knowledge import Knowledge, discoveries, knowledge_of

_MARGIN = {"cave": 0.9, "dungeon": 0.6}  # round the floor, for its walls
_OUTDOOR_MARGIN = 0.7


@dataclass(frozen=True)
class Piece:
    """It is cut from a picture of `map`, which has it but nothing that lies behind a further secret."""

    name: str  # the numbers of the rooms on each side of its secret way, or of its hex's place
    level: int
    outline: BaseGeometry
    map: Map


def pieces_of(game_map: Map) -> list[Piece]:
    return list(_places(game_map) if game_map.construction == "waste" else _secret_parts(game_map))


def _places(game_map: Map) -> Iterator[Piece]:
    """A hex for each place, with no trail to point at the next."""
    known, every = knowledge_of(game_map), [room.id for room in game_map.rooms]
    trackless = handout(replace(game_map, links=()), every)
    return (
        Piece(str(room.number), 0, shape_of(room), trackless) for room in game_map.rooms if room.id not in known.rooms
    )


def _secret_parts(game_map: Map) -> Iterator[Piece]:
    stages = ((known, as_known(game_map, known)) for known in discoveries(game_map))
    for (known, before), (later, after) in itertools.pairwise(stages):
        ahead = [link for link in game_map.links if link.id in later.found - known.found]
        yield from _between(game_map, known, before, after, ahead)


def _overlapping(shapes: Mapping[str, BaseGeometry]) -> list[set[str]]:
    if len(shapes) < 2:
        return [{key} for key in shapes]
    import networkx as nx  # slow to load, and most maps have one secret

    pairs = ((one, two) for one in shapes for two in shapes if (shapes[one] & shapes[two]).area > 0.2)
    return list(nx.connected_components(nx.Graph(pairs)))


def _between(game_map: Map, known: Knowledge, before: Map, after: Map, ahead: Collection[Link]) -> Iterator[Piece]:
    with_only = functools.cache(lambda link: handout(game_map, found=known.found | {link}))
    for level in game_map.levels:
        floor = open_floor(before, level.index)
        added = open_floor(after, level.index) - floor
        if added.buffer(-0.2).is_empty:
            continue
        alone = {
            link.id: open_floor(with_only(link.id), level.index) - floor if len(ahead) > 1 else added for link in ahead
        }
        alone = {key: shape.buffer(-0.1).buffer(0.1) for key, shape in alone.items() if shape.buffer(-0.2).area}
        for group in _overlapping(alone):
            links, own = [link for link in ahead if link.id in group], union(alone[key] for key in sorted(group))
            doors = [
                shapely.Point(link.position).buffer(0.1) for link in links if link.span and link.level == level.index
            ]
            margin = _MARGIN.get(level.construction, _OUTDOOR_MARGIN)
            others = (added - own.buffer(0.1)).buffer(-0.2).buffer(0.05)
            outline = union([own, *doors]).buffer(margin, quad_segs=3) - others
            sheet = shapely.box(0, 0, game_map.grid.width, game_map.grid.height)
            ends = sorted(game_map.room(end).number for end in links[0].rooms if end)
            yield Piece("-".join(map(str, ends)), level.index, outline & sheet, after)
