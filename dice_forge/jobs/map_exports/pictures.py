"""A map's PNG and SVG files."""

import functools
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from ...core.pictures import png_bytes
from ...core.progress import Status
from ...export.maps.ink.output.raster import picture_of
from ...export.maps.ink.output.svg import svg_of
from ..outputs import Written
from .aside import Maker, aside_of
from .handouts import audiences, cut_drawing, cut_picture, ending_of, frame_of, job_for, masked, pieces
from .isometrics import write_isometrics
from .job import Job
from .levels import PRINTER, TABLETOPS, Target, ink_level, level_png, level_svg, style_for
from .partners import FolderPartner


class _File(NamedTuple):
    format: str
    level: int
    ending: str
    content: bytes | str
    is_piece: bool = False


def _target(job: Job) -> Target:
    return TABLETOPS[job.options.tabletop]


def _pngs(job: Job, levels: Sequence[int]) -> Iterator[_File]:
    """One audience at a time, since only one painter is kept."""
    target, scales = _target(job), {}
    for audience in audiences(job):
        for level in levels:
            picture, scales[level], drawing = level_png(job_for(job, audience), level, target, audience == "gm")
            size = f"{drawing.width:g}x{drawing.height:g}{'-hex' * (job.map.grid.kind == 'hex')}-{scales[level]}px"
            yield _File("png", level, f"-level-{level}-{audience}-{size}.png", picture)
    for piece, stage in pieces(job, levels) if "players" in audiences(job) else ():
        pixels, frame = scales[piece.level], frame_of(piece.outline)  # the players' picture was the last
        if style_for(job, target) == "ink":
            cut = masked(picture_of(ink_level(stage, piece.level).around(frame), pixels), piece.outline, pixels)
        else:
            unlimited = replace(target, most_bytes=PRINTER.most_bytes)
            whole = Image.open(io.BytesIO(level_png(stage, piece.level, unlimited, most=pixels, quiet=True)[0]))
            cut = cut_picture(piece.outline, whole, pixels)
        ending = f"{ending_of(piece)}-{frame.width:g}x{frame.height:g}-{pixels}px.png"
        yield _File("png", piece.level, ending, png_bytes(cut, compress_level=2), is_piece=True)


def _svgs(job: Job, levels: Sequence[int]) -> Iterator[_File]:
    for level in levels:
        for audience in audiences(job):
            text = level_svg(job_for(job, audience), level, audience == "gm")
            yield _File("svg", level, f"-level-{level}-{audience}.svg", text)
    for piece, stage in pieces(job, levels) if "players" in audiences(job) else ():
        text = svg_of(cut_drawing(piece, ink_level(stage, piece.level)), job.map.title)
        yield _File("svg", piece.level, f"{ending_of(piece)}.svg", text, is_piece=True)


def _files(job: Job, levels: Sequence[int]) -> list[_File]:
    return [
        file for name, make in (("png", _pngs), ("svg", _svgs)) if name in job.formats for file in make(job, levels)
    ]


def _share(partner: FolderPartner | None, job: Job) -> list[_File]:
    """The leader claims levels from the lowest, and the worker from the highest."""
    levels = range(len(job.map.levels))[:: 1 if partner is None or partner.leads else -1]
    return [file for level in levels if not partner or partner.leaves_us(level) for file in _files(job, [level])]


def levels_aside(job: Job) -> list[Maker[list[_File]]]:
    """What a worker can draw of the levels."""
    if not job.worker or style_for(job, _target(job)) != "ink":
        return []
    return [job.once("upper levels", lambda: functools.partial(_share, FolderPartner(_claims(job).folder, False)))]


def _claims(job: Job) -> FolderPartner:
    return job.once("levels' claims", lambda: FolderPartner(aside_of(job).new_folder(), leads=True))


def _every_file(job: Job) -> list[_File]:
    if style_for(job, _target(job)) != "ink" and any(job_for(job, each) is not job for each in audiences(job)):
        return _files(job, range(len(job.map.levels)))
    own = _share(_claims(job) if levels_aside(job) else None, job)
    return own + [file for make in levels_aside(job) for file in aside_of(job).made_by(make) or ()]


def _write(job: Job, name: str) -> Iterator[Written]:
    files = sorted(job.once("levels' files", lambda: _every_file(job)), key=lambda file: file.level)
    files = [file for file in files if file.format == name]
    yield from (job.write(name, file.ending, file.content, file.level) for file in files if not file.is_piece)
    yield from write_isometrics(job, name)
    yield from (job.write(name, file.ending, file.content) for file in files if file.is_piece)


def write_png(job: Job) -> Iterator[Written]:
    return _write(job, "png")


def write_svg(job: Job) -> Iterator[Written]:
    if (style := job.options.style) in ("lit", "painted"):
        job.progress(Status(f"An svg is always the ink drawing; export png for the {style} style", "warning"))
    return _write(job, "svg")
