"""Small things that many props carry, in squares: flames, crockery, books, legs and boards."""

import itertools
import math

import numpy as np

from ...core.geometry.vectors import Point, Vector
from ..modelling import Finish, Model, shaded

IRON, STEEL, PEWTER, RUST = (Finish(colour, "iron") for colour in ("#4a494c", "#989ea4", "#8f9294", "#6e4630"))
GOLD, BRASS, COPPER = (Finish(colour, "iron") for colour in ("#c8a048", "#ab8440", "#a8643c"))
LINEN, SACKING, ROPE, LEATHER = (Finish(colour, "cloth") for colour in ("#ccc2a8", "#a8926a", "#ad9568", "#68452c"))
BONE, CLAY = Finish("#d6ccb0", "stone"), Finish("#a46a48", "stone")
BARK = Finish("#5f4b39", "bark")
PAPER, STRAW, SOOT, WATER = "#dccda4", "#a89058", "#1d1917", "#38595c"
HAY = (STRAW, "#a08848", "#c8b070", "#8c7844")
DYES = tuple(
    Finish(colour, "cloth")
    for colour in ("#7e3a34", "#43566a", "#525f42", "#a08244", "#584660", "#44625e", "#6c4a34", "#b0a486")
)
SIDES = (-1, 1)


def corners(x: float, y: float) -> list[Point]:
    return list(itertools.product((-x, x), (-y, y)))


def arch(width: float, height: float, rise: float) -> list[Point]:
    """An upright outline with a round top."""
    angles = np.linspace(0, math.pi, 9)
    crown = [(width / 2 * math.cos(angle), height - rise + rise * math.sin(angle)) for angle in angles]
    return [(-width / 2, 0), (width / 2, 0), *crown]


def flame(model: Model, at: Vector, height: float, lean: Point = (0, 0)) -> None:
    """A tall tongue is pale at its tip, so that from above a fire is hottest in the middle."""
    profile = [(height * r, height * z) for r, z in ((0.1, 0), (0.22, 0.25), (0.12, 0.6), (0.005, 1))]
    colours = ("#ffa828", "#e8480c") if math.hypot(*lean) > 0.3 else ("#ff8a18", "#fff0a8")
    model.lathe(profile, at, colours, 5, (*lean, 1), rough=0.22, glow=True)


def embers(model: Model, at: Vector, radius: float, count: int = 22) -> None:
    """Red in the middle, and black and ashen at the edge."""
    for index, (x, y) in enumerate(model.scatter(count, radius)):
        hot = model.rng.random() > 1.25 * index / count - 0.2
        colour = model.rng.choice(("#a82808", "#e05a10", "#701c08") if hot else (SOOT, "#38322e", "#68625c"))
        size = 1.5 * radius / math.sqrt(count)
        model.stone((at[0] + x, at[1] + y, at[2]), (size, size, size * 0.7), colour, 6, glow=hot)


def fire(model: Model, at: Vector, radius: float) -> None:
    with model.placed(at, scale=radius):
        embers(model, (0, 0, 0.05), 0.95, 14)
        for x, y in model.ring(7, 0.42, 0.45):
            flame(model, (x, y, 0.1), model.rng.uniform(0.8, 1.3), (x - y * 0.6, y + x * 0.6))
        for x, y in model.ring(3, 0.22, 0.3):
            flame(model, (x, y, 0.1), model.rng.uniform(1.4, 2.0), (x, y))


def log(model: Model, start: Vector, end: Vector, radius: float) -> None:
    model.rod(start, end, radius, model.rng.choice((shaded(BARK, 1.3), shaded(BARK, 2), model.pale_wood)), 6)
    beyond = np.subtract(end, start) * 0.008 / math.dist(start, end)
    model.rod(start - beyond, end + beyond, radius * 0.8, shaded(model.pale_wood, 1.4), 6)


def candle(model: Model, at: Vector, height: float = 0.1) -> None:
    x, y, z = at
    model.lathe([(0.02, 0), (0.042, 0.015)], at, BRASS, 8)
    model.disc(at, 0.02, height, LINEN, 7)
    flame(model, (x, y, z + height), 0.075)


def mug(model: Model, at: Vector) -> None:
    colour = model.rng.choice((PEWTER, CLAY, model.dark_wood))
    with model.placed(at, model.rng.randrange(0, 360, 30)):
        model.lathe([(0.042, 0), (0.04, 0.09), (0.029, 0.09), (0.029, 0.06)], (0, 0, 0), colour, 8)
        model.disc((0, 0, 0.06), 0.028, 0.018, model.rng.choice(("#e0d0a0", "#4a2810", "#8a5418")), 7)
        model.box((0.055, 0, 0.05), (0.035, 0.016, 0.05), colour)


