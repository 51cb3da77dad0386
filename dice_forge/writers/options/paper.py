"""Options for paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PaperOptions:
    pass
