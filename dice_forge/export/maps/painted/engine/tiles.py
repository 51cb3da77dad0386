"""A tile: part of the picture, small enough to stay in the processor's cache, and the stamps put on it."""

import dataclasses
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import skia

from .....core.geometry.vectors import Array
from .fields import clamped, coverage, stretched
from .stamps import Stamp
from .textures import HEIGHT, NORMAL, Texture, grain, wrapped
from .threads import Lazy

Key: TypeAlias = tuple[int, int]  # a tile's left and top, in pixels
Packed: TypeAlias = tuple[Array, Array]

_FLUSH = 0.05  # a stamp shows unless what is there stands this much higher
_PACKING = np.array([180, 180, 180, 100, 100], dtype=np.float32)[:, None, None]
_STEPS_A_SQUARE = np.float32(2000)  # of height
_UNPACKING = 1 / np.append(_PACKING, _STEPS_A_SQUARE)[:, None, None]
_BIAS = np.array([0.5, 0.5, 0.5, 128.5, 128.5], dtype=np.float32)[:, None, None]


@dataclass
class Tile:
    """Part of the picture. `planes` may be a view on a larger tile."""

    left: int
    top: int
    planes: Array
    pixels: int  # a square
    cell: int  # pixels across a cell of a field
    clip: Array | None = None  # where stamps may show
    glowing: "list[Placed]" = dataclasses.field(default_factory=list)  # the stamps on it that give their own light
    masks: dict[int, Array] = dataclasses.field(default_factory=dict)

    @property
    def window(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.planes.shape[2], self.planes.shape[1]

    def places(self) -> tuple[Array, Array]:
        """The x of each column and the y of each row, in squares."""
        left, top, columns, rows = self.window
        x, y = ((np.arange(n, dtype=np.float32) + at + 0.5) / self.pixels for at, n in ((left, columns), (top, rows)))
        return x[None], y[:, None]

    def grain(self, shift: int = 0) -> Array:
        left, top, columns, rows = self.window
        return wrapped(grain(self.pixels), left + 131 * shift, top + 277 * shift, columns, rows)

    def texture(self, texture: Texture) -> Array:
        return texture.window(*self.window)

    def cells(self, values: Array, margin: int = 1) -> Array:
        """The cells of a field that lie under it, with more all round. It may be a view, so it is not to be changed."""
        (left, top, columns, rows), cell = self.window, self.cell
        x0, y0 = left // cell - margin, top // cell - margin
        x1, y1 = (left + columns - 1) // cell + 1 + margin, (top + rows - 1) // cell + 1 + margin
        cells = values[..., max(y0, 0) : y1, max(x0, 0) : x1]
        if cells.shape[-2:] == (y1 - y0, x1 - x0):
            return cells
        return cells.take(np.arange(y0, y1) - max(y0, 0), -2, mode="clip").take(
            np.arange(x0, x1) - max(x0, 0), -1, mode="clip"
        )

    def enlarged(self, cells: Array) -> Array:
        """Its `cells` as its pixels."""
        left, top, columns, rows = self.window
        wide = stretched(np.ascontiguousarray(cells.swapaxes(-1, -2), np.float32), self.cell, left, columns)
        return stretched(np.ascontiguousarray(wide.swapaxes(-1, -2)), self.cell, top, rows)

    def field(self, values: Array) -> Array:
        """A field, or a stack of them, enlarged to its pixels."""
        return self.enlarged(self.cells(values))

    def part(self, rows: Array, columns: Array) -> "Tile":
        """From the first to the last of these."""
        planes = self.planes[:, rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Tile(self.left + int(columns[0]), self.top + int(rows[0]), planes, self.pixels, self.cell)

    def above(self, values: Array, least: float) -> "Tile | None":
        """The part of it where a field passes a value."""
        passing, (left, top, columns, rows) = self.cells(values) > least, self.window
        if not passing.any():
            return None
        y, x = (
            ((np.flatnonzero(passing.any(axis=axis))[[0, -1]] + (-2, 1)) * self.cell - at % self.cell).clip(0, n - 1)
            for axis, at, n in ((1, top, rows), (0, left, columns))
        )
        return self.part(y, x)

    def mask(self, path: skia.Path) -> Array:
        """From 0 to 255."""
        if id(path) not in self.masks:
            self.masks[id(path)] = coverage(path, self.pixels, *self.window)
        return self.masks[id(path)]

    def inside(self, path: skia.Path, part: "Tile") -> "tuple[Tile, Array | None] | None":
        """What a path covers of a part of it, and how fully, unless that is wholly."""
        mask = self.mask(path)[self.overlap(part.left, part.top, part.planes.shape[1:])[0]]
        rows, columns = np.flatnonzero(mask.max(axis=1)), np.flatnonzero(mask.max(axis=0))
        if not len(rows):
            return None
        mask = mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return part.part(rows, columns), None if mask.min() == 255 else mask * np.float32(1 / 255)

    def mix(self, planes: Array, share: Array | None) -> None:
        """Into as many of its planes as are given. It spoils them."""
        own = self.planes[: len(planes)]
        if share is None:
            own[:] = planes
        else:
            planes -= own
            planes *= share
            own += planes

    def overlap(self, left: int, top: int, shape: tuple[int, ...]) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """Where a picture with this corner lies in the tile, and the same part of the picture."""
        x, y, (rows, columns) = left - self.left, top - self.top, self.planes.shape[1:]
        x0, y0 = max(x, 0), max(y, 0)
        x1, y1 = max(min(x + shape[1], columns), x0), max(min(y + shape[0], rows), y0)
        return (slice(y0, y1), slice(x0, x1)), (slice(y0 - y, y1 - y), slice(x0 - x, x1 - x))

    def packed(self) -> Packed:
        """As small whole numbers, since floats would take a gigabyte for a large map. It spoils the planes."""
        rest = self.planes[:HEIGHT]
        rest *= _PACKING
        rest += _BIAS
        heights = clamped(self.planes[HEIGHT] * _STEPS_A_SQUARE, -32767, 32767)
        return clamped(rest, 0, 255).astype(np.uint8), heights.astype(np.int16)

    def unpack(self, packed: Packed) -> None:
        self.planes[:HEIGHT], self.planes[HEIGHT] = packed
        self.planes[NORMAL] -= 128
        self.planes *= _UNPACKING


def times(share: Array, mask: Array | None) -> Array:
    return share if mask is None else share * mask


@dataclass(frozen=True, slots=True)
class Placed:
    stamp: Lazy[Stamp]
    left: int
    top: int
    gains: Array  # for each plane
    base: float
    over: bool

    def __call__(self, tile: Tile) -> None:
        stamp = self.stamp()
        if stamp.glow is not None:
            tile.glowing.append(self)
        here, there = tile.overlap(self.left, self.top, stamp.alpha.shape)
        own, share = tile.planes[:, *here], stamp.alpha[there]
        change = stamp.part(*there, self.gains)
        change[HEIGHT] += self.base
        change -= own
        if not self.over:
            share = share * (change[HEIGHT] > -_FLUSH)
        change *= share if tile.clip is None else share * tile.clip[here]
        own += change
