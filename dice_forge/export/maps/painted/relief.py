"""Ledges, slopes and climbs. What is higher is paler, and every brink throws a shadow."""

import numpy as np
import shapely

from ....core.geometry.outlines import areal
from ....core.geometry.vectors import Array
from ....maps.model import Area
from ....maps.model.geometry import downhill, rise_of, shape_of
from .engine.fields import ramp
from .engine.textures import Texture
from .site import Site, points_along

_STEPS = 5
_SANDY = np.array([1.08, 0.98, 0.86])


def raise_relief(site: Site) -> Array:
    """Gives the heights that it adds to the floor."""
    rise = site.lattice.full(0)
    for area in site.map.areas_on(site.level):
        paint = {"dais": _ledge, "slope": _slope, "climb": _climb}.get(area.kind)
        if paint and (shape := areal(shape_of(area).intersection(site.floor))).area:
            rise += paint(site, area, shape)
    return rise


def _bare_rock(site: Site) -> Texture:
    """In the floor's colour, so that nobody takes it for wall."""
    return site.kit.texture("rock", site.kit.theme.floor)


def _down(site: Site, area: Area) -> Array:
    lattice = site.lattice
    x, y = ((np.arange(count, dtype=np.float32) + 0.5) / lattice.scale for count in (lattice.columns, lattice.rows))
    (east, south), ends = downhill(area).tolist(), np.array(area.outline) @ downhill(area)
    return ramp(east * x + south * y[:, None], ends.min(), ends.max() + 1e-6)


def _ledge(site: Site, area: Area, shape: shapely.Geometry) -> Array:
    kit, lattice, painting, height = site.kit, site.lattice, site.painting, 0.7 * rise_of(area)
    rock, around = _bare_rock(site), shape.buffer(0.8, 2).intersection(site.floor)
    painting.wash(1 - 0.6 * ramp(lattice.near(shape, 0.22), 0.02, 0.5), around)
    painting.lay(kit.texture("cave"), shape, height, gain=1.55)
    for brink in shapely.get_parts(shapely.line_merge(shape.boundary.intersection(site.floor.buffer(-0.02, 1)))):
        rng = site.rng("brink", round(brink.length, 1))
        for out, spacing, radii, base, gain in (
            (0.1, 0.27, (0.14, 0.26), 0.3, 0.7),
            (0, 0.36, (0.18, 0.4), 0.62, 1.4),
        ):
            for place in points_along(brink, np.arange(0, brink.length, spacing)) if brink.length else ():
                away = place - shape.centroid.coords[0]
                at = place + away / np.hypot(*away) * (2.8 * out - 0.18)
                stone = kit.rock(rock, rng.uniform(*radii), rng.randrange(99))
                painting.put(stone, at, height * base, gain * rng.uniform(0.9, 1.1), over=True)
    return height * lattice.filled(shape)


def _slope(site: Site, area: Area, shape: shapely.Geometry) -> Array:
    kit, lattice, painting = site.kit, site.lattice, site.painting
    floor, up = lattice.filled(site.floor), 1 - _down(site, area)
    within = ramp(lattice.near(shape, 0.35) * (1 + 0.3 * lattice.noise(0.9, "fans")), 0.1, 0.7)
    around, rock = shape.buffer(1.1, 2).intersection(site.floor), _bare_rock(site)
    edge = ramp(
        lattice.near(shape.union(site.sheet.difference(site.floor).intersection(shape.buffer(1, 2))), 0.4), 0.4, 1
    )
    heights = 0.7 * rise_of(area) * up * edge * lattice.filled(shape)
    painting.blend(kit.texture("gravel", kit.theme.floor), within, around, 0.3)
    painting.relief(heights, around)
    painting.wash(1 + within * (0.6 * up - 0.1), around)
    for spacing, radii, density in ((0.15, (0.05, 0.11), 0.6 * within), (0.33, (0.1, 0.28), within * (1 - up))):
        places, draws = lattice.scatter(density * floor, spacing, "scree")
        for place, base, high, (size, variant, tone, _) in zip(
            places, lattice.at(heights, places), lattice.at(up, places), draws, strict=True
        ):
            stone = kit.rock(rock, radii[0] + (radii[1] - radii[0]) * size**2, int(variant * 99))
            painting.put(stone, place, base, (1.0 + 0.6 * high) * (0.85 + 0.3 * tone), over=True)
    return heights


def _climb(site: Site, area: Area, shape: shapely.Geometry) -> Array:
    """Courses of rock across the way, from a dark foot to a pale top."""
    kit, down, corners = site.kit, downhill(area), np.array(area.outline)
    across, rock = down[::-1] * (-1, 1), kit.texture("cave")
    reaches, sides, rng = corners @ down, corners @ across, site.rng("climb", *corners[0].round(1))
    tread = np.ptp(reaches) / _STEPS
    site.painting.lay(rock, shape, -0.1, gain=0.7)
    with site.painting.clipped(shape.buffer(0.15, 2).intersection(site.floor)):
        for step in range(_STEPS):
            share, side = step / (_STEPS - 1), sides.min() - rng.uniform(0, 0.3)
            while side < sides.max():
                wide = rng.uniform(0.6, 1.2)
                at = down * (reaches.max() - (step + 0.6) * tread + rng.gauss(0, 0.04)) + across * (side + wide / 2)
                way, side = across + down * rng.gauss(0, 0.11), side + wide - 0.12
                for shift, drop, gain in ((0.08, 0.08, 0.4), (0, 0, 1.15 + 0.36 * share)):
                    slab = kit.block(rock, (wide, tread * 1.3), way, rng.randrange(99), 0.17, 0.04)
                    site.painting.put(slab, at + down * shift, 0.5 * share - drop, gain * _SANDY, over=True)
    return 0.5 * (1 - _down(site, area)) * site.lattice.filled(shape)
