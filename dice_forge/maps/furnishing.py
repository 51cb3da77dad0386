"""Props, pools and lights, placed once so that every export agrees."""

import dataclasses
import math
from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from ..core.outlines import largest, union
from ..core.seeds import rng_for
from ..core.vectors import Point, as_point
from .caves import blob
from .geometry import floor_of, ring_of, shape_of
from .model import Area, Light, Map, Prop, Room
from .props import PROP_KINDS

_USUAL_AREA = 20.0  # a preset's counts are for a room of this many squares
_LIGHTS_APART = 2.2
_WAY_THROUGH = 0.3  # kept clear on each side of the line from an exit to the middle


class Furnisher:
    def __init__(self, game_map: Map) -> None:
        self._map = game_map
        self._floors = [floor_of(game_map, level.index) for level in game_map.levels]
        self._props: list[Prop] = []
        self._lights: list[Light] = []
        self._areas: list[Area] = []
        self._taken: dict[str, list[BaseGeometry]] = {room.id: [] for room in game_map.rooms}

    def finished(self) -> Map:
        return dataclasses.replace(
            self._map, props=tuple(self._props), lights=tuple(self._lights), areas=tuple(self._areas)
        )

    def add_light(self, level: int, position: Point, colour: str, reach: float, height: float = 0.9) -> None:
        self._lights.append(Light(level, position, colour, float(reach), height))

    def put(
        self, prop_id: str, kind: str, level: int, position: Point, heading: float, size: float, room: str | None = None
    ) -> None:
        self._props.append(Prop(prop_id, kind, level, position, round(heading % 360, 1), round(size, 2), room))
        glow = PROP_KINDS[kind]
        lit = any(
            light.level == level and light.colour == glow.glow and math.dist(light.position, position) < _LIGHTS_APART
            for light in self._lights
        )
        if glow.glow and not lit:
            self.add_light(level, position, glow.glow, glow.glow_range)

    def _ways_through(self, room: Room) -> BaseGeometry:
        links = [link for link in self._map.links if room.id in link.rooms]
        mouths = [link.position if link.rooms[0] == room.id or not link.path else link.path[-1] for link in links]
        return union(shapely.LineString([mouth, room.centre]) for mouth in mouths).buffer(_WAY_THROUGH, quad_segs=2)

    def _shafts(self, room: Room) -> list[BaseGeometry]:
        return [shapely.Point(shaft.position).buffer(shaft.radius + 0.2) for shaft in self._map.shafts_on(room.level)]

    def add_pool(self, room: Room) -> None:
        """Shallow water that laps at one wall."""
        rng, shape = rng_for(self._map.seed, room.id, "pool"), shape_of(room)
        ways, dry = self._ways_through(room), union(self._shafts(room) + self._taken[room.id])
        shore = max(
            rng.sample(room.outline, min(8, len(room.outline))), key=lambda at: ways.distance(shapely.Point(at))
        )
        centre = (0.62 * shore[0] + 0.38 * room.centre[0], 0.62 * shore[1] + 0.38 * room.centre[1])
        water = blob(centre, 0.33 * math.sqrt(shape.area), rng).intersection(self._floors[room.level]).difference(dry)
        if not water.is_empty:
            self._areas.append(Area("water", room.level, ring_of(largest(water).exterior)))
            self._taken[room.id].append(largest(water))

    def scatter(self, room: Room, counts: Mapping[str, float]) -> None:
        """At least one of each kind where there is floor for it, and more in a larger room."""
        shape, floor = shape_of(room), self._floors[room.level]
        ways, shafts, taken = self._ways_through(room), self._shafts(room), self._taken[room.id]
        left, top, right, bottom = shape.bounds
        for name, count in counts.items():
            kind, rng = PROP_KINDS[name], rng_for(self._map.seed, room.id, name)
            wanted = math.ceil(count if count <= 1 else count * shape.area / _USUAL_AREA)
            for index in range(wanted):
                usual = rng.uniform(*kind.size)
                # The key speaks of the first of each kind, so in a cramped room that one shrinks to fit.
                for attempt in range(40 if index else 240):
                    size = usual * (1 - attempt / 400)
                    spot = shapely.Point(rng.uniform(left, right), rng.uniform(top, bottom))
                    if not shape.contains(spot):
                        continue
                    gap = floor.boundary.distance(spot) - size / 2
                    liked = {"wall": gap < 0.35, "open": gap > 0.45 or attempt > 80, "anywhere": True}[kind.place]
                    obstacles = [*taken, *shafts, *([ways] if kind.blocks else [])]
                    if gap >= 0 and liked and not (obstacles and shapely.dwithin(obstacles, spot, size / 2).any()):
                        position = as_point(spot.coords[0])
                        self.put(
                            f"{room.id}/{name}/{index + 1}",
                            name,
                            room.level,
                            position,
                            rng.uniform(0, 360),
                            size,
                            room.id,
                        )
                        taken.append(spot.buffer(size * 0.45, quad_segs=3))
                        break
