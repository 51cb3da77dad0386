"""Pitched roofs: a village's houses, and the lower storeys of a timber building."""

import math

import numpy as np
import shapely
import shapely.affinity
from shapely import Polygon

from ....core.geometry.outlines import edges_of, rings_of
from ....core.geometry.vectors import Array
from .engine.fields import ramp
from .engine.textures import COLOUR, HEIGHT, grain
from .engine.tiles import Tile, times
from .site import Site, axes

PITCH = 0.62

_STRAW = "#8f7a52"


def pitch_roof(
    site: Site,
    outline: Polygon,
    role: str,
    eaves: float,
    gables: tuple[int, ...] = (),
    gain: Array | float = 1,
    pitch: float = PITCH,
    rise: float = 0.5,
    cap: float = 0.13,
) -> None:
    """Each pixel belongs to the slope of its nearest edge. `gables` are edges, by number, that have none.

    `rise` is the share of its true height that it is given, for shadows. `cap` is half the width of a tiled ridge.
    """
    thatched = role == "thatch"
    texture = site.kit.texture(role, _STRAW if thatched else None, 1.28)  # finer, since it is turned without a filter
    edges = [axes((start, end)) for ring in rings_of(outline) for start, end in edges_of(ring)]
    table = np.array(
        [(*middle, *along, length / 2) for n, (middle, along, _, length) in enumerate(edges) if n not in gables],
        dtype=np.float32,
    )
    cap, shift = 0.3 if thatched else cap, site.rng("roof", *outline.bounds).uniform(0, 8)
    gains, convex = np.array(gain, dtype=np.float32).reshape(-1, 1, 1), outline.convex_hull.area < outline.area * 1.001
    top = shapely.maximum_inscribed_circle(outline, 0.02).length if thatched and convex else 0
    lean = (0.78 if thatched else 0.95) * math.sin(math.atan(pitch))  # straw scatters the light
    weather = grain(40)[round(shift * 30)]  # where rain has run

    def brush(tile: Tile, mask: Array | None) -> None:
        x, y = tile.places()
        first = np.full((y.size, x.size), 1e3, dtype=np.float32)
        second, owner = first.copy(), np.zeros(first.shape, dtype=np.intp)
        for number, (middle_x, middle_y, east, south, half) in enumerate(table):
            up = east * (y - middle_y) - south * (x - middle_x)
            if not convex:
                past = np.abs(east * (x - middle_x) + south * (y - middle_y)) - half
                up = np.where((up < -0.05) | (past > up + 0.3), 1e3, np.maximum(up, past * 1.001))
            owner[up < first] = number
            second = np.minimum(second, np.maximum(up, first))
            first = np.minimum(first, up)
        first = np.minimum(first, 20)
        east, south = table[:, 2].take(owner), table[:, 3].take(owner)
        along = east * x + south * y
        planes = texture.at(along + shift, -1.1 * first)
        sideways, falling = planes[3].copy(), planes[4] + np.float32(lean)
        planes[3], planes[4] = east * sideways + south * falling, south * sideways - east * falling
        streaks = 0.045 * weather.take((along * 40).astype(int) % weather.size) * ramp(first, 3, 0)
        ridge = (second - first) / (2 * cap)
        on_ridge, joints = ramp(ridge, 1, 0.9), ramp(np.abs(along / 0.36 % 1 - 0.5), 0.5, 0.42)
        planes[COLOUR] *= (1 if thatched else 0.7 + 0.3 * ramp(first, 0, 0.1)) * (
            0.78 + 0.08 * thatched + (0.13 - 0.06 * thatched) * np.minimum(first, 3) + streaks
        )
        if thatched:  # it is rounded over hips and ridges, where it has bleached, and rolled at the eaves
            planes[3:HEIGHT] *= (0.25 + 0.75 * ramp(ridge, 0, 1)) * (1 + 0.7 * ramp(first, 0.3, 0))
            planes[COLOUR] *= 1 + 0.08 * ramp(ridge, 1, 0) + 0.05 * tile.grain()
            planes[COLOUR] *= 1.07 - 0.2 * ramp((first / 0.52 + 0.05 * tile.grain(3) + streaks) % 1, 0.55, 1)  # courses
            if top > 1.2:  # a cap of sedge with a scalloped edge, pegged down under crossed rods
                down, wave = top - first, np.abs(along / 0.42 % 1 - 0.5)
                below = down - 0.5 + 0.5 * wave**2 + 0.012 * tile.grain(2)
                rods = np.minimum(
                    np.abs(np.abs(down - 0.19) - 0.11), np.abs(np.abs(down - 0.19) - 0.44 * np.abs(wave - 0.25))
                )
                capped = ramp(below, 0.01, -0.01)
                planes[COLOUR] *= (
                    1 + capped * (0.12 - 0.3 * ramp(rods, 0.02, 0.006)) - 0.3 * (1 - capped) * ramp(below, 0.1, 0)
                )
            mask = times(ramp(np.minimum(first, 0.5 * (first + second) - 0.1) + 0.02 * tile.grain(1), 0.03, 0.05), mask)
        else:
            capping = texture.sample[COLOUR].mean(axis=(1, 2), keepdims=True)
            planes[COLOUR] *= 1 - 0.4 * ramp(ridge, 1.5, 1)
            planes[COLOUR] += (capping * (0.35 + 0.45 * joints + 0.04 * tile.grain()) - planes[COLOUR] * 0.5) * on_ridge
            planes[3:HEIGHT] *= 1 - on_ridge * np.maximum(1 - 1.4 * ridge, -0.3)
        planes[COLOUR] *= gains
        planes[HEIGHT] = eaves + rise * pitch * first
        if thatched:  # a sheer edge would be ringed with black
            planes[HEIGHT] -= min(eaves - 0.15, 0.9) * ramp(first, 0.5, 0.03) ** 2 * (top > 1.2)
        tile.mix(planes, mask)

    site.painting.brush(brush, outline)
