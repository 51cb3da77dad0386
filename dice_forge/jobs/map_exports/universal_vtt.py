"""Universal VTT files. Players' screens load their pictures, so they are the players', with every room."""

from collections.abc import Iterator

from ...export.maps.vtt.dd2vtt import PIXELS_A_SQUARE, dd2vtt
from ..outputs import Written
from .job import Job
from .levels import Target, level_png, style_for

# Owlbear Rodeo's importer takes 24 MB, and base64 adds a third.
_UNIVERSAL = Target("every importer", PIXELS_A_SQUARE, 17_000_000, embedded=True)


def write_dd2vtt(job: Job) -> Iterator[Written]:
    levels = range(len(job.map.levels))
    if not job.options.embed_picture:
        yield from (job.write("dd2vtt", f"-level-{n}-walls.dd2vtt", dd2vtt(job.map, n, b"", False), n) for n in levels)
        return
    pictures = [level_png(job, level, _UNIVERSAL) for level in levels]
    while len(scales := {pixels for _, pixels, _ in pictures}) > 1:  # floors must line up
        pictures = [level_png(job, level, _UNIVERSAL, most=min(scales)) for level in levels]
    if (scale := min(scales)) != PIXELS_A_SQUARE:
        job.warn_once(
            f"Foundry's importer leaves the grid at {PIXELS_A_SQUARE} pixels: "
            f"import with no padding, then set the scene's grid size to {scale}"
        )
    style = style_for(job, _UNIVERSAL)
    lit = style == "lit" or (style == "painted" and job.options.lighting != "unlit")
    for level, (picture, pixels, _) in zip(levels, pictures, strict=True):
        document = dd2vtt(job.map, level, picture, lit, pixels)
        yield job.write("dd2vtt", f"-level-{level}.dd2vtt", document, level)
