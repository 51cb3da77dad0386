"""The shape of `presets/veins.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from ....core.errors import UserError, suggest
from ....core.records import Between
from ...props import PROP_KINDS
from ..base import Preset, Settings, Sheet


@dataclass(frozen=True)
class VeinsSettings(Settings):
    chambers: Annotated[int, Between(1, 100), "How many chambers the system has"]
    levels: Annotated[int, Between(1, 9), "The most levels that the system may span. 1 keeps it on one map"]
    loops: Annotated[float, Between(0, 1), "The chance that an exit left over tries to join a nearby chamber"]
    winding: Annotated[float, Between(0, 2), "How much the passages wind"]


@dataclass(frozen=True)
class Exits:
    crawl_under: Annotated[float, Between(0, 12)]
    squeeze_under: Annotated[float, Between(0, 12)]
    crack_under: Annotated[float, Between(0, 3)]
    hidden_crawl: Annotated[float, Between(1, 5)]
    entrance: Annotated[float, Between(1, 12)]
    narrowest_squares: Annotated[float, Between(0.6, 2)]
    loop_reach_squares: Annotated[float, Between(0, 30)]


@dataclass(frozen=True)
class GapBand:
    name: str
    up_to_mm: Annotated[float, Between(1, 3000)]
    chamber: str
    squares: tuple[Annotated[float, Between(2, 20)], Annotated[float, Between(2, 20)]]
    nouns: tuple[str, ...]


@dataclass(frozen=True)
class Character:
    """What a chamber is like: its words, and the props that bear them out."""

    adjectives: tuple[str, ...]
    descriptions: tuple[str, ...]
    props: Mapping[str, Annotated[float, Between(0, 100)]]
    pool: bool = False

    def __post_init__(self) -> None:
        for kind in self.props:
            if kind not in PROP_KINDS:
                raise UserError(f"unknown prop '{kind}'; {suggest(kind, PROP_KINDS)}")


@dataclass(frozen=True)
class Tables:
    title_first: tuple[str, ...]
    title_second: tuple[str, ...]
    introductions: tuple[str, ...]
    senses: tuple[str, ...]
    finds: tuple[str, ...]
    unexplored: tuple[str, ...]


@dataclass(frozen=True)
class VeinsPreset(Preset):
    settings: VeinsSettings
    sheet: Sheet
    exits: Exits
    gaps: tuple[GapBand, ...]
    characters: tuple[Character, ...]
    tables: Tables

    def __post_init__(self) -> None:
        lists = {"gaps": self.gaps, "characters": self.characters, **vars(self.tables)}
        lists |= {f"gaps[{index}].nouns": band.nouns for index, band in enumerate(self.gaps)}
        for index, character in enumerate(self.characters):
            lists[f"characters[{index}].adjectives"] = character.adjectives
            lists[f"characters[{index}].descriptions"] = character.descriptions
        for name, entries in lists.items():
            if not entries:
                raise UserError(f"'{name}' is empty; give it at least one entry")
        limits = [band.up_to_mm for band in self.gaps]
        if limits != sorted(set(limits)):
            raise UserError("the gaps are out of order; list them from the smallest 'up_to_mm' to the largest")
