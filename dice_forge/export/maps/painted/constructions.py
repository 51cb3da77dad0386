"""What is painted, and in what order, for each kind of level."""

import functools

import numpy as np
import shapely

from ....core.geometry.outlines import polygons_of, union
from ....core.geometry.vectors import Array
from ....maps.model.geometry import floor_of
from . import caves, floors, houses, outdoors, pits, roofs, tracks, walls, wastes, water, ways, yards
from .engine.compose import Backdrop
from .engine.fields import ramp
from .engine.textures import COLOUR, HEIGHT
from .engine.tiles import Tile
from .props import place_props
from .site import WALL_HEIGHT, Site


def paint_level(site: Site) -> Backdrop | None:
    return {"cave": _cave, "village": _village, "waste": _waste}.get(site.construction, _building)(site)


def _features(site: Site) -> None:
    """All that is sunk in a floor or built on it."""
    water.pour_water(site, site.area("water").intersection(site.floor))
    pits.dig_pit(site, site.area("pit").intersection(site.floor))
    water.build_bridges(site)
    ways.build_climbs(site)
    for link in site.doorways:
        ways.lay_threshold(site, link)


def _cave(site: Site) -> Backdrop:
    edge = ramp(site.lattice.near(site.floor, 0.4), 1, 0.5)
    caves.lay_cave_floor(site, edge)
    floors.weather(site, edge)
    _features(site)
    caves.raise_crags(site)
    place_props(site, overhead=False)
    for link in site.doorways:
        ways.hang_door(site, link)
    place_props(site, overhead=True)
    return caves.darkness(site, 1.7)


def _building(site: Site) -> Backdrop | None:
    if site.construction == "dungeon":
        caves.bury(site)
    else:
        _surroundings(site)
    floors.lay_floors(site)
    lines = shapely.MultiLineString(site.map.levels[site.level].walls)
    floors.weather(site, np.minimum(site.lattice.blurred(site.lattice.stroked(lines, 0.7), 0.35) * 1.5, 1))
    _features(site)
    floors.lay_hearthstones(site)
    place_props(site, overhead=False)
    walls.build_walls(site)
    if site.construction != "dungeon" and site.level == site.map.ground_level and site.kit.theme.moss:
        outdoors.grow_ivy(site, site.floor, WALL_HEIGHT)
    ways.glaze_windows(site)
    for link in site.doorways:
        ways.hang_door(site, link)
    place_props(site, overhead=True)
    return caves.darkness(site, 1.2) if site.construction == "dungeon" else None


def _surroundings(site: Site) -> None:
    """The ground, and the roofs of lower storeys. Each storey leaves all below it lower and a little hazier."""
    ground = site.on(site.map.ground_level)

    def land() -> None:
        outdoors.lay_ground(ground, ground.floor, tracks.approaches(ground))
        water.pour_water(ground, ground.area("water").difference(ground.floor), outdoors=True)
        yards.lay_yards(ground)
        walls.lay_footing(ground)

    def sink(tile: Tile, _: Array | None) -> None:
        storeys = site.level - ground.level
        tile.planes[HEIGHT] -= WALL_HEIGHT * storeys
        tile.planes[COLOUR] *= 0.86
        tile.planes[COLOUR] += np.array([0.01, 0.018, 0.03], dtype=np.float32)[:, None, None]

    def from_above() -> None:
        site.keeper.paint_once(site.painting, "land", land)
        water.build_bridges(ground)
        for link in ground.doorways:
            if link.rooms[1] is None:
                ways.lay_threshold(ground, link)
        for overhead in (False, True):
            place_props(ground, overhead, outside=True)
        _roof(site, ground.level, 0)

    if site.level > ground.level:
        site.keeper.paint_once(site.painting, "from above", from_above)
        for below in range(ground.level + 1, site.level):
            roof = functools.partial(_roof, site, below, (below - ground.level) * WALL_HEIGHT)
            site.keeper.plan_once(site.painting, f"roof {below}", roof)
        site.painting.brush(sink)
    elif len(site.map.levels) > site.level + 1:
        site.keeper.paint_once(site.painting, "land", land)
    else:
        land()


def _roof(site: Site, level: int, base: float) -> None:
    """Over what the storey above leaves uncovered."""
    roof, covered = floor_of(site.map, level), floor_of(site.map, level + 1)
    if roof.difference(covered.buffer(0.1)).is_empty:
        return
    if site.map.levels[level].construction == "timber":
        for part in polygons_of(roof.buffer(0.35, join_style="mitre").simplify(0.05)):
            roofs.pitch_roof(site, part, "roof", base + 0.8, pitch=0.45, rise=0.15)
        return
    paving, lattice = roof.buffer(0.15).difference(covered), site.lattice
    site.painting.lay(site.kit.texture("flagstone-great", site.kit.theme.paving), paving, base + WALL_HEIGHT, gain=1.05)
    gutter = ramp(lattice.near(paving, 0.4), 1, 0.5) + 0.3 * lattice.noise(1.6, "leads", level)
    site.painting.wash(floors.mottling(site, 0.07) * (1 - 0.16 * gutter), paving)
    site.painting.stain((0.66, 0.8, 0.5), gutter * (0.6 + site.kit.theme.moss), paving, 0.6)
    floors.weather_terrace(site, paving, gutter, base + WALL_HEIGHT)
    walls.battlements(site, roof, covered.buffer(0.1), base + WALL_HEIGHT + 0.5)


def _village(site: Site) -> None:
    buildings = [house for house in site.map.buildings if house.level == site.level]
    built = union(shapely.Polygon(house.outline) for house in buildings)
    outdoors.lay_ground(site, built, tracks.lanes(site, built))
    yards.lay_yards(site)
    _features(site)
    place_props(site, overhead=False)
    for house in buildings:
        houses.roof_house(site, house)
    eaves = built.buffer(0.28, join_style="mitre")
    site.painting.wash(floors.mottling(site, 0.07), eaves)
    lichen = site.kit.theme.moss + 0.2 * site.lattice.noise(1.2, "lichen")
    site.painting.stain((0.7, 0.78, 0.62), lichen, eaves, 0.8)
    site.painting.stain((0.8, 0.84, 0.68), lichen - 0.1 + 0.12 * site.lattice.noise(0.3, "moss"), eaves, 0.15)
    place_props(site, overhead=True)


def _waste(site: Site) -> None:
    wastes.lay_waste(site)
    place_props(site, overhead=False)
    place_props(site, overhead=True)
