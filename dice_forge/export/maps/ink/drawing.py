"""A drawing is a list of fills, strokes and texts, painted in order. Places are in squares, with y down."""

import hashlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ....core.geometry.outlines import parts_of
from ....core.geometry.vectors import Array, Point, as_point
from ....core.text.words import JOINERS
from .palette import INK, PAPER, light_wash

Shapes: TypeAlias = BaseGeometry | Array | Sequence[BaseGeometry]

_POLYGON = int(shapely.GeometryType.POLYGON)  # lines have lower numbers, and collections higher
PEN = 0.024  # the width of an ordinary outline


@dataclass(frozen=True)
class Fill:
    polygon: shapely.Polygon  # it may have holes
    colour: str


@dataclass(frozen=True)
class Strokes:
    """Many lines of one weight, with round ends and corners."""

    lines: Array  # of shapely line strings
    colour: str
    width: float


@dataclass(frozen=True)
class Text:
    """One line in a bold sans-serif, or in the face of titles."""

    text: str
    position: Point  # on the baseline
    height: float  # of a capital
    colour: str = INK
    align: float = 0.5  # 0 starts at the position, 0.5 is centred on it, and 1 ends there
    title: bool = False
    turn: float = 0.0  # in degrees clockwise, about the position


Item: TypeAlias = Fill | Strokes | Text


def one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() or each in JOINERS else " " for each in text).split())


def text_width(text: str, height: float) -> float:
    """No less than the line will take, whichever sans-serif sets it."""

    def advance(letter: str) -> float:
        if letter in " .,:;!'’ijlI":
            return 0.45
        if letter in "mwMW@%…—ЖШЩМЮЫФжшщмюыф" or ord(letter) > 0x2E7F:
            return 1.42
        return 1.05 if letter.isupper() else 0.62 if letter in "ftr-()" else 0.88

    return height * sum(map(advance, text))


def _parts(shapes: Shapes) -> tuple[list[Any], list[Any]]:
    """The lines and the polygons that are not empty. Most calls bring one polygon, or an array of lines."""
    if isinstance(shapes, shapely.Polygon):
        return [], [] if shapes.is_empty else [shapes]
    parts = np.fromiter([shapes] if isinstance(shapes, BaseGeometry) else shapes, object)
    while (kinds := shapely.get_type_id(parts)).max(initial=0) > _POLYGON:
        parts = np.fromiter(parts_of(parts[0]), object) if len(parts) == 1 else shapely.get_parts(parts)
    kinds[shapely.is_empty(parts)] = 0
    return list(parts[(kinds > 0) & (kinds < _POLYGON)]), list(parts[kinds == _POLYGON])


def shapes_of(items: Sequence[Fill | Strokes]) -> tuple[Array, list[int]]:
    """The shapes of many items in one array, and where each item's shapes end."""
    groups = [[item.polygon] if isinstance(item, Fill) else item.lines for item in items]
    shapes = np.fromiter(itertools.chain.from_iterable(groups), object)
    return shapes, list(itertools.accumulate(map(len, groups)))


