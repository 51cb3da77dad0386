"""What stands on a hex, seen from far above."""

import itertools
import math

import numpy as np

from ..modelling import Model, mixed, shaded
from .catalogue import prop
from .parts import DYES, fire

MONOLITH_HEIGHT = 4.2  # in its own widths


@prop(4, in_squares=False)
def _dunes(model: Model) -> None:
    sand = model.theme.floor
    along = np.linspace(-1, 1, 11)
    strips = [(n + row, n + row + 1, n + row + 5, n + row + 4) for n in range(0, 40, 4) for row in range(3)]
    for x, y, half in ((-0.08, -0.27, 0.36), (0.16, 0, 0.34), (-0.14, 0.2, 0.32), (0.16, 0.36, 0.2)):
        # A crescent: a long windward back, a sharp crest and a steep face.
        swell, wave = (1 - along**2) * half, 0.02 * np.sin(along * 4 + model.rng.uniform(0, 6))
        section = ((-0.62, -0.01), (-0.28, 0.17), (0, 0.3), (0.24, -0.01))
        rows = [
            np.column_stack([x + along * half, y + wave + 0.4 * half * along**2 - 0.05 + dy * swell, dz * swell])
            for dy, dz in section
        ]
        model.shape(
            np.stack(rows, axis=1).reshape(-1, 3),
            [ring[::-1] for ring in strips],
            (shaded(sand, 0.45), shaded(sand, 1.25)),
            smooth=True,
        )


@prop(4, in_squares=False)
def _monolith(model: Model) -> None:
    stone = model.masonry
    model.lathe([(0.5, -0.02), (0.42, 0.07), (0.36, 0.2)], (0, 0, 0), shaded(model.theme.floor, 0.6), 16, rough=0.06)
    height = MONOLITH_HEIGHT * model.rng.uniform(0.85, 1.1)
    cuts = [0, *sorted(model.rng.uniform(n + 0.2, n + 0.8) / 6 * height for n in range(1, 5)), height]
    flutes = np.array([np.multiply(place, 1 if n % 3 else 0.88) for n, place in enumerate(model.ring(36, 0.39, 0))])
    for bottom, top in itertools.pairwise(cuts):
        girth, colours = 1 - 0.025 * bottom, (shaded(stone, 0.35 + 0.8 * z / height) for z in (bottom, top))
        model.prism(flutes * girth, bottom, top - 0.03, (next(colours), next(colours)))
        model.disc((0, 0, top - 0.04), 0.31 * girth, 0.05, shaded(stone, 0.3))
    model.lathe(
        [(0.35, -0.2), (0.44, -0.04), (0.44, 0.05), (0.36, 0.05), (0.35, 0.02)], (0, 0, height), model.dressed_stone, 12
    )
    for radius in (0.12, 0.24):
        model.hoop((0, 0, height + 0.02), radius, 0.03, shaded(stone, 0.6))
    for x, y in model.ring(9, 0.45, 0.4):
        model.stone((x, y, 0.04), np.full(3, model.rng.uniform(0.025, 0.055)), stone, 10)


def _shell_of_a_house(model: Model, width: float, depth: float, height: float) -> None:
    stone = shaded(model.dressed_stone, 0.45), model.dressed_stone
    for turn, length, out in ((0, width, depth), (90, depth, width), (180, width, depth), (270, depth, width)):
        tops = [height * model.rng.choice((0.15, 0.4, 0.7, 1)) for _ in range(3)]
        edges = np.linspace(length / 2, -length / 2, 4)
        skyline = [
            (edges[n + end] + 0.004 * (2 * end - 1), tops[n] * (1 - 0.1 * end)) for n in range(3) for end in (0, 1)
        ]
        with model.placed(turn=turn):
            model.panel([(-length / 2, -0.02), (length / 2, -0.02), *skyline], (0, out / 2, 0), 0.026, stone)


@prop(5, in_squares=False)
def _ruins(model: Model) -> None:
    with model.placed(turn=model.rng.randrange(90)):
        for index, (x, y) in enumerate(model.scatter(6, 0.4)):
            with model.placed((x, y, 0)):
                width, depth = model.rng.uniform(0.13, 0.22), model.rng.uniform(0.12, 0.18)
                _shell_of_a_house(model, width, depth, 0.36 if index == 0 else model.rng.uniform(0.12, 0.22))
    for x, y in model.ring(5, 0.42, 0.4):
        model.disc((x, y, -0.02), 0.018, model.rng.uniform(0.08, 0.24), model.dressed_stone, 6)
    for x, y in model.scatter(16, 0.46):
        model.stone((x, y, 0.005), np.full(3, model.rng.uniform(0.015, 0.03)), model.masonry, 8)


@prop(3, in_squares=False)
def _settlement(model: Model) -> None:
    for index, (x, y) in enumerate(model.ring(8, 0.35, 0.12)):
        with model.placed((x, y, 0), math.degrees(math.atan2(y, x)) + 90):
            if index % 2:
                cloth = mixed(model.rng.choice(DYES[:4]), "#d9c9a0", 0.25)
                model.panel([(-0.085, -0.01), (0.085, -0.01), (0, 0.13)], (0, 0, 0), 0.17, cloth)
                model.panel([(-0.03, 0), (0.03, 0), (0, 0.08)], (0, 0.085, 0), 0.006, "#ffc060", glow=True)
            else:
                _shell_of_a_house(model, 0.17, 0.15, model.rng.uniform(0.16, 0.32))
                model.slab((0, 0, 0), (0.12, 0.1, 0.025), "#c8641e", glow=True)
    fire(model, (0, 0, 0), 0.085)
