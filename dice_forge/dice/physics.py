"""The table's physics, and how a hand lets dice go.

The simulation has its own units: a die is about 1 wide and gravity is 1. Bullet's tolerances suit that size, and the
motion is that of real dice once lengths and times are scaled back.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.vectors import UP, Array, Point, matrix_of, random_rotation, turn_about, unit
from .model import Die

GRAVITY_MM = 9810.0
STEP = 0.05  # 1/495 s for 16 mm dice
MAX_DICE = 200


@dataclass(frozen=True)
class Surface:
    friction: float = 0.5
    restitution: float = 0.3
    spin_damping: float = 0.02  # stands in for rolling resistance, which Blender does not offer


TABLE = Surface()


@dataclass(frozen=True)
class Launch:
    """Bodies as they leave the hand: one row each, in simulation units."""

    positions: Array
    rotations: Array  # 3×3 matrices
    velocities: Array
    spins: Array


@dataclass(frozen=True)
class Aim:
    heading: float = 0.0  # degrees clockwise from +Y
    strength: float = 1.0


def unit_length(dice: Sequence[Die]) -> float:
    """The millimetres that one simulation unit stands for."""
    return sum(die.bulk for die in dice) / len(dice)


def unit_time(length: float) -> float:
    """The seconds that one simulation time unit stands for."""
    return math.sqrt(length / GRAVITY_MM)


def tray_for(dice: Sequence[Die]) -> Point:
    """A tray in which these dice have room to lie flat."""
    span = max(die.radius for die in dice) * math.sqrt(95 + 17 * len(dice))
    return round(span * 1.2, 1), round(span * 0.9, 1)


def toss(count: int, radius: float, sheet: Point, aim: Aim, rng: random.Random) -> Launch:
    """Dice of this radius leave a hand at the near side of the sheet, fanning out and spinning."""
    turn = turn_about(UP, -math.radians(aim.heading))
    # The hand stays inside the sheet whichever way it is aimed.
    reach = max(min(sheet) / 2 - 1.1 * radius, 0.0)
    pitch = 2.15 * radius
    columns = max(1, min(math.ceil(math.sqrt(count) * 1.3), int(1.3 * reach / pitch) + 1))
    rows = max(1, min(math.ceil(count / columns), int(1.2 * reach / pitch) + 1))
    speed = aim.strength * math.sqrt(min(sheet)) * 0.5
    positions, velocities, spins = [], [], []
    for index in range(count):
        column, row, layer = index % columns, index // columns % rows, index // (columns * rows)
        across = (column - (min(columns, count) - 1) / 2) * pitch
        positions.append((across, row * pitch - 0.75 * reach, radius + 2.5 + layer * pitch))
        fan, pace = rng.uniform(-0.55, 0.55), speed * rng.uniform(0.6, 1.3)
        velocities.append((pace * math.sin(fan), pace * math.cos(fan), rng.uniform(-0.6, 0.3)))
        tumble = unit([rng.gauss(0, 1) for _ in range(3)]) * rng.uniform(0.8, 1.6)
        spins.append(tumble + np.array([-0.5 * pace, 0, 0]))  # the hand rolls them forward
    rotations = matrix_of([random_rotation(rng) for _ in range(count)])
    return Launch(np.array(positions) @ turn.T, rotations, np.array(velocities) @ turn.T, np.array(spins) @ turn.T)
