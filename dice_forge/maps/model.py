"""`Map`: what every procedure returns, and all that builders and writers know.

Places are in grid squares, x to the right and y down from the top left of the picture.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from ..core.records import Between
from ..core.vectors import Point
from ..dice.throws import Throw

Ring: TypeAlias = tuple[Point, ...]  # closed, without a repeated last point
Line: TypeAlias = tuple[Point, ...]  # a closed line repeats its first point

MAX_SQUARES = 1000


@dataclass(frozen=True)
class Grid:
    kind: Literal["square", "hex"]
    width: Annotated[int, Between(1, MAX_SQUARES)]
    height: Annotated[int, Between(1, MAX_SQUARES)]
    feet: float = 5.0  # across one square


@dataclass(frozen=True)
class Region:
    outline: Ring
    holes: tuple[Ring, ...] = ()


@dataclass(frozen=True)
class Level:
    """One floor. Level 0 is the lowest."""

    index: int
    name: str
    construction: Literal["cave"]
    floors: tuple[Region, ...]  # all that can be walked on
    walls: tuple[Line, ...]


@dataclass(frozen=True)
class Room:
    id: str  # stable across rebuilds
    number: int
    name: str
    kind: str
    level: int
    dice: tuple[str, ...]
    values: tuple[int, ...]
    outline: Ring
    holes: tuple[Ring, ...]
    centre: Point
    description: str
    rule: str  # how the dice made it
    qualities: tuple[str, ...] = ()
    encounter: str = ""


@dataclass(frozen=True)
class Shaft:
    """A hole between two levels. None stands for beyond the map."""

    position: Point
    radius: float
    upper: int | None
    lower: int | None


@dataclass(frozen=True)
class Link:
    """A way between two rooms, or from one to the outside."""

    id: str
    rooms: tuple[str, str | None]
    kind: str
    level: int  # of `position`
    position: Point  # where it leaves the first room
    descriptions: tuple[str, str]  # what the key says of it from each end
    feet: float | None = None  # its true width
    path: Line = ()
    span: tuple[Point, Point] | None = None  # a door's two ends, both on a wall
    secret: bool = False
    shaft: Shaft | None = None


@dataclass(frozen=True)
class Area:
    """A patch of floor that is something else."""

    kind: Literal["water"]
    level: int
    outline: Ring


@dataclass(frozen=True)
class Prop:
    id: str
    kind: str
    level: int
    position: Point
    heading: float  # degrees clockwise from the top of the picture
    size: float  # squares across
    room: str | None = None


@dataclass(frozen=True)
class Light:
    level: int
    position: Point
    colour: str
    range: float  # squares
    height: float = 0.9


@dataclass(frozen=True)
class Map:
    title: str
    seed: int
    preset: Mapping[str, Any]  # resolved, so that the map rebuilds with nothing else at hand
    grid: Grid
    throws: tuple[Throw, ...]
    levels: tuple[Level, ...]
    rooms: tuple[Room, ...]
    links: tuple[Link, ...]
    areas: tuple[Area, ...] = ()
    props: tuple[Prop, ...] = ()
    lights: tuple[Light, ...] = ()
    introduction: str = ""

    def room(self, room_id: str) -> Room:
        return next(room for room in self.rooms if room.id == room_id)

    def shafts_on(self, level: int) -> list[Shaft]:
        return [link.shaft for link in self.links if link.shaft and level in (link.shaft.upper, link.shaft.lower)]
