"""PDFs to print."""

import functools
import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from ...core.errors import UserError
from ...export.maps.ink.drawing import Drawing
from ...export.maps.ink.palette import WHITE
from ...export.maps.paper.battle import battle_pdf, poster_pdf
from ...export.maps.paper.cards import deck_pdf
from ...export.maps.paper.document import PAPERS, Art
from ...export.maps.paper.secrets import pieces_pdf
from ...export.maps.paper.throwing import throwing_pdf
from ...maps.making import deck_of
from ...maps.model.geometry import used_squares
from ..outputs import Written
from .aside import Maker, aside_of
from .handouts import cut_drawing, cut_picture, frame_of, handout_job, pieces
from .job import Job
from .key_pdf import ink_art, ink_of, key_file, key_pdf, typefaces_for
from .levels import PRINTER, ink_level, level_png, style_for
from .partners import FolderPartner

if TYPE_CHECKING:
    from ...maps.handout.pieces import Piece


def _trimmed(job: Job) -> Job:
    """Paper shows only what is on the sheet, so no pixels go to an empty rest."""
    width, height = used_squares(job.map, margin=3)
    grid = replace(job.map.grid, width=width, height=height)
    return job if grid == job.map.grid else job.showing(replace(job.map, grid=grid))


def _art(job: Job, level: int, style: str) -> Art:
    """The level as players see it."""
    if style == "ink":
        light = job.options.light_ink
        return job.once(("ink art", level), lambda: ink_art(job, level) if light else Art(ink_level(job, level)))
    job = job.once("trimmed", lambda: _trimmed(job))
    blank, encoded = Drawing(job.map.grid.width, job.map.grid.height), level_png(job, level, PRINTER)[0]
    if style == "painted" and not job.options.light_ink:
        return Art(blank, encoded)
    picture = Image.open(io.BytesIO(encoded)).convert("RGB")
    if job.options.light_ink:
        picture = picture.point(lambda shade: round(255 * (0.35 + 0.65 * (shade / 255) ** 0.6)))
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=92)
    return Art(blank, jpeg.getvalue())


def _piece_art(stage: Job, piece: "Piece", style: str) -> Art:
    whole = stage.once(("art", piece.level), lambda: _art(stage, piece.level, style))
    if whole.picture is None:
        return Art(replace(cut_drawing(piece, whole.drawing), background=WHITE))
    picture = Image.open(io.BytesIO(whole.picture))
    cut = cut_picture(piece.outline, picture, picture.width // round(whole.drawing.width))
    Image.alpha_composite(Image.new("RGBA", cut.size, WHITE), cut).convert("RGB").save(
        jpeg := io.BytesIO(), "JPEG", quality=92
    )
    return Art(frame_of(piece.outline), jpeg.getvalue())


def key_aside(job: Job) -> list[Maker[bytes]]:
    """What a worker can make of the key. At the size of its plans, a painting would be a dark blot, so they are ink."""
    style = style_for(job, PRINTER)
    if not (job.options.pdf_key and job.worker) or style == "lit":
        return []
    partner = FolderPartner(_key_folder(job), leads=False) if style == "ink" else None
    return [job.once("key maker", lambda: functools.partial(key_file, partner))]


def _key_folder(job: Job) -> Path:
    return job.once("key's folder", aside_of(job).new_folder)


def give_plans(job: Job) -> None:
    """To the worker that sets the key, where this process draws them anyway."""
    for level in range(len(job.map.levels)) if key_aside(job) and style_for(job, PRINTER) == "ink" else ():
        FolderPartner(_key_folder(job), leads=True).give(level, _art(job, level, "ink").layers)


def _key(job: Job, style: str) -> bytes:
    for make in key_aside(job):
        if key := aside_of(job).made_by(make):
            return key
    levels = range(len(job.map.levels))
    return key_pdf(job, [_art(job, level, "ink" if style == "painted" else style) for level in levels])


def write_pdf(job: Job) -> Iterator[Written]:
    game_map, options, paper = job.map, job.options, PAPERS[job.options.paper]
    shows_map = options.pdf_key or options.pdf_battle or options.pdf_poster
    if not (shows_map or options.pdf_deck or options.pdf_sheets):
        raise UserError("every PDF is switched off; choose one, such as --pdf-key")
    deck = deck_of(game_map) if options.pdf_deck else []
    if options.pdf_deck and not deck:
        raise UserError(f"{game_map.preset['name']} has no deck of tiles; leave out --pdf-deck, or use doria")
    typefaces, ink = typefaces_for(job, deck), ink_of(job)
    seen, style, levels = handout_job(job), style_for(job, PRINTER), range(len(game_map.levels))
    arts = [_art(seen, level, style) for level in levels] if options.pdf_battle or options.pdf_poster else []
    battle = battle_pdf(seen.map, arts, paper, typefaces) if options.pdf_battle else None  # while the key is set
    if options.pdf_key:
        yield job.write("pdf", "-key.pdf", _key(job, style))
    if battle:
        yield job.write("pdf", "-battle.pdf", battle)
    if options.pdf_poster:
        yield job.write("pdf", "-poster.pdf", poster_pdf(seen.map, arts, typefaces))
    if arts and (cut := [(piece, _piece_art(stage, piece, style)) for piece, stage in pieces(job)]):
        yield job.write("pdf", "-secrets.pdf", pieces_pdf(game_map, cut, paper, typefaces))
    if deck:
        tiles = deck_pdf(game_map.preset["name"], deck, paper, typefaces, options.grid, ink)
        yield job.write("pdf", "-deck.pdf", tiles)
    if options.pdf_sheets:
        yield job.write("pdf", "-sheets.pdf", throwing_pdf(game_map, paper, typefaces))
