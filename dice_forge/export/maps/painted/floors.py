"""Floors, and what time has done to them: wear, dirt, stains, moss and debris."""

import itertools
import math

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ....assets.catalogue import asset_of
from ....core.geometry.outlines import edges_of, polygons_of, rings_of, union
from ....core.geometry.vectors import Array
from ....maps.model import DAIS_HEIGHT, Room
from ....maps.model.geometry import shape_of
from .engine.fields import clamped, ramp
from .engine.textures import COLOUR, HEIGHT, NORMAL, Texture
from .engine.tiles import Tile, times
from .site import Site, axes, curve

_COOLER = np.array([0.86, 0.92, 0.98], dtype=np.float32)[:, None, None]  # than furniture, which so stands out
_RUBBED = np.array([0.22, 0.25, 0.24], dtype=np.float32)[:, None, None]
_SHEEN = np.array([0.045, 0.065, 0.08], dtype=np.float32)[:, None, None]


def _flooring(site: Site, room: Room, upright: bool) -> Texture:
    kit, colour = site.kit, site.kit.surface(room.flooring).colour
    if room.flooring == "flags" and "crumbling" in room.looks:
        return kit.texture("flagstone-broken", colour)
    if room.flooring == "flags" and "ornate" in room.looks:
        return kit.texture("tiles-marble", colour)
    return kit.texture(room.flooring, upright=upright and room.flooring == "boards")


def _longest_edge(shape: BaseGeometry) -> Array:
    points = shapely.get_coordinates(shapely.oriented_envelope(shape))[:3]
    return max((axes(edge) for edge in itertools.pairwise(points)), key=lambda edge: edge[3])[1]


def _lay_askew(site: Site, texture: Texture, shape: BaseGeometry, along: Array, height: float, gain: ArrayLike) -> None:
    gains = np.array(gain, dtype=np.float32).reshape(-1, 1, 1)

    def brush(tile: Tile, mask: Array | None) -> None:
        planes = texture.turned(*tile.places(), *along.tolist())
        planes[COLOUR] *= gains
        planes[HEIGHT] += height
        tile.mix(planes, mask)

    site.painting.brush(brush, shape)


def lay_floors(site: Site) -> None:
    """Boards run the length of a room, or of all the rooms that no wall parts. Joints follow a slanting house."""
    shapes = {room.id: shape_of(room).buffer(0.03, join_style="mitre") for room in site.rooms}
    passages = site.floor.difference(union(shapes.values()).buffer(-0.02))
    if not passages.is_empty:
        site.painting.lay(site.kit.texture("flags"), passages)
    halls = {room: {room} for room in shapes}
    for first, second in (link.rooms for link in site.doorways if link.kind == "no-wall"):
        if first in halls and second in halls:
            halls |= dict.fromkeys(joined := halls[first] | halls[second], joined)
    for room in site.rooms:
        whole, rng = union(shapes[each] for each in sorted(halls[room.id])), site.rng(min(halls[room.id]))
        shift, gain = (rng.randrange(8) * site.kit.pixels, rng.randrange(8) * site.kit.pixels), rng.uniform(0.86, 1.04)
        left, top, right, bottom = whole.bounds
        if site.construction == "timber" and shapely.oriented_envelope(whole).area < 0.9 * whole.envelope.area:
            _lay_askew(site, _flooring(site, room, False), shapes[room.id], _longest_edge(whole), 0, gain)
        else:
            site.painting.lay(_flooring(site, room, bottom - top > right - left), shapes[room.id], 0, shift, gain)
    _raise_daises(site)


def lay_deck(site: Site, shape: Polygon, top: Texture, kerb: Texture, gain: float, piece: float = 2) -> None:
    """One step up, inside a kerb whose pieces are about `piece` long."""
    edges = [axes(edge) for edge in edges_of(next(rings_of(shape.buffer(-0.08, join_style="mitre") or shape)))]
    _lay_askew(site, top, shape, max(edges, key=lambda edge: edge[3])[2], DAIS_HEIGHT, gain)
    for number, (middle, along, _, length) in enumerate(edges):
        count = max(1, round(length / piece))
        for index in range(count):
            block = site.kit.block(kerb, ((length + 0.16) / count, 0.18), along, number + index)
            place = middle + along * (length + 0.16) * ((index + 0.5) / count - 0.5)
            site.painting.put(block, place, DAIS_HEIGHT + 0.01, 0.85, over=True)


def _raise_daises(site: Site) -> None:
    kit = site.kit
    for dais in polygons_of(site.area("dais")):
        if site.construction == "timber":
            lay_deck(site, dais, kit.texture("boards"), kit.texture("wood"), 1.15)
        else:
            lay_deck(site, dais, kit.texture("tiles-marble", kit.theme.paving), kit.texture("trim"), 1.2, 0.6)


