"""A drawing as SVG, with its text as text."""

import itertools
import re
from collections.abc import Iterable
from xml.sax.saxutils import escape

import numpy as np
import shapely

from ...core.vectors import Array
from .drawing import Drawing, Fill, Item, Strokes

_UNITS = 1000  # to a square, so that every place is a short whole number
_CAPITAL = 0.72  # of the font size, near enough, in each of these
_FONTS = "Inter, 'Helvetica Neue', Arial, sans-serif"
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_of(drawing: Drawing, title: str, inches_a_square: float = 1.0) -> str:
    left, top, width, height = (
        round(size * _UNITS) for size in (drawing.left, drawing.top, drawing.width, drawing.height)
    )
    size = f'width="{drawing.width * inches_a_square:g}in" height="{drawing.height * inches_a_square:g}in"'
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}">',
        f"<title>{escape(_NOT_IN_XML.sub(' ', title))}</title>",
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{drawing.background}"/>',
        f'<g fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="{_FONTS}" font-weight="bold">',
    ]
    for style, items in itertools.groupby(drawing.items, _style):
        parts += _elements(style, list(items))
    return "\n".join([*parts, "</g>", "</svg>", ""])


def _style(item: Item) -> str:
    if isinstance(item, Strokes):
        return f'stroke="{item.colour}" stroke-width="{item.width * _UNITS:.3g}"'
    if isinstance(item, Fill):
        return f'fill="{item.colour}"'
    size = round(item.height / _CAPITAL * _UNITS)
    return f'fill="{item.colour}" font-size="{size}" text-anchor="{_ANCHORS[item.align]}"'


def _elements(style: str, items: list[Item]) -> Iterable[str]:
    """Neighbours of one style share a path. Holes run the other way round, so that overlaps stay filled."""
    if polygons := [item.polygon for item in items if isinstance(item, Fill)]:
        yield f'<path {style} d="{_path(shapely.get_rings(shapely.orient_polygons(polygons)))}"/>'
    elif lines := [item.lines for item in items if isinstance(item, Strokes)]:
        yield f'<path {style} d="{_path(np.concatenate(lines))}"/>'
    for item in items:
        if not isinstance(item, Fill | Strokes):
            x, y = (round(place * _UNITS) for place in item.position)
            yield f'<text x="{x}" y="{y}" {style}>{escape(item.text)}</text>'


def _path(lines: Array) -> str:
    points = np.round(shapely.get_coordinates(lines) * _UNITS).astype(int)
    steps = np.diff(points, axis=0, prepend=0).ravel().tolist()
    parts, start = [], 0
    for end in np.cumsum(shapely.get_num_coordinates(lines)).tolist():
        parts.append(f"M{points[start, 0]} {points[start, 1]}l{' '.join(map(str, steps[2 * start + 2 : 2 * end]))}")
        start = end
    return "".join(parts)
