"""What is found in caves."""

import itertools
import math

import numpy as np

from ...core.colours import linear
from ...core.geometry.vectors import Point
from ..modelling import Finish, Model, mixed, shaded
from ..organic import cushion, drape, headings, litter, rock, sheet, waves
from .household.stores import treasure_chest
from .parts import (
    BARK,
    BONE,
    DYES,
    GOLD,
    IRON,
    LEATHER,
    LINEN,
    ROPE,
    SACKING,
    SIDES,
    SOOT,
    STEEL,
    embers,
    fire,
    skull,
    sword,
)
from .registry import prop


@prop(in_squares=False)
def _arrow(model: Model) -> None:
    for x, y in ((0, -0.45), (-0.28, 0.12), (0.28, 0.12)):
        for _ in range(3):
            start, end = (x + model.about(0.035), y + model.about(0.035), 0.012), (model.about(0.025), 0.45, 0.012)
            model.plank(start, end, 0.03, 0.02, Finish("#e0dccc", "stone"))


@prop(in_squares=False)
def _bedroll(model: Model) -> None:
    blanket = mixed(model.pick(DYES[2], DYES[0], DYES[1], DYES[6]), SACKING, 0.15)
    drape(model, (0, 0, 0.02), (0.48, 0.98), shaded(SACKING, 0.7), 0.02, 0.006)
    with model.placed((0, 0.12, 0.06), model.about(5)):
        drape(model, (0, 0, 0), (0.44, 0.66), blanket, 0.04, 0.03, lambda x, y: 1 + 0.9 * (np.abs(y - 0.55) < 0.07))
    with model.placed((0, -0.18, 0.1), model.about(14)):
        drape(model, (0, 0, 0), (0.42, 0.15), mixed(blanket, LINEN, 0.4), 0.035)
    cushion(model, (0, -0.37, 0.06), (0.32, 0.16, 0.1), shaded(LINEN, 0.75), model.about(12))
    with model.placed((0.36, -0.28, 0), model.about(30)):
        cushion(model, (0, 0, 0.08), (0.19, 0.24, 0.17), shaded(LEATHER, 1.4))
        cushion(model, (0, -0.04, 0.15), (0.18, 0.14, 0.06), shaded(LEATHER, 2.2), square=0.7)
        for x in (-0.04, 0.04):
            model.slab((x, 0, 0.16), (0.016, 0.16, 0.024), shaded(LEATHER, 0.5))


def long_bone(model: Model, start: Point, end: Point, radius: float = 0.015) -> None:
    model.rod((*start, 0.02), (*end, 0.02), radius, BONE, 5)
    for x, y in (start, end):
        model.stone((x, y, 0.02), np.full(3, radius * 2), BONE, 8)


def _ribcage(model: Model, missing: float = 0.0) -> None:
    for y in np.linspace(-0.11, 0.17, 9):
        model.box((0, y, 0.018), (0.032, 0.026, 0.03), BONE)
    for y, reach in ((-0.09, 0.075), (-0.05, 0.1), (-0.01, 0.11), (0.03, 0.105), (0.07, 0.09)):
        for side in SIDES:
            rib = [
                (0, y, 0.02),
                (side * reach * 0.7, y - 0.008, 0.03),
                (side * reach, y + 0.012, 0.05),
                (side * reach * 0.7, y + 0.035, 0.08),
            ]
            if model.rng.random() >= missing:
                model.tube(rib, (0.013, 0.009), BONE, 4)


def skeleton(model: Model) -> None:
    """Laid out along Y, one unit long, with its head at the back."""
    skull(model, (0, -0.42, 0), 0.06, model.about(20))
    with model.placed((0, -0.21, 0)):
        _ribcage(model)
    for side in SIDES:
        model.ball((side * 0.042, 0, 0.02), (0.042, 0.036, 0.02), BONE)
        for joints in (((0.12, -0.31), (0.14, -0.14), (0.08, 0)), ((0.06, 0.04), (0.05, 0.25), (0.045, 0.46))):
            for (x, y), (next_x, next_y) in itertools.pairwise(joints):
                long_bone(model, (side * x, y), (side * next_x + model.about(0.012), next_y - 0.02), 0.013)


