"""Shrines, throne rooms and courtyards, and what lights them."""

import numpy as np

from ....core.colours import linear
from ...modelling import Finish, Model, mixed, shaded
from ...organic import cushion, drape, rock, sheet
from ..parts import (
    BRASS,
    GOLD,
    IRON,
    LINEN,
    ROPE,
    SACKING,
    SIDES,
    SOOT,
    WATER,
    arch,
    blocks,
    boards,
    book,
    bucket,
    candle,
    corners,
    dish,
    embers,
    fire,
    open_book,
    round_wall,
    shield,
    sword,
)
from ..registry import prop

_PILLAR_HEIGHT = 1.6
_POOL = Finish(WATER, "water-flowing")


@prop()
def _altar(model: Model) -> None:
    blocks(model, (0, 0, 0), (1.4, 0.77, 0.08), (4, 2, 1), shaded(model.masonry, 0.8))
    model.slab((0, -0.07, 0.08), (1.0, 0.44, 0.42), model.masonry)
    for x, y in corners(0.5, 0.2):
        model.disc((x, y - 0.07, 0.08), 0.055, 0.42, model.dressed_stone, 8)
    model.slab((0, -0.07, 0.5), (1.22, 0.58, 0.08), model.dressed_stone, bevel=0.02)
    model.slab((0, -0.07, 0.28), (0.56, 0.595, 0.303), mixed(SACKING, GOLD))
    drape(model, (0, -0.07, 0.585), (0.49, 0.6), model.cloth, rumple=0.005)
    model.slab((0, -0.07, 0.31), (0.48, 0.605, 0.27), model.cloth)
    dish(model, (model.pick(0.42, -0.42), 0.12, 0.58), 0.08, 0.04, BRASS)
    open_book(model, (0, 0.06, 0.59))
    model.lathe([(0.08, 0), (0.02, 0.05), (0.02, 0.2)], (0, -0.25, 0.585), GOLD, 8)
    model.hoop((0, -0.25, 0.87), 0.09, 0.035, GOLD, axis=(0, 1, 0))
    for x, z in model.ring(8, 1, 0):
        model.spike((x * 0.1, -0.25, 0.87 + z * 0.1), (x * 0.19, -0.25, 0.87 + z * 0.19), 0.025, GOLD)
    for side in SIDES:
        for x, y, height in ((0.5, -0.22, 0.22), (0.39, -0.14, 0.15), (0.52, -0.04, 0.1)):
            candle(model, (side * x, y, 0.58), height)


@prop()
def _banner(model: Model) -> None:
    """It hangs out from the wall at its foot, so that its cloth shows from above."""
    model.rod((-0.28, -0.03, 1.3), (0.28, -0.03, 1.3), 0.016, model.pale_wood)
    for side in SIDES:
        model.ball((side * 0.275, -0.03, 1.3), 0.028, GOLD)
    x, down = np.meshgrid(np.linspace(-1, 1, 15), np.linspace(0, 1, 12))
    folds = np.sin(x * 7 + model.about(3))
    drop = down * model.pick(0.72 + 0.18 * np.abs(x), 0.9 - 0.2 * np.abs(x))
    points = np.dstack([x * 0.24, down * (0.1 + 0.008 * folds) - 0.025, 1.3 - drop])
    gilt = (np.abs(x) > 0.8) | (down == 1) | (np.abs(x) * 1.3 + np.abs(down - 0.42) * 2.4 < 0.6)
    colours = np.where(gilt[..., None], linear(GOLD), linear(model.cloth)) * (1 + 0.2 * folds[..., None])
    sheet(model, points, model.cloth, colours)


@prop()
def _brazier(model: Model) -> None:
    for x, y in model.ring(3, 1, 0):
        model.tube(
            [(x * r, y * r, z) for r, z in ((0.23, 0), (0.1, 0.14), (0.09, 0.26), (0.18, 0.38))], (0.025, 0.02), IRON, 5
        )
    model.lathe([(0.06, 0.3), (0.2, 0.37), (0.255, 0.47), (0.22, 0.47), (0.19, 0.43)], (0, 0, 0), IRON, 12)
    model.hoop((0, 0, 0.47), 0.25, 0.03, BRASS)
    embers(model, (0, 0, 0.45), 0.19)
    fire(model, (0, 0, 0.46), 0.14)


@prop()
def _candles(model: Model) -> None:
    model.lathe([(0.13, 0), (0.03, 0.06), (0.018, 0.3), (0.04, 0.34), (0.018, 0.38), (0.018, 0.66)], (0, 0, 0), IRON, 8)
    candle(model, (0, 0, 0.65), 0.11)
    dish(model, (0, 0, 0.58), 0.17, 0.03, shaded(BRASS, 0.6))
    for x, y in model.ring(model.pick(5, 3, 6), 0.13, 0):
        model.tube([(0, 0, 0.52), (x * 0.8, y * 0.8, 0.52), (x, y, 0.6)], (0.012, 0.012), IRON, 4)
        model.ball((x + model.about(0.012), y + model.about(0.012), 0.62), 0.036, LINEN, 0.4)  # wax has run
        candle(model, (x, y, 0.6), model.rng.uniform(0.07, 0.13))


