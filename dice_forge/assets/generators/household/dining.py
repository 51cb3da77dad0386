"""Kitchens, halls and taprooms."""

import numpy as np

from ....core.geometry.vectors import Vector
from ...modelling import Finish, Model, shaded
from ...organic import drape, rock
from ..gear import bar_top
from ..parts import (
    BARK,
    BONE,
    BRASS,
    CLAY,
    IRON,
    LINEN,
    PEWTER,
    SIDES,
    SOOT,
    STEEL,
    blocks,
    bottle,
    candle,
    cheese,
    dish,
    embers,
    fire,
    flame,
    fruit,
    jar,
    loaf,
    log,
    mug,
    plate,
    round_boards,
    stool,
    stud,
    table,
)
from ..registry import prop
from .furniture import bench
from .stores import staves


def _roast(model: Model, at: Vector) -> None:
    with model.placed(at):
        with model.placed(scale=(1.5, 1, 1)):
            dish(model, (0, 0, 0), 0.125, 0.02, PEWTER)
        model.ball((-0.01, 0, 0.05), (0.1, 0.065, 0.055), Finish("#9c5424", "iron"))
        for side in SIDES:
            model.ball((0.05, side * 0.055, 0.06), (0.05, 0.028, 0.03), "#884418")
            model.rod((0.08, side * 0.05, 0.07), (0.145, side * 0.035, 0.09), 0.01, BONE, 4)
        for x, y in model.ring(9, 0.085):
            model.stone((x * 1.55, y, 0.02), (0.02, 0.02, 0.014), model.rng.choice(("#62803a", "#c09048")), 6)


def _bowl_of_fruit(model: Model, at: Vector) -> None:
    dish(model, at, 0.12, 0.055, model.rng.choice((CLAY, model.dark_wood)))
    fruit(model, (at[0], at[1], at[2] + 0.025), 0.068, 7)


def _round_top(model: Model, radius: float) -> None:
    model.lathe([(radius * 0.55, 0), (0.06, 0.08), (0.05, 0.4), (0.14, 0.45)], (0, 0, 0), model.dark_wood, 8)
    with model.placed(turn=model.about(90)):
        rim = [(radius - 0.03, 0.44), (radius, 0.45), (radius, 0.485), (radius - 0.014, 0.497), (radius - 0.03, 0.497)]
        model.lathe(rim, (0, 0, 0), model.wood, capped=False)
        round_boards(model, (0, 0, 0.445), radius - 0.026, 0.055, model.pick(5, 6, 4), model.pale_wood)
        for x, y in model.ring(10, radius - 0.06, 0.05):
            stud(model, (x, y, 0.5))


@prop()
def _long_table(model: Model) -> None:
    table(model, (0, 0), (2.28, 0.68, 0.5))
    if runner := model.pick(model.cloth, "", shaded(LINEN, 0.8)):
        drape(model, (0, 0, 0.502), (2.1, 0.22), runner, rumple=0.004)
    for side in SIDES:
        with model.placed((model.about(0.06), side * 0.48, 0), model.about(1.5), (1.62, 0.7, 1)):
            bench(model)
        for x in (-0.84, -0.28, 0.28, 0.84):
            if model.rng.random() < 0.7:
                plate(model, (x + model.about(0.06), side * 0.22, 0.5))
                mug(model, (x + side * 0.19, side * 0.2 + model.about(0.04), 0.5))
        candle(model, (side * 0.42, model.about(0.04), 0.505), 0.14)
    _roast(model, (model.about(0.08), 0, 0.508))
    model.pick(loaf, cheese)(model, (-0.7, 0, 0.505))
    _bowl_of_fruit(model, (0.7, 0, 0.505))
    bottle(model, (-0.98, 0.02, 0.505))


