"""A press gives each drawing the picture that it would have alone, and draws what storeys share once or twice."""

import random
from dataclasses import replace

import numpy as np
import pytest

from dice_forge.assets.catalogue import asset_of
from dice_forge.export.maps.ink.output import press
from dice_forge.export.maps.ink.output.raster import draw_on, pixels_of
from dice_forge.export.maps.ink.plan import draw_level
from dice_forge.maps.handout import handout
from tests.support.posed import posed_map


@pytest.mark.parametrize("style", ["wash", "hatched", "blue"])
def test_a_picture_does_not_depend_on_those_before_it(style):
    keep = posed_map("wallet-fort", 2)
    maps = keep, handout(keep, [keep.rooms[0].id])
    drawings = [draw_level(each, level.index, style=style) for level in keep.levels for each in maps]
    drawings += [replace(drawings[2], background="#102030"), replace(drawings[2], items=drawings[2].items[:40])]
    alone, shared = [pixels_of(drawing, 12) for drawing in drawings], press.Press(12)
    order = [*range(len(drawings)), *random.Random(1).choices(range(len(drawings)), k=15)]
    assert [n for n in order if not np.array_equal(shared.pixels(drawings[n], None, print), alone[n])] == []


def test_the_ground_round_a_keep_is_not_drawn_for_every_storey(monkeypatch):
    keep, drawn = posed_map("wallet-fort", 2), []

    def counted(pixels, drawing, *rest):
        drawn.extend(item.polygon for item in drawing.items if hasattr(item, "polygon"))
        return draw_on(pixels, drawing, *rest)

    monkeypatch.setattr(press, "draw_on", counted)
    shared = press.Press(4)
    for level in keep.levels:
        shared.pixels(draw_level(keep, level.index), None, print)
    assert len(keep.levels) >= 4
    assert sum(polygon is drawn[0] for polygon in drawn) == 2


def test_an_upper_storey_shows_the_trees_on_the_ground():
    keep = posed_map("wallet-fort", 2)
    trees = [prop for prop in keep.props if asset_of(prop.kind).has("tree")]
    ground, top = (pixels_of(draw_level(keep, level), 12) for level in (0, len(keep.levels) - 1))
    x, y = (np.array([tree.position for tree in trees]) * 12).astype(int).T
    assert len(trees) > 1
    assert np.array_equal(ground[y, x], top[y, x])
