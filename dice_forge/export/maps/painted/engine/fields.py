"""Fields: coarse planes over the whole map, for what changes slowly. Light, shadow, depth and wear are fields."""

import functools
import math
from dataclasses import dataclass

import numpy as np
import shapely
import skia
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike
from PIL import Image
from shapely.geometry.base import BaseGeometry

from .....core.geometry.outlines import rings_of
from .....core.geometry.vectors import Array
from .....core.seeds import derive


def clamped(values: Array, low: float | None = None, high: float | None = None) -> Array:
    """In place. Against whole rows Numpy compares many values at once, which `clip` does not."""
    for limit, choose in ((low, np.maximum), (high, np.minimum)):
        if limit is not None:
            (row := np.empty(values.shape[-1:], dtype=values.dtype)).fill(limit)
            choose(values, row, out=values)
    return values


def ramp(values: Array, low: float, high: float) -> Array:
    """0 at `low` and 1 at `high`, which may be the smaller."""
    share = values - np.float32(low)
    share *= np.float32(1 / (high - low))
    return clamped(share, 0, 1)


@functools.cache
def _shares(cell: int) -> Array:
    """Of the cells before and after, in each pixel from the middle of one to the middle of the next."""
    after = (np.arange(cell, dtype=np.float32) + 0.5 * (1 - cell % 2)) / cell
    return np.column_stack([1 - after, after])


def stretched(cells: Array, cell: int, start: int, count: int) -> Array:
    """Rows of cells, with one more at each end, as `count` rows of pixels from `start`."""
    *stack, rows, columns = cells.shape
    pairs = as_strided(cells, (*stack, rows - 1, 2, columns), (*cells.strides[:-1], *cells.strides[-2:]))
    first = start % cell + (cell + 1) // 2
    return (_shares(cell) @ pairs).reshape(*stack, -1, columns)[..., first : first + count, :]


def slopes(heights: Array, scale: float) -> tuple[Array, Array]:
    """How fast it falls to the right and downwards, for all but its outer cells."""
    half = np.float32(scale / 2)
    return (heights[1:-1, :-2] - heights[1:-1, 2:]) * half, (heights[:-2, 1:-1] - heights[2:, 1:-1]) * half


def path_of(shape: BaseGeometry) -> skia.Path:
    path = skia.Path()
    for ring in rings_of(shape):
        path.addPoly(list(map(tuple, ring.tolist())), True)
    return path


def coverage(path: skia.Path, scale: float, left: int, top: int, columns: int, rows: int, stroke: float = 0) -> Array:
    """From 0 to 255, for a window in pixels."""
    pixels = np.zeros((rows, columns), dtype=np.uint8)
    canvas, paint = skia.Canvas(pixels, colorType=skia.kAlpha_8_ColorType), skia.Paint(AntiAlias=True)
    if stroke:
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(stroke)
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
    canvas.translate(-left, -top)
    canvas.scale(scale, scale)
    canvas.drawPath(path, paint)
    return pixels


def resized(plane: Array, columns: int, rows: int, shrunk: float, smooth: bool = False) -> Array:
    """Enlarged by `shrunk`, and cut to size."""
    method = Image.Resampling.BICUBIC if smooth else Image.Resampling.BILINEAR
    box = (0, 0, min(columns / shrunk, plane.shape[1]), min(rows / shrunk, plane.shape[0]))
    return np.array(Image.fromarray(plane).resize((columns, rows), method, box))


def softened(plane: Array, times: int = 1) -> Array:
    """Each pass spreads a value by about 0.7 of a cell."""
    for _ in range(times):
        wide = plane * np.float32(2)
        wide[..., 1:] += plane[..., :-1]
        wide[..., :-1] += plane[..., 1:]
        wide[..., 0] += plane[..., 0]
        wide[..., -1] += plane[..., -1]
        plane = wide * np.float32(2)
        plane[..., 1:, :] += wide[..., :-1, :]
        plane[..., :-1, :] += wide[..., 1:, :]
        plane[..., 0, :] += wide[..., 0, :]
        plane[..., -1, :] += wide[..., -1, :]
        plane *= np.float32(1 / 16)
    return plane


