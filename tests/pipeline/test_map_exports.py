import base64
import io
import json

import numpy as np
import shapely
from PIL import Image

from dice_forge.blender.thrower import PhysicsThrower
from dice_forge.maps.geometry import visible_floor
from dice_forge.pipeline import map_exports
from dice_forge.pipeline.map_exports import tabletops
from dice_forge.writers.options import MapOptions
from tests.support import data_blocks


def test_the_lit_picture_lines_up_with_the_walls(blender, cave, tmp_path, monkeypatch):
    monkeypatch.setattr(tabletops, "pixels_a_square", lambda grid: 14)
    monkeypatch.delattr(PhysicsThrower, "throw")
    before = data_blocks(blender)
    files = map_exports.export_map(cave, ["dd2vtt"], tmp_path, MapOptions(style="lit"))
    assert data_blocks(blender) == before
    for file in files:
        document = json.loads(file.path.read_text())
        assert document["environment"]["baked_lighting"]
        picture = np.array(Image.open(io.BytesIO(base64.b64decode(document["image"]))).convert("L"))
        y, x = (np.indices(picture.shape) + 0.5) / 14
        floor = visible_floor(cave, file.level)

        def contrast(dx, dy, floor=floor, picture=picture, x=x, y=y):
            inside = shapely.contains_xy(floor, x + dx, y + dy)
            return picture[inside].mean() - picture[~inside].mean()

        assert contrast(0, 0) > 70
        assert all(contrast(0, 0) > contrast(*shift) for shift in ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)))
