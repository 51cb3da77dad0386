"""A drawing as a picture."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import skia
from PIL import Image

from .....core.geometry.vectors import Array
from .....core.pictures import png_bytes
from .....core.text.shaping import typeface_at
from .....core.text.titles import title_typeface
from ....lettering import BOLD, paint_of, write_line
from ..drawing import Drawing, Fill, Strokes, Text
from .paths import paths_of

_THIN = 2.6  # pixels. The ends of a thinner line are square, which is quicker and looks the same


def pixels_of(
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
    under: Image.Image | Array | None = None,
) -> Array:
    """Rows of blue, green, red and a spare byte, in which Skia is quickest.

    Words need `font_file`, and `report` is told of letters that it lacks. `under` lies with its corner at 0, 0.
    """
    size = round(drawing.width * pixels_a_square), round(drawing.height * pixels_a_square)
    x, y = round(-drawing.left * pixels_a_square), round(-drawing.top * pixels_a_square)
    pixels = np.empty((size[1], size[0], 4), np.uint8)
    _canvas(pixels).drawPaint(paint_of(drawing.background))
    if isinstance(under, Image.Image):
        under = np.frombuffer(under.tobytes("raw", "BGRX"), np.uint8).reshape(-1, under.width, 4)
    if under is not None:
        shown = pixels[max(y, 0) : max(y + under.shape[0], 0), max(x, 0) : max(x + under.shape[1], 0)]
        shown[:] = under[max(-y, 0) :, max(-x, 0) :][: shown.shape[0], : shown.shape[1]]
    return draw_on(pixels, drawing, pixels_a_square, font_file, report)


def _canvas(pixels: Array) -> Any:
    return skia.Canvas(pixels, skia.kBGRA_8888_ColorType, skia.kPremul_AlphaType)


def draw_on(
    pixels: Array,
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
) -> Array:
    """Over what `pixels_of` gave for a drawing in the same frame."""
    canvas = _canvas(pixels)
    canvas.translate(round(-drawing.left * pixels_a_square), round(-drawing.top * pixels_a_square))
    canvas.scale(pixels_a_square, pixels_a_square)
    for _, run in itertools.groupby(drawing.items, lambda item: isinstance(item, Text)):
        items = list(run)
        _paint(canvas, [item for item in items if not isinstance(item, Text)], _THIN / pixels_a_square)
        for item in items:
            if isinstance(item, Text):
                _write(canvas, item, font_file, report)
    return pixels


def picture_of(
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
    under: Image.Image | None = None,
) -> Image.Image:
    pixels = pixels_of(drawing, pixels_a_square, font_file, report, under)
    return Image.frombytes("RGB", (pixels.shape[1], len(pixels)), pixels.data, "raw", "BGRX")


def _paint(canvas: Any, items: list[Fill | Strokes], thin: float) -> None:
    """Line by line: Skia takes longer over one path of many lines."""
    if not items:
        return
    paths, path = paths_of(items), skia.Path()
    points = list(map(skia.Point, *paths.points.T.tolist()))
    spans = zip(paths.owners.tolist(), paths.starts.tolist(), paths.ends.tolist(), strict=True)
    for owner, group in itertools.groupby(spans, lambda span: span[0]):
        item = items[owner]
        if isinstance(item, Strokes):
            paint = paint_of(item.colour, item.width, item.width > thin)
            lines = list(group)
            first, last = lines[0][1], lines[-1][2]
            if last - first == 2 * len(lines):  # all straight, as hatching and stipple are
                canvas.drawPoints(skia.Canvas.kLines_PointMode, points[first:last], paint)
                continue
            for _, start, end in lines:
                canvas.drawPath(path.rewind().addPoly(points[start:end], False), paint)
        else:
            path.rewind().setFillType(skia.PathFillType.kEvenOdd)
            for _, start, end in group:
                path.addPoly(points[start:end], True)
            canvas.drawPath(path, paint_of(item.colour))


def _write(canvas: Any, text: Text, font_file: Path | None, report: Callable[[str], None] | None) -> None:
    if font_file is None:
        raise ValueError("a drawing with words needs a font")
    typeface = title_typeface() if text.title else typeface_at(font_file, BOLD)
    if report and (missing := typeface.missing(text.text)):
        letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing)
        report(f"The font has no {letters}, so the picture shows ? in “{text.text}”; the svg has it whole")
    with skia.AutoCanvasRestore(canvas):
        canvas.rotate(text.turn, *text.position)
        write_line(canvas, text.text, typeface, text.position, text.height, text.colour, text.align)


def png_of(
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
    under: Image.Image | None = None,
) -> bytes:
    return png_bytes(picture_of(drawing, pixels_a_square, font_file, report, under), compress_level=2)
