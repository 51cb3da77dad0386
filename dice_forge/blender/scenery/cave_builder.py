"""A level of a cave: its rock, floor, pools and shafts."""

from typing import Any

import numpy as np
import shapely

from ...core.outlines import polygons_of
from ...core.seeds import rng_for
from ...maps.geometry import floor_of
from ...maps.model import Shaft
from . import props
from .cave import SLAB_DEPTH, WALL_HEIGHT, WATER_LEVEL, CaveLevel, Patch
from .layout import elevation
from .modelling import Model
from .site import Built, Site


def build(site: Site) -> Built:
    index = site.level.index
    cave = CaveLevel(site.map, index, site.theme)
    floor, rock = cave.patches()
    sand = site.shared.painted("Cave floor", site.theme.floor, grain=0.55)
    site.surface(f"Level {index} floor", "rock", sand, floor.points, floor.quads, floor.colours).data.shade_smooth()
    _rock(site, f"Level {index} walls", rock)
    for area in site.map.areas:
        if area.level == index:
            _pool(site, shapely.Polygon(area.outline))
    for shaft in site.map.shafts_on(index):
        _shaft(site, shaft, cave)
    cover = floor_of(site.map, index).buffer(1.5, quad_segs=2)
    return Built(
        cover, -SLAB_DEPTH, WALL_HEIGHT, lambda places: np.maximum(cave.floor_height(places), WATER_LEVEL - 0.02)
    )


def _rock(site: Site, name: str, patch: Patch) -> Any:
    material = site.shared.painted("Cave rock", site.theme.rock, grain=0.7)
    return site.surface(name, "rock", material, patch.points, patch.quads, patch.colours)


def _pool(site: Site, outline: shapely.Polygon) -> None:
    for piece in polygons_of(shapely.orient_polygons(outline.buffer(0.2, quad_segs=2), exterior_cw=True)):
        rim = np.array(piece.exterior.coords)[:-1]
        points = np.column_stack([rim, np.full(len(rim), WATER_LEVEL)])
        site.surface("Pool", "rock", site.shared.water, points, [range(len(rim))])


def _shaft(site: Site, shaft: Shaft, cave: CaveLevel) -> None:
    model, index = Model(rng_for(0, "shaft"), site.theme), site.level.index
    if shaft.upper == index:
        _rock(site, "Shaft", cave.shaft_lining(shaft.position, shaft.radius, 1.5))
        props.beam(model, shaft.radius + 0.25)
    elif shaft.upper is None:
        props.rope(model, 2.6)
    else:
        props.rope(model, elevation(site.map, shaft.upper) - elevation(site.map, index) + 0.1)
    name = "Shaft beam" if shaft.upper == index else "Shaft rope"
    site.place(name, model.mesh(name, site.shared.matt, site.shared.glowing), "rock", (*shaft.position, 0))