def dish(model: Model, at: Vector, radius: float, height: float, colour: str) -> None:
    profile = [(0.6, 0), (1, 1), (0.84, 1), (0.6, 0.35)]
    model.lathe([(radius * r, height * z) for r, z in profile], at, colour, 10)


def plate(model: Model, at: Vector) -> None:
    """With a chop, a fish, a stew, a pie, sausages or just the crumbs."""
    with model.placed(at, model.about(180)):
        if model.rng.random() < 0.2:
            model.slab((0, 0, 0), (0.16, 0.13, 0.014), model.pale_wood)
        else:
            dish(model, (0, 0, 0), 0.088, 0.02, model.rng.choice((PEWTER, "#bfb59c", CLAY, "#6c7c5c", model.dark_wood)))
        meal = (model.variant + model.rng.randrange(2) * 3) % 6
        if meal == 0:
            model.ball((-0.012, 0, 0.022), (0.04, 0.028, 0.018), "#8a4420")
            model.rod((0.02, 0, 0.022), (0.065, 0.01, 0.028), 0.008, BONE, 4)
        elif meal == 1:
            model.ball((-0.012, 0, 0.02), (0.052, 0.02, 0.012), "#8a8468")
            model.prism([(0.03, 0), (0.068, -0.022), (0.068, 0.022)], 0.012, 0.028, "#6a6450")
        elif meal == 2:
            model.disc((0, 0, 0.008), 0.062, 0.01, model.rng.choice(("#6a4020", "#77803c")), 9)
            model.rod((0.01, 0, 0.02), (0.07, 0.06, 0.03), 0.007, model.pale_wood, 4)
        elif meal == 3:
            model.prism([(-0.05, 0), (0.04, -0.04), (0.055, 0), (0.04, 0.04)], 0.008, 0.032, "#d0a458")
        elif meal == 4:
            for y in (-0.018, 0.016):
                model.ball((model.about(0.012), y, 0.02), (0.05, 0.014, 0.014), "#6c3020")
        for x, y in model.ring(model.rng.randint(2, 5), 0.045, 0.4):
            model.stone((x, y, 0.018), (0.014, 0.014, 0.01), model.rng.choice(("#c09048", "#62803a", "#b86428")), 6)


def bottle(model: Model, at: Vector, height: float = 0.17) -> None:
    profile = [(height * r, height * z) for r, z in ((0.2, 0), (0.22, 0.5), (0.16, 0.64), (0.07, 0.72), (0.08, 0.96))]
    model.lathe(profile, at, Finish(model.rng.choice(("#38603c", "#622830", "#8a6428", "#3c5868")), "iron"), 7)
    model.disc((at[0], at[1], at[2] + height * 0.95), height * 0.065, height * 0.05, "#c8a870", 5)


def jar(model: Model, at: Vector, height: float) -> None:
    steps = ((0.24, 0), (0.4, 0.4), (0.36, 0.7), (0.22, 0.86), (0.27, 1), (0.19, 1), (0.18, 0.8))
    colour = Finish(model.rng.choice((CLAY, "#b8a884", "#64787c", "#78805a", "#80503a")), "stone")
    model.lathe([(height * r, height * z) for r, z in steps], at, colour, 8)
    model.disc(
        (at[0], at[1], at[2] + height * 0.8), height * 0.18, height * 0.1, model.rng.choice((SOOT, SOOT, STRAW)), 6
    )


def loaf(model: Model, at: Vector) -> None:
    with model.placed(at, model.rng.randrange(0, 180, 20)):
        model.ball((0, 0, 0.03), (0.09, 0.05, 0.04), "#b07838")
        for x in (-0.035, 0, 0.035):
            model.box((x, 0, 0.062), (0.012, 0.055, 0.014), "#e0c890", 20)


def cheese(model: Model, at: Vector, radius: float = 0.08) -> None:
    """A wheel with a wedge gone."""
    turns = np.linspace(0, 5.3, 12) + model.about(3)
    outline = np.array([(0, 0), *np.column_stack([np.cos(turns), np.sin(turns)])]) * radius
    model.prism(outline + at[:2], at[2], at[2] + 0.055, "#cfa850")


def fruit(model: Model, at: Vector, reach: float, count: int = 6) -> None:
    colours = model.rng.choice((("#a83828", "#b8582c"), ("#84983c", "#a0a044"), ("#b88848", "#a07444")))
    for x, y in model.scatter(count, reach):
        place = (at[0] + x, at[1] + y, at[2] + 0.025 + 0.3 * (reach - math.hypot(x, y)))
        model.ball(place, model.rng.uniform(0.03, 0.037), model.rng.choice(colours))


