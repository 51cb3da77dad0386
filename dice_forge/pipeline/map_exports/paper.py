"""PDFs to print."""

import io
from collections.abc import Iterator

import shapely
from PIL import Image

from ...blender.dice_objects import letter_font
from ...core.errors import UserError
from ...maps.geometry import floor_of
from ...maps.hexes import hex_at, hex_outline
from ...maps.making import deck_of
from ...maps.model import Map
from ...writers.ink.drawing import Drawing
from ...writers.ink.palette import INK
from ...writers.ink.plan import draw_level
from ...writers.key import key_of
from ...writers.paper.battle import battle_pdf, poster_pdf
from ...writers.paper.document import PAPERS, Art
from ...writers.paper.typefaces import Typefaces
from ..outputs import Written
from .job import Job


def _words(game_map: Map) -> Iterator[str]:
    key = key_of(game_map)
    yield from (key.title, key.introduction, key.facts, key.credit, *key.notes)
    yield from (named.name for names in (game_map.levels, game_map.tiles) for named in names)
    for entry in key.entries:
        yield from (entry.room.name, entry.about, entry.room.description, entry.room.encounter)
        yield from (way.sentence for way in entry.exits)


def typefaces_for(job: Job, deck: tuple[Map, ...] = ()) -> Typefaces:
    words = [text for game_map in (job.map, *deck) for text in _words(game_map)]
    typefaces = Typefaces(letter_font(), words)
    if typefaces.warning:
        job.once(typefaces.warning, lambda: job.progress(f"Warning: {typefaces.warning}"))
    return typefaces
