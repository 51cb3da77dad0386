"""Painted pictures for one export, within a tabletop's limits."""

import functools
import io
import os
import threading
from pathlib import Path

from PIL import Image

from ...core.pictures import png_bytes
from ...core.progress import Status
from ...export.maps.painted import Painter
from .aside import aside_of
from .job import Job
from .partners import FolderPartner

_JPEGS = ((88, "4:4:4"), (80, "4:2:0"), (68, "4:2:0"))
_USUAL_JPEG_BYTES = 7_300_000  # under 10 MB as base64
_SAMPLED = 24  # one band of rows in so many
_PNG_BYTES = 1.4  # for a pixel, about, in full colour
_SIX_BITS = [level & ~3 | 2 for level in range(256)] * 3  # the grain hides the loss, and the file is a third smaller


def _assist(folder: Path, pixels: int, job: Job) -> None:
    Painter(job.map, pixels, job.options.lighting, FolderPartner(folder, leads=False)).assist()


def _partner(job: Job, pixels: int) -> FolderPartner | None:
    """The job's worker, which joins in as soon as it is free."""
    if job.worker is None or os.cpu_count() == 1:
        return None
    aside, lock = aside_of(job), threading.Lock()
    folder = aside.new_folder()
    unasked = [functools.partial(_assist, folder, pixels)]

    def meanwhile() -> None:
        with lock:
            if aside.is_free() and unasked:
                aside.start(job, [unasked.pop()])

    return FolderPartner(folder, True, meanwhile)


def painted_level(job: Job, level: int, pixels: int, grid: bool) -> Image.Image:
    """Only the latest painter is kept, since each may hold a quarter of a gigabyte."""
    painters = job.root.once("painter", dict[tuple[int, int], Painter])
    if (id(job), pixels) not in painters:
        painters.clear()
        painters[id(job), pixels] = Painter(job.map, pixels, job.options.lighting, _partner(job, pixels))
    job.once(("painting", level, pixels), lambda: job.progress(Status(f"Painting level {level}")))
    return painters[id(job), pixels].paint(level, grid)


def _jpeg(picture: Image.Image, quality: int, subsampling: str) -> bytes:
    picture.save(buffer := io.BytesIO(), "JPEG", quality=quality, subsampling=subsampling)
    return buffer.getvalue()


def _is_far_too_large(picture: Image.Image, quality: int, subsampling: str) -> bool:
    """Going by a sample of its rows."""
    if picture.width * picture.height < _USUAL_JPEG_BYTES:
        return False
    bands = [picture.crop((0, top, picture.width, top + 16)) for top in range(0, picture.height - 16, 16 * _SAMPLED)]
    return _SAMPLED * sum(len(_jpeg(band, quality, subsampling)) for band in bands) > 1.1 * _USUAL_JPEG_BYTES


def jpeg_bytes(picture: Image.Image) -> bytes:
    """A large one, such as a village, is compressed harder."""
    for way in _JPEGS[:-1]:
        if not _is_far_too_large(picture, *way) and len(jpeg := _jpeg(picture, *way)) <= _USUAL_JPEG_BYTES:
            return jpeg
    return _jpeg(picture, *_JPEGS[-1])


def compact_png(picture: Image.Image, most_bytes: int) -> bytes:
    """One that is too large has 256 colours, which costs less to look at than fewer pixels would."""
    if picture.width * picture.height * _PNG_BYTES < 2 * most_bytes:
        whole = png_bytes(picture.point(_SIX_BITS), compress_level=2)
        if len(whole) <= most_bytes:
            return whole
    sample = picture.resize((400, 400), Image.Resampling.NEAREST)
    return png_bytes(
        picture.quantize(palette=sample.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)), compress_level=2
    )
