"""Props in 3D. Each is one unit across, stands on z = 0 and points to +Y."""

from collections.abc import Callable

import numpy as np

from .modelling import Model

_STONE, _PALE_STONE, _BONE = "#8a8078", "#c9b99c", "#efe6cf"
_WOOD, _IRON, _GOLD = "#6e4526", "#38363a", "#f2bd3c"


def _arrow(model: Model) -> None:
    for start in ((0, -0.45, 0.04), (-0.28, 0.12, 0.04), (0.28, 0.12, 0.04)):
        model.rod(start, (0, 0.45, 0.04), 0.055, "#fff8e8")


def _bedroll(model: Model) -> None:
    model.box((0, -0.03, 0.03), (0.4, 0.86, 0.07), "#8c3f32")
    model.box((0, 0.17, 0.05), (0.42, 0.1, 0.07), "#c7b08a")
    model.rod((-0.19, 0.37, 0.08), (0.19, 0.37, 0.08), 0.075, "#d9ccae", 8)


def _bones(model: Model) -> None:
    for (x, y), (dx, dy) in zip(model.ring(4, 0.27), model.rng.sample(model.ring(9, 0.17), 4), strict=True):
        ends = np.array([(x - dx, y - dy, 0.04), (x + dx, y + dy, 0.04)])
        model.rod(ends[0], ends[1], 0.022, _BONE)
        for end in ends:
            model.ball(end, 0.042, _BONE)
    model.ball((0, 0, 0.1), 0.12, _BONE)
    model.box((0, -0.1, 0.05), (0.12, 0.1, 0.08), _BONE)
    for side in (-0.048, 0.048):
        model.ball((side, -0.075, 0.15), 0.036, "#1d1712")


def _boulder(model: Model) -> None:
    model.stone((0, 0, 0.14), (0.5, 0.45, 0.48), _STONE)
    model.stone((0.3, -0.25, 0.03), (0.18, 0.16, 0.16), _STONE)


def _cairn(model: Model) -> None:
    for tier, radius in enumerate((0.5, 0.42, 0.33, 0.25, 0.16)):
        model.stone((model.rng.uniform(-0.04, 0.04), 0, 0.08 + 0.2 * tier), (radius, radius, 0.16), _PALE_STONE)


def _campfire(model: Model) -> None:
    model.lathe([(0.36, -0.02), (0.3, 0.04)], (0, 0, 0), "#1f1a18")
    for x, y in model.ring(10, 0.39):
        model.stone((x, y, 0.04), (0.13, 0.13, 0.11), _STONE)
    for x, y in model.ring(5, 0.29):
        model.rod((x, y, 0.04), (x * 0.1, y * 0.1, 0.2), 0.04, _WOOD)
    for (x, y), colour in zip([*model.ring(3, 0.1), (0, 0)], ["#ff6a14"] * 3 + ["#ffc23a"], strict=True):
        model.lathe(
            [(0.05, 0.08), (0.1, 0.2), (0.004, model.rng.uniform(0.4, 0.6))], (x, y, 0), colour, 5, rough=0.2, glow=True
        )


def _crystals(model: Model) -> None:
    model.stone((0, 0, 0), (0.36, 0.36, 0.16), _STONE)
    for x, y in [*model.ring(6, 0.6), (0.05, 0)]:
        length, radius = model.rng.uniform(0.45, 0.75) + (0.35 if y == 0 else 0), model.rng.uniform(0.07, 0.11)
        profile = [(radius * 0.7, 0), (radius, length * 0.78), (0.003, length)]
        colour = model.rng.choice(("#8a4fe8", "#a877f5", "#6f3fd0"))
        model.lathe(profile, (x * 0.2, y * 0.2, 0), colour, 6, (x, y, 1), glow=True)


def _eggs(model: Model) -> None:
    model.lathe([(0.5, -0.02), (0.4, 0.07)], (0, 0, 0), "#5b5a33", rough=0.12)
    for x, y in [*model.ring(5, 0.28), (0, 0)]:
        model.ball((x, y, 0.19), model.rng.uniform(0.12, 0.16), "#d9d79a", tall=1.4)


