"""A neighbourhood as a diorama: a slab of land with its lanes, gardens, fences and houses."""

from ....maps.geometry import floor_of
from ..site import Built, Site
from .fences import build_fences
from .ground import SOIL_DEPTH, lay_ground
from .houses import build_house

_TREE_TOPS = 3.5


def build(site: Site) -> Built:
    index = site.level.index
    lay_ground(site)
    build_fences(site)
    heights = [build_house(site, building) for building in site.map.buildings if building.level == index]
    return Built(floor_of(site.map, index).buffer(0.3, join_style="mitre"), -SOIL_DEPTH, max([_TREE_TOPS, *heights]))
