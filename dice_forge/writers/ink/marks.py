"""What only the game master sees: numbers, secret ways, locks and traps. They suit a render as well as ink."""

import shapely

from ...core.vectors import Point
from ...maps.geometry import stair_outline
from ...maps.hexes import hex_at, hex_centre, hex_name
from ...maps.model import Link, Map
from ...maps.props import PROP_KINDS
from .drawing import Drawing
from .labels import Label, place_labels
from .palette import FLOOR, INK, PENCIL, RED, STONE, WHITE
from .shapes import axes, dashes, disc, lines, rod, slab
from .symbols import draw_prop, symbol_of
from .waste import draw_trail
from .ways import draw_climb

_S = [(0.1, -0.1), (0.05, -0.15), (-0.04, -0.15), (-0.1, -0.1), (-0.09, -0.04), (0.09, 0.04), (0.1, 0.1), (0.04, 0.15)]


def draw_marks(drawing: Drawing, game_map: Map, level: int, lettering: float = 1.0) -> None:
    draw_secrets(drawing, game_map, level)
    if game_map.grid.kind == "hex":
        for region in game_map.levels[level].floors:
            cell = hex_at(shapely.Polygon(region.outline).centroid.coords[0])
            x, y = hex_centre(cell)
            drawing.write(hex_name(cell), (x, y + 0.465), 0.07, INK)
    for label in place_labels(game_map, level, lettering):
        draw_label(drawing, label)


def draw_label(drawing: Drawing, label: Label) -> None:
    (x, y), radius = label.position, label.radius
    if label.points_to:
        drawing.strokes(lines([label.position, label.points_to]), INK, radius * 0.1)
        drawing.fill(disc(*label.points_to, radius * 0.18), INK)
    drawing.outlined(shapely.Point(x, y).buffer(radius, quad_segs=8), WHITE, radius * 0.11)
    height = radius * (1.12, 0.95, 0.72, 0.55)[min(len(label.text), 4) - 1]
    drawing.write(label.text, (x, y + height / 2), height)


def draw_secrets(drawing: Drawing, game_map: Map, level: int) -> None:
    natural = game_map.levels[level].construction == "cave"
    for prop in game_map.props:
        if prop.level == level and PROP_KINDS[prop.kind].secret:
            draw_prop(drawing, prop)
    for link in game_map.links:
        if link.span and link.level == level:
            mark_doorway(drawing, link)
        way = link.stair or link.shaft
        if way and level in (way.upper, way.lower):
            if link.secret:
                draw_climb(drawing, link, level, natural)
            outline = stair_outline(link.stair) if link.stair else disc(*link.shaft.position, link.shaft.radius)
            _seal(drawing, link, outline.bounds[2:0:-1])
        elif link.secret and not link.span and link.level == level:
            if game_map.grid.kind == "hex" and len(link.path) > 1:
                draw_trail(drawing, link.path, RED)
            else:
                _seal(drawing, link, link.position)


def mark_doorway(drawing: Drawing, link: Link) -> None:
    if link.span is None:
        return
    middle, turn, length = axes(*link.span)
    mark = Drawing(length, 1)
    if link.kind == "walled":
        mark.outlined(slab(0, 0, length, 0.24), STONE, 0.04)
        joints = [length * (step / max(2, round(length * 8)) - 0.5) for step in range(1, max(2, round(length * 8)))]
        bricks = [[(x, 0), (x, 0.12 if index % 2 else -0.12)] for index, x in enumerate(joints)]
        mark.strokes(lines([(-length / 2, 0), (length / 2, 0)], *bricks), INK, 0.022)
    elif link.secret:
        mark.outlined(slab(0, 0, length, 0.2), FLOOR, 0.03, PENCIL)
        mark.strokes(dashes(lines([(-length / 2, 0), (length / 2, 0)]), 0.16, 0.4), RED, 0.07)
    drawing.place(mark, middle, turn)
    _seal(drawing, link, tuple(middle))


def _seal(drawing: Drawing, link: Link, position: Point) -> None:
    """An S for a secret, a padlock, or a warning sign. They stay upright."""
    seal = Drawing(1, 1)
    if link.secret:
        seal.outlined(disc(0, 0, 0.26), RED, 0.03, WHITE)
        seal.strokes(lines([*_S, (-0.05, 0.15), (-0.1, 0.1)]), WHITE, 0.06)
    elif link.kind == "locked":
        shackle = disc(0, -0.1, 0.15, 0.18).difference(disc(0, -0.1, 0.075, 0.105))
        seal.outlined(shackle.union(slab(0, 0.08, 0.42, 0.32, 0.04)), RED, 0.03, WHITE)
        seal.fill(disc(0, 0.04, 0.05).union(rod(0.045, (0, 0.05), (0, 0.16))), WHITE)
    elif link.kind == "trapped":
        seal.place(symbol_of("trap").drawing, (0, -0.05), 0.62)
    drawing.place(seal, position)