def trodden(site: Site) -> Array:
    """A field of where feet go: from each door that players can see to the others of its room."""
    lines = [
        shapely.LineString(link.path)
        for link in site.map.links
        if link.level == site.level and len(link.path) > 1 and not link.looks_like_wall
    ]
    for room in site.rooms:
        doors = [axes(link.span)[0] for link in site.doorways if link.span and room.id in link.rooms]
        centre = np.array(room.centre)
        ends = [*doors[1:], doors[0] if len(doors) > 2 else centre] if doors else []
        lines += [curve(start, centre, end) for start, end in zip(doors, ends, strict=True)]
    return site.lattice.blurred(site.lattice.stroked(np.array(lines, dtype=object), 0.8), 0.25)


def mottling(site: Site, strength: float) -> Array:
    """Gains for each channel: broad patches of lighter and darker, warmer and cooler, that hide a texture's repeat."""
    tone, warmth = site.lattice.noise(3.2, "tone", octaves=4), site.lattice.noise(4.5, "warmth")
    return 1 + strength * (tone + warmth * np.array([0.25, 0, -0.3], dtype=np.float32)[:, None, None])


def _puddles(site: Site, wet: Array, where: BaseGeometry) -> None:
    """Dark and smooth, with a gleam at the far edge. Water lies in the joints first."""

    def brush(tile: Tile, mask: Array | None) -> None:
        level = tile.field(wet) * (1 + 0.1 * tile.grain(4))
        full = times(ramp(level, 0.5, 0.53), mask)
        tile.planes[COLOUR] *= 1 - 0.2 * times(ramp(level, 0.2, 0.5), mask) - 0.3 * full
        tile.planes[COLOUR] += _SHEEN * full * (1 + 1.3 * ramp(level, 0.58, 0.52))
        tile.planes[NORMAL] *= 1 - 0.8 * full

    site.painting.brush(brush, where, wet, 0.2)


def _seats(site: Site) -> Array:
    """A field of where chairs are dragged."""
    seats = [prop.position for prop in site.map.props if prop.level == site.level and asset_of(prop.kind).has("seat")]
    return site.lattice.near(shapely.MultiPoint(seats).buffer(0.42, 2), 0.2)


def _scuff(site: Site, fields: Array) -> None:
    """`fields` are how worn and how dirty. Feet rub what stands proud grey and pale, and dirt stays in the hollows."""

    def brush(tile: Tile, mask: Array | None) -> None:
        (worn, dirty), colour = tile.field(fields), tile.planes[COLOUR]
        fray = 0.13 * tile.grain(3) + clamped(tile.planes[HEIGHT] * 30, -0.3, 0.12)
        rubbed = times(ramp(worn + fray, 0.35, 1.0), mask) * colour[0]
        colour *= 1 - 0.27 * times(ramp(dirty - fray, 0.3, 0.55), mask)
        colour += rubbed * _RUBBED

    site.painting.brush(brush, site.floor)


def lay_hearthstones(site: Site) -> None:
    """Sooty flags, flush with the floor, before each fireplace."""
    for prop in site.map.props:
        if prop.level == site.level and (asset := asset_of(prop.kind)).has("chimney"):
            turn, rng = math.radians(prop.heading), site.rng("hearthstone", prop.id)
            along, front = np.array([math.cos(turn), math.sin(turn)]), np.array([math.sin(turn), -math.cos(turn)])
            for share, soot in ((-0.375, 0.62), (-0.125, 0.42), (0.125, 0.42), (0.375, 0.62)):
                place = prop.position + along * share * prop.size + front * (asset.depth * prop.size / 2 + 0.18)
                if shapely.contains_xy(site.floor, *place):
                    flag = site.kit.block(site.kit.texture("coping"), (0.42, prop.size / 4), front, rng.randrange(2))
                    site.painting.put(flag, place, 0.02, soot * rng.uniform(0.9, 1.1))


