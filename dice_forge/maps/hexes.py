"""The hex lattice: flat tops, one unit from flat to flat, with odd columns half a hex lower."""

import math
from typing import TypeAlias

from ..core.vectors import Point, as_point
from .model import Ring

Hex: TypeAlias = tuple[int, int]  # column and row, from 0 at the top left

CORNER = 1 / math.sqrt(3)  # from the centre to a corner


def hex_centre(cell: Hex) -> Point:
    column, row = cell
    return (1 + 1.5 * column) * CORNER, row + 0.5 + 0.5 * (column % 2)


def hex_outline(cell: Hex) -> Ring:
    x, y = hex_centre(cell)
    angles = [corner * math.tau / 6 for corner in range(6)]
    return tuple(as_point((x + CORNER * math.cos(angle), y + CORNER * math.sin(angle)), 4) for angle in angles)


def hex_at(point: Point) -> Hex:
    column, row = round((point[0] / CORNER - 1) / 1.5), math.floor(point[1])
    nearby = [(column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
    return min(nearby, key=lambda cell: math.dist(hex_centre(cell), point))


def hex_name(cell: Hex) -> str:
    """Column then row, from 1: "0304"."""
    return f"{cell[0] + 1:02}{cell[1] + 1:02}"
