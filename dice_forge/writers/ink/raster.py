"""A drawing as a PNG."""

import io
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageDraw

from .drawing import PAPER, Drawing, Fill, Strokes

_OVERSAMPLE = 2  # Pillow does not smooth edges
_BAND_ROWS = 1000  # painted at a time, to bound memory


def png_of(drawing: Drawing, pixels_a_square: int) -> bytes:
    width, height = round(drawing.width * pixels_a_square), round(drawing.height * pixels_a_square)
    picture = Image.new("RGB", (width, height))
    for top in range(0, height, _BAND_ROWS):
        band = _Band(width, top, min(_BAND_ROWS, height - top), pixels_a_square)
        for item in drawing.items:
            if isinstance(item, Fill):
                band.fill(item)
            else:
                band.stroke(item)
        picture.paste(band.image.reduce(_OVERSAMPLE), (0, top))
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


class _Band:
    def __init__(self, width: int, top: int, rows: int, pixels_a_square: int) -> None:
        self.image = Image.new("RGB", (width * _OVERSAMPLE, rows * _OVERSAMPLE), PAPER)
        self._draw = ImageDraw.Draw(self.image)
        self._scale = pixels_a_square * _OVERSAMPLE
        self._offset = np.array([0, top * _OVERSAMPLE])
        self._from, self._to = top / pixels_a_square - 0.1, (top + rows) / pixels_a_square + 0.1

    def _pixels(self, line: Any) -> Any:
        return np.floor(shapely.get_coordinates(line) * self._scale) - self._offset

    def fill(self, item: Fill) -> None:
        _, top, _, bottom = item.polygon.bounds
        if bottom < self._from or top > self._to:
            return
        outline = self._pixels(item.polygon.exterior)
        if not item.polygon.interiors:
            self._draw.polygon(outline.ravel().tolist(), item.colour)
            return
        corner = np.maximum(outline.min(axis=0), 0).astype(int)
        size = np.maximum(np.minimum(outline.max(axis=0) + 1, self.image.size) - corner, 1).astype(int)
        mask = Image.new("1", tuple(size.tolist()))
        stencil = ImageDraw.Draw(mask)
        stencil.polygon((outline - corner).ravel().tolist(), 1)
        for hole in item.polygon.interiors:
            stencil.polygon((self._pixels(hole) - corner).ravel().tolist(), 0)
        self.image.paste(item.colour, tuple(corner.tolist()), mask)

    def stroke(self, item: Strokes) -> None:
        bounds = shapely.bounds(item.lines).reshape(-1, 4)
        width = max(1, round(item.width * self._scale))
        for line in item.lines[(bounds[:, 3] >= self._from) & (bounds[:, 1] <= self._to)]:
            self._draw.line(self._pixels(line).ravel().tolist(), item.colour, width)
