"""Options for 3D-printed terrain."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TerrainOptions:
    pass
