"""What beasts leave in their lairs, and what grows in caves."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ....core.colours import linear
from ....core.geometry.vectors import Point
from ...modelling import Finish, Model, mixed, shaded
from ...organic import ROUND, cushion, dice_of, headings, leaves, litter, sheet, tones, waves
from ..gear import BLOOD, POTIONS, blot, heap, round_shield, spaced
from ..parts import BARK, BONE, BRASS, DYES, GOLD, HAY, SIDES, SOOT, skull, sword
from ..registry import prop

_SILK, _CALCITE = Finish("#ccccc0", "cloth"), "#c0ac88"


def _ribs(model: Model, length: float, reach: float, count: int, colour: str) -> None:
    """A backbone along X, with ribs that curl up from it."""
    for x in spaced(length / 2, 2 * count + 4):
        model.stone((x, 0, reach * 0.1), np.array([length / count / 3.2, reach * 0.14, reach * 0.12]), colour, 10)
    for x, side in itertools.product(spaced(length * 0.32, count), SIDES):
        turns, size = (
            np.linspace(0, model.rng.choice((2.3, 2.3, 2.1, 1.2)), 7),
            reach * (1 - 2.6 * (x / length + 0.05) ** 2),
        )
        path = np.column_stack(
            [x + 0.1 * reach * turns**2, side * size * np.sin(turns), reach * 0.1 + size * 0.6 * (1 - np.cos(turns))]
        )
        model.tube(path, (reach * 0.075, reach * 0.03), colour)


def _dripstone(model: Model, at: Point, profile: Sequence[Point]) -> None:
    """Fluted, from a profile of (radius, height), in bands of rock and calcite."""
    turns = np.linspace(0, math.tau, 37)[:, None]
    circle = np.hstack([np.cos(turns), np.sin(turns)])
    flutes = 1 + 0.12 * waves(model, circle, 2) + 0.07 * waves(model, circle, 0.5)
    points = np.array(
        [np.column_stack([circle * radius * flutes[:, None] + at, np.full(37, z)]) for radius, z in profile]
    )
    colour = mixed(model.rock, _CALCITE, 0.4)
    light = (0.75 + 0.2 * waves(model, points, 0.4) + 2 * (flutes - 1)) * np.linspace(0.6, 1.3, len(profile))[:, None]
    sheet(model, points, colour, light.clip(0.2)[..., None] * linear(colour))


@prop()
def _nest(model: Model) -> None:
    model.disc((0, 0, 0), 0.62, 0.05, shaded(BARK, 0.5))
    with model.placed((0, 0, 0.05), scale=1.25):
        litter(model, 420, (0.17, 0.008), HAY, 0.02)
    for x, y in model.ring(110, 1, 0.5):
        out, skew = model.rng.uniform(0.55, 0.8), model.about(0.16)
        z, run = 0.25 - 1.7 * abs(out - 0.66), np.array([x * skew - y * 0.24, y * skew + x * 0.24, model.about(0.04)])
        model.rod(
            (x * out, y * out, z) - run,
            (x * out, y * out, z) + run,
            model.rng.uniform(0.01, 0.022),
            shaded(BARK, model.rng.uniform(1, 3)),
            4,
        )
    for x, y in model.ring(model.pick(3, 2), 0.17):
        cushion(
            model, (x, y, 0.15), (0.27, 0.2, 0.2), Finish(model.pick("#b8c0a8", "#b09880"), "stone"), model.about(90), 0
        )


@prop()
def _ribcage(model: Model) -> None:
    with model.placed(turn=model.about(4)):
        _ribs(model, 2.2, 0.62, 7, BONE)


@prop()
def _great_skull(model: Model) -> None:
    model.ball((0, -0.16, 0.2), (0.27, 0.28, 0.2), BONE)
    model.tube([(0, -0.1, 0.18), (0, 0.25, 0.14), (0, 0.58, 0.1)], (0.2, 0.1), BONE, 9)
    for side in SIDES:
        model.ball((side * 0.15, -0.02, 0.3), (0.075, 0.1, 0.06), SOOT)
        model.ball((side * 0.045, 0.48, 0.195), (0.022, 0.055, 0.02), SOOT)
        model.tube(
            [(side * 0.06, 0.08, 0.34), (side * 0.14, -0.13, 0.39), (side * 0.26, -0.1, 0.3)], (0.025, 0.04), BONE
        )
        model.tube(
            [
                (side * 0.18, -0.26, 0.28),
                (side * 0.36, -0.36, 0.34),
                (side * 0.44, -0.5, 0.42),
                (side * 0.38, -0.62, 0.5),
            ],
            (0.08, 0.012),
            shaded(BONE, 0.4),
        )
        for y in spaced(0.2, 6):
            model.spike(
                (side * (0.12 - 0.13 * y), y + 0.34, 0.08), (side * (0.21 - 0.13 * y), y + 0.37, 0), 0.024, "#ece4cc"
            )


@prop()
def _carcass(model: Model) -> None:
    hide = Finish(model.pick("#7c5838", "#8c8478"), "cloth")
    with model.placed(scale=(1.4, 1, 1)):
        blot(model, (0, 0, 0), 0.42, BLOOD, drops=9)
    cushion(model, (0, -0.08, 0.03), (0.6, 0.36, 0.1), Finish("#74281f", "iron"), square=0.2)
    with model.placed((0, -0.08, 0.05)):
        _ribs(model, 0.6, 0.2, 5, mixed(BONE, BLOOD, 0.25))
    for x in (-0.34, 0.3):
        cushion(model, (x, -0.06, 0.09), (0.26, 0.36, 0.2), hide, square=0.1)
        for lean in (-0.08, 0.06):
            model.tube([(x, 0, 0.08), (x + lean, 0.24, 0.05), (x + lean * 0.4, 0.43, 0.02)], (0.055, 0.02), hide)
    model.tube([(0.36, -0.1, 0.1), (0.54, -0.2, 0.07), (0.66, -0.08, 0.05)], (0.09, 0.04), hide)


@prop()
def _web(model: Model) -> None:
    spokes = np.array([(x, y, 0.02) for x, y in model.ring(11, 0.8, 0.25)]) * dice_of(model).uniform(0.8, 1, (11, 1))
    for end in spokes:
        model.plank((0, 0, 0.02), end, 0.011, 0.004, _SILK)
    for share, (first, second) in itertools.product(
        np.linspace(0.14, 0.85, 8), zip(spokes, np.roll(spokes, 1, 0), strict=True)
    ):
        if model.rng.random() < 0.9:
            model.tube(np.array([first, (first + second) * 0.45, second]) * (share, share, 1), (0.004, 0.004), _SILK, 3)


@prop()
def _cocoon(model: Model) -> None:
    with model.placed(turn=model.about(10)):
        for x, length, width in ((-0.34, 0.24, 0.22), (-0.04, 0.56, 0.34), (0.26, 0.46, 0.22)):
            cushion(model, (x, 0, 0.1), (length, width, 0.22), shaded(_SILK, 0.75), square=0.1)
        for x in spaced(0.38, 13):
            half, skew = 0.17 - 0.2 * abs(x + 0.04), model.about(0.07)
            model.tube(
                [
                    (x - 3 * skew, -half - 0.12, 0),
                    (x - skew, -half * 0.8, 0.17),
                    (x, 0, 0.215),
                    (x + skew, half * 0.8, 0.17),
                    (x + 3 * skew, half + 0.12, 0),
                ],
                (0.006, 0.006),
                _SILK,
                3,
            )


@prop()
def _totem(model: Model) -> None:
    heap(model, (0, 0, 0), 0.28, 0.14, (model.rock,), 12)
    model.disc((0, 0, 0), 0.04, 1.1, BARK, 6)
    model.rod((-0.32, -0.04, 0.92), (0.32, -0.04, 0.95), 0.022, model.pale_wood)
    skull(model, (0, 0, 1.08), 0.095)
    for side, step in itertools.product(SIDES, range(3)):
        model.spike(
            (side * (0.14 + 0.07 * step), -0.04, 0.93),
            (side * (0.16 + 0.09 * step), 0.18, 0.75),
            0.028,
            model.rng.choice(("#a03428", "#d8d0bc")),
        )
        model.spike(
            (side * 0.05, -0.03, 1.2), (side * (0.1 + 0.06 * step), -0.26 + 0.05 * step, 1.35), 0.025, "#a03428"
        )


@prop()
def _gold_heap(model: Model) -> None:
    model.lathe([(0.68, 0), (0.4, 0.16), (0.05, 0.31)], (0, 0, 0), shaded(GOLD, 0.45), 14, rough=0.1)
    dice = dice_of(model)
    out = np.abs(dice.normal(0, 0.12, (1500, 1)) + 0.7 * dice.rand(1500, 1) ** 0.5).clip(0, 0.88)
    coins = headings(dice.uniform(0, math.tau, 1500)) * out + (0, 0, 1) * (0.38 - 0.5 * out).clip(0.012)
    leaves(
        model,
        coins,
        coins + headings(dice.uniform(0, math.tau, 1500)) * 0.045,
        1,
        tones(model, 1500, [GOLD, GOLD, BRASS, "#e0c878"]),
        ROUND,
        0.3,
    )
    for x, y in model.scatter(12, 0.55):
        model.stone((x, y, 0.39 - 0.5 * math.hypot(x, y)), (0.035, 0.035, 0.03), model.rng.choice(POTIONS[:4]), 8)
    round_shield(model, (0.35, -0.25, 0.21), 0.18, model.pick(model.cloth, DYES[1]))
    with model.placed((-0.05, 0.05, 0.3), model.about(180), tilt=72):
        sword(model)


@prop()
def _rock_column(model: Model) -> None:
    _dripstone(
        model,
        (0, 0),
        [
            (0.52, 0),
            (0.44, 0.08),
            (0.4, 0.1),
            (0.33, 0.3),
            (0.27, 0.36),
            (0.2, 0.9),
            (0.25, 1.5),
            (0.2, 1.56),
            (0.001, 1.6),
        ],
    )
    for x, y in model.ring(4, 0.42, 0.4):
        _dripstone(model, (x, y), [(0.14, 0), (0.08, 0.15), (0.05, 0.36), (0.001, 0.44)])


@prop()
def _flowstone(model: Model) -> None:
    for tier, count in enumerate((5, 4, 3, 2)):
        for x in spaced(0.13 * (count - 1), count):
            radius, z = model.rng.uniform(0.19, 0.25), 0.2 * tier + model.rng.uniform(0.12, 0.22)
            _dripstone(
                model,
                (x + model.about(0.04), 0.24 - 0.16 * tier - 0.4 * x * x),
                [(radius, 0), (radius * 0.95, z - 0.08), (radius * 0.7, z - 0.02), (0.001, z)],
            )


@prop()
def _rimstone_pool(model: Model) -> None:
    lip = mixed(model.rock, _CALCITE, 0.5)
    for tier, (x, y, radius) in enumerate(((0.08, 0.24, 0.56), (-0.32, -0.16, 0.42), (0.27, -0.32, 0.4))):
        edge = np.array(model.ring(30, 1, 0))
        edge = edge * radius * (0.92 + 0.12 * waves(model, edge, 1.4))[:, None] + (x, y)
        z = 0.04 + 0.07 * tier
        model.prism(edge, 0, z, Finish("#588480", "water-calm"))
        blot(model, (x, y, z + 0.002), radius * 0.75, Finish("#487474", "water-calm"))
        model.tube([(u, v, z) for u, v in (*edge, *edge[:2])], (0.04, 0.04), lip)
