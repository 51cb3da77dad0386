"""Universal VTT, in the profile that Foundry, MapTool, Roll20, Owlbear Rodeo and PlanarAlly all accept."""

import base64
import json
import math
from typing import Any

from ..core.vectors import Point
from ..maps.model import Grid, Map

PIXELS_A_SQUARE = 100
_MOST_PIXELS = 60_000_000  # Owlbear Rodeo's importer takes 67 million


def pixels_a_square(grid: Grid) -> int:
    """A whole number, or the grid would drift."""
    return min(PIXELS_A_SQUARE, math.isqrt(_MOST_PIXELS // (grid.width * grid.height)))


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portal(start: Point, end: Point) -> dict[str, Any]:
    return {
        "position": _point(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)),
        "bounds": [_point(start), _point(end)],
        "rotation": math.atan2(end[1] - start[1], end[0] - start[0]),
        "closed": True,
        "freestanding": False,
    }


def dd2vtt(game_map: Map, level: int, picture: bytes, baked_lighting: bool) -> str:
    """`picture` is a PNG of the whole grid at `pixels_a_square`."""
    grid = game_map.grid
    lights = [
        {
            "position": _point(light.position),
            "range": light.range,
            "intensity": 1.0,
            "color": "ff" + light.colour[1:].lower(),
            "shadows": True,
        }
        for light in game_map.lights
        if light.level == level
    ]
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": grid.width, "y": grid.height},
            "pixels_per_grid": pixels_a_square(grid),
        },
        "line_of_sight": [[_point(point) for point in wall] for wall in game_map.levels[level].walls],
        "objects_line_of_sight": [],
        "portals": [_portal(*link.span) for link in game_map.links if link.span and link.level == level],
        "environment": {"baked_lighting": baked_lighting, "ambient_light": "ffffffff"},
        "lights": lights,
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document)
