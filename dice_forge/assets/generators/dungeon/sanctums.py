"""A wizard's house and a stronghold."""

import itertools
import math

import numpy as np

from ....core.colours import linear
from ...modelling import Finish, Model, shaded
from ...organic import cushion, sheet, waves
from ..gear import POTIONS, WICKER, chart, rim, round_shield, runes, scroll, spaced, stepped_shelves, tool
from ..household.stores import staves
from ..parts import (
    BARK,
    BRASS,
    DYES,
    GOLD,
    IRON,
    LEATHER,
    LINEN,
    PAPER,
    ROPE,
    SACKING,
    SIDES,
    SOOT,
    STEEL,
    blocks,
    book,
    candle,
    log,
    round_wall,
    stud,
    table,
)
from ..registry import prop


@prop()
def _orrery(model: Model) -> None:
    model.lathe([(0.68, 0), (0.66, 0.08), (0.6, 0.1)], (0, 0, 0), model.dark_wood)
    model.disc((0, 0, 0.08), 0.6, 0.025, Finish("#28304c", "stone"))
    runes(model, 0.53, 0.105, 24, BRASS)
    model.disc((0, 0, 0.1), 0.04, 0.7, BRASS)
    model.ball((0, 0, 0.85), 0.11, GOLD)
    for orbit, colour in enumerate(POTIONS[:4]):
        radius, z = 0.2 + 0.13 * orbit, 0.7 - 0.1 * orbit
        with model.placed(turn=140 * orbit):
            model.hoop((0, 0, z), radius, 0.018, BRASS)
            model.rod((0, 0, z), (radius, 0, z), 0.012, BRASS)
            model.ball((radius, 0, z + 0.04), 0.04 + 0.012 * orbit, colour)


@prop()
def _globe(model: Model) -> None:
    for x, y in model.ring(3, 0.28, 0):
        model.rod((x, y, 0), (x, y, 0.5), 0.025, model.wood)
    model.hoop((0, 0, 0.5), 0.28, 0.06, model.pale_wood)
    around, up = np.meshgrid(np.linspace(0, math.tau, 36), np.linspace(-1.55, 1.55, 20))
    points = np.dstack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)])
    sheet(
        model,
        points * 0.22 + (0, 0, 0.5),
        PAPER,
        np.where(waves(model, points, 1.2)[..., None] > 0.1, linear("#b8a468"), linear("#40687c")),
    )
    model.hoop((0, 0, 0.5), 0.24, 0.02, BRASS, axis=(1, 0.4, 0.3))


@prop()
def _telescope(model: Model) -> None:
    for x, y in model.ring(3, 0.36, 0):
        model.rod((y, x, 0), (0, 0, 0.72), 0.024, model.pale_wood)
    with model.placed((0, 0, 0.76), tilt=-65):
        model.lathe(
            [(0.025, -0.55), (0.025, -0.42), (0.05, -0.42), (0.055, -0.1), (0.075, -0.1), (0.09, 0.55)],
            (0, 0, 0),
            BRASS,
        )
        model.lathe([(0.085, 0), (0.094, 0.35)], (0, 0, 0), LEATHER)
        model.hoop((0, 0, 0.54), 0.09, 0.03, GOLD)


@prop()
def _scrying_pool(model: Model) -> None:
    round_wall(model, 0.66, 0.2, (0, 0.36), 10)
    runes(model, 0.56, 0.355, 20, shaded(model.masonry, 0.3))
    light = model.pick("#58a8d0", "#58c0a0")
    for ring in range(9):
        model.disc(
            (0, 0, 0),
            0.48 - 0.05 * ring,
            0.24 + 0.003 * ring,
            shaded(light, 0.1 + 0.09 * ring + 0.07 * (ring % 2)),
            glow=True,
        )


@prop()
def _scroll_rack(model: Model) -> None:
    for y, z in stepped_shelves(model, 1.1, 0.46):
        for x in spaced(0.45, 16):
            for tier in range(model.rng.choice((0, 1, 1, 2))):
                scroll(model, (x + 0.02 * tier, y + model.about(0.015), z + 0.036 * tier), model.about(8), 0.19)


