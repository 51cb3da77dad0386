"""A theme's textures and stamps at one scale. Each is made once, when it is first painted, and serves every level."""

import functools
import math
from collections.abc import Callable, Hashable

from ....assets.entries import Asset
from ....assets.materials import Surface, material
from ....assets.sprites import Box, Sprite, box_of, sprite_of
from ....core.geometry.vectors import Array, Point
from ....maps.model.theme import ROLES, Theme
from .engine.stamps import Order, order_block, order_rock, order_sprite
from .engine.textures import Texture
from .engine.threads import Lazy

_BLOCKS, _ROCKS = 4, 10  # variants of each size
_CALMED = {"ground": 0.15, "wild": 0.1, "gravel": 0.3, "shore": 0.2}  # so that tokens and props stand out on them


class Kit:
    def __init__(self, theme: Theme, pixels: int) -> None:
        self.theme, self.pixels = theme, pixels
        self._orders: dict[Hashable, Order] = {}
        self._sprites: dict[tuple[Asset, int], tuple[Lazy[Sprite], Box]] = {}
        self._textures: dict[Hashable, Texture] = {}

    def _once(self, order: Callable[..., Order], *arguments: Hashable) -> Order:
        if (key := (order, *arguments)) not in self._orders:
            self._orders[key] = order(*arguments, self.pixels)
        return self._orders[key]

    def surface(self, name: str, colour: str | None = None) -> Surface:
        """`name` is a theme's role, or a material."""
        found = self.theme.surface(name) if name in ROLES else Surface(material(name), material(name).colour)
        return Surface(found.material, colour) if colour else found

    def texture(self, name: str, colour: str | None = None, zoom: float = 1, upright: bool = False) -> Texture:
        if (key := (name, colour, zoom, upright)) not in self._textures:
            self._textures[key] = Texture(self.surface(name, colour), self.pixels * zoom, _CALMED.get(name, 0), upright)
        return self._textures[key]

    def block(
        self,
        texture: Texture,
        size: tuple[float, float],
        along: Point | Array,
        variant: int = 0,
        rounded: float = 0.015,
        rough: float = 0.004,
    ) -> Order:
        """Sizes and angles are rounded, so that a wall needs only a few dozen."""
        x, y = along
        length, width = (max(round(side * 50), 1) / 50 for side in size)
        step = 9 if length < 0.4 else 3 if length < 1.1 else 1
        angle = round(math.degrees(math.atan2(y, x)) / step) * step % 180
        seed = (angle if angle % 45 else variant % _BLOCKS) + _BLOCKS * round(length * 50)
        return self._once(order_block, texture, length, width, angle, seed, rounded, rough)

    def rock(self, texture: Texture, radius: float, variant: int) -> Order:
        step = round(math.log(radius, 1.35))
        return self._once(order_rock, texture, 1.35**step, variant % _ROCKS + _ROCKS * (step + 50))

    def sprite(self, asset: Asset, variant: int, size: float, heading: float, alone: bool = True) -> Order:
        """A tree or a bush that stands `alone` is lit as a round body."""
        if (key := (asset, variant % asset.variants)) not in self._sprites:
            self._sprites[key] = Lazy(functools.partial(sprite_of, *key, self.theme)), box_of(*key)
        grows = asset.has("plant") and asset.has("outdoor") and not asset.picture
        step = 90 if grows and asset.depth > 0.75 else 1  # it is round, and quarter turns cost a third of others
        heading = round(heading / step) * step % 360
        return self._once(order_sprite, *self._sprites[key], round(size, 2), heading, grows and alone)