@prop(in_squares=False)
def _bones(model: Model) -> None:
    if model.pick(False, True, False, False):
        with model.placed(turn=model.about(40), scale=1.04):
            skeleton(model)
        return
    with model.placed(turn=model.about(180)):
        skull(model, (model.about(0.15), -0.28, 0), 0.075, model.about(70))
        if model.pick(True, True, False, True):
            _ribcage(model, 0.25)
        for x, y in model.scatter(8, 0.38)[2:]:
            with model.placed((x, y, 0), model.about(180)):
                half = model.rng.uniform(0.03, 0.12)
                long_bone(model, (-half, 0), (half, 0))


@prop(in_squares=False)
def _boulder(model: Model) -> None:
    moss = model.pick(0, 0.35, 0, 0.2, 0)
    for x, y, size in model.pick([(-0.03, 0.0, 0.44)], [(-0.14, -0.08, 0.35), (0.22, 0.18, 0.26)], [(0.0, 0.03, 0.42)]):
        rock(model, (x, y, size * 0.3), (size, size * model.rng.uniform(0.8, 1), size), moss=moss)
    for x, y in model.ring(5, 0.4, 0.5):
        rock(model, (x, y, 0.02), model.rng.uniform(0.04, 0.11))


@prop(in_squares=False)
def _cairn(model: Model) -> None:
    for tier, (count, reach) in enumerate(((8, 0.33), (6, 0.24), (4, 0.15), (3, 0.08), (1, 0))):
        for x, y in model.ring(count, reach):
            rock(model, (x, y, 0.08 + 0.19 * tier), (0.17, 0.17, 0.14), shaded(model.masonry, 0.7 + 0.12 * tier))


@prop(in_squares=False)
def _campfire(model: Model) -> None:
    rock(model, (0, 0, 0), (0.38, 0.38, 0.03), "#38322e")
    embers(model, (0, 0, 0.03), 0.28, 30)
    for x, y in model.ring(12, 0.4):
        rock(model, (x, y, 0.04), (model.rng.uniform(0.08, 0.11), model.rng.uniform(0.08, 0.11), 0.09))
    for x, y in model.ring(5, 0.33):
        model.rod((x, y, 0.08), (x * 0.15, y * 0.15, 0.2), 0.036, (shaded(BARK, 1.8), shaded(BARK, 0.1)))
    fire(model, (0, 0, 0.08), 0.2)


@prop(in_squares=False)
def _crystals(model: Model) -> None:
    """Each clump fans out of its own stone: a place, a share of the full size, a count and the way that it leans."""
    clumps = model.pick(
        [((-0.14, -0.12), 1.0, 8, (0.35, 0.3)), ((0.27, -0.2), 0.4, 6, (0, 0))],
        [((-0.27, 0.08), 0.5, 7, (0, 0.2)), ((0.02, -0.08), 0.85, 6, (0, 0.3)), ((0.3, 0.1), 0.4, 6, (0.1, 0))],
        [((0.02, 0.02), 0.95, 4, (-0.2, 0.2)), ((0.2, -0.2), 0.45, 9, (0, 0)), ((-0.22, -0.22), 0.35, 6, (0, 0))],
        [((x, y), 0.48, 7, (-2 * x, -2 * y)) for x, y in model.ring(4, 0.3, 0.3)],
        [((0.1, -0.2), 0.9, 11, (-0.25, 0.5))],
        [((-0.17, 0.14), 0.7, 8, (0.1, -0.2)), ((0.2, -0.14), 0.62, 7, (-0.1, 0.1))],
    )
    tips = model.pick(("#7c68a4", "#544484", "#9888b4"), ("#70649c", "#484078"), ("#8c7ca8", "#a498b8", "#604c80"))
    for (x, y), size, count, (east, north) in clumps:
        rock(model, (x, y, 0), (0.08 + 0.2 * size, 0.08 + 0.17 * size, 0.12 * size))
        for index, (u, v) in enumerate(model.scatter(count, 0.62)):
            length = size * model.rng.uniform(0.6, 0.85) * (1 - 0.5 * index / count)
            radius, lean = length * model.rng.uniform(0.11, 0.18), (u + east, v + north, 1)
            profile = [(radius * 0.8, 0), (radius, length * 0.78), (0.003, length)]
            foot, colours = (x + 0.2 * size * u, y + 0.2 * size * v, 0), ("#38246c", model.rng.choice(tips))
            model.lathe(profile, foot, colours, 6, lean, 0.12, glow=index % 5 == 3)
    for x, y in model.ring(7, 0.4, 0.5):
        model.stone((x, y, 0.01), (0.04, 0.02, 0.02), ("#38246c", model.rng.choice(tips)), 6)


