"""Small pictures with heights, ready to put on a painting: turned sprites, cut blocks and broken rocks."""

import functools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from .....assets.sprites import Box, Sprite
from .....core.geometry.vectors import Array
from .fields import clamped, ramp, slopes
from .textures import COLOUR, HEIGHT, NORMAL, PLANES, Texture, grain, wrapped
from .threads import Lazy


@dataclass(frozen=True, eq=False)
class Stamp:
    planes: Array
    alpha: Array
    glow: Array | None = None  # how much of each pixel gives its own light
    units: Array | None = None  # of planes that are bytes, as a sprite's are: a wood would fill the memory otherwise

    def part(self, rows: slice, columns: slice, gains: Array) -> Array:
        """A copy of some of its planes, times `gains`."""
        if self.units is None:
            return self.planes[:, rows, columns] * gains
        planes = self.planes[:, rows, columns].astype(np.float32)
        planes *= self.units * gains
        planes[NORMAL] -= 128 * self.units[NORMAL]
        return planes


class Order(NamedTuple):
    """A stamp is made for the first tile that it touches, so where it will reach must be known before."""

    stamp: Lazy[Stamp]
    box: tuple[int, int, int, int]  # left, top, right and bottom, in pixels from its place


def _turn_normals(planes: Array, cosine: float, sine: float) -> None:
    right, down = planes[NORMAL]
    planes[3], planes[4] = cosine * right - sine * down, sine * right + cosine * down


