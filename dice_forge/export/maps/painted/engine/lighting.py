"""Light and shadow, worked out on fields from the summed heights, and laid on each tile.

A shadow is kept as the height below which it falls, and compared with each pixel's own height. So its edge on a wall or
a table is as sharp as the picture, though the field is coarse.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .....core.geometry.vectors import Array, Point, Vector
from .fields import Lattice, clamped, ramp, softened
from .textures import COLOUR, HEIGHT, NORMAL
from .tiles import Placed, Tile

_GAMMA = 1 / 2.2
SUN = (0.6, 0.8)  # the way that shadows fall
_RAYS = 360
_OVERHEAD = 2.0  # what is higher, such as a crown, leaves no dark line on the ground
_HALO = 0.7  # squares
_OWN_REACH = 0.45  # nothing this near a lamp shades it: that is its hearth or its bracket


@dataclass(frozen=True)
class Lamp:
    position: Point
    colour: Vector  # linear, times its strength
    range: float
    height: float
    halo: float = 0  # how brightly the air round it glows


@dataclass(frozen=True)
class Sky:
    ambient: Vector  # linear
    sun: Vector
    shadow: float  # its length for each square of height
    strength: Array | float = 1  # of the sun, from place to place


@dataclass(frozen=True, eq=False)
class Lightmap:
    skies: tuple[Sky, Sky]  # outside and in
    indoors: Array
    lamplight: Array  # its colour (3), and the way to it times its brightness (2)
    beams: Array | None  # the share of the sun outside that comes in at windows
    shadows: Array  # the height of the sun's
    surroundings: tuple[Array, Array]  # the mean height close by, and further round
    halos: Sequence[Lamp]

    def _cells(self, tile: Tile) -> Array:
        """The light in shade (3), what the sun adds (3), the way to the light (2), and the three heights."""
        lit, indoors = softened(tile.cells(self.lamplight, 2))[:, 1:-1, 1:-1], tile.cells(self.indoors)
        lit /= 1 + lit[:3].max(axis=0) * np.float32(0.38)  # a room of many candles does not burn out
        cells = np.zeros((11, *indoors.shape), dtype=np.float32)
        shade, sun, from_above = lit[:3], cells[3:6], np.zeros_like(indoors)
        if self.beams is not None:
            shade += tile.cells(self.beams) * _planes(self.skies[0].sun)
        for sky, share in zip(self.skies, (1 - indoors, indoors), strict=True):
            strength = tile.cells(sky.strength) if isinstance(sky.strength, np.ndarray) else sky.strength
            shade += share * _planes(sky.ambient)
            sun += share * strength * _planes(sky.sun)
            from_above += share * (sum(sky.ambient) / 6)
        cells[6:8] = 1.1 * lit[3:] - (from_above + sun[1]) * _planes(SUN)
        sun += shade
        cells[6:8] *= 0.38 / (sun.mean(axis=0) + np.float32(1e-3))
        cells[:3] = shade
        np.power(cells[:6], np.float32(_GAMMA), out=cells[:6])
        sun -= cells[:3]
        cells[8:] = [tile.cells(heights) for heights in (self.shadows, *self.surroundings)]
        cells[8:] -= _planes((0.13, 0.006, 0.01))  # the depths at which the sun ends, and the dimming begins
        return cells

    def shade(self, tile: Tile, glowing: Sequence[Placed]) -> Array:
        """The tile's colours when lit, from 0 to 255. It works in place, since this is done for every pixel."""
        fields, height = tile.enlarged(self._cells(tile)), tile.planes[HEIGHT]
        light, sun, lean, (sunny, close, around) = fields[:3], fields[3:6], fields[6:8], fields[8:]
        fields[8:] -= height
        sunny *= -1 / 0.11
        sun *= clamped(sunny, 0, 1)
        light += sun
        lean *= tile.planes[NORMAL]
        gain, spare = lean
        gain += spare
        sunny += 1.5
        gain *= sunny
        gain += 1
        gain *= _dimming(clamped(close, 0, 0.124), 0.124, 0.8, 0.4)
        gain *= 0.994 - 0.6 * clamped(around.copy(), -0.277, -0.01)  # what stands above its surroundings sees more sky
        gain *= _dimming(clamped(around, 0, 0.49), 0.49, 0.5, 0.26)
        light *= gain
        light *= tile.planes[COLOUR]
        for placed in glowing:
            stamp = placed.stamp()
            assert stamp.glow is not None
            here, there = tile.overlap(placed.left, placed.top, stamp.glow.shape)
            own = stamp.part(*there, placed.gains)
            seen = height[here] < own[HEIGHT] + placed.base + 0.1
            light[:, *here] += (1.2 * own[COLOUR] - light[:, *here]) * (stamp.glow[there] * seen)
        x, y = tile.places()
        for lamp in self.halos:
            columns, rows = (
                np.flatnonzero(np.abs(axis - at) < _HALO) for axis, at in zip((x, y), lamp.position, strict=True)
            )
            if len(columns) and len(rows):
                here = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                far = ((x[:, here[1]] - lamp.position[0]) ** 2 + (y[here[0]] - lamp.position[1]) ** 2) / _HALO**2
                glow = np.maximum(1 - far, 0) ** 2 / (1 + 9 * far) * (lamp.halo / max(lamp.colour))
                light[:, *here] += glow * _planes(lamp.colour)
        clamped(light, 0, 1.3)
        light *= np.float32(255)
        over = clamped(np.subtract(light, 0.7 * 255, out=sun), 0)  # highlights roll off, where they would clip
        over *= over
        over *= np.float32(1 / 1.2 / 255)
        light -= over
        return light


