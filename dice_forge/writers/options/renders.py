"""Options for rendered pictures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RenderOptions:
    pass
