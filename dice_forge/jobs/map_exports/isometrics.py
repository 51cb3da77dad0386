"""A stack of levels, drawn isometrically."""

import functools
from collections.abc import Iterator

from ...export.maps.ink.isometric import Stack
from ...export.maps.ink.output.svg import svg_of
from ...export.maps.ink.styles import Ink
from ..outputs import Written
from .aside import made_by
from .handouts import audiences, job_for
from .job import Job
from .levels import drawn_png, most_pixels

_MOST_PIXELS = 7_000_000


def isometric_files(job: Job) -> dict[str, bytes]:
    files = {}
    for audience in audiences(job):
        shown = job_for(job, audience)
        stack = shown.once("stack", functools.partial(Stack, shown.map, job.options.grid))
        page = Ink(job.map.theme, job.options.ink).applied(stack.drawn(audience == "gm", furniture=True))
        if "png" in job.formats:
            pixels = min(job.options.pixels or 100, most_pixels(page, _MOST_PIXELS))
            files[f"-isometric-{audience}.png"] = drawn_png(job, page, pixels)
        if "svg" in job.formats:
            files[f"-isometric-{audience}.svg"] = svg_of(page, job.map.title).encode()
    return files


def write_isometrics(job: Job, name: str) -> Iterator[Written]:
    for ending, content in made_by(job, isometric_files).items() if len(job.map.levels) > 1 else ():
        if ending.endswith(name):
            yield job.write(name, ending, content)