def _dimming(depths: Array, deepest: float, first: float, second: float) -> Array:
    """1 - first × share + second × share², of the share of the deepest. It spoils the depths."""
    depths -= deepest * first / (2 * second)
    depths *= depths
    depths *= second / deepest**2
    depths += 1 - first**2 / (4 * second)
    return depths


def _planes(values: Sequence[float]) -> Array:
    return np.array(values, dtype=np.float32)[:, None, None]


def _shadow_heights(lattice: Lattice, heights: Array, length: float) -> Array:
    """Each pass doubles how far back towards the sun the highest thing has been sought."""
    rows, columns = heights.shape
    longest, shadows = min(float(np.ptp(heights)) * length, 9) * lattice.scale, []
    for turn in (-0.09, 0.09):  # two suns give an edge that softens with distance
        angle, found, step = math.atan2(SUN[1], SUN[0]) + turn, heights.copy(), 1.0
        while step < longest:
            x, y = round(step * math.cos(angle)), round(step * math.sin(angle))
            if x < columns and y < rows:
                drop = np.float32(math.hypot(x, y) / lattice.scale / length)
                np.maximum(found[y:, x:], found[: rows - y, : columns - x] - drop, out=found[y:, x:])
            step *= 2 if step > 1 else 1.6
        shadows.append(found)
    # A shadow counts as at most this deep, or a blur would spread that of a tall thing far past its edge.
    return sum(softened(clamped(found - heights, 0, 0.2)) for found in shadows) / 2 + heights


@functools.lru_cache(16)
def _polar(reach: int) -> tuple[Array, Array, Array, Array, Array]:
    """The x and y of each step along each ray; and for each cell round a lamp, its step, and its x and y."""
    angles, steps = np.arange(_RAYS)[:, None] * math.tau / _RAYS, np.arange(reach + 1)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    ray = np.round(np.arctan2(y, x) * _RAYS / math.tau).astype(int) % _RAYS
    step = ray * (reach + 1) + np.minimum(np.hypot(x, y).round().astype(int), reach)
    return (np.cos(angles) * steps).round().astype(int), (np.sin(angles) * steps).round().astype(int), step, x, y


def _shine(total: Array, lamp: Lamp, lattice: Lattice, heights: Array, barriers: Array) -> None:
    """Adds a lamp's colour, and the way to it times its brightness. Rays go out until they meet a barrier."""
    column, row = (int(place * lattice.scale) for place in lamp.position)
    reach = max(2, round(min(lamp.range, 15) * lattice.scale))
    if not (0 <= column < lattice.columns and 0 <= row < lattice.rows):
        return
    ray_x, ray_y, step, x, y = _polar(reach)
    cells = (ray_y + row).clip(0, lattice.rows - 1) * lattice.columns + (ray_x + column).clip(0, lattice.columns - 1)
    free = ~np.logical_or.accumulate(barriers.take(cells), axis=1)
    far = min(int(free.any(axis=0).sum()) + 1, reach)
    out = np.maximum(np.arange(far + 1, dtype=np.float32), 0.5) / np.float32(lattice.scale)
    ground, high = heights.take(cells[:, : far + 1]), max(lamp.height, 0.9) + 0.45
    slopes = np.where(out < _OWN_REACH, -9, (np.minimum(ground, high - 0.15) - high) / out)
    hidden = ramp(high + np.maximum.accumulate(slopes, axis=1) * out - ground, 0.04, 0.25)
    falloff = (1 - (out * lattice.scale / reach) ** 2) ** 2 / (
        1 + (np.maximum(out, 0.6) / (0.5 + 0.12 * lamp.range)) ** 2
    )
    rays = np.zeros(free.shape, dtype=np.float32)
    rays[:, : far + 1] = (1 - 0.7 * hidden) * falloff * (1 - 0.7 * ramp(ground, 0.1, 1.25))
    rays = (np.roll(rays, 2, axis=0) + rays + np.roll(rays, -2, axis=0)) * (free / np.float32(3))
    top, left = max(row - far, 0), max(column - far, 0)
    target = total[:, top : row + far + 1, left : column + far + 1]
    rows, columns = target.shape[1:]
    part = np.s_[top - row + reach :, left - column + reach :]
    step, x, y = (values[part][:rows, :columns] for values in (step, x, y))
    bright = rays.take(step)
    target[:3] += bright * _planes(lamp.colour)
    bright *= -sum(lamp.colour) / 3 / np.sqrt(x * x + y * y + np.float32(0.6 * lattice.scale) ** 2)
    target[3] += bright * x
    target[4] += bright * y


def lightmap(
    lattice: Lattice,
    heights: Array,
    indoors: Array,
    skies: tuple[Sky, Sky],
    lamps: Sequence[Lamp],
    barriers: Array,
    beams: Array | None = None,
) -> Lightmap:
    """`skies` are those outside and in. No lamp shines past a cell of `barriers`."""
    lamplight, shadows = np.zeros((5, *heights.shape), dtype=np.float32), lattice.full(0)
    for lamp in lamps:
        _shine(lamplight, lamp, lattice, heights, barriers)
    for sky, share in zip(skies, (1 - indoors, indoors), strict=True):
        if share.any():
            shadows += share * _shadow_heights(lattice, heights, sky.shadow)
    surroundings = lattice.blurred(heights * (heights < _OVERHEAD), 0.055), lattice.blurred(heights, 0.3)
    halos = [lamp for lamp in lamps if lamp.halo and max(lamp.colour) > 0]
    return Lightmap(skies, indoors, lamplight, beams, shadows, surroundings, halos)
