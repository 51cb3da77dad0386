"""Options for top-down pictures and virtual tabletops."""

from dataclasses import dataclass
from typing import Annotated, Literal


@dataclass(frozen=True)
class PictureOptions:
    style: Annotated[Literal["ink", "lit"], "A quick drawing, or a render of the 3D scene from above"] = "ink"
    audience: Annotated[
        Literal["both", "gm", "players"], "Whose pictures to write. The players' show no secret, trap or number"
    ] = "both"
    grid: Annotated[bool, "Draw the grid"] = True
