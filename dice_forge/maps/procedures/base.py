"""What every procedure has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...core.colours import srgb
from ...dice.throws import Thrower
from ..model import Map


@dataclass(frozen=True)
class Theme:
    rock: str
    strata: str
    floor: str
    water: str

    def __post_init__(self) -> None:
        for colour in vars(self).values():
            srgb(colour)


@dataclass(frozen=True)
class Preset:
    version: int
    name: str
    procedure: str
    description: str
    credit: str
    theme: Theme
    settings: Any  # each procedure has its own record, which the panel shows


@dataclass(frozen=True)
class Procedure:
    preset_type: type[Preset]
    make: Callable[[Any, int, Thrower], Map]  # takes its own preset type, the seed and a thrower
