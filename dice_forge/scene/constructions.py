"""Each construction's builder, and the light in which it is seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..assets.modelling import mixed
from ..core.colours import linear
from ..core.geometry.vectors import as_vector
from ..maps.model.theme import Lighting, Theme
from . import cave, village, waste
from .nodes import Sky
from .site import Built, Site
from .walled import builders


@dataclass(frozen=True)
class Style:
    build: Callable[[Site], Built]
    sky: Sky
    view: str = "hero"  # the view that shows it best
    pitch: float = 50  # of the hero camera, in degrees above the horizon
    terraced: bool = False  # its levels stand on bedrock, and so a picture moves them only sideways and back
    outskirts: Callable[[Site], None] | None = None  # lays the rest of the grid


_UNDERGROUND = Sky("#14131a", (0.3, 0.33, 0.46), "#fff0e0", 1.6, 56, 15, lamps=1.25, noon=79)

_TORCHLIT = Sky("#14131a", (0.42, 0.45, 0.55), "#e6eaf8", 1.9, 64, 22, lamps=0.58, noon=79)
_AFTERNOON = Sky("#232c3a", (0.4, 0.47, 0.64), "#ffe4bc", 2.9, 36, 5, lamps=0.32, noon=66)
_EVENING = Sky("#1c2130", (0.42, 0.48, 0.68), "#ffe2c2", 2.1, 30, 8, lamps=0.3, noon=68)
_STARLIT = Sky("#0d0c14", (0.33, 0.38, 0.54), "#ece6e6", 2.7, 44, 6, lamps=0.9, noon=74)

STYLES = {
    "dungeon": Style(builders.dungeon, _TORCHLIT, pitch=59),
    "fort": Style(builders.fort, _AFTERNOON, "iso", pitch=29, outskirts=builders.outskirts),
    "ruin": Style(builders.ruin, _STARLIT, pitch=48, outskirts=builders.outskirts),
    "timber": Style(builders.timber, _EVENING, "iso", pitch=27, outskirts=builders.outskirts),
    "cave": Style(cave.build, _UNDERGROUND, pitch=50, terraced=True),
    "village": Style(village.build, Sky("#2b3a4a", (0.42, 0.48, 0.62), "#ffe6bc", 3.4, 42, 4, lamps=0.2), pitch=46),
    "waste": Style(waste.build, Sky("#0d0c14", (0.26, 0.34, 0.52), "#ffd4b0", 3.6, 26, 3, lamps=2.5), pitch=37),
}


def sky_of(construction: str, theme: Theme) -> Sky:
    """The construction's own, tinted and dimmed as far as the theme's light differs from the usual."""
    sky, light, usual = STYLES[construction].sky, theme.light, Lighting()
    if light == usual:
        return sky
    gain = (light.brightness / usual.brightness) ** 0.7
    tint = [(own / plain) ** 0.7 for own, plain in zip(linear(light.ambient), linear(usual.ambient), strict=True)]
    ambient = as_vector(part * share * gain for part, share in zip(sky.ambient, tint, strict=True))
    return replace(sky, ambient=ambient, sun=mixed(sky.sun, light.sun, 0.6), strength=sky.strength * gain)