def _turn(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def order_sprite(sprite: Lazy[Sprite], box: Box, size: float, heading: float, dome: bool, pixels: int) -> Order:
    """`size` is in squares, and `heading` in degrees clockwise. A `dome` of leaves is lit as one body too."""
    (cosine, sine), sides = _turn(heading), [side * size * pixels for side in box]
    xs, ys = zip(
        *((cosine * x - sine * y, sine * x + cosine * y) for x in sides[::2] for y in sides[1::2]), strict=True
    )
    spare = 0.5 * bool(heading % 90)  # one that lies square is stretched to whole pixels
    left, top, right, bottom = map(round, (min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare))
    reach = left, top, max(right, left + 1), max(bottom, top + 1)
    return Order(Lazy(lambda: _sprite_stamp(sprite(), reach, size, heading, dome, pixels)), reach)


def _sprite_stamp(
    sprite: Sprite, reach: tuple[int, int, int, int], size: float, heading: float, dome: bool, pixels: int
) -> Stamp:
    (cosine, sine), (left, top, right, bottom) = _turn(heading), (side * size * pixels for side in sprite.box)
    x, y, columns, rows = reach[0], reach[1], reach[2] - reach[0], reach[3] - reach[1]

    def turned(picture: Image.Image) -> Image.Image:
        """What shrinks is the mean of four samples, which is quicker than blending each pixel's neighbours."""
        if not heading % 90:
            squared = picture.rotate(-heading, expand=True)
            method = Image.Resampling.HAMMING if squared.width > columns else Image.Resampling.BILINEAR
            return squared.resize((columns, rows), method)
        if (excess := math.ceil(picture.width / (right - left) / 2.5)) > 1:  # four would miss some pixels
            picture = picture.resize([max(1, side // excess) for side in picture.size], Image.Resampling.BOX)
        across, down = picture.width / (right - left), picture.height / (bottom - top)
        fine, method = (2, Image.Resampling.NEAREST) if across > 1 else (1, Image.Resampling.BILINEAR)
        matrix = [across * cosine / fine, across * sine / fine, across * (cosine * x + sine * y - left)]
        matrix += [-down * sine / fine, down * cosine / fine, down * (cosine * y - sine * x - top)]
        return picture.transform((columns * fine, rows * fine), Image.Transform.AFFINE, matrix, method).reduce(fine)

    colour, relief = (
        np.asarray(turned(sprite.colour.convert("RGBa")).convert("RGBA")),
        np.asarray(turned(sprite.relief)),
    )
    planes = np.empty((PLANES, rows, columns), dtype=np.uint8)
    planes[COLOUR], planes[HEIGHT] = colour.transpose(2, 0, 1)[:3], relief[..., 2]
    east, south = ((relief[..., axis] - np.float32(128)) * np.float32(0.7 if dome else 1) for axis in (0, 1))
    across, down = (128.5 + 100 * dome * np.linspace(-1, 1, count, dtype=np.float32) for count in (columns, rows))
    planes[3] = clamped(cosine * east - sine * south + across, 0, 255)
    planes[4] = clamped(sine * east + cosine * south + down[:, None], 0, 255)
    units = np.array([1, 1, 1, 2, 2, sprite.top * size], dtype=np.float32)[:, None, None] / 255
    alpha = colour[..., 3] * np.float32(1 / 255)
    return Stamp(planes, alpha, np.asarray(turned(sprite.glow)) * (alpha / 255) if sprite.glow else None, units)


def _centred(make: Callable[[Array, Array], Stamp], half_wide: float, half_high: float, pixels: int) -> Order:
    """`make` is given the x of each column and the y of each row, in squares."""
    columns, rows = math.ceil(half_wide * pixels) + 1, math.ceil(half_high * pixels) + 1

    def made() -> Stamp:
        x, y = ((np.arange(-half, half, dtype=np.float32) + 0.5) / pixels for half in (columns, rows))
        return make(x[None], y[:, None])

    return Order(Lazy(made), (-columns, -rows, columns, rows))


def _patch(planes: Array, rng: random.Random, x: Array, y: Array) -> Array:
    return wrapped(planes, rng.randrange(999), rng.randrange(999), x.size, y.size)


def _lean(planes: Array, height: Array, pixels: int) -> None:
    """Adds a shape's height, and its slope, to those of its material."""
    right, down = slopes(height, pixels)
    scale = 1 / np.sqrt(1 + right**2 + down**2)
    planes[3, 1:-1, 1:-1] += right * scale  # nothing shows at a stamp's very edge
    planes[4, 1:-1, 1:-1] += down * scale
    planes[HEIGHT] += height


def order_block(
    texture: Texture, length: float, width: float, angle: float, variant: int, rounded: float, rough: float, pixels: int
) -> Order:
    """A bevelled stone or timber with its top at 0. It lies along `angle`, in degrees clockwise from the right."""
    (cosine, sine), rounded = _turn(angle), min(rounded, length / 2, width / 2)

    def make(x: Array, y: Array) -> Stamp:
        rng = random.Random(variant)
        along, across = cosine * x + sine * y, cosine * y - sine * x
        end, side = np.abs(along) - (length / 2 - rounded), np.abs(across) - (width / 2 - rounded)
        inside = rounded - clamped(np.maximum(end, side), high=0)
        inside -= np.sqrt(clamped(end, 0) ** 2 + clamped(side, 0) ** 2)
        if rough:
            inside -= rough * np.abs(_patch(grain(pixels), rng, x, y))
        bevel = min(0.022 + 0.35 * rounded, 0.4 * width, 0.4 * length)
        edge = ramp(inside, bevel, 0) ** 2
        planes = texture.at(along + rng.uniform(0, 8), across + rng.uniform(0, 8))
        _turn_normals(planes, cosine, sine)
        tilt = rng.gauss(0, 6 * rough), rng.gauss(0, 6 * rough)
        _lean(planes, tilt[0] * x + tilt[1] * y - 0.6 * bevel * edge, pixels)
        planes[COLOUR] *= 1 + 0.3 * edge - 0.62 * edge**2  # worn pale at the arris, and dark in the joint
        return Stamp(planes, ramp(inside, -0.5 / pixels, 0.5 / pixels))

    wide, high = (
        (abs(one) * length + abs(other) * width) / 2 + rough for one, other in ((cosine, sine), (sine, cosine))
    )
    return _centred(make, wide, high, pixels)


def order_rock(texture: Texture, radius: float, variant: int, pixels: int) -> Order:
    return _centred(
        functools.partial(_rock_stamp, texture, radius, variant, pixels), 1.25 * radius, 1.25 * radius, pixels
    )


def _rock_stamp(texture: Texture, radius: float, variant: int, pixels: int, x: Array, y: Array) -> Stamp:
    """What is left under a dozen random planes: steep ones round its foot, and shallow ones on top."""
    rng, shape = random.Random(variant), (x.size, y.size)
    wobble = _patch(grain(pixels), rng, x, y) * np.float32(0.012 * min(1, 3 * radius))
    turn, squash, sides = rng.uniform(0, math.tau), rng.uniform(0.62, 0.95), rng.randint(6, 8)
    foot, height = np.float32(radius * 1.2) - np.sqrt(x * x + y * y), np.full(shape, radius * 0.62, dtype=np.float32)
    for side in range(sides):
        angle = (side + rng.uniform(-0.3, 0.3)) * math.tau / sides
        out = radius * rng.uniform(0.78, 1) * math.hypot(math.cos(angle), squash * math.sin(angle))
        inward = (out - math.cos(angle + turn) * x) - math.sin(angle + turn) * y
        foot = np.minimum(foot, inward)
        height = np.minimum(height, inward * rng.uniform(1.1, 2.6))
        height = np.minimum(height, radius * rng.uniform(0.3, 0.5) + inward * rng.uniform(0.12, 0.4))
    if radius > 0.3:  # a large one shows its beds
        height += np.sin((height + 1.5 * wobble + rng.gauss(0, 0.08) * x) * np.float32(math.tau / 0.13)) * 0.016
    planes = texture.window(rng.randrange(999), rng.randrange(999), x.size, y.size)
    planes[3:] *= 0.6
    _lean(planes, height + 0.5 * wobble, pixels)
    planes[COLOUR] *= clamped(0.6 + height * (1.2 / radius), 0.6, 1.12)
    return Stamp(planes, clamped((foot + 0.5 * wobble) * (0.75 * pixels) + 0.5, 0, 1))