def book(model: Model, at: Vector, turn: float = 0) -> None:
    """Shut, on its side, and 0.04 thick."""
    cover = shaded(model.rng.choice(DYES[:7]), 0.8)
    with model.placed(at, turn):
        model.slab((0, 0, 0), (0.13, 0.18, 0.04), cover)
        model.slab((0.006, 0, 0.008), (0.126, 0.186, 0.024), PAPER)
        model.slab((-0.054, 0, 0), (0.026, 0.182, 0.043), shaded(cover, 0.5))
        model.slab((0.01, 0, 0.04), (0.04, 0.04, 0.004), BRASS, 45)


def open_book(model: Model, at: Vector, turn: float = 0, scale: float = 1) -> None:
    with model.placed(at, turn, scale):
        model.slab((0, 0, 0), (0.28, 0.19, 0.012), shaded(model.rng.choice(DYES[:5]), 0.7))
        for side in SIDES:
            model.slab((side * 0.066, 0, 0.01), (0.124, 0.17, 0.022), PAPER, bevel=0.009)
            for y in np.linspace(-0.056, 0.056, 6):
                model.slab((side * 0.066, y, 0.031), (model.rng.uniform(0.06, 0.09), 0.006, 0.004), "#5a4632")
        model.slab((0.09, -0.046, 0.031), (0.028, 0.028, 0.007), "#96382c")


def skull(model: Model, at: Vector, radius: float, turn: float = 0) -> None:
    """Tipped back, so that its face shows from above."""
    with model.placed(at, turn, radius):
        model.ball((0, -0.1, 0.85), (0.9, 1.0, 0.85), BONE)
        model.ball((0, 0.7, 0.75), (0.62, 0.75, 0.6), BONE)
        model.spike((0, 1.0, 1.33), (0, 0.65, 1.48), 0.14, SOOT, 3)
        for side in SIDES:
            model.ball((side * 0.37, 0.42, 1.38), (0.26, 0.26, 0.18), SOOT)
            model.box((side * 0.15, 1.28, 1.05), (0.06, 0.26, 0.2), "#4a4034")


def stud(model: Model, at: Vector, radius: float = 0.01, colour: str = IRON) -> None:
    """The head of a nail or rivet."""
    model.lathe([(radius, -0.002), (radius * 0.5, 0.005)], at, colour, 4)


def boards(model: Model, foot: Vector, size: Vector, count: int, colour: str, turn: float = 0) -> None:
    """A top made of nailed planks that run along X, no two alike, with dark joints."""
    length, width, thickness = size
    edges = np.linspace(-width / 2, width / 2, count + 1)
    edges[1:-1] += [model.about(0.15 * width / count) for _ in range(count - 1)]
    with model.placed(foot, turn):
        model.slab((0, 0, 0), (length - 0.04, width - 0.03, thickness * 0.5), Finish(shaded(colour, 0.12)))
        for low, high in itertools.pairwise(edges):
            y, top = (low + high) / 2, thickness - model.rng.uniform(0, 0.003)
            model.slab(
                (model.about(0.007), y, 0), (length - model.rng.uniform(0, 0.02), high - low - 0.007, top), colour
            )
            for side in SIDES if model.squares else ():
                stud(model, (side * (length / 2 - min(0.1, length / 8)), y + model.about(0.01), top))


def round_boards(model: Model, at: Vector, radius: float, thickness: float, count: int, colour: str) -> None:
    """A round top or lid, of planks that run along X."""
    with model.placed(at):
        model.disc((0, 0, 0), radius * 0.98, thickness * 0.6, Finish(shaded(colour, 0.15)), 12)
        for low, high in itertools.pairwise(np.linspace(-radius, radius, count + 1)):
            ys = radius * np.sin(np.linspace(math.asin((low + 0.004) / radius), math.asin((high - 0.004) / radius), 6))
            edge = np.column_stack([np.sqrt(radius**2 - ys**2), ys])
            model.prism([*edge, *edge[::-1] * (-1, 1)], 0, thickness, colour)


def table(model: Model, at: Point, size: Vector, planks: int = 4) -> None:
    length, width, height = size
    cleated = model.variant % 2
    with model.placed((*at, 0)):
        boards(model, (0, 0, height - 0.05), (length - 0.17 * cleated, width, 0.05), planks, model.pale_wood)
        for side in SIDES if cleated else ():
            model.slab((side * (length / 2 - 0.042), 0, height - 0.05), (0.084, width, 0.052), model.wood)
        model.slab((0, 0, height - 0.11), (length - 0.14, width - 0.08, 0.06), model.dark_wood)
        for x, y in corners(length / 2 - 0.1, width / 2 - 0.06):
            model.slab((x, y, 0), (0.07, 0.07, height - 0.05), model.wood)


def stool(model: Model, at: Point, height: float = 0.3, radius: float = 0.125) -> None:
    with model.placed((*at, 0), model.about(180)):
        seat = [(radius * 0.9, -0.04), (radius, -0.03), (radius, -0.012), (radius * 0.88, 0)]
        model.lathe(seat, (0, 0, height), model.pale_wood)
        for x, y in model.ring(3, radius, 0):
            model.rod((x * 1.05, y * 1.05, 0), (x * 0.5, y * 0.5, height - 0.03), 0.02, model.wood, 5)
            stud(model, (x * 0.5, y * 0.5, height), 0.016, model.dark_wood)


