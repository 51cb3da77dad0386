"""What only the game master sees: numbers, secret ways, locks and traps. They suit a render as well as ink."""

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ...maps.hexes import hex_at, hex_centre, hex_name
from ...maps.model import Link, Map, Shaft
from ...maps.props import PROP_KINDS
from .drawing import Drawing
from .labels import Label, place_labels
from .palette import FLOOR, INK, RED, STONE, WHITE
from .shapes import axes, dashes, disc, lines, rod, slab
from .symbols import symbol_of
from .waste import draw_trail
from .ways import draw_climb

_HALF_S = [(0.1, -0.1), (0.05, -0.15), (-0.04, -0.15), (-0.1, -0.1), (-0.085, -0.035)]
_FROM_ABOVE = np.eye(2)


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


def draw_secrets(drawing: Drawing, game_map: Map, level: int, view: ArrayLike = _FROM_ABOVE, walls: float = 0) -> None:
    """Through `view`, with doorways marked on top of walls so high. Signs stay upright."""
    floor, tops, natural = Drawing(0, 0), Drawing(0, 0), game_map.levels[level].construction == "cave"
    signs: list[tuple[str, ArrayLike, float]] = [
        ("trapped", prop.position, 0) for prop in game_map.props if prop.level == level and PROP_KINDS[prop.kind].secret
    ]
    for link in game_map.links:
        sign, way = "secret" if link.secret else link.kind, link.stair or link.shaft
        if link.span and link.level == level:
            mark_doorway(tops, link)
            signs.append((sign, axes(*link.span)[0], walls))
        if way and level in (way.upper, way.lower):
            if link.secret:
                draw_climb(floor, link, level, natural)
            corner = np.add(way.position, (way.radius, -way.radius)) if isinstance(way, Shaft) else way.foot
            signs += [] if link.span else [(sign, corner, 0)]
        elif link.secret and not link.span and link.level == level:
            if game_map.grid.kind == "hex" and len(link.path) > 1:
                draw_trail(floor, link.path, RED)
            else:
                signs.append((sign, link.position, 0))
    drawing.place(floor, (0, 0), view)
    drawing.place(tops, (0, -walls), view)
    for sign, position, height in signs:
        draw_sign(drawing, sign, np.matmul(view, position) - (0, height))


def mark_doorway(drawing: Drawing, link: Link) -> None:
    if link.span is None:
        return
    middle, turn, length = axes(*link.span)
    mark, centre_line = Drawing(length, 1), [(-length / 2, 0), (length / 2, 0)]
    if link.kind == "walled":
        mark.outlined(slab(0, 0, length, 0.24), STONE, 0.04)
        joints = np.linspace(-length / 2, length / 2, max(3, round(length * 7)))[1:-1]
        mark.strokes(lines(centre_line, *([(x, 0), (x, 0.12 * (-1) ** row)] for row, x in enumerate(joints))))
    elif link.secret:
        mark.outlined(slab(0, 0, length, 0.2), FLOOR, 0.03, RED)
        mark.strokes(dashes(lines(centre_line), 0.16, 0.4), RED, 0.07)
    drawing.place(mark, middle, turn)


def draw_sign(drawing: Drawing, kind: str, position: ArrayLike) -> None:
    """An S for a secret, a padlock, or a warning. Other kinds of way have no sign."""
    sign = Drawing(1, 1)
    if kind == "secret":
        sign.outlined(disc(0, 0, 0.27), RED, 0.03, WHITE)
        sign.strokes(lines([*_HALF_S, *((-x, -y) for x, y in reversed(_HALF_S))]), WHITE, 0.06)
    elif kind == "locked":
        shackle = disc(0, -0.1, 0.17, 0.2).difference(disc(0, -0.1, 0.07, 0.1))
        sign.outlined(shackle.union(slab(0, 0.09, 0.46, 0.35, 0.04)), RED, 0.03, WHITE)
        sign.fill(disc(0, 0.05, 0.05).union(rod(0.045, (0, 0.05), (0, 0.17))), WHITE)
    elif kind == "trapped":
        sign.place(symbol_of("trap").drawing, (0, -0.05), 0.66)
    drawing.place(sign, position)
