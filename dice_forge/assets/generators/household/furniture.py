"""Bedrooms and studies."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ....core.geometry.vectors import Array, Point
from ...modelling import Finish, Model, mixed, shaded
from ...organic import cushion, dice_of, drape, leaves, tones
from ..parts import (
    BRASS,
    DYES,
    LEATHER,
    LINEN,
    PAPER,
    SACKING,
    SIDES,
    SOOT,
    STRAW,
    arch,
    boards,
    book,
    bucket,
    candle,
    corners,
    open_book,
    skull,
    tub,
)
from ..registry import prop


def weave(model: Model) -> Callable[[Array, Array], Array]:
    """A blanket's pattern: banded, checked or plain with a border."""
    return model.pick(
        lambda x, y: 1 + 1.6 * (np.abs(np.abs(y) - 0.6) < 0.1),
        lambda x, y: 0.6 + 0.55 * (np.sin(x * 8) > 0) + 0.55 * (np.sin(y * 10) > 0),
        lambda x, y: 1 + 0.7 * (np.abs(np.maximum(np.abs(x), np.abs(y)) - 0.72) < 0.06),
    )


@prop()
def _bed(model: Model) -> None:
    blanket = model.pick(model.cloth, DYES[6], model.cloth, DYES[1], mixed(DYES[2], SACKING, 0.2))
    for x, y in corners(0.36, 0.66):
        height = 0.6 if y < 0 else 0.42
        model.slab((x, y, 0), (0.08, 0.08, height), model.wood)
        model.ball((x, y, height + 0.015), 0.036, model.pale_wood)
    model.panel(arch(0.68, 0.52, 0.14), (0, -0.66, 0.12), 0.055, model.pale_wood)
    model.panel(arch(0.68, 0.3, 0.06), (0, 0.66, 0.12), 0.055, model.pale_wood)
    for side in SIDES:
        model.slab((side * 0.37, 0, 0.12), (0.05, 1.26, 0.1), model.wood)
    drape(model, (0, -0.39, 0.29), (0.7, 0.5), shaded(LINEN, 0.85), 0.09, 0.008)
    drape(model, (0, 0.2, 0.32), (0.73, 0.88), blanket, 0.12, 0.03, weave(model))
    with model.placed((0, -0.2, 0.355), model.about(7)):
        drape(model, (0, 0, 0), (0.72, 0.2), mixed(LINEN, blanket, 0.1), 0.06)
    for x, width in model.pick([(0.0, 0.46)], [(-0.15, 0.32), (0.15, 0.32)]):
        cushion(model, (x, -0.48, 0.34), (width, 0.24, 0.13), LINEN, model.about(10), 0.6)


def _books(model: Model, y: float, z: float, pages: bool) -> None:
    x = -0.48
    while x < 0.43:
        thickness, height, depth = (model.rng.uniform(*span) for span in ((0.04, 0.075), (0.16, 0.235), (0.12, 0.17)))
        if model.rng.random() < 0.9:
            middle, cover = (x + thickness / 2, y + model.about(0.012)), model.rng.choice(DYES)
            model.slab((*middle, z), (thickness - 0.006, depth, height), mixed(cover, LEATHER, 0.15))
            if pages:
                model.slab(
                    (middle[0], middle[1] - 0.012, z + height),
                    (thickness * 0.3, depth - 0.03, 0.003),
                    shaded(PAPER, 0.45),
                )
        x += thickness


@prop()
def _bookshelf(model: Model) -> None:
    """The top shelf is open and shallow, so that from above two rows of books show."""
    model.slab((0, -0.18, 0), (1.04, 0.035, 1.2), model.wood)
    for side in SIDES:
        model.slab((side * 0.525, 0, 0), (0.05, 0.39, 0.92), model.pale_wood)
        model.slab((side * 0.525, -0.09, 0.92), (0.05, 0.21, 0.3), model.pale_wood)
    for z in (0.04, 0.34, 0.64):
        model.slab((0, 0, z), (1.0, 0.39, 0.04), model.pale_wood)
        _books(model, 0.095, z + 0.04, z > 0.6)
    model.slab((0, -0.08, 0.94), (1.0, 0.19, 0.04), model.pale_wood)
    _books(model, -0.085, 0.98, True)


