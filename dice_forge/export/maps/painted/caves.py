"""Living rock: a cave's floor and its ledges, the crags round it, and the dark into which both fade."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ....core.geometry.outlines import polygons_of, union
from ....core.geometry.vectors import Array, unit
from ....maps.model.geometry import shape_of
from .engine.compose import Backdrop
from .engine.fields import ramp, slopes
from .engine.textures import COLOUR, HEIGHT, Texture
from .engine.tiles import Tile, times
from .floors import mottling, trodden
from .relief import raise_relief
from .site import WALL_HEIGHT, Site, points_along
from .walls import outer_lines

# From the furthest row in: how far out, the spacing, the least and greatest radius, the height and the gain.
_CRAGS = (
    (1.75, 1.3, 0.7, 1.1, 0.7, 0.5),
    (1.15, 0.9, 0.5, 0.8, 0.7, 0.86),
    (0.58, 0.66, 0.3, 0.52, 0.66, 1.12),
)
_FOOT = 0.47  # the least height of the wall, which no stone that lies across its line reaches
_SANDY = np.array([1.48, 1.37, 1.23], dtype=np.float32)[:, None, None]  # clear against the rock


def lay_cave_floor(site: Site, edge: Array) -> None:
    kit, lattice, painting, floor = site.kit, site.lattice, site.painting, site.floor
    around, worn = floor.buffer(0.05, quad_segs=1), trodden(site)
    swell, scree = lattice.noise(2.6, "swell", site.level), lattice.noise(1.7, "scree", site.level)
    within, low = lattice.filled(around), lattice.near(union(map(shape_of, site.map.areas_on(site.level))), 0.4)
    rock = kit.texture("rock", kit.theme.strata)
    painting.lay(kit.texture("cave"), around)
    painting.blend(kit.texture("earth", kit.theme.strata), (0.3 + 0.3 * worn - 0.2 * swell) * within, around, 0.3)
    painting.blend(kit.texture("gravel", kit.theme.floor), (0.24 + 0.36 * edge + 0.2 * scree) * within, around, 0.35)
    painting.relief(0.06 * swell + 0.022 * scree, around)
    shelves = 0.1 + 0.8 * (1 - lattice.near(floor, 0.9)) + 0.2 * swell + 0.05 * scree - 2 * low - 0.25 * worn
    shelves *= within * ramp(lattice.near(floor.buffer(-0.9, 2), 0.9), 0.02, 0.2)  # in chambers, not passages
    painting.wash(_SANDY * (1 + 0.04 * swell), around)
    site.rise = 0.06 * swell + painting.terrace(shelves, (0.24, 0.4, 0.58), 0.09, rock, around)
    site.strew_stones(rock, ramp(scree, 0, 1.5) * (1 - worn) * within * (1 - low) * 0.5, 0.27, (0.03, 0.14), 0.1, 0.95)
    site.rise += raise_relief(site)


def raise_crags(site: Site) -> None:
    """Cliffs and rockfalls behind the floor's edge, which is the tabletop's wall. Low stones lie across that line."""
    kit, floor, lattice = site.kit, site.floor, site.lattice
    mass, stone = site.sheet.difference(floor), kit.texture("rock")
    foot = (
        ramp(lattice.near(floor, 0.16), 0.98, 0.7) * lattice.filled(floor) * ramp(lattice.near(floor, 0.7), 0.5, 0.65)
    )
    site.strew_stones(stone, foot * ramp(lattice.noise(1.2, "fallen"), -0.5, 1.2), 0.2, (0.04, 0.16), 0.12, 1.25)
    site.painting.lay(stone, mass, 0.4, gain=0.36)
    fallen = lattice.noise(4.5, "rockfalls", site.level, octaves=2) > 0.1

    def lift(tile: Tile, mask: Array | None) -> None:
        short = np.maximum(_FOOT - tile.planes[HEIGHT], 0)
        tile.planes[HEIGHT] += times(short, mask)

    _lay_foot(site)
    _raise_cliffs(site, mass)
    with site.painting.clipped(mass):
        for row in _CRAGS:
            row_of_rocks(site, floor, *row, over=True, where=fallen)
        for column in (part for part in polygons_of(mass) if part.area < 6):  # too slender for the rows
            middle, radius = (circle := shapely.maximum_inscribed_circle(column, 0.05)).coords[0], circle.length
            site.painting.put(kit.rock(stone, max(radius, 0.1), round(99 * radius)), middle, 0.7, 1.15, over=True)
    site.painting.brush(lift, mass)
    site.painting.wash(mottling(site, 0.08), mass)
    moss = 0.1 + 1.4 * kit.theme.moss * lattice.near(floor, 0.6) + 0.2 * lattice.noise(1.4, "damp", site.level)
    site.painting.stain((0.72, 0.9, 0.6), moss, mass, 0.5)


def _raise_cliffs(site: Site, mass: BaseGeometry) -> None:
    """Beds of rock, each set back from the one below."""
    stone, lattice = site.kit.texture("rock"), site.lattice
    out = lattice.full(0)  # how far from the floor
    for step in (0.25, 0.75, 1.25, 1.75, 2.25):
        out += 0.5 - 0.5 * lattice.near(site.floor.buffer(step, quad_segs=2), 0.25)
    out += ramp(out, 0.1, 0.7) * (0.2 * lattice.noise(1.5, "beds", site.level) + 0.07 * lattice.noise(0.4, "chips"))

    def brush(tile: Tile, mask: Array | None) -> None:
        right, down = slopes(tile.cells(out, 2), lattice.scale)
        steep = np.sqrt(right**2 + down**2) + np.float32(0.1)
        (far, east, south), planes = (
            tile.enlarged(np.stack([tile.cells(out), right / steep, down / steep])),
            tile.texture(stone),
        )
        far += planes[HEIGHT] * np.float32(0.07 / stone.roughness) + 0.025 * tile.grain()
        beds = far / 0.5 - 0.36
        number = np.floor(beds)
        riser, lip = ramp(beds - number, 0.3, 0.05), ramp(np.abs(beds - number - 0.36), 0.3, 0)
        planes[COLOUR] *= (0.95 - 0.42 * riser + 0.42 * lip) * ramp(far, 3.6, 0.3)
        planes[3] += 0.9 * east * riser
        planes[4] += 0.9 * south * riser
        planes[HEIGHT] += 0.66 + 0.22 * (number - 0.8 * riser)
        tile.mix(planes, times(ramp(beds, 0, 0.04), mask))

    site.painting.brush(brush, mass, out, 0.1)


def _lay_foot(site: Site) -> None:
    """Each stone reaches a little onto the floor, and least where the way is narrow."""
    stone, room = site.kit.texture("rock"), site.lattice.near(site.floor, 0.6)
    for ring in outer_lines(site.floor, 0):
        line, rng = shapely.LineString(ring), site.rng("foot", *ring[0].round(1))
        radii = np.array([0.15 + 0.24 * rng.random() ** 1.6 for _ in range(int(line.length / 0.2) + 1)])
        distances = 1.35 * (radii.cumsum() - radii / 2)
        places = points_along(line, distances := distances[distances < line.length])
        across = (points_along(line, distances + 0.15) - points_along(line, distances - 0.15))[:, ::-1] * (1, -1)
        rises = site.lattice.at(site.lattice.full(0) if site.rise is None else site.rise, places)
        reaches = 0.02 + 0.18 * ramp(site.lattice.at(room, places), 0.32, 0.5)
        for place, out, radius, reach, rise in zip(places, unit(across), radii, reaches, rises, strict=False):
            middle = place + out * (0.8 * radius - reach * rng.uniform(0.35, 1.1))
            rock, base = site.kit.rock(stone, radius, rng.randrange(99)), 0.42 - 0.56 * radius + max(rise - 0.25, 0)
            site.painting.put(rock, middle, base, rng.uniform(0.8, 1.1), over=True)


def row_of_rocks(
    site: Site,
    floor: BaseGeometry,
    out: float,
    spacing: float,
    least: float,
    most: float,
    base: float,
    gain: ArrayLike,
    over: bool = False,
    where: Array | None = None,
) -> None:
    for ring in outer_lines(floor.buffer(out, quad_segs=2), 0):
        line, rng = shapely.LineString(ring), site.rng("crags", out, *ring[0].round(1))
        places = points_along(line, np.arange(0, line.length, spacing))
        for x, y in (places if where is None else places[site.lattice.at(where, places)]).tolist():
            rock = site.kit.rock(site.kit.texture("rock"), rng.uniform(least, most), rng.randrange(99))
            place = x + rng.gauss(0, 0.12 * abs(out)), y + rng.gauss(0, 0.12 * abs(out))
            site.painting.put(
                rock, place, base + rng.uniform(-0.1, 0.1), np.multiply(gain, rng.uniform(0.85, 1.12)), over
            )


def _bedrock(site: Site) -> Texture:
    """It has no joints, or it would be taken for paving."""
    return site.kit.texture("earth-packed", site.kit.theme.rock)


def bury(site: Site) -> None:
    """The rock that a dungeon is cut from. It lies under the floors and walls that are painted next."""
    mass = site.floor.buffer(3, quad_segs=2).difference(site.floor.buffer(-0.05))
    site.painting.lay(_bedrock(site), mass, WALL_HEIGHT - 0.3, gain=0.36)
    with site.painting.clipped(mass):
        row_of_rocks(site, site.floor, 0.95, 0.9, 0.45, 0.85, WALL_HEIGHT - 0.4, 0.55, True)
        row_of_rocks(site, site.floor, 0.3, 0.5, 0.12, 0.3, WALL_HEIGHT - 0.2, 0.8, True)


def darkness(site: Site, reach: float) -> Backdrop:
    """All that is further than about twice `reach` from the floor is dark rock."""
    shown = ramp(site.lattice.near(site.floor.buffer(reach, quad_segs=2), 0.5 * reach), 0.04, 0.97)
    return Backdrop(_bedrock(site), 0.24, shown)