@prop()
def _book_pile(model: Model) -> None:
    for x, y in model.scatter(5, 0.23):
        with model.placed((x, y, 0), scale=1.25):
            for tier in range(model.rng.randint(1, 5)):
                book(model, (model.about(0.015), model.about(0.015), 0.04 * tier), model.about(60))


@prop()
def _portal(model: Model) -> None:
    blocks(model, (0, 0, 0), (1.8, 1.3, 0.08), (5, 4, 1), shaded(model.masonry, 0.6))
    light = model.pick("#a070e8", "#e06830")
    with model.placed((0, -0.1, 0.72), tilt=-52):
        round_wall(model, 0.82, 0.2, (-0.1, 0.1), 13)
        runes(model, 0.72, 0.095, 26, light, True)
        model.disc((0, 0, 0), 0.63, 0.01, shaded(light, 0.07), glow=True)
        for arm, step in itertools.product(range(5), range(14)):
            with model.placed(turn=72 * arm + 14 * step):
                model.box(
                    (0.04 + 0.04 * step, 0, 0.015),
                    (0.05, 0.05 + 0.011 * step, 0.008),
                    shaded(light, 1.5 - 0.095 * step),
                    -35,
                    glow=True,
                )
    for side in SIDES:
        model.slab((side * 0.55, -0.45, 0.08), (0.22, 0.25, 0.85), model.masonry)


@prop()
def _specimen_vat(model: Model) -> None:
    model.lathe([(0.36, 0), (0.34, 0.14), (0.3, 0.16)], (0, 0, 0), IRON)
    model.disc((0, 0, 0.15), 0.29, 0.7, model.pick("#2c6838", "#58682c"), glow=True)
    model.hoop((0, 0, 0.86), 0.3, 0.055, BRASS)
    for x, y in model.ring(8, 0.3, 0):
        stud(model, (x, y, 0.89), 0.018)
    for x, y in model.ring(5, 0.2, 0.3):
        model.tube([(0, 0, 0.86), (x * 0.6 - y * 0.3, y * 0.6 + x * 0.3, 0.88), (x, y, 0.85)], (0.035, 0.01), "#a87c84")
    model.ball((0, 0, 0.88), 0.08, "#dcd4b8")
    model.ball((0.01, 0.015, 0.94), 0.034, SOOT)


@prop()
def _map_table(model: Model) -> None:
    table(model, (0, 0), (1.9, 1.15, 0.52), 6)
    chart(model, (0, 0, 0.522), (1.4, 0.9))
    for index, (x, y) in enumerate(model.scatter(10, 0.3)):
        model.lathe([(0.03, 0), (0.012, 0.04), (0.024, 0.08)], (x * 1.6, y, 0.53), (model.cloth, DYES[1])[index % 2], 6)
    candle(model, (-0.8, 0.42, 0.52))
    scroll(model, (0.81, -0.2, 0.52), 8, 0.34)
    tool(model, "knife", (0.56, 0.3, 0.53), 50, 0.26)


@prop()
def _ballista(model: Model) -> None:
    for turn in (45, 135):
        model.slab((0, 0, 0), (1.1, 0.13, 0.1), model.dark_wood, turn)
    model.disc((0, 0, 0.1), 0.11, 0.4, model.wood, 8)
    model.slab((0, 0, 0.5), (0.18, 1.8, 0.1), model.pale_wood)
    model.slab((0, 0.5, 0.46), (0.66, 0.16, 0.2), model.wood)
    model.rod((-0.25, -0.76, 0.58), (0.25, -0.76, 0.58), 0.045, IRON)
    for side in SIDES:
        model.disc((side * 0.24, 0.5, 0.44), 0.065, 0.26, ROPE)
        model.tube(
            [(side * 0.24, 0.5, 0.58), (side * 0.56, 0.42, 0.58), (side * 0.82, 0.2, 0.58)],
            (0.05, 0.028),
            model.pale_wood,
        )
        model.rod((side * 0.81, 0.21, 0.6), (0, -0.45, 0.62), 0.01, LINEN, 4)
        model.slab((side * 0.25, -0.76, 0.56), (0.03, 0.3, 0.04), model.wood)
    tool(model, "spear", (0, 0.25, 0.66), 0, 1.4)


