"""Doors, windows, stairs and shafts, as players see them."""

import functools
import math

import numpy as np
import shapely

from .....core.geometry.noise import noise
from .....core.geometry.vectors import Point
from .....maps.model import Link, Shaft, Stair
from .....maps.model.geometry import stair_outline
from ..drawing import Drawing
from ..palette import DARK_STONE, DARK_WOOD, DEPTH, FLOOR, INK, IRON, PENCIL, STONE, WHITE, WOOD, mixed
from ..shapes import around, axes, dashes, disc, lines, slab

_TREAD = 0.22
_JAMB = 0.1
_GLASS = "#a9d3ea"


def draw_doorway(drawing: Drawing, link: Link) -> None:
    """A secret or walled doorway is plain wall, and a missing wall is nothing."""
    if link.span is None or link.looks_like_wall or link.kind == "no-wall":
        return
    middle, turn, length = axes(*link.span)
    door, width = Drawing(length, 1), max(length - 2 * _JAMB, length * 0.6)
    if link.has_door:
        door.outlined(slab(0, 0, width, 0.28), WOOD, 0.045)
        if length > 1.4 or link.is_entrance:
            door.strokes(lines([(0, -0.14), (0, 0.14)]), INK, 0.045)
    else:
        door.strokes(dashes(lines(*([(-width / 2, y), (width / 2, y)] for y in (-0.08, 0.08))), 0.16), PENCIL, 0.02)
    door.fill([slab(side * (length + width) / 4, 0, (length - width) / 2, 0.4) for side in (-1, 1)], INK)
    drawing.place(door, middle, turn)


def draw_window(drawing: Drawing, span: tuple[Point, Point]) -> None:
    """A pane in a frame that stands a little proud of the wall."""
    middle, turn, length = axes(*span)
    window = Drawing(length, 1)
    window.outlined(slab(0, 0, length, 0.3), WHITE, 0.045)
    window.outlined(slab(0, 0, length, 0.11), _GLASS, 0.028)
    drawing.place(window, middle, turn)


def draw_way_out(drawing: Drawing, link: Link, floor: shapely.Geometry) -> None:
    """An arrow outside the door: in at an entrance, and out to the unexplored."""
    if link.span and (link.is_entrance or link.kind == "unexplored") and not link.secret:
        middle, turn, _ = axes(*link.span)
        side = -1 if shapely.contains_xy(floor, *(middle + turn[:, 1] * 0.2)) else 1
        base, tip = (0.82, 0.42) if link.is_entrance else (0.42, 0.82)
        arrow = np.array([(-0.24, base * side), (0, tip * side), (0.24, base * side)]) @ turn.T + middle
        drawing.fill(shapely.Polygon(arrow).buffer(0.09, quad_segs=3), FLOOR)
        drawing.outlined(shapely.Polygon(arrow), INK if link.is_entrance else FLOOR, 0.04)


def draw_stair(drawing: Drawing, stair: Stair, down: bool) -> None:
    drawing.items += _flight(stair, down).items


@functools.lru_cache(64)  # for handouts and other views
def _flight(stair: Stair, down: bool) -> Drawing:
    """A flight down narrows into the dark. An arrow shows the way that one walks it from this level."""
    middle, turn, length = axes(stair.head, stair.foot) if down else axes(stair.foot, stair.head)
    flight, count = Drawing(length, stair.width), max(3, round(length / _TREAD))
    flight.fill(slab(0, 0, length, stair.width), DEPTH if down else STONE)
    for step in range(count):
        share = step / (count - 1)
        tread = slab(length * ((step + 0.5) / count - 0.5), 0, length / count, stair.width * (1 - 0.5 * share * down))
        flight.outlined(
            tread, mixed(FLOOR, PENCIL, share * 0.9) if down else mixed(DARK_STONE, FLOOR, 0.3 + share * 0.7)
        )
    for colour, width in ((FLOOR, 0.13), (INK, 0.05)):
        tip = min(length * 0.3, 0.5)
        flight.strokes(lines([(-tip, 0), (tip, 0)], [(tip - 0.16, -0.14), (tip, 0), (tip - 0.16, 0.14)]), colour, width)
    (drawing := Drawing(0, 0)).place(flight, middle, turn)
    drawing.strokes(stair_outline(stair), INK, 0.05)
    return drawing


def draw_shaft(drawing: Drawing, shaft: Shaft, down: bool) -> None:
    """A way down is a dark hole. A way up is a dashed ring round a rising chevron."""
    centre, rays = np.array(shaft.position), np.array(around(24, 1))
    rim = rays * shaft.radius * (1 + 0.1 * noise(rays * 1.7 + centre, 1))[:, None]
    if down:
        drawing.outlined(shapely.Polygon(centre + rim), DARK_STONE, 0.05)
        drawing.strokes(shapely.linestrings(centre + np.stack([rim, rim * 0.6], axis=1)), INK, 0.022)
        drawing.fill(shapely.Polygon(centre + rim * 0.68), INK)
    else:
        drawing.strokes(shapely.linestrings(centre + rim.reshape(-1, 2, 2)), INK, 0.044)
    chevron = np.array([(-0.16, 0.09), (0, -0.09), (0.16, 0.09)]) * (1, -1 if down else 1)
    drawing.strokes(lines(centre + chevron), FLOOR if down else INK, 0.07)


def draw_hatch(drawing: Drawing, shaft: Shaft, down: bool) -> None:
    """A ladder, in a dark opening or under a dashed one."""
    hatch, side = Drawing(1, 1), 2 * shaft.radius
    if down:
        hatch.outlined(slab(0, 0, 1, 1), DARK_WOOD, 0.035)
        hatch.outlined(slab(0, 0, 0.78, 0.78), DEPTH)
    else:
        corners = [(x, y) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
        hatch.strokes(lines(*([(x * 0.45, y), (x, y), (x, y * 0.45)] for x, y in corners)), INK, 0.04)
    rungs = [[(-0.17, y), (0.17, y)] for y in (-0.24, -0.08, 0.08, 0.24)]
    ladder = lines(*rungs, *([(x, -0.36), (x, 0.36)] for x in (-0.17, 0.17)))
    hatch.strokes(ladder, WOOD if down else INK, 0.05)
    hatch.outlined([disc(0, 0.445, 0.04)] if down else [], IRON, 0.015)
    drawing.place(hatch, shaft.position, side, math.sqrt(side))


def draw_climb(drawing: Drawing, link: Link, level: int, natural: bool) -> None:
    """A link's stair or shaft, if it touches this level."""
    if link.stair and level in (link.stair.upper, link.stair.lower):
        draw_stair(drawing, link.stair, link.stair.upper == level)
    if link.shaft and level in (link.shaft.upper, link.shaft.lower):
        (draw_shaft if natural else draw_hatch)(drawing, link.shaft, link.shaft.upper == level)
