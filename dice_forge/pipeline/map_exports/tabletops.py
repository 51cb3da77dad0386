"""Files for virtual tabletops."""

from collections.abc import Iterator

from ...writers.dd2vtt import dd2vtt, pixels_a_square
from ...writers.ink.plan import draw_level
from ...writers.ink.raster import png_of
from ..outputs import Written
from .job import Job
from .renders import lit_picture


def write_dd2vtt(job: Job) -> Iterator[Written]:
    pixels, lit = pixels_a_square(job.map.grid), job.options.style == "lit"
    for level in range(len(job.map.levels)):
        picture = lit_picture(job, level, pixels) if lit else png_of(draw_level(job.map, level), pixels)
        yield job.write("dd2vtt", f"-level-{level}.dd2vtt", dd2vtt(job.map, level, picture, lit), level)
