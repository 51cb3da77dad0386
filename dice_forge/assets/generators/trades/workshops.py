"""Smithies, armouries and laboratories."""

import itertools
import math

import numpy as np

from ....core.geometry.vectors import Array
from ...modelling import Finish, Model, shaded
from ...organic import waves
from ..gear import blot, tool
from ..parts import (
    BARK,
    BRASS,
    IRON,
    LEATHER,
    SIDES,
    SOOT,
    STEEL,
    blocks,
    bucket,
    embers,
    fire,
    flame,
    open_book,
    skull,
    sword,
    table,
)
from ..registry import prop

_POTIONS = ("#4c9c58", "#a83c50", "#4478b0", "#8450a8", "#b88830")


@prop()
def _alchemy(model: Model) -> None:
    table(model, (0, 0), (1.4, 0.62, 0.52))
    places = [(-0.55, -0.16), (-0.56, 0.12), (-0.36, -0.03), (0.1, -0.17), (0.58, 0.15)]
    for (x, y), colour in zip(places, model.rng.sample(_POTIONS, 5), strict=True):
        radius = model.rng.uniform(0.055, 0.08)
        model.ball((x, y, 0.515 + radius), radius, Finish(colour, "iron"))
        model.disc((x, y, 0.51 + 2 * radius), 0.02, 0.07, "#cfe6e6", 7)
        model.disc((x, y, 0.58 + 2 * radius), 0.016, 0.025, LEATHER, 5)
    for x, y in model.ring(3, 0.08, 0):
        model.rod((x - 0.17, y - 0.17, 0.52), (x * 0.6 - 0.17, y * 0.6 - 0.17, 0.68), 0.01, IRON, 4)
    flame(model, (-0.17, -0.17, 0.53), 0.12)
    model.ball((-0.17, -0.17, 0.74), 0.095, BRASS)
    model.tube([(-0.17, -0.17, 0.8), (-0.14, -0.2, 0.92), (0, -0.2, 0.9), (0.1, -0.17, 0.73)], (0.025, 0.01), BRASS)
    model.slab((0.42, -0.2, 0.52), (0.36, 0.08, 0.06), model.dark_wood)
    for x, colour in zip(np.linspace(0.29, 0.55, 5), _POTIONS, strict=True):
        model.disc((x, -0.2, 0.56), 0.02, 0.12, colour, 6, glow=True)
    open_book(model, (0.02, 0.13, 0.52), model.rng.uniform(-15, 15))
    skull(model, (0.33, 0.06, 0.52), 0.06, 20)


@prop()
def _anvil(model: Model) -> None:
    model.lathe([(0.21, 0), (0.18, 0.06), (0.175, 0.24)], (0, 0, 0), BARK, 9, rough=0.04)
    model.disc((0, 0, 0.24), 0.155, 0.005, model.pale_wood, 9)
    side = [
        (-0.14, 0),
        (0.12, 0),
        (0.05, 0.07),
        (0.06, 0.12),
        (0.14, 0.15),
        (0.14, 0.22),
        (-0.27, 0.22),
        (-0.25, 0.17),
        (-0.08, 0.12),
        (-0.07, 0.07),
    ]
    model.panel(side, (0, 0, 0.24), 0.15, (IRON, shaded(STEEL, 0.6)))
    model.spike((0.13, 0, 0.41), (0.3, 0, 0.44), 0.05, shaded(STEEL, 0.5), 8)
    model.rod((-0.1, -0.02, 0.48), (-0.02, 0.19, 0.47), 0.013, model.pale_wood)
    model.slab((-0.1, -0.02, 0.46), (0.11, 0.05, 0.05), IRON, -20)


@prop()
def _forge(model: Model) -> None:
    for course in range(3):
        for x in (-0.48, -0.18, 0.12):
            for y in (-0.3, 0, 0.3):
                if (x, y, course) != (-0.18, 0, 2):
                    model.slab((x, y * 0.95, 0.15 * course), (0.31, 0.3, 0.15), model.masonry, bevel=0.015)
    model.slab((-0.18, 0.04, 0.3), (0.58, 0.52, 0.16), SOOT)
    embers(model, (-0.18, 0.04, 0.47), 0.26, 60)
    fire(model, (-0.18, 0.02, 0.46), 0.13)
    for course in range(6):
        foot, size = (-0.18, -0.33, 0.45 + 0.15 * course), (0.86 - 0.08 * course, 0.22, 0.15)
        blocks(model, foot, size, (3 - course % 2, 1, 1), shaded(model.masonry, 0.9 - 0.06 * course))
    model.rod((-0.1, 0.12, 0.52), (0.14, 0.42, 0.48), 0.014, STEEL)
    pear = [(-0.2, 0), (-0.05, 0.13), (0.08, 0.16), (0.16, 0.08), (0.16, -0.08), (0.08, -0.16), (-0.05, -0.13)]
    with model.placed((0.47, -0.1, 0)):
        model.slab((0, 0, 0), (0.12, 0.2, 0.28), model.dark_wood)
        model.prism(pear, 0.28, 0.4, LEATHER)
        with model.placed((0, 0, 0.42), roll=-12):
            model.prism(pear, 0, 0.025, model.pale_wood)
    bucket(model, (0.47, 0.28, 0))