@prop()
def _torch(model: Model) -> None:
    """It leans well out from a stone corbel, so that its shaft and bracket show from above."""
    model.slab((0, -0.095, 0.56), (0.24, 0.075, 0.16), shaded(model.masonry, 0.45), bevel=0.018)
    for x in (-0.085, 0.085):
        model.rod((x, -0.08, 0.73), (x * 0.3, 0.02, 0.78), 0.014, shaded(IRON, 0.6), 4)
    model.rod((0, -0.09, 0.68), (0, 0.06, 0.84), 0.024, model.wood)
    model.lathe([(0.03, 0), (0.07, 0.07), (0.055, 0.07)], (0, 0.065, 0.81), SOOT, 8)
    fire(model, (0, 0.07, 0.87), 0.065)


@prop()
def _pew(model: Model) -> None:
    boards(model, (0, 0.03, 0.25), (1.02, 0.32, 0.04), 2, model.pale_wood)
    if model.pick(False, True, False):
        cushion(model, (model.about(0.3), 0.04, 0.31), (0.28, 0.22, 0.06), model.cloth, model.about(10), 0.65)
    elif model.pick(False, False, True):
        book(model, (model.about(0.3), 0.04, 0.29), model.about(60))
    model.slab((0, -0.16, 0.25), (1.02, 0.035, 0.34), model.wood)
    model.slab((0, -0.16, 0.58), (1.04, 0.07, 0.04), model.pale_wood, bevel=0.012)
    end = [(-0.2, 0), (0.19, 0), (0.19, 0.4), (0.13, 0.45), (-0.06, 0.45), (-0.11, 0.66), (-0.2, 0.66)]
    with model.placed(turn=90):
        for side in SIDES:
            model.panel(end, (0, side * 0.52, 0), 0.055, model.wood)


def _column_foot(model: Model) -> None:
    model.slab((0, 0, 0), (0.55, 0.55, 0.11), model.masonry, bevel=0.02)
    model.lathe([(0.26, 0.11), (0.265, 0.15), (0.21, 0.21)], (0, 0, 0), model.dressed_stone, 12)


def _drum(model: Model, bottom: float, top: float) -> None:
    flutes = [
        (x * (0.88 if n % 2 else 1), y * (0.88 if n % 2 else 1)) for n, (x, y) in enumerate(model.ring(24, 0.205, 0))
    ]
    model.prism(flutes, bottom, top, (shaded(model.dressed_stone, 0.88), model.dressed_stone))


@prop()
def _pillar(model: Model) -> None:
    """Its capital is round and narrower than its square foot, so that from above it is no pedestal."""
    _column_foot(model)
    for bottom in (0.2, 0.6, 1.0):
        _drum(model, bottom, bottom + 0.396)
    top, stone = _PILLAR_HEIGHT, model.dressed_stone
    rim = model.pick(0.25, 0.24, 0.26)
    model.lathe([(0.19, -0.24), (0.2, -0.2), (rim, -0.11), (rim, -0.07), (0.2, -0.06)], (0, 0, top), model.masonry, 12)
    for x, y in model.ring(model.pick(16, 12, 20), 1, 0):
        model.plank((0.19 * x, 0.19 * y, top - 0.05), (rim * x, rim * y, top - 0.068), 0.045, 0.02, model.masonry)
    model.lathe([(0.185, -0.07), (0.185, -0.012), (0.17, 0)], (0, 0, top), stone, 12)


@prop()
def _broken_pillar(model: Model) -> None:
    height = model.rng.uniform(0.35, 0.85)
    _column_foot(model)
    _drum(model, 0.2, height)
    for x, y in model.ring(3, 0.075):
        rock(model, (x, y, height), (0.115, 0.115, model.rng.uniform(0.05, 0.15)), model.dressed_stone)
    for x, y in model.ring(7, 0.27, 0.5):
        rock(model, (x, y, 0.11), model.rng.uniform(0.03, 0.07), model.dressed_stone)