@dataclass
class Drawing:
    width: float
    height: float
    left: float = 0.0  # where its top left corner lies; the map's own is at 0, 0
    top: float = 0.0
    background: str = PAPER
    items: list[Item] = field(default_factory=list)

    def fill(self, shapes: Shapes, colour: str) -> None:
        self.items += [Fill(part, colour) for part in _parts(shapes)[1]]

    def strokes(self, shapes: Shapes, colour: str = INK, width: float = PEN) -> None:
        """Lines, and the edges of whatever has an area."""
        lines, areas = _parts(shapes)
        for edge in shapely.boundary(np.fromiter(areas, object)) if areas else ():
            lines += [edge] if isinstance(edge, shapely.LineString) else parts_of(edge)
        if lines:
            self.items.append(Strokes(np.fromiter(lines, object), colour, width))

    def outlined(self, shapes: Shapes, colour: str, width: float = PEN, ink: str = INK) -> None:
        self.fill(shapes, colour)
        self.strokes(shapes, ink, width)

    def write(
        self, text: str, position: Point, height: float, colour: str = INK, align: float = 0.5, title: bool = False
    ) -> None:
        if line := one_line(text):
            self.items.append(Text(line, position, height, colour, align, title))

    def place(self, other: "Drawing", offset: ArrayLike, matrix: ArrayLike = 1.0, pen: float = 1.0) -> None:
        """Another drawing's items, scaled or put through a 2×2 matrix, then moved. `pen` scales lines and letters."""
        transposed = np.transpose(matrix) if np.ndim(matrix) else np.multiply(np.eye(2), matrix)

        def moved(points: Any) -> Any:
            return points @ transposed + offset

        shapes, _ = shapes_of([item for item in other.items if not isinstance(item, Text)])
        shapes, start = shapely.transform(shapes, moved), 0
        for item in other.items:
            if isinstance(item, Fill):
                self.items.append(Fill(shapes[start], item.colour))
                start += 1
            elif isinstance(item, Strokes):
                self.items.append(Strokes(shapes[start : start + len(item.lines)], item.colour, item.width * pen))
                start += len(item.lines)
            else:
                self.items.append(replace(item, position=as_point(moved(item.position)), height=item.height * pen))

    def around(self, frame: "Drawing") -> "Drawing":
        """In another's frame, without the words or the shapes that lie well outside it."""
        shapes, ends = shapes_of(items := [item for item in self.items if not isinstance(item, Text)])
        left, top, right, bottom = (shapely.bounds(shapes) - (frame.left, frame.top) * 2).T
        near = (right > -1) & (bottom > -1) & (left < frame.width + 1) & (top < frame.height + 1)
        kept: list[Item] = [
            item if isinstance(item, Fill) else Strokes(item.lines[near[start:end]], item.colour, item.width)
            for item, (start, end) in zip(items, itertools.pairwise([0, *ends]), strict=True)
            if near[start:end].any()
        ]
        return replace(frame, background=self.background, items=kept)

    def inside(self, outline: BaseGeometry) -> "Drawing":
        """Its shapes cut to an outline, so that a file holds nothing beyond it."""
        cut = replace(self, items=[])
        shapely.prepare(outline)
        for item in self.items:
            if isinstance(item, Fill) and outline.intersects(item.polygon):
                whole = outline.contains(item.polygon)
                cut.fill(item.polygon if whole else shapely.make_valid(item.polygon) & outline, item.colour)
            elif isinstance(item, Strokes):
                near = item.lines[shapely.intersects(outline, item.lines)]
                crossing = ~shapely.contains(outline, near)
                near[crossing] = shapely.intersection(near[crossing], outline)
                cut.strokes(near, item.colour, item.width)
        return cut

    def looks_like(self, other: "Drawing") -> bool:
        return self is other or (len(self.items) == len(other.items) and self._digest() == other._digest())

    def _digest(self) -> bytes:
        shapes, ends = shapes_of([item for item in self.items if not isinstance(item, Text)])
        styles = [item if isinstance(item, Text) else (item.colour, getattr(item, "width", 0)) for item in self.items]
        digest = hashlib.sha256(repr((replace(self, items=[]), styles, ends)).encode())
        for values in (shapely.get_num_coordinates(shapes), shapely.get_coordinates(shapes).round(4)):
            digest.update(values.tobytes())
        return digest.digest()

    def shared_start(self, other: "Drawing") -> int:
        """How many of their first items are the very same shapes, in the same colours and on the same sheet."""
        if replace(self, items=[]) != replace(other, items=[]):
            return 0
        return sum(1 for _ in itertools.takewhile(bool, map(_is_same, self.items, other.items)))

    def over(self, other: "Drawing") -> "Drawing":
        return replace(self, items=other.items + self.items)

    def copy(self) -> "Drawing":
        return replace(self, items=list(self.items))

    def recoloured(self, change: Callable[[str], str], kinds: tuple[type, ...] = (Fill, Strokes, Text)) -> "Drawing":
        changed = {colour: change(colour) for colour in {item.colour for item in self.items}}
        items = [
            _in_colour(item, changed[item.colour])
            if changed[item.colour] is not item.colour and isinstance(item, kinds)
            else item
            for item in self.items
        ]
        return replace(self, items=items)

    def lightened(self) -> "Drawing":
        """On white, with pale washes."""
        return replace(self.recoloured(light_wash, (Fill,)), background=self.background and light_wash(self.background))


def _is_same(one: Item, other: Item) -> bool:
    if isinstance(one, Strokes) and isinstance(other, Strokes):
        return one.lines is other.lines and (one.colour, one.width) == (other.colour, other.width)
    return (
        isinstance(one, Fill)
        and isinstance(other, Fill)
        and one.polygon is other.polygon
        and one.colour == other.colour
    )


def _in_colour(item: Item, colour: str) -> Item:
    if isinstance(item, Text):
        return replace(item, colour=colour)
    return Fill(item.polygon, colour) if isinstance(item, Fill) else Strokes(item.lines, colour, item.width)
