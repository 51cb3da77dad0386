"""One level from above, as a drawing or a picture in any style, within a tabletop's limits."""

import functools
import io
import math
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from ...core.errors import UserError
from ...core.geometry.vectors import Array
from ...core.pictures import flat_png
from ...core.progress import Status
from ...export.maps.ink.drawing import Drawing, Text
from ...export.maps.ink.output.press import Press
from ...export.maps.ink.output.raster import picture_of, pixels_of, png_of
from ...export.maps.ink.output.svg import svg_of
from ...export.maps.ink.plan import draw_level, grid_for_render, key_page, keyed
from .job import Job


@dataclass(frozen=True)
class Target:
    name: str
    pixels: int  # a square
    most_bytes: int
    embedded: bool = False  # in a tabletop's own file, where a picture is painted unless asked otherwise, and a JPEG


TABLETOPS = {"roll20": Target("Roll20", 70, 10_000_000), "owlbear": Target("Owlbear Rodeo", 100, 24_000_000)}
PRINTER = Target("a PDF", 100, 200_000_000)

_HEX_FACTOR = 3  # a hex holds a whole picture, where a square holds a token
_MOST_PIXELS = 60_000_000  # Owlbear Rodeo takes 67 million
_LONGEST_SIDE = 16_384  # the largest texture that most graphics cards load
_QUALITIES = (85, 70, 50)


def ink_level(job: Job, level: int, gm: bool = False) -> Drawing:
    options = job.options
    drawing = job.once(("ink", level), lambda: draw_level(job.map, level, grid=options.grid, style=options.ink))
    return _key_page(job, level).over(drawing) if gm else drawing


def _key_page(job: Job, level: int) -> Drawing:
    return job.once(
        ("key page", level), lambda: key_page(job.map, level, "ink", job.options.ink, job.options.coordinates)
    )


def drawn_png(job: Job, drawing: Drawing, pixels: int, under: Array | None = None) -> bytes:
    return flat_png(pixels_of(drawing, pixels, _font_for(drawing), job.warn_once, under))


def _ink_png(job: Job, level: int, gm: bool, pixels: int) -> bytes:
    drawing = ink_level(job, level)
    presses = job.root.once("press", lambda: functools.lru_cache(1)(Press))
    players = presses(pixels).pixels(drawing, _font_for(drawing), job.warn_once)
    return drawn_png(job, _key_page(job, level), pixels, players) if gm else flat_png(players)


def level_svg(job: Job, level: int, gm: bool) -> str:
    return job.once(("svg", level, gm), lambda: svg_of(ink_level(job, level, gm), job.map.title))


def style_for(job: Job, target: Target) -> str:
    return job.options.style if job.options.style != "auto" else "painted" if target.embedded else "ink"


def _painted_picture(job: Job, level: int, target: Target, pixels: int, page: Drawing | None) -> bytes:
    """`page` is the game master's, to lay over it."""
    from . import painted  # ink needs none of its libraries

    picture = painted.painted_level(
        job, level, pixels, job.options.grid and (job.options.painted_grid or target is PRINTER)
    )
    if page:
        picture = picture_of(page, pixels, _font_for(page), job.warn_once, picture)
    return (
        painted.jpeg_bytes(picture)
        if target.embedded or target is PRINTER
        else painted.compact_png(picture, target.most_bytes)
    )


def level_png(
    job: Job, level: int, target: Target, gm: bool = False, most: int = _LONGEST_SIDE, quiet: bool = False
) -> tuple[bytes, int, Drawing]:
    """In the chosen style and within the target's limits. Its pixels a square stay whole, or the grid would drift."""
    lit, painted = (style_for(job, target) == style for style in ("lit", "painted"))
    drawing = grid_for_render(job.map, level, job.options.grid and lit) if lit or painted else ink_level(job, level)
    wanted = _wanted_pixels(job, target)
    first = min(wanted, most_pixels(drawing, _MOST_PIXELS))
    render = _render(job, level, first) if lit else None
    if gm:
        drawing = (
            keyed(drawing, job.map, level, "render", job.options.coordinates)
            if lit or painted
            else ink_level(job, level, gm)
        )
    pixels = min(first, most, most_pixels(drawing, _MOST_PIXELS))
    while True:
        size = job.map.grid.width * pixels, job.map.grid.height * pixels
        under = render and render.resize(size, Image.Resampling.LANCZOS)
        if painted:
            made = functools.partial(_painted_picture, job, level, target, pixels, drawing if gm else None)
            picture = job.once(("painted", level, gm, pixels, target), made)
        elif under:
            picture = job.once(("png", level, gm, pixels), functools.partial(_png, job, drawing, pixels, under))
        else:
            picture = job.once(("ink png", level, gm, pixels), functools.partial(_ink_png, job, level, gm, pixels))
        if target.embedded and len(picture) > target.most_bytes:
            picture = _compressed(picture, target.most_bytes)
        if len(picture) <= target.most_bytes:
            break
        pixels = int(pixels * min(0.95, math.sqrt(target.most_bytes / len(picture))))
        if not pixels:
            raise UserError(f"this map is too large for {target.name}; make a smaller one, or export it as svg")
    if pixels < wanted and not quiet:
        job.progress(
            Status(
                f"Level {level} has {pixels} pixels a {job.map.grid.kind}, not {wanted}, to fit {target.name}",
                "warning",
            )
        )
    return picture, pixels, drawing


def _compressed(encoded: bytes, most_bytes: int) -> bytes:
    """A coarser JPEG comes before fewer pixels, which an importer may not follow."""
    picture = Image.open(io.BytesIO(encoded)).convert("RGB")
    for quality in _QUALITIES:
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= most_bytes:
            break
    return jpeg.getvalue()


def _wanted_pixels(job: Job, target: Target) -> int:
    return job.options.pixels or target.pixels * (_HEX_FACTOR if job.map.grid.kind == "hex" else 1)


def most_pixels(drawing: Drawing, area: int) -> int:
    by_area = math.sqrt(area / (drawing.width * drawing.height))
    return max(1, int(min(by_area, _LONGEST_SIDE / max(drawing.width, drawing.height))))


def _render(job: Job, level: int, pixels: int) -> Image.Image:
    from .renders import lit_picture  # the 3D scene is slow to load, and ink needs none of it

    data = job.once(("lit png", level, pixels), lambda: lit_picture(job, level, pixels))
    return Image.open(io.BytesIO(data)).convert("RGB")


def _font_for(drawing: Drawing) -> Path | None:
    if not any(isinstance(item, Text) for item in drawing.items):
        return None
    from ...core.text.fonts import letter_font

    return letter_font()


def _png(job: Job, drawing: Drawing, pixels: int, under: Image.Image | None = None) -> bytes:
    return png_of(drawing, pixels, _font_for(drawing), job.warn_once, under)