@prop()
def _statue(model: Model) -> None:
    stone = mixed(model.dressed_stone, "#e0dcd0", 0.3)
    for z, side, height in ((0, 0.68, 0.08), (0.08, 0.54, 0.18), (0.26, 0.62, 0.06)):
        model.slab((0, 0, z), (side, side, height), shaded(model.masonry, 0.85), bevel=0.02)
    for x, y in model.ring(11, 1):
        model.tube(
            [(x * 0.1, y * 0.08 - 0.04, 0.9), (x * 0.2, y * 0.16 - 0.04, 0.32)], (0.03, 0.045), shaded(stone, 0.8)
        )
    with model.placed((0, -0.03, 0.32), scale=(1, 0.78, 1)):
        model.lathe(
            [(0.22, 0), (0.17, 0.3), (0.125, 0.52), (0.18, 0.74), (0.06, 0.83)], (0, 0, 0), stone, 12, rough=0.08
        )
    model.ball((0, -0.02, 1.22), 0.088, stone, 1.15)
    for side in SIDES:
        model.ball((side * 0.165, -0.03, 1.06), 0.075, stone)
        model.tube(
            [(side * 0.18, -0.03, 1.05), (side * 0.19, 0.06, 0.88), (side * 0.02, 0.19, 0.9)], (0.055, 0.04), stone
        )
    with model.placed((0, 0.2, 0.32)):
        sword(model)
    if model.pick(True, False):
        model.hoop((0, -0.02, 1.29), 0.07, 0.022, BRASS)
        with model.placed((-0.2, 0.12, 0.6), 35, 0.9, 25):
            shield(model, (0, 0, 0), stone)
        return
    feathers = [
        (0, 0.1),
        (0.1, -0.3),
        (0.16, -0.08),
        (0.21, -0.14),
        (0.24, 0.08),
        (0.28, 0.06),
        (0.26, 0.42),
        (0.1, 0.3),
    ]
    for turn in (-25, 205):
        with model.placed((0, -0.12, 0.95), turn), model.placed((0.05, 0, 0)):
            model.panel(feathers, (0, 0, 0), 0.04, stone)


@prop()
def _throne(model: Model) -> None:
    for z, width, depth in ((0, 1.2, 1.2), (0.08, 0.98, 0.98)):
        blocks(model, (0, depth / 2 - 0.6, z), (width, depth, 0.08), (3, 3, 1), model.dressed_stone)
        model.slab((0, depth / 2 - 0.595, z), (0.46, depth, 0.086), shaded(model.cloth, 0.6))
    with model.placed((0, -0.24, 0.16)):
        model.slab((0, 0, 0), (0.56, 0.48, 0.26), model.dark_wood)
        cushion(model, (0, 0.03, 0.28), (0.45, 0.44, 0.13), shaded(model.cloth, 1.3), square=0.65)
        model.panel(arch(0.58, 1.0, 0.26), (0, -0.23, 0), 0.07, GOLD)
        model.panel(arch(0.44, 0.6, 0.2), (0, -0.19, 0.32), 0.06, model.cloth)
        for x, z in ((-0.18, 0.92), (0, 0.98), (0.18, 0.92)):
            model.spike((x, -0.23, z), (x * 1.4, -0.23, z + 0.2), 0.05, GOLD)
        for side in SIDES:
            model.slab((side * 0.28, 0, 0.42), (0.09, 0.48, 0.05), GOLD, bevel=0.015)
            model.disc((side * 0.28, 0.2, 0), 0.04, 0.44, GOLD, 8)
            model.ball((side * 0.28, 0.22, 0.5), 0.05, GOLD)
    with model.placed((0.42, -0.02, 0.35), -30, 0.9, 12):
        shield(model, (0, 0, 0), model.cloth)


@prop()
def _fountain(model: Model) -> None:
    round_wall(model, 0.67, 0.1, (0, 0.2), 8)
    round_wall(model, 0.71, 0.17, (0.19, 0.26), 12)
    model.disc((0, 0, 0), 0.58, 0.16, _POOL, 16)
    stem = [(0.17, 0.1), (0.08, 0.24), (0.07, 0.42), (0.27, 0.54), (0.29, 0.6), (0.25, 0.6), (0.24, 0.56)]
    model.lathe(stem, (0, 0, 0), model.dressed_stone, 12)
    model.disc((0, 0, 0.56), 0.245, 0.025, _POOL)
    model.lathe([(0.06, 0.56), (0.035, 0.72), (0.085, 0.8), (0.02, 0.92)], (0, 0, 0), model.dressed_stone, 8)
    for x, y in model.ring(4, 1, 0):
        model.tube(
            [(x * r, y * r, z) for r, z in ((0.24, 0.6), (0.33, 0.59), (0.39, 0.44), (0.41, 0.16))],
            (0.018, 0.012),
            "#9cc0c4",
            4,
        )
        model.hoop((x * 0.41, y * 0.41, 0.16), 0.05, 0.008, "#9cc0c4", 8)


@prop()
def _well(model: Model) -> None:
    for course in range(3):
        round_wall(model, 0.52 if course == 2 else 0.49, 0.16, (0.14 * course, 0.14 * course + 0.14), 10, 18 * course)
    model.disc((0, 0, 0), 0.4, 0.22, shaded(_POOL, 0.6))
    for side in SIDES:
        model.slab((side * 0.45, 0, 0.4), (0.08, 0.1, 0.62), model.wood)
    model.rod((-0.54, 0, 0.9), (0.54, 0, 0.9), 0.04, model.wood, 8)
    for x in np.linspace(-0.11, 0.11, 7):
        model.hoop((x, 0, 0.9), 0.05, 0.028, ROPE, 8, (1, 0.1, 0))
    model.tube([(0.53, 0, 0.9), (0.55, 0.13, 0.8), (0.57, 0.15, 0.78)], (0.016, 0.016), IRON, 4)
    model.rod((0, 0.06, 0.9), (0, 0.06, 0.1), 0.012, ROPE, 4)
    bucket(model, (-0.2, 0.38, 0.41))
