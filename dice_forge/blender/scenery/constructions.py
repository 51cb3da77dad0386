"""Each construction's builder, and the light in which it is seen."""

from collections.abc import Callable
from dataclasses import dataclass

from ...core.vectors import Vector
from . import cave, village, waste
from .site import Built, Site


@dataclass(frozen=True)
class Sky:
    backdrop: str  # what the camera sees past the map
    ambient: Vector  # linear light from all round
    sun: str
    strength: float
    height: float  # of the sun, in degrees
    softness: float
    lamps: float = 1.0  # how much the map's own lights count for


@dataclass(frozen=True)
class Style:
    build: Callable[[Site], Built]
    sky: Sky
    view: str = "hero"  # the view that shows it best
    pitch: float = 50  # of the hero camera, in degrees above the horizon


_UNDERGROUND = Sky("#14131a", (0.42, 0.42, 0.5), "#e8ecff", 1.6, 62, 25)

STYLES = {
    "cave": Style(cave.build, _UNDERGROUND, pitch=53),
    "village": Style(village.build, Sky("#2b3a4a", (0.42, 0.48, 0.62), "#ffe6bc", 3.4, 42, 4, lamps=0.2), pitch=40),
    "waste": Style(waste.build, Sky("#0d0c14", (0.26, 0.34, 0.52), "#ffd4b0", 3.6, 26, 3, lamps=2.5), pitch=34),
}
