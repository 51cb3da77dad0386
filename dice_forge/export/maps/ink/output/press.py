"""Pictures of many drawings that have much in common, as a building's storeys and their handouts do."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from .....core.geometry.vectors import Array
from ..drawing import Drawing
from .raster import draw_on, pixels_of

_REMEMBERED = 2  # a map's levels alternate with its handout's
_WORTH_KEEPING = 20  # items


@dataclass(frozen=True, eq=False)
class _Proof:
    drawing: Drawing
    pixels: Array


class Press:
    """At one scale. A picture is the same whatever was drawn before it."""

    def __init__(self, pixels_a_square: int) -> None:
        self._scale = pixels_a_square
        self._latest: _Proof | None = None
        self._drawn: deque[Drawing] = deque(maxlen=_REMEMBERED)
        self._starts: deque[_Proof] = deque(maxlen=_REMEMBERED)  # of the items with which several have begun

    def pixels(self, drawing: Drawing, font_file: Path | None, report: Callable[[str], None]) -> Array:
        """As `pixels_of` gives them. They may be handed out again, so they are not to be changed."""
        if self._latest is None or not drawing.looks_like(self._latest.drawing):
            self._latest = None  # its memory serves the next
            pixels, done = self._begun(drawing)
            rest = replace(drawing, items=drawing.items[done:])
            self._latest = _Proof(drawing, draw_on(pixels, rest, self._scale, font_file, report))
            self._drawn.append(drawing)
        return self._latest.pixels

    def _begun(self, drawing: Drawing) -> tuple[Array, int]:
        """A picture of its first items, and how many they are."""
        starts = [start for start in self._starts if drawing.shared_start(start.drawing) == len(start.drawing.items)]
        start = max(starts, key=lambda start: len(start.drawing.items), default=None)
        pixels = start.pixels.copy() if start else pixels_of(replace(drawing, items=[]), self._scale)
        done = len(start.drawing.items) if start else 0
        shared = max(map(drawing.shared_start, self._drawn), default=0)
        if shared < done + _WORTH_KEEPING:
            return pixels, done
        draw_on(pixels, replace(drawing, items=drawing.items[done:shared]), self._scale)
        if start:
            self._starts.remove(start)
        self._starts.append(_Proof(replace(drawing, items=drawing.items[:shared]), pixels.copy()))
        return pixels, shared
