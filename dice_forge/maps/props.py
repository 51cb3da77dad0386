"""The kinds of prop: how much floor each takes, where it likes to stand, and what light it gives."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class PropKind:
    size: tuple[float, float]  # the least and most squares across
    place: Literal["wall", "open", "anywhere"]
    blocks: bool = True  # whether it must stay out of the way through
    glow: str = ""
    glow_range: float = 0.0


PROP_KINDS = {
    "arrow": PropKind((0.5, 0.6), "anywhere", blocks=False),
    "bedroll": PropKind((0.95, 1.1), "wall", blocks=False),
    "bones": PropKind((0.6, 0.9), "anywhere", blocks=False),
    "boulder": PropKind((0.5, 1.1), "wall"),
    "cairn": PropKind((0.45, 0.6), "open"),
    "campfire": PropKind((0.7, 0.85), "open", glow="#ff9a45", glow_range=6),
    "crystals": PropKind((0.5, 0.95), "wall", glow="#b58cff", glow_range=4),
    "eggs": PropKind((0.55, 0.85), "wall"),
    "fungi": PropKind((0.5, 0.95), "wall", glow="#5ff0c8", glow_range=4),
    "hoard": PropKind((0.7, 0.85), "wall", glow="#ffd27a", glow_range=2.5),
    "lantern": PropKind((0.25, 0.3), "wall", glow="#ffc070", glow_range=5),
    "rubble": PropKind((0.6, 1.1), "anywhere", blocks=False),
    "stalagmite": PropKind((0.45, 0.9), "wall"),
}