def _fungi(model: Model) -> None:
    for (x, y), cap in zip(model.ring(5, 0.27), (0.26, 0.1, 0.17, 0.08, 0.14), strict=True):
        height, lean = cap * model.rng.uniform(2.0, 3.0), (x * 0.3, y * 0.3, 1)
        model.lathe([(cap * 0.34, -0.03), (cap * 0.2, height)], (x * 0.7, y * 0.7, 0), "#d8dcc8", 6, lean)
        dome = [
            (cap, height - 0.02),
            (cap * 0.85, height + cap * 0.3),
            (cap * 0.45, height + cap * 0.55),
            (0.01, height + cap * 0.6),
        ]
        model.lathe(dome, (x * 0.7, y * 0.7, 0), model.rng.choice(("#1fbf9a", "#2aa8b0")), 10, lean, glow=True)


def _hoard(model: Model) -> None:
    model.box((0, 0, 0.16), (0.64, 0.42, 0.34), _WOOD)
    model.rod((-0.32, 0, 0.32), (0.32, 0, 0.32), 0.21, _WOOD, 12)
    for x in (-0.22, 0.22):
        model.box((x, 0, 0.16), (0.07, 0.44, 0.34), _GOLD)
        model.rod((x - 0.035, 0, 0.32), (x + 0.035, 0, 0.32), 0.225, _GOLD, 12)
    for x, y in model.ring(14, 0.42):
        model.lathe([(0.055, 0), (0.055, model.rng.uniform(0.03, 0.1))], (x, y, 0), _GOLD, 8, glow=True)


def _lantern(model: Model) -> None:
    model.lathe([(0.45, -0.05), (0.42, 0.16)], (0, 0, 0), _IRON, 6)
    model.lathe([(0.34, 0.16), (0.44, 1.0)], (0, 0, 0), "#ffcf70", 6, glow=True)
    model.lathe([(0.36, 1.0), (0.08, 1.3), (0.08, 1.45)], (0, 0, 0), _IRON, 6)


def _rubble(model: Model) -> None:
    for x, y in model.ring(9, 1):
        reach, size = model.rng.uniform(0.08, 0.42), model.rng.uniform(0.04, 0.12)
        model.stone((x * reach, y * reach, size * 0.3), (size, size, size * 0.8), _STONE)


def _stalagmite(model: Model) -> None:
    for x, y, radius in ((-0.08, 0.06, 0.38), (0.27, -0.22, 0.2), (-0.22, -0.3, 0.13)):
        height = radius * model.rng.uniform(3.6, 5.2)
        taper = ((1, -0.03), (0.66, 0.12), (0.56, 0.3), (0.4, 0.45), (0.35, 0.64), (0.19, 0.84), (0.06, 1))
        model.lathe([(radius * r, height * z) for r, z in taper], (x, y, 0), _PALE_STONE, 9, rough=0.12)


MODELS: dict[str, Callable[[Model], None]] = {
    build.__name__[1:]: build
    for build in (
        _arrow, _bedroll, _bones, _boulder, _cairn, _campfire, _crystals, _eggs, _fungi, _hoard, _lantern, _rubble,
        _stalagmite,
    )
}  # fmt: skip


def rope(model: Model, height: float) -> None:
    """A knotted rope that hangs from `height` to a coil on the floor."""
    model.rod((0, 0, 0), (0, 0, height), 0.035, "#d8b678")
    for knot in np.arange(0.4, height, 0.45):
        model.ball((0, 0, knot), 0.07, "#d8b678")
    model.lathe([(0.2, 0), (0.22, 0.06), (0.17, 0.12), (0.1, 0.05)], (0.08, 0, 0), "#d8b678")


def beam(model: Model, span: float) -> None:
    """What a rope is tied to, laid across a hole."""
    model.rod((-span, 0, 0.12), (span, 0, 0.12), 0.055, "#a57545")