@prop()
def _round_table(model: Model) -> None:
    _round_top(model, 0.39)
    with model.placed(turn=45):
        for x, y in model.ring(4, 0.52, 0.07):
            stool(model, (x, y))
            if model.rng.random() < 0.8:
                model.rng.choice((mug, plate))(model, (x * 0.46, y * 0.46, 0.5))
    candle(model, (0.05, model.about(0.04), 0.5))
    model.pick(bottle, loaf, cheese)(model, (-0.07, 0.05, 0.5))


@prop()
def _table(model: Model) -> None:
    table(model, (0, 0), (1.2, 0.64, 0.52))
    with model.placed((-0.22, 0.06, 0.52), model.rng.uniform(-15, 15)):
        model.slab((0, 0, 0), (0.36, 0.24, 0.02), model.dark_wood, bevel=0.008)
        loaf(model, (-0.05, 0, 0.02))
        model.slab((0.12, -0.03, 0.02), (0.03, 0.14, 0.006), STEEL)
        model.slab((0.12, 0.08, 0.02), (0.022, 0.08, 0.02), SOOT)
    model.pick(_bowl_of_fruit, plate, _roast)(model, (0.18, 0.1, 0.52))
    jar(model, (0.44, -0.17, 0.52), 0.2)
    bottle(model, (0.26, -0.2, 0.52))
    candle(model, (-0.47, -0.2, 0.52))
    cheese(model, (model.about(0.1), -0.19, 0.52))
    mug(model, (0.46, 0.16, 0.52))


@prop()
def _counter(model: Model) -> None:
    model.slab((0, -0.53, 0), (2.1, 0.03, 1.1), model.dark_wood)
    for x in (-1.05, 0, 1.05):
        model.slab((x, -0.46, 0), (0.05, 0.17, 1.12), model.wood)
    for z in (0.42, 0.72, 1.0):
        model.slab((0, -0.46, z), (2.1, 0.17, 0.035), model.wood)
        for x in np.linspace(-0.93, 0.93, 14 if z > 0.9 else 7):
            if model.rng.random() < 0.85:
                bottle(model, (x, -0.44, z + 0.035), model.rng.uniform(0.16, 0.23))
    model.slab((0, 0.08, 0), (2.06, 0.26, 0.6), model.dark_wood)
    for x in np.linspace(-0.82, 0.82, 5):
        model.slab((x, 0.21, 0.1), (0.33, 0.025, 0.42), model.wood, bevel=0.01)
    bar_top(model, (0, 0.08, 0.6), (2.2, 0.4))
    model.rod((-1, 0.235, 0.1), (1, 0.235, 0.1), 0.015, BRASS)
    for x in (-0.78, -0.26, 0.26, 0.78):
        stool(model, (x, 0.42), 0.4, 0.115)
        mug(model, (x + model.rng.uniform(-0.1, 0.1), model.rng.uniform(0.08, 0.2), 0.655))
    candle(model, (0, 0.03, 0.655))
    plate(model, (0.52, 0.1, 0.655))
    with model.placed((-0.98, -0.08, 0.78), tilt=-90):
        staves(model, 0.125, 0.28)


def _pot(model: Model, at: tuple[float, float, float], radius: float, brew: str) -> None:
    with model.placed(at, scale=radius):
        steps = [(0.45, 0), (0.9, 0.3), (1, 0.7), (0.82, 1.1), (0.95, 1.22), (0.76, 1.22), (0.72, 1.0)]
        model.lathe(steps, (0, 0, 0), shaded(IRON, 1.4), 12)
        model.disc((0, 0, 1), 0.73, 0.08, brew)
        for x, y in model.scatter(4, 0.55):
            model.ball((x, y, 1.08), model.rng.uniform(0.07, 0.15), shaded(brew, 1.6))


