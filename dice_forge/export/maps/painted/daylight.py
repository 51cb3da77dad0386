"""The light of each time of day, outside and in."""

import itertools

import numpy as np
import shapely

from ....core.colours import linear
from ....core.geometry.outlines import union
from ....core.geometry.vectors import Array, Point, Vector, as_point, as_vector
from ....maps.model import BUILT
from ....maps.model.geometry import sight_walls
from ..options.pictures import Lighting
from .engine.fields import ramp
from .engine.lighting import SUN, Lamp, Lightmap, Sky, lightmap
from .site import Site, axes, inward

# Outside: the sky, the sun, and the length of shadows. Then the share of the theme's light indoors, of the lamps', and
# of the daylight at windows.
_TIMES: dict[str, tuple[Vector, Vector, float, float, float, float]] = {
    "day": ((0.27, 0.34, 0.46), (1.12, 1.04, 0.9), 0.85, 1.0, 1.0, 0.8),
    "dusk": ((0.2, 0.2, 0.33), (0.75, 0.4, 0.2), 1.5, 0.66, 1.2, 0.25),
    "night": ((0.085, 0.125, 0.3), (0.11, 0.17, 0.36), 0.85, 0.36, 1.4, 0.08),
}
_EVEN = Sky((0.85, 0.85, 0.85), (0.25, 0.25, 0.25), 0.2)
_FLAME = 2.6
_BEAM = 2.1  # squares that the sun reaches in from a window


def _scaled(colour: Vector, gain: float | Vector) -> Vector:
    return as_vector(np.multiply(colour, gain))


def _barriers(site: Site) -> Array:
    """What stops a lamp is what stops sight on the tabletop, and every door. A cave's rock is lit a little way in."""
    spans = [link.span for link in site.map.doorways_on(site.level) if link.has_door]
    lines = [
        shapely.LineString(line)
        for line in (*(() if site.construction == "cave" else sight_walls(site.map, site.level)), *spans)
    ]
    lattice = site.painting.light_lattice
    barriers = lattice.stroked(np.array(lines, dtype=object), 2 / lattice.scale) > 0.4
    if site.construction == "cave":
        thin = site.floor.buffer(0.32, quad_segs=2).buffer(-0.5, quad_segs=2).difference(site.floor)
        barriers |= lattice.filled(site.floor.buffer(0.3, quad_segs=2).difference(thin)) < 0.5
    return barriers


def light_level(site: Site, heights: Array, lighting: Lighting) -> Lightmap:
    lattice, light = site.painting.light_lattice, site.kit.theme.light
    if lighting == "unlit":
        return lightmap(lattice, heights, lattice.full(0), (_EVEN, _EVEN), (), heights)
    sky, sun, shadow, inside, flames, windows = _TIMES[lighting]
    buried, roofed = (
        site.construction in ("cave", "dungeon"),
        site.construction in BUILT and site.construction != "ruin",
    )
    indoors = lattice.full(1) if buried else lattice.near(site.floor, 0.04) if roofed else lattice.full(0)
    # The eye takes some of a light's hue away, and even a crypt must be light enough to play on.
    ambient = as_vector(np.power(linear(light.ambient), 0.5) * (0.2 + 0.62 * light.brightness) * inside)
    clouds = 1.0 if buried else 0.64 + 0.44 * ramp(lattice.noise(8, "clouds", octaves=4), -1.1, 0.1)
    tops = 1 + 0.9 * ramp(heights, 0.9, 1.25)  # so that walls are clear in the darkest room
    skies = (
        Sky(sky, _scaled(sun, linear(light.sun)), shadow, clouds),
        Sky(_scaled(ambient, (0.42, 0.5, 0.64)), _scaled(ambient, (0.56, 0.57, 0.58)), 0.42, tops),
    )
    lamps = [Lamp(lamp.position, _scaled(lamp.colour, windows), lamp.range, lamp.height) for lamp in site.daylight]
    for lamp in site.map.lights:
        if lamp.level == site.level:
            sheltered = lattice.at(indoors, np.array([lamp.position]))[0] > 0.5 or lighting != "day"
            strength = flames * light.strength * min(1, 0.2 + lamp.range / 8) * (1 if sheltered else 0.2)
            colour = np.array(linear(light.colour_of(lamp.colour))) * 0.85 + 0.15
            lamps.append(
                Lamp(lamp.position, as_vector(colour * _FLAME * strength), lamp.range, lamp.height, 0.28 * strength)
            )
    if lighting != "day":
        glow = _scaled(linear(light.flame), flames * light.strength)
        lamps += [Lamp(place, glow, 3.2, 0.6) for place in _lit_openings(site)]
    beams = _sunbeams(site, heights) if roofed else None
    return lightmap(lattice, heights, indoors, skies, lamps, _barriers(site), beams)


def _lit_openings(site: Site) -> list[Point]:
    """Just outside each window of a ground floor that has lamps, and each door of a house that is lived in."""
    if site.construction == "village":
        homes = union(shapely.Polygon(house.outline) for house in site.map.buildings if house.attitude != "empty")
        spans = [link.span for link in site.doorways if link.span and homes.dwithin(shapely.LineString(link.span), 0.1)]
        return [as_point(axes(span)[0] - 0.7 * inward(span, homes)) for span in spans]
    lamps = shapely.MultiPoint([lamp.position for lamp in site.map.lights if lamp.level == site.level])
    spans = [window.span for window in site.map.windows_on(site.level) if site.level == site.map.ground_level]
    spans = [span for span in spans if lamps.dwithin(shapely.LineString(span), 5)]
    return [as_point(axes(span)[0] - 0.8 * inward(span, site.floor)) for span in spans]


def _sunbeams(site: Site, heights: Array) -> Array:
    """A patch for each pane of the windows that face the sun, within the window's own room."""
    patches, walls = [], shapely.MultiLineString(site.map.levels[site.level].walls).buffer(0.1)
    for window in site.map.windows_on(site.level):
        if inward(window.span, site.floor) @ SUN > 0.3:
            middle, along, _, length = axes(window.span)
            for side, (near, far) in itertools.product((-1, 1), ((0.2, 0.58), (0.62, 1))):
                corners = itertools.product((0.04, length / 2 - 0.06), (near * _BEAM, far * _BEAM))
                pane = shapely.MultiPoint([middle + along * side * x + np.multiply(SUN, y) for x, y in corners])
                if not walls.intersects(shapely.LineString([middle + np.multiply(SUN, 0.5), pane.centroid.coords[0]])):
                    patches.append(pane.convex_hull)
    return 4 * site.painting.light_lattice.near(union(patches), 0.04) * ramp(heights, 1.1, 0.8)
