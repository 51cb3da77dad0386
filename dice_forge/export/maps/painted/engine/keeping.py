"""What several paintings of one size have in common, as the storeys of a building have the land and the roofs below."""

import functools
from collections.abc import Callable
from dataclasses import replace

from .canvas import Layer, Painting
from .compose import Partner
from .threads import Lazy
from .tiles import Key, Packed, Tile

_MOST_KEPT = 16_000_000  # pixels


class Keeper:
    def __init__(self, partner: Partner | None = None) -> None:
        self._partner = partner
        self._layers: dict[str, dict[Key, list[Layer]]] = {}

    def plan_once(self, painting: Painting, name: str, paint: Callable[[], None]) -> None:
        if name not in self._layers:
            self._layers[name] = painting.drafted(paint)
        for key, layers in self._layers[name].items():
            painting.layers[key] += layers

    def paint_once(self, painting: Painting, name: str, paint: Callable[[], None]) -> None:
        """For what lies under all else. Its pixels are kept, unless that takes much memory."""

        def keep() -> None:
            first = replace(painting, layers=painting.drafted(paint))
            for key in painting.keys_in():
                packed = Lazy(functools.partial(self._packed, first, name, key))
                painting.layers[key].append(functools.partial(_unpack, packed))

        self.plan_once(painting, name, paint if painting.width * painting.height > _MOST_KEPT else keep)

    def _packed(self, painting: Painting, name: str, key: Key) -> Packed:
        """By whichever process wants it first."""
        if self._partner and not self._partner.leaves_us((name, key)):
            return self._partner.take((name, key))
        packed = painting.painted(key).packed()
        if self._partner:
            self._partner.give((name, key), packed)
        return packed


def _unpack(packed: Lazy[Packed], tile: Tile) -> None:
    tile.unpack(packed())
