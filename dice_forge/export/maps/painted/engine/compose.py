"""From a painting to a picture: paint every tile, light the whole from its heights, and shade every tile.

Two processes can share that. They claim tiles from opposite ends, swap their heights, and shade their own.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from PIL import Image

from .....core.geometry.vectors import Array
from .canvas import Painting
from .lighting import Lightmap
from .textures import HEIGHT, Texture, wrapped
from .threads import in_parallel
from .tiles import Key, Packed, Placed, Tile


class Partner(Protocol):
    """The other process."""

    def has_claimed(self, task: Hashable) -> bool: ...

    def leaves_us(self, task: Hashable) -> bool:
        """Claims it, unless the partner has."""

    def give(self, name: Hashable, value: Any) -> None: ...

    def take(self, name: Hashable) -> Any:
        """Waits until it is given."""


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What shows where the painting fades out. What it hides is never painted."""

    texture: Texture
    gain: float
    shown: Array  # a field: 1 for the painting, and 0 for the backdrop

    @cached_property
    def _repeat(self) -> Array:
        size = self.texture.size
        return (self.texture.window(0, 0, size, size, 3) * np.float32(255 * self.gain)).astype(np.uint8)

    def alone(self, tile: Tile) -> Array:
        return wrapped(self._repeat, *tile.window).copy()

    def under(self, whole: Tile, part: Tile, colour: Array) -> Array:
        """With the `colour` of a part of the tile, which it spoils."""
        bands, here = self.alone(whole), whole.overlap(part.left, part.top, colour.shape[1:])[0]
        if (part := replace(part, cell=whole.cell)).cells(self.shown).min() < 1:
            behind = bands[:, *here].astype(np.float32)
            colour -= behind
            colour *= part.field(self.shown)
            colour += behind
        bands[:, *here] = colour
        return bands


@dataclass(frozen=True)
class Composer:
    painting: Painting
    plan: Callable[[], Backdrop | None]  # gives the painting its layers
    light: Callable[[Array], Lightmap]  # from the field of heights
    partner: Partner | None = None
    name: Hashable = ""  # by which the partner knows this painting

    def picture(self) -> tuple[Image.Image, Array]:
        """And its heights."""
        picture, keys = Image.new("RGB", (self.painting.width, self.painting.height), None), self.painting.keys_in()
        missing = dict.fromkeys(keys)

        def paste(key: Key, bands: Array) -> None:
            picture.paste(Image.merge("RGB", [Image.fromarray(band) for band in bands]), key)
            del missing[key]

        heights = self._share(keys, paste, leads=True)
        for key in reversed([*missing]):
            assert self.partner
            paste(key, self.partner.take((self.name, key)))
        return picture, heights

    def assist(self) -> None:
        """The partner gets the picture."""
        partner = self.partner
        assert partner
        self._share(
            self.painting.keys_in()[::-1], lambda key, bands: partner.give((self.name, key), bands), leads=False
        )

    def _share(self, keys: list[Key], done: Callable[[Key, Array], None], leads: bool) -> Array:
        """Gives the heights. `done` gets the tiles that fall to this process."""
        painting, partner, cell = self.painting, self.partner, self.painting.light_cell
        too_late = partner and partner.has_claimed((self.name, keys[0]))
        backdrop = None if too_late else self.plan()
        heights, processes = painting.light_lattice.full(0), 2 if partner else 1
        own: dict[Key, tuple[Key, Packed, list[Placed]] | None] = {}

        def paint(key: Key) -> None:
            if partner and not partner.leaves_us((self.name, key)):
                return
            own[key] = None
            if tile := painting.painted_where(key, backdrop.shown) if backdrop else painting.painted(key):
                means = np.asarray(Image.fromarray(tile.planes[HEIGHT]).reduce(cell))
                heights[tile.top // cell :, tile.left // cell :][: means.shape[0], : means.shape[1]] = means
                own[key] = (tile.left, tile.top), tile.packed(), tile.glowing

        def shade(key: Key) -> None:
            whole = painting.blank(key, 0)
            if painted := own.pop(key):
                corner, packed, glowing = painted
                colour = lightmap.shade(tile := painting.unpacked(corner, packed), glowing)
                done(key, backdrop.under(whole, tile, colour) if backdrop else colour.astype(np.uint8))
            elif backdrop:
                done(key, backdrop.alone(whole))

        in_parallel(paint, () if too_late else keys, processes)
        painting.layers.clear()  # with their fields
        count = len(own)
        if partner and count and (count < len(keys) or not leads):
            partner.give((self.name, "heights"), heights)
        if partner and count < len(keys) and (count or leads):
            heights += partner.take((self.name, "heights"))
        if count:
            lightmap = self.light(heights)
            in_parallel(shade, list(own), processes)
        return heights