def chain(model: Model, start: Vector, end: Vector) -> None:
    run = np.subtract(end, start)
    across = np.cross(run, (0.1, 1, 0.2))
    for index, at in enumerate(np.linspace(start, end, max(2, round(math.dist(start, end) / 0.055)))):
        model.hoop(at, 0.028, 0.015, shaded(STEEL, 0.45), 5, across if index % 2 else np.cross(run, across))


def sword(model: Model) -> None:
    """Point down on the origin, and flat to the front."""
    model.panel([(0, 0), (0.03, 0.07), (0.03, 0.5), (-0.03, 0.5), (-0.03, 0.07)], (0, 0, 0), 0.016, STEEL)
    model.slab((0, 0, 0.5), (0.17, 0.035, 0.03), BRASS)
    model.disc((0, 0, 0.52), 0.017, 0.11, LEATHER, 5)
    model.ball((0, 0, 0.64), 0.03, BRASS)


def shield(model: Model, at: Vector, colour: str) -> None:
    outline = np.array([(0, -0.2), (0.12, -0.08), (0.15, 0.16), (-0.15, 0.16), (-0.12, -0.08)])
    model.panel(outline, at, 0.025, STEEL)
    model.panel(outline * 0.85, at, 0.035, colour)
    model.panel([(0, 0), (0.1, -0.07), (0.11, 0), (0, 0.08), (-0.11, 0), (-0.1, -0.07)], at, 0.045, GOLD)


def tub(model: Model, at: Vector, radius: float, height: float, count: int = 12) -> None:
    """Open, of staves and hoops."""
    half, wall = math.pi / count - 0.003 / radius, 0.012 + radius * 0.09
    section = [(radius * 0.84, 0), (radius, height), (radius - wall, height), (radius * 0.84 - wall, 0.02)]
    edges = [(r * math.cos(angle), r * math.sin(angle), z) for r, z in section for angle in (-half, half)]
    with model.placed(at):
        for stave in range(count):
            with model.placed(turn=360 * stave / count):
                model.shape(edges, [(n, n + 1, n + 3, n + 2) for n in (0, 2, 4)], model.pale_wood)
        model.disc((0, 0, 0), radius * 0.82, 0.02, model.dark_wood)
        for share in (0.25, 0.78):
            girth = radius * (0.85 + 0.16 * share)
            model.lathe(
                [(girth, -0.015), (girth + 0.012, 0.015), (girth - 0.01, 0.015)],
                (0, 0, height * share),
                IRON,
                capped=False,
            )


def bucket(model: Model, at: Vector) -> None:
    tub(model, at, 0.09, 0.15, 8)
    with model.placed(at, model.about(90)):
        model.disc((0, 0, 0.02), 0.07, 0.09, WATER, 8)
        model.tube(
            [(-0.09, 0, 0.14), (-0.05, 0.05, 0.17), (0.05, 0.05, 0.17), (0.09, 0, 0.14)], (0.007, 0.007), ROPE, 4
        )


def round_wall(model: Model, radius: float, thickness: float, heights: Point, count: int, turn: float = 0) -> None:
    """One course of wedge-shaped stones, with worn edges."""
    half, (bottom, top) = math.pi / count - 0.008, heights
    faces = [(n + k, n + (k + 1) % 6, n + 6 + (k + 1) % 6, n + 6 + k) for n in (0, 6) for k in range(6)]
    for block in range(count):
        outer = radius + model.about(0.008)
        points = [
            (r * math.cos(angle), r * math.sin(angle), z)
            for inset, z in ((0, bottom), (0, top - 0.024), (0.016, top - 0.006))
            for r, way in ((outer - inset, 1), (outer - thickness + inset, -1))
            for angle in np.array([-1, 0, 1]) * way * (half - inset / radius)
        ]
        with model.placed(turn=turn + 360 * block / count):
            model.shape(points, [*faces, range(12, 18)], shaded(model.dressed_stone, model.rng.uniform(0.75, 1.05)))


def blocks(model: Model, foot: Vector, size: Vector, counts: tuple[int, int, int], colour: str) -> None:
    """A mass of dressed stones, so many along each axis."""
    each = np.divide(size, counts)
    for index in np.ndindex(*counts):
        x, y, z = (np.add(index, (0.5, 0.5, 0)) * each - (size[0] / 2, size[1] / 2, 0) + foot).tolist()
        model.slab(
            (x, y, z), tuple(each - 0.004), shaded(colour, model.rng.choice((0.75, 0.9, 1, 1.1))), model.about(1)
        )