@prop()
def _cauldron(model: Model) -> None:
    embers(model, (0, 0, 0.02), 0.33, 30)
    for x, y in model.ring(7, 0.34):
        log(model, (x, y, 0.04), (x * 0.2, y * 0.2, 0.08), 0.035)
        flame(model, (x * 0.72, y * 0.72, 0.04), model.rng.uniform(0.16, 0.24), (x * 0.8, y * 0.8))
    for x, y in model.ring(3, 0.24, 0):
        model.rod((x, y, 0), (x * 0.7, y * 0.7, 0.25), 0.025, IRON)
    _pot(model, (0, 0, 0.17), 0.26, model.pick("#6c4420", "#585430"))
    model.rod((0.05, 0, 0.42), (0.24, 0.12, 0.66), 0.016, model.pale_wood)


@prop()
def _hearth(model: Model) -> None:
    """The chimney leans back and the fire lies forward, so that the flames show from above."""
    blocks(model, (0, 0, 0), (1.4, 0.63, 0.06), (5, 2, 1), shaded(model.masonry, 0.3))
    model.slab((0, -0.27, 0.05), (0.9, 0.08, 0.7), SOOT)
    rock(model, (0, 0, 0.055), (0.44, 0.27, 0.02), "#2c2826")
    for side in SIDES:
        for course in range(4):
            depth = 0.56 - 0.06 * course
            blocks(
                model,
                (side * 0.55, depth / 2 - 0.31, 0.06 + 0.165 * course),
                (0.26, depth, 0.165),
                (1, 2, 1),
                shaded(model.masonry, 0.55),
            )
    model.slab((0, -0.11, 0.72), (1.4, 0.1, 0.09), model.dark_wood)
    for course, count in enumerate((5, 4, 3, 4)):
        blocks(
            model,
            (0, -0.235, 0.72 + 0.17 * course),
            (1.36 - 0.12 * course, 0.16, 0.17),
            (count, 1, 1),
            shaded(model.masonry, 0.62 - 0.07 * course),
        )
    embers(model, (0, 0.08, 0.08), 0.2)
    for y, skew in ((0.02, 0.04), (0.19, -0.03)):
        model.rod((-0.29, y - skew, 0.12), (0.29, y + skew, 0.12), 0.042, shaded(BARK, 0.6))
    for x in (-0.12, 0.12):
        fire(model, (x, 0.1, 0.12), 0.14)
        model.rod((x * 2.8, -0.05, 0.075), (x * 2.8, 0.28, 0.075), 0.016, IRON, 4)
    model.pick(mug, bottle)(model, (0.58, -0.11, 0.81))
    candle(model, (-0.58, -0.11, 0.81))


@prop()
def _trestle_table(model: Model) -> None:
    table(model, (0, 0), (2.0, 0.72, 0.5), model.pick(4, 5, 3))


@prop()
def _dining_table(model: Model) -> None:
    table(model, (0, 0), (1.25, 0.72, 0.5), model.pick(4, 5, 3))


@prop()
def _tavern_table(model: Model) -> None:
    _round_top(model, 0.45)


@prop()
def _stool(model: Model) -> None:
    stool(model, (0, 0), radius=0.14)


@prop()
def _mug(model: Model) -> None:
    with model.placed(scale=1.25):
        mug(model, (0, 0, 0))


@prop()
def _plate(model: Model) -> None:
    with model.placed(scale=1.3):
        plate(model, (0, 0, 0))


@prop()
def _bottle(model: Model) -> None:
    bottle(model, (0, 0, 0), 0.26)


@prop()
def _candlestick(model: Model) -> None:
    with model.placed(scale=1.3):
        candle(model, (0, 0, 0), model.pick(0.13, 0.08))


@prop()
def _loaf(model: Model) -> None:
    model.slab((0, 0, 0), (0.26, 0.2, 0.02), model.dark_wood)
    model.pick(loaf, cheese)(model, (0, 0, 0.02))


@prop()
def _fruit_bowl(model: Model) -> None:
    _bowl_of_fruit(model, (0, 0, 0))


@prop()
def _roast_fowl(model: Model) -> None:
    _roast(model, (0, 0, 0))