@prop()
def _chair(model: Model) -> None:
    """Its back is dark, bowed and leans well back, so that from above nobody takes it for a crate."""
    for x, y in corners(0.13, 0.11):
        model.rod((x * 1.15, y * 1.3 + 0.03, 0), (x, y + 0.03, 0.27), 0.02, model.wood)
    turns = np.linspace(0, math.pi, 9)
    front = [(0.175 * math.cos(turn), 0.12 + 0.08 * math.sin(turn) ** 0.6) for turn in turns[1:-1]]
    model.prism([(-0.13, -0.12), (0.13, -0.12), (0.175, 0.12), *front, (-0.175, 0.12)], 0.26, 0.3, model.pale_wood)
    if (seat := model.pick(None, model.cloth, None, LEATHER, Finish(STRAW, "cloth"))) is not None:
        cushion(model, (0, 0.04, 0.305), (0.27, 0.25, 0.06), seat, square=0.45)
    # A bow that comes further round, and lower, makes arms.
    sweep = model.pick(0.3, 0.3, 0.56, 0.3, 0.42) * np.linspace(-math.pi, math.pi, 11)
    rail = np.column_stack([0.185 * np.sin(sweep), -0.185 * np.cos(sweep), 0.67 - 0.09 * sweep**2])
    model.tube(rail, (0.03, 0.03), model.dark_wood)
    for x, y, z in rail[::2].tolist():
        model.rod((x * 0.8, y * 0.55, 0.29), (x, y, z), 0.012, model.wood)
    for end in rail[[0, -1]]:
        model.ball(end, 0.034, model.dark_wood)


@prop()
def _desk(model: Model) -> None:
    boards(model, (0, -0.18, 0.45), (1.08, 0.5, 0.05), 3, model.pale_wood)
    model.slab((0, -0.17, 0.498), (0.56, 0.36, 0.005), shaded(model.pick(DYES[2], LEATHER), 0.6))
    for side in SIDES:
        model.slab((side * 0.37, -0.18, 0), (0.28, 0.44, 0.45), model.dark_wood)
        for z in (0.04, 0.175, 0.31):
            model.slab((side * 0.37, 0.04, z), (0.23, 0.02, 0.115), model.wood)
            model.ball((side * 0.37, 0.06, z + 0.06), 0.018, BRASS)
    open_book(model, (-0.08, -0.15, 0.503), model.rng.uniform(-12, 12))
    model.slab((0.19, -0.1, 0.503), (0.13, 0.18, 0.004), PAPER, -20)
    for tier in range(3):
        book(model, (-0.41, -0.24, 0.5 + 0.04 * tier), model.rng.uniform(-25, 25))
    model.disc((0.22, -0.32, 0.5), 0.028, 0.045, SOOT, 7)
    model.plank((0.22, -0.32, 0.53), (0.29, -0.37, 0.7), 0.035, 0.006, LINEN)
    candle(model, (0.43, -0.32, 0.5))
    if model.rng.random() < 0.5:
        skull(model, (0.42, -0.1, 0.5), 0.05, 30)
    with model.placed((0, 0.22, 0), 180 + model.rng.uniform(-12, 12), 0.92):
        _chair(model)


@prop()
def _lectern(model: Model) -> None:
    model.lathe(
        [(0.19, 0), (0.17, 0.05), (0.05, 0.1), (0.04, 0.3), (0.065, 0.36), (0.04, 0.42), (0.05, 0.68)],
        (0, 0, 0),
        model.dark_wood,
        8,
    )
    with model.placed((0, 0, 0.68), tilt=-22):
        model.slab((0, 0, 0), (0.48, 0.36, 0.03), model.wood, bevel=0.01)
        open_book(model, (0, 0, 0.03), scale=1.5)
        model.slab((0, 0.04, 0.078), (0.025, 0.32, 0.004), model.cloth)


@prop()
def _wardrobe(model: Model) -> None:
    model.slab((0, -0.01, 0), (0.88, 0.38, 0.09), model.dark_wood)
    model.slab((0, -0.02, 0.08), (0.82, 0.34, 1.06), model.dark_wood)
    boards(model, (0, 0, 1.13), (0.82, 0.33, 0.045), 3, model.wood)
    for side in SIDES:
        model.slab((0, side * 0.175, 1.12), (0.9, 0.055, 0.08), model.pale_wood)
        model.slab((side * 0.422, 0, 1.12), (0.055, 0.295, 0.08), model.pale_wood)
        model.slab((side * 0.195, 0.155, 0.13), (0.37, 0.025, 0.96), model.wood)
        model.panel(arch(0.25, 0.46, 0.1), (side * 0.195, 0.17, 0.57), 0.02, model.pale_wood)
        model.slab((side * 0.195, 0.17, 0.2), (0.25, 0.02, 0.28), model.pale_wood)
        model.ball((side * 0.04, 0.2, 0.56), 0.026, BRASS)
    if model.pick(True, False, True):
        cushion(model, (model.about(0.2), 0, 1.21), (0.3, 0.2, 0.08), model.pick(LINEN, DYES[1]), model.about(15), 0.7)