@prop()
def _target(model: Model) -> None:
    for x, y in ((-0.28, 0.32), (0.28, 0.32), (0, -0.38)):
        model.rod((x, y, 0), (x * 0.2, -0.3, 0.72), 0.025, model.wood)
    with model.placed((0, 0.04, 0.46), tilt=-42):
        model.disc((0, 0, 0), 0.38, 0.08, WICKER)
        for ring, colour in enumerate((LINEN, DYES[1], LINEN, DYES[0], DYES[3])):
            model.disc((0, 0, 0.07), 0.31 - 0.063 * ring, 0.014 + 0.003 * ring, colour)
        for x, y in model.scatter(3, 0.24):
            model.rod((x, y, 0.08), (x + 0.04, y, 0.38), 0.008, model.dark_wood, 4)
            model.ball((x + 0.035, y, 0.35), (0.022, 0.01, 0.05), LINEN)


@prop()
def _dummy(model: Model) -> None:
    for turn in (45, 135):
        model.slab((0, 0, 0), (0.62, 0.08, 0.06), model.dark_wood, turn)
    model.disc((0, 0, 0), 0.04, 0.95, model.wood, 7)
    cushion(model, (0, 0, 0.68), (0.34, 0.26, 0.46), SACKING)
    model.rod((-0.32, 0, 0.8), (0.32, 0, 0.8), 0.03, model.pale_wood)
    model.ball((0, 0, 1), 0.085, model.pick(shaded(STEEL, 0.6), SACKING))
    with model.placed((-0.24, 0.08, 0.8), tilt=-45):
        round_shield(model, (0, 0, 0), 0.15, model.pick(model.cloth, DYES[1]))
    tool(model, "axe", (0.28, 0.12, 0.8), 10, 0.36)


@prop()
def _spear_barrel(model: Model) -> None:
    """They have all slid to one side."""
    staves(model, 0.24, 0.55, 0.3)
    for turn in np.linspace(-50, 50, model.pick(6, 5)).tolist():
        with model.placed(turn=turn + model.about(7)), model.placed((0, 0.1, 0.66), tilt=model.rng.uniform(66, 71)):
            tool(model, "spear", (0, 0, 0), 0, model.rng.uniform(1.15, 1.27))


@prop()
def _barricade(model: Model) -> None:
    log(model, (-0.9, 0, 0.3), (0.9, 0, 0.3), 0.075)
    for x, side in itertools.product(spaced(0.7, 5), SIDES):
        start, end = (x + side * 0.04, -side * 0.3, 0.02), (x + side * 0.04 + model.about(0.04), side * 0.27, 0.55)
        model.rod(start, end, 0.036, shaded(BARK, 1.6))
        model.spike(end, np.add(end, (0, side * 0.14, 0.13)), 0.036, shaded(model.pale_wood, 1.5), 6)


@prop()
def _strongbox(model: Model) -> None:
    model.slab((0, 0, 0), (0.62, 0.46, 0.41), model.pick(shaded(IRON, 0.8), model.dark_wood), bevel=0.015)
    for x in spaced(0.27, 4):
        model.slab((x, 0, 0), (0.05, 0.48, 0.422), shaded(IRON, 1.8))
        for y in spaced(0.19, 3):
            stud(model, (x, y, 0.424), 0.015, BRASS)
    for y in spaced(0.19, 3):
        model.slab((0, y, 0), (0.64, 0.045, 0.418), shaded(IRON, 1.5))
    model.slab((0, 0.25, 0.22), (0.12, 0.05, 0.14), BRASS, bevel=0.01)


@prop()
def _shot_pile(model: Model) -> None:
    rim(model, (0, 0, 0), (0.7, 0.7, 0.07), 0.05, model.wood)
    for tier, count in enumerate((3, 2, 1)):
        for x, y in itertools.product(spaced(0.1 * (count - 1), count), repeat=2):
            model.ball((x, y, 0.1 + 0.14 * tier), 0.1, model.dressed_stone)
