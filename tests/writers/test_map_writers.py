import dataclasses
import io

import numpy as np
import shapely
from markdown_it import MarkdownIt
from PIL import Image

from dice_forge.maps.geometry import visible_floor
from dice_forge.maps.props import PROP_KINDS
from dice_forge.writers.ink.plan import draw_level
from dice_forge.writers.ink.raster import png_of
from dice_forge.writers.ink.symbols import SYMBOLS
from dice_forge.writers.markdown import key_markdown
from tests.support.posed import posed_cave


def test_the_key_lists_every_room_and_keeps_text_as_text():
    title = """<b>"Tom & Jérôme's" ../cave</b> *[x](y)* #"""
    cave = dataclasses.replace(posed_cave(0, "levels=3"), title=title, introduction="1. not a list")
    tokens = MarkdownIt().parse(key_markdown(cave))
    headings = [tokens[index + 1] for index, token in enumerate(tokens) if token.type == "heading_open"]
    assert [(child.type, child.content) for child in headings[0].children] == [("text", title)]
    assert [heading.content for heading in headings[1:]] == [f"{room.number}. {room.name}" for room in cave.rooms]
    kinds = [token.type for token in tokens]
    assert "ordered_list_open" not in kinds
    assert kinds.count("list_item_open") == sum(1 + bool(link.rooms[1]) for link in cave.links)


def test_the_ink_lies_on_the_walls_and_the_floor_is_light():
    cave = posed_cave(1, "levels=1")
    picture = np.array(Image.open(io.BytesIO(png_of(draw_level(cave, 0), 100))).convert("L"))
    assert picture.shape == (cave.grid.height * 100, cave.grid.width * 100)

    def shades(shape):
        x, y = (shapely.get_coordinates(shape.boundary.segmentize(0.2)) * 100).astype(int).T
        return picture[y, x]

    floor = visible_floor(cave, 0)
    assert np.mean(shades(floor) < 70) > 0.99
    assert np.mean(shades(floor.buffer(-0.08)) > 150) > 0.9


def test_every_prop_has_a_symbol():
    assert set(SYMBOLS) == set(PROP_KINDS)