@prop(in_squares=False)
def _eggs(model: Model) -> None:
    litter(model, 260, (0.24, 0.018), ("#6a5c3c", "#7c6c48", "#4c4630"), 0.04)
    for x, y in model.scatter(model.pick(6, 4, 7), 0.27):
        radius = model.rng.uniform(0.085, 0.11)
        with model.placed((x, y, radius + 0.02), model.about(180)):
            model.ball((0, 0, 0), (radius * 1.3, radius, radius), ("#74804c", Finish("#d4cea4", "stone")))
            for dx, dy in model.scatter(7, 0.7):
                spot = np.array([dx * 1.3, dy, math.sqrt(1 - dx * dx - dy * dy) - 0.04]) * radius
                model.stone(spot, (0.014, 0.014, 0.008), "#6d5c38", 6)


@prop(in_squares=False)
def _hoard(model: Model) -> None:
    with model.placed((0, -0.14, 0), scale=0.85):
        treasure_chest(model, lid=105)
    rock(model, (0.02, 0.17, 0), (0.3, 0.24, 0.08), shaded(GOLD, 0.4))
    heap = [
        (x * 1.1, y * 0.75 + 0.18, 0.11 * max(1 - math.hypot(x, y) / 0.36, 0) ** 0.5) for x, y in model.scatter(85, 0.4)
    ]
    for at in [*heap, *((x * 1.7, y * 0.9 - 0.14, 0.3 - 0.3 * math.hypot(x, y)) for x, y in model.scatter(40, 0.15))]:
        metal, lean = model.rng.choice((GOLD, GOLD, shaded(GOLD, 1.4), STEEL)), (model.about(0.5), model.about(0.5), 1)
        model.lathe([(0.028, 0), (0.028, 0.012)], at, metal, 6, lean)
    for (x, y), colour in zip(model.ring(4, 0.15), ("#b82038", "#20985c", "#3060c8", "#9840b8"), strict=True):
        model.stone((x + 0.04, y + 0.2, 0.11), (0.032, 0.032, 0.03), colour, 8, glow=True)
    with model.placed((0.4, 0.4, 0.03), -50, 0.8, 78):
        sword(model)


@prop(in_squares=False)
def _lantern(model: Model) -> None:
    model.lathe([(0.48, -0.05), (0.42, 0.16)], (0, 0, 0), IRON, 6)
    model.lathe([(0.34, 0.16), (0.4, 1.0)], (0, 0, 0), "#e8a050", 6, glow=True)
    for x, y in model.ring(6, 1, 0):
        model.rod((x * 0.33, y * 0.33, 0.1), (x * 0.42, y * 0.42, 1.02), 0.04, IRON, 4)
    model.lathe([(0.31, 1.0), (0.08, 1.3)], (0, 0, 0), shaded(IRON, 0.5), 6)
    model.hoop((0, 0, 1.42), 0.16, 0.05, IRON, 8, (0, 1, 0))


@prop(in_squares=False)
def _rubble(model: Model) -> None:
    for index, (x, y) in enumerate(model.scatter(26, 0.43)):
        size = model.rng.uniform(0.65, 1.15) * 0.17 / (1 + 0.2 * index)
        at = (x + model.about(0.04), y + model.about(0.04), size * 0.6)
        rock(
            model,
            at,
            (size, size * model.rng.uniform(0.7, 1), size * 0.7),
            model.rng.choice((model.dressed_stone, model.masonry)),
        )


