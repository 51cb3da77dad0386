"""Materials at a picture's scale."""

import functools
from dataclasses import dataclass

import numpy as np
from PIL import Image

from .....assets.materials import Channel, Material, Surface
from .....core.colours import srgb
from .....core.geometry.vectors import Array
from .fields import resized

# Whatever is painted has six planes: sRGB from 0 to 1, how far the normal leans right and down, and height in squares.
COLOUR, NORMAL, HEIGHT, PLANES = slice(0, 3), slice(3, 5), 5, 6

_GRAIN_SQUARES, _GRAIN_PIXELS = 7, 448


def rgb(colour: str) -> Array:
    """To multiply or mix with planes."""
    return np.array(srgb(colour), dtype=np.float32)[:, None, None]


def wrapped(planes: Array, left: int, top: int, columns: int, rows: int) -> Array:
    """A window on a seamless picture. It may be a view, so it is not to be changed."""
    high, wide = planes.shape[-2:]
    left, top = left % wide, top % high
    if left + columns <= wide and top + rows <= high:
        return planes[..., top : top + rows, left : left + columns]
    return _tiled(np.empty((*planes.shape[:-2], rows, columns), dtype=planes.dtype), planes, left, top)


def _tiled(window: Array, planes: Array, left: int, top: int) -> Array:
    (high, wide), (rows, columns) = planes.shape[-2:], window.shape[-2:]
    for y in range(-(top % high), rows, high):
        for x in range(-(left % wide), columns, wide):
            part = planes[..., max(-y, 0) : rows - y, max(-x, 0) : columns - x]
            window[..., max(y, 0) : y + high, max(x, 0) : x + wide] = part
    return window


@dataclass(frozen=True, eq=False)
class Texture:
    """A material in one colour. It is loaded for the first tile that shows it, and stays as bytes."""

    surface: Surface
    pixels: float  # a square
    calm: float = 0  # the share of its contrast that is left out
    upright: bool = False  # whether its boards run down the picture

    @functools.cached_property
    def _bytes(self) -> Array:
        maps = maps_of(self.surface.material, self.pixels)
        return maps[[0, 1, 2, 4, 3, 5]].transpose(0, 2, 1).copy() if self.upright else maps

    @functools.cached_property
    def _units(self) -> Array:
        """What to multiply each plane of bytes by, and then to add. Heights get a mean of 0."""
        tint, material, kept = np.array(srgb(self.surface.colour)), self.surface.material, 1 - self.calm
        lean = 2 * kept * (-1 if self.upright else 1)
        gains = np.array([*kept * tint / np.maximum(srgb(material.colour), 0.01), lean, -lean, material.relief]) / 255
        offsets = [*self.calm * tint, *gains[3:] * (-128, -128, -self._bytes[HEIGHT, ::5, ::5].mean())]
        return np.array([gains, offsets], dtype=np.float32)[..., None, None]

    def _planes(self, values: Array) -> Array:
        planes, (gains, offsets) = values.astype(np.float32, copy=False), self._units[:, : len(values)]
        planes *= gains
        planes += offsets
        return planes

    @functools.cached_property
    def sample(self) -> Array:
        return self._planes(self._bytes[:, ::7, ::7])

    @functools.cached_property
    def roughness(self) -> float:
        """The deviation of its heights."""
        return max(float(self.sample[HEIGHT].std()), 1e-4)

    @property
    def size(self) -> int:
        return int(self._bytes.shape[-1])

    def window(self, left: int, top: int, columns: int, rows: int, planes: int = PLANES) -> Array:
        """A copy of its first planes."""
        return self._planes(_tiled(np.empty((planes, rows, columns), np.float32), self._bytes[:planes], left, top))

    def fill(self, planes: Array, left: int, top: int, gain: float, height: float) -> None:
        """With a window on it, brightened and raised."""
        gains, offsets = units = self._units.copy()
        units[:, COLOUR] *= gain
        offsets[HEIGHT] += height
        _tiled(planes, self._bytes, left, top)
        planes *= gains
        planes += offsets

    def at(self, along: Array, across: Array) -> Array:
        """The nearest pixel to each of many places, in squares."""
        places = self._round_one_repeat(across) * np.int32(self.size) + self._round_one_repeat(along)
        return self._planes(self._bytes.reshape(PLANES, -1).take(places.astype(np.intp), axis=1))

    def _round_one_repeat(self, places: Array) -> Array:
        """As pixels. It is several times as quick as `%`."""
        pixels = np.floor(places * np.float32(self.pixels)).astype(np.int32)
        return pixels - pixels // np.int32(self.size) * np.int32(self.size)

    def turned(self, x: Array, y: Array, east: float, south: float) -> Array:
        """The same for places on the map, with its boards running the given way."""
        planes = self.at(east * x + south * y, east * y - south * x)
        planes[3], planes[4] = east * planes[3] - south * planes[4], south * planes[3] + east * planes[4]
        return planes


@functools.lru_cache(24)
def maps_of(material: Material, pixels: float) -> Array:
    """The six planes of one repeat, as bytes."""
    size = max(2, round(material.size * pixels))

    def bands(channel: Channel) -> list[Array]:
        picture = material.picture(channel)
        # Neither filter reaches far enough past an edge to leave a seam.
        method = Image.Resampling.HAMMING if picture.width > size else Image.Resampling.BILINEAR
        return [np.asarray(band) for band in picture.resize((size, size), method).split()]

    return np.stack([*bands("colour"), *bands("normal")[:2], *bands("height")])


@functools.lru_cache(3)
def grain(pixels: int) -> Array:
    """Seamless noise at every scale below a square, with a deviation of 1, that frays the edges of fields."""
    white = np.random.RandomState(0).standard_normal((_GRAIN_PIXELS, _GRAIN_PIXELS))
    waves = np.hypot(np.fft.fftfreq(_GRAIN_PIXELS)[:, None], np.fft.rfftfreq(_GRAIN_PIXELS))
    noise = np.fft.irfft2(np.fft.rfft2(white) / (waves + 0.012) ** 1.35)
    size = _GRAIN_SQUARES * pixels
    return resized(((noise - noise.mean()) / noise.std()).astype(np.float32), size, size, size / _GRAIN_PIXELS)