def _motif(model: Model, at: Point, size: float, z: float, colours: Sequence[str]) -> None:
    """Stepped lozenges, one inside another."""
    for layer, colour in enumerate(colours):
        reach = size * (1 - layer / len(colours))
        steps = [(reach * (4 - n + 0.5 * end) / 4.5, reach * (n + 0.5) / 4.5) for n in range(4) for end in (1, -1)]
        half = [*steps, *((-x, y) for x, y in steps[::-1])]
        outline = np.array([*half, *((-x, -y) for x, y in half)]) * (1.3, 1) + at
        model.prism(outline, 0, z + 0.003 * layer, colour)


@prop()
def _rug(model: Model) -> None:
    field = shaded(mixed(model.pick(model.cloth, DYES[1], model.cloth, DYES[6]), SACKING, 0.04), 0.62)
    border = shaded(model.pick(DYES[1], model.cloth, DYES[6], DYES[2]), 0.5)
    trim, dark = shaded(SACKING, 0.7), shaded(field, 0.35)
    bands = ((0, dark), (0.05, trim), (0.08, border), (0.34, trim), (0.37, dark), (0.43, field))
    for layer, (inset, colour) in enumerate(bands):
        model.slab((0, 0, 0), (1.96 - inset, 1.38 - inset, 0.004 + 0.003 * layer), colour)
    edge = [(x, side * 0.585) for x in np.linspace(-0.875, 0.875, 15) for side in SIDES]
    edge += [(side * 0.875, y) for y in np.linspace(-0.468, 0.468, 9) for side in SIDES]
    for index, (x, y) in enumerate(edge):
        model.slab((x, y, 0), (0.06, 0.06, 0.014), trim if index // 2 % 2 else shaded(field, 1.5), 45)
    for x, size in model.pick([(0.0, 0.38)], [(-0.48, 0.19), (0.0, 0.19), (0.48, 0.19)], [(-0.36, 0.27), (0.36, 0.27)]):
        _motif(
            model,
            (x, 0),
            size,
            0.026,
            (dark, trim, border, border, field, trim) if size > 0.2 else (dark, trim, border, trim),
        )
    for x in np.linspace(-0.64, 0.64, 9):
        for y in np.linspace(-0.37, 0.37, 5):
            model.slab((x, y, 0), (0.035, 0.035, 0.0225), mixed(field, trim, 0.45), 45)
    roots = np.array([(side * 0.975, y, 0.008) for side in SIDES for y in np.linspace(-0.68, 0.68, 56)])
    tips = roots * (1.075, 1, 1) + dice_of(model).normal(0, (0.008, 0.012, 0), roots.shape)
    leaves(model, roots, tips, 0.22, tones(model, len(roots), [SACKING, DYES[7]]), lean=0)


@prop()
def _bath(model: Model) -> None:
    with model.placed((-0.06, 0, 0), scale=(1.4, 1, 1)):
        tub(model, (0, 0, 0), 0.37, 0.42, 24)
        model.lathe([(0.27, 0.02), (0.312, 0.33)], (0, 0, 0), Finish("#4c6c6c", "water-calm"), 14)
    for x, y in model.scatter(model.pick(22, 0), 0.17):
        model.ball((x - 0.24, y, 0.33), model.rng.uniform(0.015, 0.04), "#d8e0dc", 0.6)
    drape(model, (0.1, 0.3, 0.43), (0.24, 0.2), LINEN, 0.08)
    bucket(model, (0.5, 0.29, 0))


@prop()
def bench(model: Model) -> None:
    boards(model, (0, 0, 0.25), (1.3, 0.32, 0.05), model.pick(2, 3, 2), mixed(model.wood, model.pale_wood))
    model.slab((0, 0, 0.1), (1.1, 0.04, 0.05), model.dark_wood)
    for side in SIDES:
        model.slab((side * 0.5, 0, 0), (0.06, 0.27, 0.25), model.dark_wood)
