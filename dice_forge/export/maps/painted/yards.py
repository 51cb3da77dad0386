"""What people have laid out of doors: cobbles, beds and fields, porches, fences and hedges."""

import itertools
import math
import random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....assets.catalogue import catalogue
from ....core.geometry.outlines import edges_of, polygons_of
from ....core.geometry.vectors import Array
from ....maps.model import Fence
from .engine.fields import ramp
from .engine.tiles import Tile
from .floors import lay_deck
from .site import Site, axes, points_along
from .walls import lay_course


def lay_yards(site: Site) -> None:
    _cobble(site)
    _till(site)
    wood = site.kit.texture("wood")
    for porch in polygons_of(site.area("porch")):
        lay_deck(site, porch, site.kit.texture("planks-weathered"), wood, 1.15)
        for corner in shapely.get_coordinates(porch.buffer(-0.08, join_style="mitre")):
            site.painting.put(site.kit.block(wood, (0.22, 0.22), (1, 0)), corner, 0.9, 0.7)
    for fence in site.map.fences:
        if fence.level == site.level:
            _build_fence(site, fence)


def _cobble(site: Site) -> None:
    """The widest parts are cobbled, under the dirt."""
    road, lattice = site.area("road"), site.lattice
    if not road.is_empty:
        paved = lattice.near(road.buffer(-0.85).buffer(0.5), 0.45) * (0.72 + 0.14 * lattice.noise(2, "cobbles"))
        site.painting.blend(site.kit.texture("street"), paved, soft=0.3)


def _till(site: Site) -> None:
    """Fields are furrowed along their length, and beds are edged with boards. Both are planted in rows."""
    kit = site.kit
    for kind, spacing in (("field", 0.66), ("garden", 0.42)):
        crops = catalogue().tagged("crop" if kind == "field" else "crop -wheat")
        for plot in polygons_of(site.area(kind)):
            sides = [axes(edge) for edge in edges_of(shapely.get_coordinates(shapely.oriented_envelope(plot))[:4])]
            start, along, across, length = max(sides, key=lambda side: side[3])
            _furrow(site, plot, along)
            rng, reach, inner = site.rng("crop", *plot.bounds), min(side[3] for side in sides), plot.buffer(-0.15)
            crop = rng.choice(crops)
            for row in np.arange(spacing / 2 + 0.05, reach, spacing) * np.sign(
                (plot.centroid.coords[0] - start) @ across
            ):
                crop = rng.choice(crops) if kind == "garden" and rng.random() < 0.5 else crop
                size = spacing * 1.45 if kind == "field" and crop.height > 0.3 else min(crop.size[1], spacing * 1.2)
                places = (
                    start + across * row + np.outer(np.arange(-length / 2, length / 2, min(size * 0.7, 0.45)), along)
                )
                sort, picked = rng.randrange(3), rng.uniform(0.6, 1.8) if kind == "garden" else 1
                places = places[shapely.contains_xy(inner, *places.T)]
                for place in places[: math.ceil(picked * len(places))]:
                    thrives = math.sin(place[0] * 1.1 + row) + math.sin(place[1] * 0.9) + rng.gauss(0, 0.8)
                    if thrives > (-1.8 if kind == "garden" else -3):
                        form = (thrives > -0.6) + (thrives > 0.6)
                        grown = size * ((0.8, 1, 1.2) if kind == "garden" else (0.9, 1, 1.1))[form]
                        plant = kit.sprite(crop, sort + (crop.size[1] > 0.5) * rng.randrange(3), grown, form * 67)
                        place += rng.gauss(0, 0.025), rng.gauss(0, 0.025)
                        site.painting.put(plant, place, 0.03, rng.uniform(0.9, 1.08))
            for edge in (
                edges_of(shapely.get_coordinates(plot.exterior.simplify(0.05))[:-1]) if kind == "garden" else ()
            ):
                middle, way, _, long = axes(edge)
                site.painting.put(kit.block(kit.texture("wood"), (long + 0.08, 0.08), way), middle, 0.12, 0.8)


def _furrow(site: Site, plot: BaseGeometry, along: Array) -> None:
    soil, inside, (east, south) = site.kit.texture("field"), site.lattice.near(plot, 0.12), along.tolist()

    def brush(tile: Tile, _: Array | None) -> None:
        planes = soil.turned(*tile.places(), east, south)
        tile.mix(planes, ramp(tile.field(inside) * (1 + 0.2 * tile.grain()), 0.35, 0.6))

    site.painting.brush(brush, plot.buffer(0.4, quad_segs=1))


def _build_fence(site: Site, fence: Fence) -> None:
    kit, line, rng = site.kit, shapely.LineString(fence.line), site.rng("fence", fence.line[0])
    if fence.kind == "wall":
        site.painting.lay(kit.texture("coping"), line.buffer(0.13, cap_style="flat"), 0.4, gain=0.3)
        lay_course(site, [fence.line], 0.38, 0.5, "drystone", 0.8)
    elif fence.kind == "hedge":
        _hedge(site, line, rng)
    else:
        _split_rails(site, line, rng)


def _hedge(site: Site, line: BaseGeometry, rng: random.Random) -> None:
    """One kind of bush, with others that have seeded themselves in it. It is thick and thin by turns."""
    bush, strays = rng.choice(catalogue().tagged("bush")), catalogue().tagged("bush|shrub")
    planted, tone = (bush, rng.randrange(3)), rng.uniform(0.8, 0.95)
    places, left = points_along(line, np.linspace(0.3, line.length - 0.3, 1 + int(line.length / 0.33))), 0
    for number, place in enumerate(places):
        if not left:
            kind, left = planted if rng.random() < 0.62 else (rng.choice(strays), rng.randrange(6)), rng.randint(2, 7)
            tint = np.array([rng.uniform(0.88, 1.16), 1, rng.uniform(0.8, 1)]) * tone
        swell, left = math.sin(number * 0.5) + math.sin(number * 0.19 + tone * 99), left - 1
        stamp = site.kit.sprite(*kind, 1.08 + 0.2 * round(swell * 0.7), rng.randrange(2) * 180, False)
        site.painting.put(stamp, place + (rng.gauss(0, 0.07), rng.gauss(0, 0.07)), 0.36, tint * rng.uniform(0.88, 1.12))


def _split_rails(site: Site, line: BaseGeometry, rng: random.Random) -> None:
    """Weathered rails, nailed to either side of square posts by turns. Each runs a little past its posts."""
    wood, grey = site.kit.texture("wood"), np.array([0.86, 1.0, 1.22])
    posts = shapely.get_coordinates(line.simplify(0.18).segmentize(1.35))
    for number, (start, end) in enumerate(itertools.pairwise(posts)):
        middle, along, across, length = axes((start, end))
        rail = site.kit.block(wood, (round(length + 0.25, 1), 0.07), along, 0, 0.01, 0.008)
        for out, height, tone in ((-0.045, 0.16, 0.8), (0.055, 0.34, 1.22)):
            place = middle + across * out * (-1) ** number + along * rng.uniform(-0.07, 0.07)
            site.painting.put(rail, place, height, grey * tone * rng.uniform(0.8, 1.1), over=True)
    for post in posts:
        block = site.kit.block(wood, (0.14, 0.14), (1, rng.choice((0, 0.4, -0.4))), 0, 0.01)
        site.painting.put(block, post, 0.45, grey * rng.uniform(0.85, 1.1), over=True)
