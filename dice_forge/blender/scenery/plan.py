"""One level rendered from straight above, exactly on the map's grid."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ...maps.geometry import floor_of
from ...maps.model import Map
from ..render import render_still, use_cycles
from .build import BACKDROP, MapScene, stage_preview

_SAMPLES = 5
_ROCK_REACH = 2.2


def render_plan(scene: Any, built: MapScene, game_map: Map, level: int, pixels_a_square: int, scratch: Path) -> bytes:
    """A PNG of the whole grid. Only the part with rock in it is rendered."""
    grid = game_map.grid
    left, top, right, bottom = np.array(floor_of(game_map, level).bounds) + np.array([-1, -1, 1, 1]) * _ROCK_REACH
    left, top, right, bottom = math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
    camera = built.plan_camera
    try:
        for index, collection in enumerate(built.levels):
            collection.hide_render = index != level
        scene.camera, camera.data.ortho_scale = camera, right - left
        camera.location.xy = (left + right - grid.width) / 2, (grid.height - top - bottom) / 2
        use_cycles(scene, ((right - left) * pixels_a_square, (bottom - top) * pixels_a_square), _SAMPLES)
        render_still(scene, scratch / "plan.png")
    finally:
        for collection in built.levels:
            collection.hide_render = False
        camera.data.ortho_scale, camera.location.xy = grid.width, (0, 0)
        stage_preview(scene, built)
    picture = Image.new("RGB", (grid.width * pixels_a_square, grid.height * pixels_a_square), BACKDROP)
    with Image.open(scratch / "plan.png") as rendered:
        picture.paste(rendered, (left * pixels_a_square, top * pixels_a_square))
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()
