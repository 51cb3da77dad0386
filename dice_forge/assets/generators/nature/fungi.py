"""Mushrooms that grow under ground."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....core.colours import linear
from ....core.geometry.vectors import Point
from ...modelling import Model, sleeve
from ...organic import dice_of, rock, waves
from ..parts import BONE
from ..registry import prop

_OUT = np.array([1, 0.93, 0.78, 0.6, 0.42, 0.24, 0.02])  # the rings of a cap, from its rim in


class _Cap(NamedTuple):
    heights: tuple[float, ...]  # of each ring, in radii
    wavy: float
    ribs: float = 0.1
    zones: float = 0.0
    scales: int = 0


_DOME = _Cap((0, 0.16, 0.32, 0.43, 0.5, 0.54, 0.55), 0.06, 0.06, scales=26)
_PARASOL = _Cap((0, 0.06, 0.14, 0.2, 0.25, 0.36, 0.46), 0.08, 0.12, 0.1, 34)
_BELL = _Cap((0, 0.2, 0.45, 0.7, 0.9, 1.02, 1.06), 0.05, 0.3)
_FUNNEL = _Cap((0.32, 0.4, 0.38, 0.28, 0.16, 0.06, 0), 0.17, 0.16, 0.3)


def _mushroom(model: Model, at: Point, radius: float, height: float, cap: _Cap, colours: Sequence[str]) -> None:
    """It leans away from the middle. `colours` are of the cap's rim, its flank and its crown."""
    sides, dice = 36 if radius > 0.13 else 14, dice_of(model)
    angles = np.arange(sides) * math.tau / sides
    way = np.column_stack([np.cos(angles), np.sin(angles)])
    swell, rib = (
        waves(model, way, 2.2) + 0.5 * waves(model, way, 0.9),
        dice.uniform(0, 1, sides) * (-1) ** np.arange(sides),
    )
    out = _OUT[:, None] * (1 + _OUT[:, None] * (cap.wavy * swell + 0.1 * cap.ribs * rib))
    rise = np.array(cap.heights)[:, None] + _OUT[:, None] ** 2 * (cap.wavy * np.roll(swell, 3) + 0.1 * cap.ribs * rib)
    top = np.dstack([out[..., None] * way, rise])
    points = np.concatenate([top[:1] * (0.2, 0.2, 0) - (0, 0, 0.1), top]) * radius
    tones = np.column_stack(
        [np.interp(-_OUT, (-1, -0.7, 0), channel) for channel in zip(*map(linear, colours), strict=True)]
    )
    light = 1 + cap.ribs * 2 * rib * _OUT[:, None] + cap.zones * (-1) ** np.arange(len(_OUT))[:, None]
    paint = tones[:, None] * (light * (1 + 0.2 * waves(model, top, 0.9)) * dice.uniform(0.8, 1.1))[..., None]
    *quads, _, crown = sleeve(len(points), sides)  # the stalk closes its foot
    with model.placed((*at, 0), tilt=-at[1] * 16, roll=at[0] * 16):
        model.lathe([(radius * 0.34, -0.02), (radius * 0.2, height * 0.4), (radius * 0.2, height)], (0, 0, 0), BONE, 7)
        with model.placed((0, 0, height)), model.made_of("stone"):
            gills = np.broadcast_to(linear(BONE), (1, sides, 3))
            faces = [*quads, crown]
            model.shape(points.reshape(-1, 3), faces, np.concatenate([gills, paint]).reshape(-1, 3), smooth=True)
            for x, y in model.scatter(round(cap.scales * min(1, radius / 0.3)), 0.8):
                z, size = np.interp(-math.hypot(x, y), -_OUT, cap.heights), model.rng.uniform(0.03, 0.075)
                flake = np.multiply((size, size * 0.7, 0.035), radius)
                model.stone(np.array([x, y, z]) * radius, flake, colours[2 * (cap is _PARASOL)], 6)


def _troop(model: Model, radii: Sequence[float], reach: float) -> list[tuple[Point, float]]:
    """Each stands against one of those before it, so that no two troops have one outline."""
    troop = [((model.about(reach - radii[0]), model.about(reach - radii[0])), radii[0])]
    for radius in radii[1:]:
        for _ in range(40):
            ((x, y), beside), turn = model.rng.choice(troop), model.about(math.pi)
            at = x + 0.85 * (beside + radius) * math.cos(turn), y + 0.85 * (beside + radius) * math.sin(turn)
            clear = all(math.dist(at, place) > 0.8 * (radius + other) for place, other in troop)
            if clear and max(map(abs, at)) + radius < reach:
                troop.append((at, radius))
                break
    return troop


@prop(in_squares=False)
def _fungi(model: Model) -> None:
    cap = model.pick(_BELL, _FUNNEL, _DOME._replace(scales=0, ribs=0.2))
    colours = model.pick(("#8cdcc0", "#3c8878", "#1c4044"), ("#9cd8cc", "#3c7888", "#20384c"))
    largest, count = model.pick((0.17, 13), (0.22, 8), (0.2, 10), (0.13, 18), (0.16, 12), (0.25, 7))
    for (x, y), radius in _troop(model, np.geomspace(largest, 0.04, count).tolist(), 0.44):
        rock(model, (x, y, 0), (radius + 0.03, radius + 0.03, 0.04), moss=0.8)
        _mushroom(model, (x, y), radius, radius * model.rng.uniform(1.9, 2.5), cap, colours)
    for x, y in model.scatter(16, 0.46):
        model.ball((x, y, 0.015), model.rng.uniform(0.012, 0.024), "#a8f0d8", glow=True)


@prop()
def _giant_mushroom(model: Model) -> None:
    cap, colours, radii = model.pick(
        (_DOME, ("#b8a488", "#7c4030", "#54281e"), (0.42, 0.2, 0.13, 0.09)),
        (_FUNNEL, ("#c0a878", "#8c6434", "#44301c"), (0.36, 0.26, 0.17, 0.1)),
        (_PARASOL, ("#c4b89c", "#a8946c", "#54402c"), (0.44, 0.14, 0.1)),
        (_BELL, ("#443c48", "#7c7080", "#a09484"), (0.28, 0.22, 0.18, 0.12, 0.09)),
        (_FUNNEL, ("#a898a0", "#604c64", "#30283c"), (0.42, 0.17, 0.14, 0.08)),
        (_BELL, ("#b49c6c", "#80603c", "#503824"), (0.33, 0.2, 0.15, 0.12, 0.08)),
    )
    for at, radius in _troop(model, radii, 0.54):
        _mushroom(model, at, radius, 1.3 * (radius / radii[0]) ** 1.5 - radius * max(cap.heights) * 0.5, cap, colours)
