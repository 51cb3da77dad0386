"""Farm animals."""

from ....core.geometry.vectors import Vector
from ...modelling import Finish, Model, shaded
from ...organic import cushion, drape
from ..gear import spaced
from ..parts import BONE, DYES, GOLD, LEATHER, LINEN, SIDES, SOOT, corners
from ..registry import prop


def _beast(model: Model, hide: str, body: Vector, height: float, leg: float) -> None:
    """One body from rump to chest, drawn in at the flank, on four legs. `body` gives its radii."""
    width, length, depth = body
    girths = (0.1, 0.55, 0.88, 1, 0.97, 0.88, 0.97, 1, 0.9, 0.84, 0.6, 0.1)
    places = (-1.03, -0.97, -0.82, -0.62, -0.44, -0.28, -0.05, 0.2, 0.48, 0.7, 0.92, 1)
    with model.placed((0, 0, height), scale=(width, length, depth)):
        model.lathe(list(zip(girths, places, strict=True)), (0, 0, 0), hide, 16, (0, 1, 0))
    for x, y in corners(width * 0.6, length * 0.66):
        model.tube([(x, y, height), (x, y - 0.03, height * 0.45), (x, y, 0)], (leg * 2, leg), hide)


@prop()
def _horse(model: Model) -> None:
    coat, mane = model.pick(
        ("#5c3c28", "#241c18"), ("#94908a", "#54504a"), ("#383230", "#1c1818"), ("#846440", "#c0b090")
    )
    with model.made_of("cloth"), model.placed((0, -0.14, 0)):
        _beast(model, coat, (0.22, 0.52, 0.22), 0.78, 0.04)
        with model.placed((0, 0.36, 0.85), model.about(16)):
            model.tube([(0, 0, 0), (0, 0.18, 0.2), (0, 0.36, 0.33)], (0.15, 0.075), coat, 9)
            model.ball((0, 0.41, 0.34), (0.085, 0.11, 0.085), coat)
            model.tube([(0, 0.42, 0.34), (0, 0.66, 0.2)], (0.075, 0.05), coat, 9)
            model.ball((0, 0.66, 0.2), 0.054, shaded(coat, 0.4))
            model.plank((0, 0.44, 0.422), (0, 0.62, 0.29), 0.028, 0.012, LINEN)
            for step in range(16):
                y, z = 0.022 * step - 0.02, 0.2 + 0.0165 * step
                fall = (0.13 - 0.004 * step + model.about(0.015), y - 0.05, z - 0.09)
                model.tube([(-0.02, y, z - 0.01), (0.04, y - 0.01, z), fall], (0.026, 0.008), mane, 5)
            for side in SIDES:
                model.spike((side * 0.05, 0.37, 0.39), (side * 0.1, 0.36, 0.5), 0.03, coat)
                model.ball((side * 0.072, 0.46, 0.36), 0.016, SOOT)
        for x in spaced(0.05, 4):
            model.tube([(0, -0.5, 0.88), (x * 0.6, -0.66, 0.8), (x + 0.03, -0.78, 0.4)], (0.03, 0.02), mane, 5)
        if model.variant % 2 == 0:
            drape(model, (0, 0.04, 1.0), (0.48, 0.36), model.pick(model.cloth, DYES[1], DYES[2]), 0.16, 0.004)
            cushion(model, (0, 0.04, 1.03), (0.22, 0.3, 0.09), shaded(LEATHER, 1.4), square=0.3)
            model.ball((0, -0.08, 1.07), (0.1, 0.03, 0.04), LEATHER)


@prop()
def _cow(model: Model) -> None:
    coat, patch = model.pick(("#c8c0b0", "#302a28"), ("#84502c", "#c8bca4"))
    with model.made_of("cloth"), model.placed((0, -0.12, 0)):
        _beast(model, coat, (0.28, 0.52, 0.26), 0.6, 0.045)
        for x, y in ((0.09, -0.28), (-0.1, 0.02), (0.07, 0.27)):
            cushion(model, (x, y, 0.76), (0.27, 0.3, 0.22), patch, model.about(90), 0.1)
        model.tube([(0, 0.4, 0.66), (0, 0.64, 0.72), (0, 0.86, 0.6)], (0.16, 0.08), coat, 9)
        model.ball((0, 0.86, 0.6), (0.085, 0.06, 0.07), "#b88c80")
        model.tube([(0, -0.52, 0.74), (0.03, -0.62, 0.6), (0.08, -0.66, 0.3)], (0.02, 0.024), patch, 5)
        for side in SIDES:
            model.tube(
                [(side * 0.07, 0.66, 0.8), (side * 0.18, 0.67, 0.85), (side * 0.19, 0.76, 0.9)], (0.024, 0.007), BONE, 5
            )
            model.ball((side * 0.16, 0.6, 0.74), (0.07, 0.035, 0.02), patch)


@prop()
def _pig(model: Model) -> None:
    skin = model.pick("#c89884", "#8c7468")
    with model.made_of("cloth"), model.placed((0, -0.06, 0)):
        _beast(model, skin, (0.18, 0.3, 0.16), 0.26, 0.028)
        model.tube([(0, 0.24, 0.28), (0, 0.37, 0.26), (0, 0.48, 0.2)], (0.14, 0.045), skin, 9)
        model.ball((0.05, -0.1, 0.36), (0.1, 0.12, 0.075), shaded(skin, 0.5))
        model.hoop((0, -0.33, 0.33), 0.028, 0.014, skin, 7)
        for side in SIDES:
            model.spike((side * 0.07, 0.28, 0.38), (side * 0.16, 0.39, 0.36), 0.05, shaded(skin, 0.7))


@prop()
def _sheep(model: Model) -> None:
    wool, face = Finish(model.pick("#ccc4ac", "#bcb49c", "#58504a"), "cloth"), "#38302c"
    with model.placed((0, -0.08, 0)):
        _beast(model, face, (0.15, 0.26, 0.14), 0.34, 0.02)
        for x, y in model.scatter(44, 1):
            model.ball((x * 0.16, y * 0.28, 0.5 - 0.13 * (x * x + y * y)), model.rng.uniform(0.045, 0.06), wool)
        model.tube([(0, 0.24, 0.44), (0, 0.36, 0.48), (0, 0.49, 0.42)], (0.08, 0.035), face)
        for side in SIDES:
            model.ball((side * 0.085, 0.35, 0.5), (0.05, 0.02, 0.015), face)


@prop()
def _hens(model: Model) -> None:
    for x, y in model.ring(3, 0.22, 0.3):
        plumage = Finish(model.rng.choice(("#a05c2c", "#d4ccb8", "#7c4424")), "cloth")
        with model.placed((x, y, 0), model.about(180)):
            model.disc((0, 0, 0), 0.012, 0.08, GOLD, 4)
            model.ball((0, 0, 0.12), (0.065, 0.09, 0.06), plumage)
            model.ball((0, 0.085, 0.19), 0.034, plumage)
            model.ball((0, 0.09, 0.225), (0.011, 0.028, 0.018), "#c03028")
            model.spike((0, 0.11, 0.19), (0, 0.15, 0.18), 0.013, GOLD)
            for side in (-1, 0, 1):
                model.spike((0, -0.05, 0.14), (side * 0.04, -0.16, 0.22), 0.03, shaded(plumage, 0.45))