@dataclass(frozen=True)
class Lattice:
    """The cells of a map's fields. Lengths and places are in squares."""

    columns: int
    rows: int
    scale: float  # cells a square
    seed: int

    def full(self, value: float) -> Array:
        return np.full((self.rows, self.columns), value, dtype=np.float32)

    def filled(self, shape: BaseGeometry) -> Array:
        return coverage(path_of(shape), self.scale, 0, 0, self.columns, self.rows) * np.float32(1 / 255)

    def stroked(self, lines: ArrayLike | BaseGeometry, width: float) -> Array:
        path = skia.Path()
        for line in shapely.get_parts(lines):
            path.addPoly(list(map(tuple, shapely.get_coordinates(line).tolist())), False)
        return coverage(path, self.scale, 0, 0, self.columns, self.rows, width) * np.float32(1 / 255)

    def blurred(self, field: Array, reach: float) -> Array:
        """A wide blur is done on a smaller copy."""
        shrunk, times = self._blur_for(reach)
        if shrunk == 1:
            return softened(field, times)
        small = softened(np.array(Image.fromarray(field).reduce(shrunk)), times - 1)
        return resized(small, field.shape[1], field.shape[0], shrunk)

    def _blur_for(self, reach: float) -> tuple[int, int]:
        shrunk = max(1, int(reach * self.scale / 1.5))
        return shrunk, max(1, round(2 * (reach * self.scale / shrunk) ** 2))

    def near(self, shape: BaseGeometry, reach: float) -> Array:
        """1 well inside a shape, a half on its edge, and 0 at about twice `reach` outside."""
        field, (shrunk, times) = np.zeros((self.rows, self.columns), dtype=np.float32), self._blur_for(reach)
        if shape.is_empty:
            return field
        reached = np.multiply(shape.bounds, self.scale) // shrunk + np.multiply((-1, -1, 1, 1), times + 2)
        left, top, right, bottom = (reached * shrunk).clip(0, (self.columns, self.rows) * 2).astype(int).tolist()
        if left < right and top < bottom:
            covered = coverage(path_of(shape), self.scale, left, top, right - left, bottom - top)
            field[top:bottom, left:right] = self.blurred(covered * np.float32(1 / 255), reach)
        return field

    def noise(self, size: float, *key: object, octaves: int = 3) -> Array:
        """Patches about `size` across, with a mean of 0 and a deviation of about 1."""
        rng = np.random.RandomState(derive(self.seed, size, *key) % 2**32)
        total, power = None, 0.0
        for octave in range(octaves):
            step = size * self.scale / 2**octave
            columns, rows = math.ceil(self.columns / step) + 2, math.ceil(self.rows / step) + 2
            layer = rng.standard_normal((rows, columns)).astype(np.float32) * 0.6**octave
            total = layer if total is None else layer + resized(total, columns, rows, 2, True)
            power += 0.36**octave
            if step < 3:
                break
        assert total is not None
        return resized(total * np.float32(1.25 / math.sqrt(power)), self.columns, self.rows, step, step > 6)

    def at(self, field: Array, places: Array) -> Array:
        column, row = (places * self.scale).astype(int).T
        return field[row.clip(0, self.rows - 1), column.clip(0, self.columns - 1)]

    def scatter(self, density: Array, spacing: float, *key: object) -> tuple[Array, Array]:
        """Places about `spacing` apart where `density` is 1, and four numbers from 0 to 1 for each.

        Every place is drawn whatever the density, so that a change in one room moves nothing in another.
        """
        rng = np.random.RandomState(derive(self.seed, spacing, *key) % 2**32)
        columns, rows = (math.ceil(count / self.scale / spacing) for count in (self.columns, self.rows))
        draws = rng.random_sample((rows * columns, 7))
        places = (np.indices((rows, columns))[::-1].reshape(2, -1).T + draws[:, :2]) * spacing
        kept = draws[:, 2] < self.at(density, places)
        return places[kept], draws[kept, 3:]
