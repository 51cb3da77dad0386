"""A drawing as a picture."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageDraw

from ...core.outlines import polygons_of
from ...core.pictures import png_bytes
from ...core.vectors import Array
from ...dice.numerals import numeral
from .drawing import Drawing, Fill, Item, Strokes, Text

_FINEST = 120  # Pillow does not smooth edges, so a square is painted at least this wide and then shrunk
_BAND_PIXELS = 8_000_000  # painted at a time, to bound memory
_ROUND_FROM = 6  # a line of fewer pixels shows no corners


def picture_of(
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
    under: Image.Image | None = None,
) -> Image.Image:
    """Words need `font_file`, and `report` is told of letters that it lacks. `under` lies with its corner at 0, 0."""
    width, height = round(drawing.width * pixels_a_square), round(drawing.height * pixels_a_square)
    fine = max(2, min(8, round(_FINEST / pixels_a_square)))
    scale = pixels_a_square * fine
    marks = [_Mark(item, (drawing.left, drawing.top), scale) for item in _lettered(drawing.items, font_file, report)]
    picture, rows = Image.new("RGB", (width, height)), max(64, _BAND_PIXELS // (width * fine**2))
    for top in range(0, height, rows):
        band = Image.new("RGB", (width * fine, min(rows, height - top) * fine), drawing.background)
        if under:
            _lay_under(
                band, under, fine, round(-drawing.left * pixels_a_square), round(-drawing.top * pixels_a_square) - top
            )
        pen, start = ImageDraw.Draw(band), top * fine
        for mark in marks:
            if mark.bottom >= start and mark.top <= start + band.height:
                mark.paint(band, pen, start)
        picture.paste(band.reduce(fine), (0, top))
    return picture


def _lay_under(band: Image.Image, under: Image.Image, fine: int, x: int, y: int) -> None:
    first, last = max(0, -y), min(under.height, band.height // fine - y)
    if first < last:
        size = under.width * fine, (last - first) * fine
        strip = under.resize(size, Image.Resampling.NEAREST, (0, first, under.width, last))
        band.paste(strip, (x * fine, (y + first) * fine))


def _lettered(
    items: list[Item], font_file: Path | None, report: Callable[[str], None] | None
) -> Iterator[Fill | Strokes]:
    """Text becomes outlines, since Pillow's own text clashes with the FreeType inside some builds of Blender."""
    for item in items:
        if isinstance(item, Text):
            yield from (Fill(polygon, item.colour) for polygon in polygons_of(_outline(item, font_file, report)))
        else:
            yield item


def _outline(text: Text, font_file: Path | None, report: Callable[[str], None] | None) -> Any:
    if text.text.isascii() and text.text.isdigit():
        shape = numeral(text.text)
    else:
        from ...dice.fonts import font_at  # slow to load, and a picture for players has no words

        if font_file is None or report is None:
            raise ValueError("a drawing with words needs a font and somewhere to report missing letters")
        font = font_at(font_file)
        if missing := font.missing(text.text):
            letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing)
            report(f"The font has no {letters}, so the picture shows ? in “{text.text}”; the svg has it whole")
        shape = font.outline(font.drawable(text.text))
    start = text.position[0] - text.align * shape.bounds[2] * text.height, text.position[1]
    return shapely.transform(shape, lambda points: points * (text.height, -text.height) + start)


class _Mark:
    """An item in whole pixels, since Pillow rounds a negative place the other way."""

    def __init__(self, item: Fill | Strokes, corner: tuple[float, float], scale: int) -> None:
        self._colour = item.colour
        self._width = 0 if isinstance(item, Fill) else max(1, round(item.width * scale))
        lines = shapely.get_rings(item.polygon) if isinstance(item, Fill) else item.lines
        self._points = np.floor((shapely.get_coordinates(lines) - corner) * scale).astype(int)
        self._ends = np.cumsum(shapely.get_num_coordinates(lines))
        self._starts = np.concatenate([[0], self._ends[:-1]])
        self._tops = np.minimum.reduceat(self._points[:, 1], self._starts) - self._width
        self._bottoms = np.maximum.reduceat(self._points[:, 1], self._starts) + self._width
        self.top, self.bottom = int(self._tops.min()), int(self._bottoms.max())

    def _paths(self, x: int, y: int, rows: int) -> list[list[int]]:
        flat: list[int] = (self._points - (x, y)).ravel().tolist()
        shown: Array = (self._bottoms >= y) & (self._tops <= y + rows)
        spans = zip(self._starts[shown].tolist(), self._ends[shown].tolist(), strict=True)
        return [flat[2 * start : 2 * end] for start, end in spans]

    def paint(self, band: Image.Image, pen: ImageDraw.ImageDraw, top: int) -> None:
        if self._width:
            self._stroke(pen, self._paths(0, top, band.height))
        elif len(self._ends) == 1:
            pen.polygon(self._paths(0, top, band.height)[0], self._colour)
        else:
            left, right = max(int(self._points[:, 0].min()), 0), min(int(self._points[:, 0].max()), band.width)
            start, end = max(self.top, top), min(self.bottom, top + band.height)
            mask = Image.new("1", (max(right - left + 1, 1), end - start + 1))
            stencil = ImageDraw.Draw(mask)
            for index, ring in enumerate(self._paths(left, start, mask.height)):
                stencil.polygon(ring, int(index == 0))
            band.paste(self._colour, (left, start - top), mask)

    def _stroke(self, pen: ImageDraw.ImageDraw, paths: list[list[int]]) -> None:
        reach = (self._width - 1) / 2
        for path in paths:
            pen.line(path, self._colour, self._width)
            if self._width >= _ROUND_FROM:
                for x, y in zip(path[::2], path[1::2], strict=True):
                    pen.ellipse((x - reach, y - reach, x + reach, y + reach), self._colour)


def png_of(
    drawing: Drawing,
    pixels_a_square: int,
    font_file: Path | None = None,
    report: Callable[[str], None] | None = None,
    under: Image.Image | None = None,
) -> bytes:
    return png_bytes(picture_of(drawing, pixels_a_square, font_file, report, under), compress_level=3)
