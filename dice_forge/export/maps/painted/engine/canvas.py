"""A painting is a list of layers, each of which paints any tile that it touches. No tile depends on another."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import shapely
import skia
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from .....core.geometry.vectors import Array, Point
from .fields import Lattice, clamped, path_of, slopes
from .stamps import Order
from .textures import COLOUR, HEIGHT, PLANES, Texture
from .tiles import Key, Packed, Placed, Tile, times

Where: TypeAlias = BaseGeometry | None  # None is everywhere
Layer: TypeAlias = Callable[[Tile], None]
Brush: TypeAlias = Callable[[Tile, Array | None], None]  # paints a tile, through a mask if there is one

_TILE = 400  # pixels, about
_LIGHT_CELLS, _GROUND_CELLS = 20, 10  # a square
_MOST_CELLS = 1_500_000  # past this, fields are made coarser


@dataclass
class Painting:
    width: int  # in pixels
    height: int
    pixels: int  # a square
    seed: int
    is_distant: bool = False  # as a land of hexes is, whose ground has as much detail as its light
    layers: dict[Key, list[Layer]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        fewest = math.ceil(math.sqrt(self.width * self.height / _MOST_CELLS))
        self.light_cell = max(min(5, round(self.pixels / _LIGHT_CELLS)), fewest, 1 + (self.pixels >= 16))
        self.cell = max(self.light_cell, 0 if self.is_distant else min(10, round(self.pixels / _GROUND_CELLS)))
        self._shape: Where = None
        self.side = _TILE // self.light_cell * self.light_cell
        self.lattice, self.light_lattice = (
            Lattice(math.ceil(self.width / cell), math.ceil(self.height / cell), self.pixels / cell, self.seed)
            for cell in (self.cell, self.light_cell)
        )

    def keys_in(self, left: float = 0, top: float = 0, right: float = math.inf, bottom: float = math.inf) -> list[Key]:
        """Of the tiles that a box in pixels touches."""
        side = self.side
        xs = range(int(max(left, 0)) // side * side, math.ceil(min(right, self.width)), side)
        return [
            (x, y)
            for y in range(int(max(top, 0)) // side * side, math.ceil(min(bottom, self.height)), side)
            for x in xs
        ]

    def blank(self, key: Key, planes: int = PLANES) -> Tile:
        shape = planes, min(self.side, self.height - key[1]), min(self.side, self.width - key[0])
        return Tile(*key, np.zeros(shape, dtype=np.float32), self.pixels, self.cell)

    def unpacked(self, key: Key, packed: Packed) -> Tile:
        """To be lit."""
        tile = Tile(*key, np.empty((PLANES, *packed[1].shape), np.float32), self.pixels, self.light_cell)
        tile.unpack(packed)
        return tile

    def painted(self, key: Key) -> Tile:
        return self._paint(self.blank(key), key)

    def painted_where(self, key: Key, shown: Array) -> Tile | None:
        """The part of a tile where a field is over 0, in whole cells of light."""
        if (part := (whole := self.blank(key, 0)).above(shown, 0)) is None:
            return None
        (left, top, columns, rows), cell = part.window, self.light_cell
        x, y = left // cell * cell, top // cell * cell
        right = min(math.ceil((left + columns) / cell) * cell, whole.left + whole.planes.shape[2])
        bottom = min(math.ceil((top + rows) / cell) * cell, whole.top + whole.planes.shape[1])
        planes = np.zeros((PLANES, bottom - y, right - x), dtype=np.float32)
        return self._paint(Tile(x, y, planes, self.pixels, self.cell), key)

    def _paint(self, tile: Tile, key: Key) -> Tile:
        for layer in self.layers.get(key, ()):
            layer(tile)
        return tile

    def _add(self, layer: Layer, keys: list[Key]) -> None:
        for key in keys:
            self.layers[key].append(layer)

    def drafted(self, paint: Callable[[], None]) -> dict[Key, list[Layer]]:
        """The layers that `paint` would add."""
        own, self.layers = self.layers, defaultdict(list)
        paint()
        drafted, self.layers = self.layers, own
        return drafted

    def brush(self, brush: Brush, where: Where = None, amount: Array | None = None, least: float = 0.01) -> None:
        """Paints within a shape, wherever a field passes `least`."""

        def layer(path: skia.Path | None, whole: Tile) -> None:
            tile = whole if amount is None else whole.above(amount, least)
            if tile and (covered := whole.inside(path, tile) if path is not None else (tile, None)):
                brush(*covered)

        if where is None:
            self._add(functools.partial(layer, None), self.keys_in())
        else:
            path, full, crossed = self._outlined(where)
            self._add(functools.partial(layer, None), full)
            self._add(functools.partial(layer, path), crossed)

    def _outlined(self, shape: BaseGeometry) -> tuple[skia.Path, list[Key], list[Key]]:
        """With the tiles that it fills, and those that its edge crosses. Several brushes in a row often share one."""
        if shape is not self._shape:
            shapely.prepare(shape)
            keys = self.keys_in(*np.multiply(shape.bounds, self.pixels)) if not shape.is_empty else []
            corners = np.reshape(keys, (-1, 2))
            boxes = shapely.box(*np.hstack([corners, corners + self.side]).T / self.pixels)
            full, touched = shapely.contains_properly(shape, boxes), shapely.intersects(shape, boxes)
            filled, crossed = ([*itertools.compress(keys, chosen)] for chosen in (full, touched & ~full))
            self._shape, self._outline = shape, (path_of(shape), filled, crossed)
        return self._outline

    def lay(
        self, texture: Texture, where: Where = None, height: float = 0, shift: Key = (0, 0), gain: float = 1
    ) -> None:
        def brush(tile: Tile, mask: Array | None) -> None:
            planes = tile.planes if mask is None else np.empty(tile.planes.shape, np.float32)
            texture.fill(planes, tile.left + shift[0], tile.top + shift[1], gain, height)
            if mask is not None:
                tile.mix(planes, mask)

        self.brush(brush, where)

    def blend(self, texture: Texture, amount: Array, where: Where = None, soft: float = 0.25, most: float = 1) -> None:
        """Over what is there, where `amount` passes a half. Its own peaks show first, and first in the cracks."""

        def brush(tile: Tile, mask: Array | None) -> None:
            planes, wanted = tile.texture(texture), tile.field(amount)
            fray = planes[HEIGHT] * np.float32(0.09 / texture.roughness)
            fray += tile.grain(texture.size) * np.float32(0.08)
            fray -= clamped(tile.planes[HEIGHT] * 9, -0.25, 0.25)
            fray *= clamped(wanted * 4, high=1)
            fray += wanted
            fray -= 0.5 - soft / 2
            fray *= 1 / soft
            tile.mix(planes, times(clamped(fray, 0, most), mask))

        self.brush(brush, where, amount, max(0.1, 0.2 - soft / 2))

    def wash(self, gains: Array, where: Where = None) -> None:
        """Multiplies the colour by a field, or by one for each channel."""

        def brush(tile: Tile, mask: Array | None) -> None:
            gain = tile.field(gains)
            tile.planes[COLOUR] *= gain if mask is None else 1 + (gain - 1) * mask

        self.brush(brush, where)

    def relief(self, heights: Array, where: Where = None, tilt: bool = True) -> None:
        """Raises what is there by a field, and tilts it with the slope."""

        def brush(tile: Tile, mask: Array | None) -> None:
            right, down = slopes(tile.cells(heights, 2), self.lattice.scale)
            share = tilt / np.sqrt(1 + right**2 + down**2)
            tile.planes[3:] += times(tile.enlarged(np.stack([right * share, down * share, tile.cells(heights)])), mask)

        self.brush(brush, where)

    def terrace(self, level: Array, starts: Sequence[float], rise: float, rock: Texture, where: Where = None) -> Array:
        """A ragged step of bare rock wherever a field passes each of `starts`. Gives the heights that it adds."""

        def brush(tile: Tile, mask: Array | None) -> None:
            right, down = slopes(tile.cells(level, 2), self.lattice.scale)
            steep = np.hypot(right, down) + np.float32(1e-3)
            cells = tile.cells(level), right / steep, down / steep, np.maximum(steep, 0.08) * min(1.3 * rise, 0.14)
            (here, east, south, wide), stone = tile.enlarged(np.stack(cells)), tile.texture(rock)
            here += (stone[HEIGHT] * np.float32(0.5 / rock.roughness) + 0.35 * tile.grain()) * wide
            steps = [clamped((here - start) / wide, 0, 1) for start in starts]
            risers = times(sum(4 * step * (1 - step) for step in steps), mask)  # type: ignore[arg-type]
            tile.mix(stone[:HEIGHT], times(0.75 * steps[0], mask))
            tile.planes[COLOUR] *= 1 + times(0.05 * sum(steps), mask) - 0.34 * risers  # type: ignore[arg-type]
            tile.planes[3] += 0.8 * east * risers
            tile.planes[4] += 0.8 * south * risers
            tile.planes[HEIGHT] += times(rise * sum(steps), mask)  # type: ignore[arg-type]

        self.brush(brush, where, level, starts[0] - 0.15)
        return sum((level > start for start in starts), np.zeros_like(level)) * np.float32(rise)

    def stain(self, gain: ArrayLike, amount: Array, where: Where = None, soft: float = 0.3) -> None:
        """Multiplies the colour within a ragged edge, where `amount` passes a half."""
        change = np.array(gain, dtype=np.float32).reshape(-1, 1, 1) - 1

        def brush(tile: Tile, mask: Array | None) -> None:
            wanted = tile.field(amount)
            share = clamped((wanted * (1 + 0.26 * tile.grain(3)) - 0.5) / soft + 0.5, 0, 1)
            tile.planes[COLOUR] *= 1 + change * times(share, mask)

        self.brush(brush, where, amount, 0.15)

    def put(self, order: Order, at: Point | Array, base: float = 0, gain: ArrayLike = 1, over: bool = False) -> None:
        """Unless it goes `over` everything, only the parts that are highest show."""
        x, y = (float(place) * self.pixels for place in at)
        left, top, right, bottom = order.box
        left, top = round(x + left), round(y + top)
        if left < self.width and top < self.height:
            gains = np.ones((PLANES, 1, 1), dtype=np.float32)
            gains[COLOUR, 0, 0] = gain
            keys = self.keys_in(left, top, left + right - order.box[0], top + bottom - order.box[1])
            self._add(Placed(order.stamp, left, top, gains, base, over), keys)

    @contextmanager
    def clipped(self, shape: BaseGeometry) -> Iterator[None]:
        """Stamps put in the block show only within the shape."""
        path, starts = self._outlined(shape)[0], {key: len(layers) for key, layers in self.layers.items()}

        def clip(tile: Tile) -> None:
            tile.clip = tile.mask(path) * np.float32(1 / 255)

        def release(tile: Tile) -> None:
            tile.clip = None

        yield
        for key, layers in self.layers.items():
            if len(layers) > starts.get(key, 0):
                layers.insert(starts.get(key, 0), clip)
                layers.append(release)