@prop()
def _armour(model: Model) -> None:
    model.slab((0, 0, 0), (0.42, 0.36, 0.06), model.dark_wood, bevel=0.015)
    for side in SIDES:
        model.slab((side * 0.07, 0.03, 0.06), (0.08, 0.17, 0.05), STEEL, bevel=0.02)
        model.lathe([(0.04, 0.08), (0.05, 0.26), (0.04, 0.3), (0.062, 0.52)], (side * 0.07, 0, 0), STEEL, 7)
        model.ball((side * 0.07, 0.025, 0.3), 0.045, BRASS)
        model.ball((side * 0.165, 0, 0.84), 0.078, STEEL, 0.8)
        model.tube(
            [(side * 0.18, 0, 0.82), (side * 0.19, 0.03, 0.66), (side * 0.03, 0.14, 0.66)], (0.042, 0.034), STEEL
        )
    with model.placed(scale=(1, 0.75, 1)):
        model.lathe([(0.155, 0.44), (0.11, 0.6)], (0, 0, 0), model.cloth)
        model.lathe([(0.11, 0.59), (0.155, 0.78), (0.12, 0.88), (0.05, 0.9)], (0, 0, 0), STEEL)
    model.lathe([(0.075, 0.9), (0.085, 1.02), (0.05, 1.08), (0.01, 1.1)], (0, 0, 0), STEEL, 8)
    model.box((0, 0.06, 1.0), (0.11, 0.05, 0.02), SOOT)
    model.ball((0, -0.04, 1.12), (0.028, 0.1, 0.055), model.cloth)
    with model.placed((0, 0.15, 0.06)):
        sword(model)


@prop()
def _weapons(model: Model) -> None:
    """They lie along pegs, each further out than the one above, so that from above all are seen whole."""
    for side in SIDES:
        model.slab((side * 0.3, 0, 0), (0.07, 0.36, 0.06), model.dark_wood)
        model.plank((side * 0.3, 0.15, 0.03), (side * 0.3, -0.15, 1.12), 0.06, 0.06, model.dark_wood)
    model.plank((0, 0.11, 0.03), (0, -0.175, 1.06), 0.96, 0.02, shaded(model.dark_wood, 0.6))
    arms = model.pick(("spear", "axe", "sword"), ("axe", "sword", "sword"), ("spear", "spear", "hammer"))
    for tier, kind in enumerate(arms):
        y, z, way = 0.115 * tier - 0.1, 1.08 - 0.42 * tier, (-1) ** (tier + model.variant)
        for side in SIDES:
            model.rod((side * 0.3, y - 0.06, z - 0.02), (side * 0.3, y + 0.05, z), 0.016, model.wood)
        if kind == "sword":
            with model.placed((way * 0.42, y, z + 0.02), way * 90, (0.85, 1, 1.3), -90):
                sword(model)
        else:
            with model.placed((0, y, z), way * 90, (1.3 if kind == "spear" else 0.5, 1, 1)):
                tool(model, kind, (0, 0, 0), 0, 1.02 if kind == "spear" else 0.82)


@prop()
def _circle(model: Model) -> None:
    """Chalked by hand and scuffed since. Only some of its runes still glow."""

    def chalk(points: Array, width: float) -> None:
        points = points + 0.006 * np.column_stack([waves(model, points, 0.7) for _ in "xy"])
        for (start, end), press in zip(itertools.pairwise(points), waves(model, points[1:], 0.45), strict=True):
            if press > -0.6:
                colour = shaded("#8f9aa4", 0.75 + 0.4 * press)
                model.plank((*start, 0.004), (*end, 0.004), width * (1 + 0.45 * press), 0.004, colour)

    for radius, width in ((0.96, 0.028), (0.76, 0.02), (0.27, 0.018)):
        turns = np.linspace(0, math.tau, round(radius * 90))
        chalk(np.column_stack([np.cos(turns), np.sin(turns)]) * radius, width)
    half, out = 0.76 * math.sin(2 * math.pi / 7), 0.76 * math.cos(2 * math.pi / 7)
    for turn in np.arange(7) * 360 / 7:
        with model.placed(turn=turn + model.about(1.5)):
            chalk(np.linspace((-half, out), (half, out), 22), 0.016)
            blot(model, (0, 0.865, 0), model.rng.uniform(0.05, 0.075), "#b0a488", 0.4)
            model.disc((0, 0.865, 0), 0.028, 0.1, "#d8ccb0", 7)
            flame(model, (0, 0.865, 0.1), 0.1)
        for step in (13, 26, 39):
            glow = model.rng.random() < 0.55
            with model.placed(turn=turn + step):
                for _ in range(3):
                    at, ink = (model.about(0.025), model.rng.uniform(0.84, 0.89), 0), "#6890c8" if glow else "#78828c"
                    model.slab(at, (0.085, 0.014, 0.008), ink, model.rng.randrange(0, 180, 45), glow=glow)
