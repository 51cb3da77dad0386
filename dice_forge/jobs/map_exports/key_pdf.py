"""The PDF of a map's key. A worker can set its text while another process draws its plans."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...core.text.fonts import letter_font
from ...export.maps.ink.drawing import Drawing, Text
from ...export.maps.ink.plan import draw_level
from ...export.maps.ink.styles import Ink
from ...export.maps.key import key_of
from ...export.maps.paper.document import PAPERS, Art
from ...export.maps.paper.dungeon import dungeon_pdf
from ...export.maps.paper.typefaces import Typefaces
from ...maps.model import Map
from .job import Job
from .partners import FolderPartner


def _words(game_map: Map) -> Iterator[str]:
    yield from key_of(game_map).texts()
    yield from (named.name for names in (game_map.levels, game_map.tiles) for named in names)


def typefaces_for(job: Job, deck: Sequence[Map] = ()) -> Typefaces:
    words = [text for game_map in (job.map, *deck) for text in _words(game_map)]
    typefaces = Typefaces(letter_font(), words)
    if typefaces.warning:
        job.warn_once(f"Warning: {typefaces.warning}")
    return typefaces


def ink_of(job: Job) -> Ink:
    return Ink(job.map.theme, job.options.ink, job.options.light_ink)


def key_pdf(job: Job, arts: Sequence[Art]) -> bytes:
    return dungeon_pdf(job.map, arts, PAPERS[job.options.paper], typefaces_for(job), ink_of(job))


def ink_art(job: Job, level: int) -> Art:
    options = job.options
    return Art(draw_level(job.map, level, grid=options.grid, light=options.light_ink, style=options.ink))


@dataclass(frozen=True, kw_only=True)
class _AwaitedArt(Art):
    partner: FolderPartner
    level: int

    @cached_property
    def layers(self) -> list[str | Text]:
        layers: list[str | Text] = self.partner.take(self.level)
        return layers


def key_file(partner: FolderPartner | None, job: Job) -> bytes:
    """With plans in ink. A partner gives each level's `layers`."""
    levels, sheet = range(len(job.map.levels)), ink_of(job).applied(Drawing(job.map.grid.width, job.map.grid.height))
    arts = [_AwaitedArt(sheet, partner=partner, level=level) if partner else ink_art(job, level) for level in levels]
    return key_pdf(job, arts)