def weather_terrace(site: Site, paving: BaseGeometry, gutter: Array, height: float) -> None:
    """A flat roof has a drain, the rain that never reached it, and what the wind has left."""
    kit, lattice, inner = site.kit, site.lattice, paving.buffer(-0.45, 2)
    within, drifts = lattice.filled(inner), lattice.noise(1.4, "drifts", height)
    _puddles(site, ramp(-drifts, 0.3, 2.4) * lattice.near(inner, 0.3), paving)
    for part in polygons_of(inner):
        widest = shapely.maximum_inscribed_circle(part, 0.2)
        if widest.length > 0.6:
            drain = np.array(widest.coords[0])
            for way in (1, 0), (0, 1):
                lines = shapely.LineString([drain - np.multiply(way, 99), drain + np.multiply(way, 99)]) & paving
                runnel = min(shapely.get_parts(lines), key=shapely.Point(drain).distance)
                site.painting.lay(kit.texture("coping"), runnel.buffer(0.07, cap_style="flat"), height - 0.04, gain=0.5)
            site.painting.put(kit.sprite(asset_of("grate"), 0, 0.6, 0), drain, height, over=True)
    heaped = within * ramp(gutter + 0.3 * drifts, 0.2, 0.8)
    site.strew("debris", 0.8 * heaped + 0.04 * within, 0.45, base=height + 0.02)
    site.strew("grass-tuft|moss-patch", 0.3 * heaped, 0.5, scale=0.8, base=height + 0.02)


def weather(site: Site, edge: Array) -> None:
    """`edge` is a field that is 1 at the foot of a wall."""
    painting, lattice, kit, theme = site.painting, site.lattice, site.kit, site.kit.theme
    floor, kept = site.floor, site.construction == "timber"
    worn, patches, spots = (
        trodden(site),
        lattice.noise(2.3, "patches", site.level),
        lattice.noise(0.9, "spots", site.level),
    )
    within, idle = lattice.filled(floor), 1 - worn
    dirt = (0.3 + 0.42 * edge + 0.16 * patches) * (1 - 0.5 * worn) * within
    if not kept:
        painting.blend(kit.texture("earth"), dirt * 0.6, floor, soft=0.4, most=0.8)
    gains = (
        mottling(site, 0.075) * (1 - 0.1 * edge) + worn * np.array([0.2, 0.19, 0.16], dtype=np.float32)[:, None, None]
    )
    painting.wash(gains * _COOLER, floor)
    if site.construction != "cave":
        _scuff(site, np.stack([np.maximum(worn, 0.8 * _seats(site)) + 0.2 * patches, 0.22 * spots + 0.5 * edge]))
    if not kept:
        wet = ramp(lattice.noise(1.5, "puddles", site.level) + 0.2 * spots, 0.9, 2.9) * min(1, 0.55 + 2 * theme.moss)
        _puddles(
            site, np.maximum(wet, _looking(site, "flooded") * (0.35 + 0.2 * spots)) * within * (theme.moss > 0), floor
        )
    boarded = lattice.filled(union(shape_of(room) for room in site.rooms if room.flooring == "boards"))
    green = (theme.moss * (not kept) + _looking(site, "flooded") * 0.25) * (1 - boarded)
    green += _looking(site, "overgrown") * (0.6 - 0.25 * boarded)
    moss = (
        np.minimum(green * 2.6, 1)
        * (0.1 + 0.3 * green + 0.34 * edge - 0.17 * patches + 0.06 * spots)
        * (1 - 0.7 * worn)
        * within
    )
    if moss.any():
        painting.blend(kit.texture("moss"), moss, floor, soft=0.17, most=0.9)
    site.strew("undergrowth -flower", ramp(moss, 0.55, 0.9) * 0.6, 0.5, 2, 0.7)
    cold = np.maximum(theme.frost * 0.8, _looking(site, "frozen"))
    if cold.any():
        painting.wash(1 + cold * np.array([-0.05, 0.04, 0.16], dtype=np.float32)[:, None, None], floor)
        painting.blend(kit.texture("snow"), cold * (0.3 + 0.4 * edge + 0.16 * patches) * idle * within, floor, 0.6, 0.9)
    if (burnt := _looking(site, "scorched")).any():
        painting.stain((0.42, 0.39, 0.38), burnt * (0.5 + 0.22 * patches + 0.1 * spots), floor, soft=0.8)
    fallen = _looking(site, "crumbling") + 0.6 * (site.construction == "ruin")
    loose = (0.012 + 0.3 * edge * ramp(spots - patches, 0, 1.5)) * (not kept) + fallen * ramp(
        edge + 0.3 * spots, 0.2, 1.2
    )
    stone = kit.texture("coping", theme.rock if site.construction == "cave" else theme.wall)
    site.strew_stones(
        stone, loose * idle * within, 0.2, (0.022, 0.1), gain=1.25 if site.construction == "cave" else 0.85
    )
    site.strew("wisps", kept * 0.35 * edge * ramp(patches, 0.3, 1.2) * idle * within, 0.9, tone=0.7)
    site.strew("debris stony", (0.02 + 0.2 * edge) * ramp(patches, 0, 1) * idle * within * (not kept), 0.8)


def _looking(site: Site, look: str) -> Array:
    rooms = site.looking(look)
    return site.lattice.full(0) if rooms.is_empty else site.lattice.near(rooms, 0.2)
