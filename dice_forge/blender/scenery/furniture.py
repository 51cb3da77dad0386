"""A level's props, which share a few meshes of each kind."""

from typing import Any

import numpy as np

from ...core.seeds import derive, rng_for
from ...core.vectors import Vector
from ...maps.model import Prop
from . import props
from .layout import PROP
from .modelling import Model
from .site import Built, Site

_TALLEST_MONOLITH = 1.1  # as a scale


def furnish(site: Site, built: Built) -> dict[str, Any]:
    """Stands each prop on the floor, and returns the objects by id."""
    standing = [prop for prop in site.map.props if prop.level == site.level.index]
    heights = built.floor_height(np.array([prop.position for prop in standing]).reshape(-1, 2))
    objects = {}
    for prop, height in zip(standing, heights, strict=True):
        obj = site.place(prop.kind.capitalize(), _mesh(site, prop), "props", (*prop.position, height), prop.heading)
        obj.scale, obj[PROP] = scale_of(prop), prop.id
        objects[prop.id] = obj
    return objects


def scale_of(prop: Prop) -> Vector:
    """Even, but a pillar that covers many hexes is kept low enough to leave the land in the picture."""
    return prop.size, prop.size, min(prop.size, _TALLEST_MONOLITH) if prop.kind == "monolith" else prop.size


def _mesh(site: Site, prop: Prop) -> Any:
    key = (prop.kind, derive(0, prop.id) % props.variants(prop.kind))

    def make() -> Any:
        model = Model(rng_for(0, *key), site.theme)
        props.MODELS[prop.kind](model)
        return model.mesh(prop.kind.capitalize(), site.shared.matt, site.shared.glowing)

    return site.shared.once(key, make)