@prop(in_squares=False)
def _stalagmite(model: Model) -> None:
    """Cones of dripstone on one skirt, ringed by their growth and palest at the wet tip."""
    spires = model.pick(
        [(-0.06, -0.04, 0.36), (0.27, 0.2, 0.17), (-0.18, 0.33, 0.1)],
        [(-0.19, 0.08, 0.28), (0.18, -0.08, 0.27), (0.1, 0.32, 0.11), (-0.16, -0.3, 0.09)],
        [(0.04, 0.03, 0.42), (-0.34, -0.26, 0.1)],
        [(0.12, 0.14, 0.29), (-0.22, 0.1, 0.2), (-0.08, -0.24, 0.18), (0.27, -0.22, 0.12), (-0.12, 0.37, 0.07)],
    )
    out = np.array([1.12, 0.92, 0.8, 0.7, 0.58, 0.5, 0.38, 0.3, 0.2, 0.12, 0.02])[:, None]
    rise = np.array([0, 0.05, 0.09, 0.19, 0.24, 0.38, 0.45, 0.66, 0.78, 0.96, 1])[:, None]
    way = headings(np.linspace(0, -math.tau, 29))[:, :2]
    foot, tip = (np.array(linear(mixed(model.rock, "#c8b898", share))) for share in (0.1, 0.85))
    for x, y, radius in spires:
        flutes = 1 + out**2 * (0.12 * waves(model, way, 1.6) + 0.07 * waves(model, way, 0.45))
        flat = radius * (out * flutes)[..., None] * way + rise[..., None] * (model.about(0.05), model.about(0.05))
        height = np.broadcast_to(1.36 * radius / spires[0][2] * rise, flutes.shape)
        light = flutes**3 * (1 + 0.14 * (-1) ** np.arange(len(out))[:, None])
        colours = (foot + (tip - foot) * rise[..., None] ** 0.7) * light[..., None]
        sheet(model, np.dstack([flat + (x, y), height])[:, ::-1], model.rock, colours[:, ::-1])


@prop(in_squares=False)
def _cobweb(model: Model) -> None:
    """A tent of threads, pegged to the floor, so that it suits any corner."""
    peak, silk = np.array([0, -0.42, 0.6]), "#c4c4bc"
    turns = np.linspace(0, math.pi, 9)
    pegs = [np.array([0.48 * math.cos(a), model.rng.uniform(0.65, 0.88) * math.sin(a) - 0.42, 0]) for a in turns]
    for peg in pegs:
        model.rod(peak, peg, 0.0035, silk, 3)
    for share in np.linspace(0.15, 0.85, 8):
        for first, second in itertools.pairwise(peak + (peg - peak) * share for peg in pegs):
            if model.rng.random() > 0.35 * share:
                model.tube([first, (first + second) * 0.45 + peak * 0.1, second], (0.0025, 0.0025), silk, 3)
    if model.pick(True, False, False):
        x, y, z = peak + (pegs[model.rng.randint(3, 5)] - peak) * 0.5
        model.ball((x, y, z + 0.03), (0.025, 0.035, 0.025), SOOT)
        for dx, dy in model.ring(8, 0.075):
            model.rod((x, y, z + 0.04), (x + dx, y + dy, z - 0.6 * dy), 0.005, SOOT, 3)


def rope(model: Model, height: float) -> None:
    """A knotted rope that hangs from `height` to a coil on the floor."""
    model.rod((0, 0, 0), (0, 0, height), 0.035, ROPE)
    for knot in np.arange(0.4, height, 0.45):
        model.ball((0, 0, knot), 0.07, ROPE)
    model.lathe([(0.2, 0), (0.22, 0.06), (0.17, 0.12), (0.1, 0.05)], (0.08, 0, 0), ROPE)


def beam(model: Model, span: float) -> None:
    """What a rope is tied to, laid across a hole."""
    model.rod((-span, 0, 0.12), (span, 0, 0.12), 0.055, model.pale_wood)
    model.rod((-0.08, 0, 0.12), (0.08, 0, 0.12), 0.075, ROPE, 8)
