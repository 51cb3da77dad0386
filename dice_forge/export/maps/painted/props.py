"""A level's props, each at its own height."""

import math

import numpy as np
import shapely

from ....assets.catalogue import asset_of
from ....assets.models import variant_of
from ....maps.model import DAIS_HEIGHT, Prop
from .site import Site
from .wastes import is_landform

_SMALL_SHADOW = 0.015, 0.02
_CLEAR = 0.9  # a crown is lifted by this, since a low one would be ringed with black


def is_overhead(prop: Prop) -> bool:
    """Whether it spreads over walls and roofs, as a tree's crown does."""
    return asset_of(prop.kind).footprint == "trunk"


def place_props(site: Site, overhead: bool, outside: bool = False) -> None:
    """`outside` leaves out those under a roof."""
    props = {prop.id: prop for prop in site.map.props if prop.level == site.level}
    if outside:
        props = {key: prop for key, prop in props.items() if not shapely.contains_xy(site.floor, *prop.position)}
    raised = site.area("dais").union(site.area("porch"))

    def base(prop: Prop, depth: int = 0) -> float:
        under = props.get(prop.on or "")
        if under and depth < 8:
            return base(under, depth + 1) + asset_of(under.kind).top_at(under.size)
        if site.rise is not None:
            return float(site.lattice.at(site.rise, np.array([prop.position]))[0])
        return DAIS_HEIGHT * bool(shapely.contains_xy(raised, *prop.position))

    def order(prop: Prop) -> tuple[bool, bool, float]:
        asset = asset_of(prop.kind)
        return not asset.has("underlay"), not asset.is_flat, base(prop)

    for prop in sorted((prop for prop in props.values() if is_overhead(prop) == overhead), key=order):
        asset, rng = asset_of(prop.kind), site.rng(prop.id)
        if site.construction == "waste" and is_landform(prop):
            continue
        variant, size, heading = variant_of(asset, prop.id), prop.size, prop.heading
        if asset.has("plant") and asset.has("natural") and not asset.picture:  # a few stamps serve a whole village
            size, heading = 1.2 ** round(math.log(size, 1.2)), heading // 180 * 180
        stamp = site.kit.sprite(asset, variant, size, heading)
        tone, warmth = (
            (rng.uniform(0.64, 0.86), rng.gauss(0.01, 0.05))
            if overhead
            else (rng.uniform(0.86, 1.06), rng.gauss(0, 0.02))
        )
        gain = 1 if asset.picture else (tone + warmth, tone, tone - warmth / 2)
        if prop.on and not asset.picture:  # it is too low for the light to give it a shadow
            site.painting.put(stamp, np.add(prop.position, _SMALL_SHADOW), base(prop) + 0.01, 0.34)
        # What lies flat follows the floor, whatever ledge or dune is there.
        site.painting.put(
            stamp,
            prop.position,
            base(prop) + 0.02 + _CLEAR * (overhead and site.construction != "waste"),
            gain,
            over=asset.is_flat or (site.construction in ("cave", "waste") and not prop.on and not overhead),
        )
