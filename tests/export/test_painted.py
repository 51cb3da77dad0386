"""Painted maps: they agree with the tabletop's walls, keep secrets, and follow the light and the theme."""

import base64
import dataclasses
import io
import json
import subprocess
import sys

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

from dice_forge.assets import sprites
from dice_forge.assets.catalogue import catalogue, use_packs
from dice_forge.export.maps.painted import Painter
from dice_forge.export.maps.painted.constructions import paint_level
from dice_forge.export.maps.painted.engine import canvas
from dice_forge.export.maps.painted.engine.textures import HEIGHT
from dice_forge.export.maps.painted.kit import Kit
from dice_forge.export.maps.painted.site import Site
from dice_forge.export.maps.painted.tracks import approaches
from dice_forge.export.maps.vtt.dd2vtt import dd2vtt
from dice_forge.jobs.map_exports import painted as painted_files
from dice_forge.jobs.packs import load_packs
from dice_forge.maps.mapfile import map_to_text
from dice_forge.maps.model import Fence, Grid, Level, Light, Link, Map, Prop, Region, Room
from dice_forge.maps.model.geometry import floor_of
from dice_forge.maps.model.theme import Theme
from tests.support.small import small

PIXELS = 20


def two_rooms(door="door", construction="dungeon", **changes):
    """The wall between them is at x = 4, with a doorway from y = 2 to 3."""

    def room(number, left):
        outline = (left, 1), (left + 3, 1), (left + 3, 5), (left, 5)
        return Room(f"r{number}", number, "Room", "room", 0, (), (), outline, (), (left + 1.5, 3), "", "")

    outline = (1, 1), (7, 1), (7, 5), (1, 5)
    level = Level(0, "Level", construction, (Region(outline),), ((*outline, outline[0]), ((4, 1), (4, 5))))
    link = Link("way", ("r1", "r2"), door, 0, (4, 2.5), ("", ""), span=((4, 2), (4, 3)), secret=door == "secret")
    game_map = Map("Two", 1, {}, Grid("square", 8, 6), (), (level,), (room(1, 1), room(2, 4)), (link,) * bool(door))
    return dataclasses.replace(game_map, **changes)


def painted(game_map, lighting="day", grid=False):
    return np.asarray(Painter(game_map, PIXELS, lighting).paint(0, grid), dtype=float)


def part(picture, left, top, right, bottom):
    return picture[round(top * PIXELS) : round(bottom * PIXELS), round(left * PIXELS) : round(right * PIXELS)]


def heights_of(game_map, pixels):
    painting = canvas.Painting(game_map.grid.width * pixels, game_map.grid.height * pixels, pixels, 1)
    paint_level(Site(game_map, 0, Kit(game_map.theme, pixels), painting))
    heights = np.zeros((painting.height, painting.width))
    for left, top in painting.keys_in():
        heights[top : top + painting.side, left : left + painting.side] = painting.painted((left, top)).planes[HEIGHT]
    return heights


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["doria", "veins"])
def test_walls_are_painted_within_two_pixels_of_the_tabletops(preset):
    game_map, pixels = dataclasses.replace(small(preset), props=(), areas=()), 50
    heights, document = heights_of(game_map, pixels), json.loads(dd2vtt(game_map, 0, b"", True))
    lines = [[(point["x"], point["y"]) for point in wall] for wall in document["line_of_sight"]]
    walls, floor = shapely.MultiLineString(lines), floor_of(game_map, 0)

    def high(shape):
        x, y = (shapely.get_coordinates(shape.segmentize(0.1)) * pixels).astype(int).T
        return (heights[y, x] > 0.45).mean()

    half, slack = (0 if preset == "veins" else 0.15), 2 / pixels
    if preset == "veins":
        assert high(floor.buffer(slack).boundary) > 0.97
    else:
        assert high(walls.buffer(half - slack, cap_style="flat").boundary) > 0.97
    # Piers, jambs, stairs and fallen stones stand a little proud of the wall.
    doors = shapely.MultiLineString([link.span for link in game_map.doorways_on(0)]).buffer(0.4)
    corners = shapely.multipoints(shapely.get_coordinates(walls)).buffer(half * 3)
    assert high(walls.buffer(half + slack).boundary.intersection(floor).difference(doors | corners)) < 0.1


def test_a_secret_door_is_wall_and_a_locked_one_is_a_door():
    wall, secret, door, locked = (painted(two_rooms(kind)) for kind in ("", "secret", "door", "locked"))
    assert np.abs(secret - wall).max() <= 12 and np.array_equal(door, locked)
    assert np.abs(part(door - wall, 3.9, 2.2, 4.1, 2.8)).mean() > 20


@pytest.mark.parametrize(("door", "passes"), [("door", False), ("secret", False), ("open", True)])
def test_light_stops_at_walls_and_doors_and_passes_an_arch(door, passes):
    lamp = Light(0, (3.2, 2.5), "#ffc070", 6)
    gained = painted(two_rooms(door, lights=(lamp,))) - painted(two_rooms(door))
    assert part(gained, 2, 2, 3, 3).mean() > 15
    assert (part(gained, 4.4, 2.2, 5.2, 2.8).mean() > 5) == passes
    assert part(gained, 4.4, 4, 5, 4.6).max() <= 2


@pytest.mark.slow
def test_the_day_darkens_to_night_and_unlit_has_no_lamps():
    house = two_rooms(construction="timber")
    day, dusk, night = (painted(house, lighting).mean(axis=(0, 1)) for lighting in ("day", "dusk", "night"))
    assert day.sum() > 1.1 * dusk.sum() > 1.3 * night.sum() and night[2] / night[0] > day[2] / day[0]
    lit = dataclasses.replace(house, lights=(Light(0, (3, 3), "#ffc070", 6),))
    assert np.array_equal(painted(lit, "unlit"), painted(house, "unlit"))


def site_of(game_map):
    painting = canvas.Painting(game_map.grid.width * PIXELS, game_map.grid.height * PIXELS, PIXELS, 1)
    return Site(game_map, 0, Kit(game_map.theme, PIXELS), painting)


@pytest.mark.parametrize("back", ["door", "secret"])
def test_a_track_leads_round_the_house_and_its_fence_to_each_door_that_players_see(back):
    outline = (6, 6), (12, 6), (12, 10), (6, 10)
    room = Room("r", 1, "Room", "room", 0, (), (), outline, (), (9, 8), "", "")
    level = Level(0, "Level", "timber", (Region(outline),), ((*outline, outline[0]),))
    links = tuple(
        Link(name, ("r", None), kind, 0, (9.5, y), ("", ""), span=((9, y), (10, y)), secret=kind == "secret")
        for name, kind, y in (("front", "door", 10), ("back", back, 6))
    )
    fence = Fence("fence", 0, ((12, 8), (18, 8)))
    site = site_of(Map("One", 1, {}, Grid("square", 18, 16), (), (level,), (room,), links, fences=(fence,)))
    ways = approaches(site)
    trodden = shapely.union_all([ways.roads, *shapely.buffer(np.array(ways.tracks, dtype=object), 0.3)])
    assert trodden.geom_type == "Polygon" and trodden.bounds[3] > 16
    assert trodden.dwithin(shapely.Point(9.5, 6), 0.5) == (back == "door")
    assert not shapely.intersects(ways.tracks, site.floor | shapely.LineString(fence.line)).any()


def test_a_passage_leads_on_from_a_dungeons_outer_door_unless_that_is_secret():
    def beyond(kind):
        way_out = Link("out", ("r1", None), kind, 0, (2.5, 5), ("", ""), span=((2, 5), (3, 5)), secret=kind == "secret")
        heights = heights_of(two_rooms(grid=Grid("square", 8, 9), links=(way_out,)), PIXELS)
        return part(heights, 2.3, 5.9, 2.7, 7)

    assert beyond("door").max() < 0.2 and beyond("secret").min() > 0.8


@pytest.mark.parametrize("grain", [2, 60])
def test_a_large_picture_is_encoded_once_and_as_finely_as_fits(grain, monkeypatch):
    picture = Image.effect_noise((1000, 1200), grain).convert("RGB")
    monkeypatch.setattr(painted_files, "_USUAL_JPEG_BYTES", 300_000)
    encode, whole = painted_files._jpeg, []
    monkeypatch.setattr(painted_files, "_jpeg", lambda part, *way: whole.append(part is picture) or encode(part, *way))
    ways = [encode(picture, *way) for way in painted_files._JPEGS]
    assert painted_files.jpeg_bytes(picture) == next((way for way in ways if len(way) <= 300_000), ways[-1])
    assert sum(whole) == 1


def test_a_door_is_paler_than_the_floor_and_takes_the_themes_wood():
    def leaf_and_floor(wood):
        picture = painted(two_rooms(preset={"theme": {"wood": wood}}), "unlit")
        return part(picture, 3.95, 2.2, 4.05, 2.8).mean(axis=(0, 1)), part(picture, 3.3, 2.2, 3.7, 2.8).mean()

    (oak, floor), (grey, _) = leaf_and_floor(Theme.wood), leaf_and_floor("#6f6f6f")
    assert oak[0] > 1.25 * floor and oak[0] > 1.4 * oak[2] and grey[0] < 1.1 * grey[2]


def test_moss_grows_on_flags_and_not_on_boards():
    def moss_on(flooring):
        rooms = tuple(dataclasses.replace(room, flooring=flooring) for room in two_rooms().rooms)
        damp, dry = (painted(two_rooms(rooms=rooms, preset={"theme": {"moss": moss}}), "unlit") for moss in (0.9, 0.3))
        return np.abs(part(damp - dry, 1.3, 1.3, 3.7, 4.7)).mean()

    assert moss_on("flags") > 3 and moss_on("boards") < 0.5


def test_the_grid_is_ruled_only_when_asked_and_only_on_its_lines():
    painter = Painter(two_rooms(), PIXELS)
    plain, ruled, again = (np.asarray(painter.paint(0, grid), dtype=float) for grid in (False, True, False))
    changed = np.abs(ruled - plain).max(axis=2) > 0
    assert np.array_equal(plain, again) and changed[30:90, 2 * PIXELS - 1].all()
    assert not changed[PIXELS + 2 : 2 * PIXELS - 2, PIXELS + 2 : 2 * PIXELS - 2].any()


def test_a_prop_is_painted_where_it_stands_and_a_trap_is_not():
    bare = painted(two_rooms())
    crate, trap = (painted(two_rooms(props=(Prop("p", kind, 0, (5.5, 3.5), 0, 0.8),))) for kind in ("crate", "trap"))
    y, x = np.nonzero((crate - bare).mean(axis=2) > 12)
    assert (x.mean() / PIXELS, y.mean() / PIXELS) == pytest.approx((5.5, 3.5), abs=0.12)
    assert np.array_equal(trap, bare)


@pytest.mark.slow
def test_tiles_leave_no_seam(monkeypatch):
    house = two_rooms(construction="timber", lights=(Light(0, (3, 3), "#ffc070", 6),))
    whole = painted(house)
    monkeypatch.setattr(canvas, "_TILE", 50)
    assert np.quantile(np.abs(painted(house) - whole), 0.999) <= 4


@pytest.mark.slow
def test_a_users_model_is_baked_once_and_painted_in_its_colour(blender, tmp_path, monkeypatch):
    (folder := tmp_path / "mine").mkdir()
    box = trimesh.creation.box((1.5, 1, 1.5))
    box.visual = trimesh.visual.TextureVisuals(
        material=trimesh.visual.material.PBRMaterial(baseColorFactor=(0, 0, 1.0))
    )
    box.export(folder / "Block.glb")
    bakes, bake = [], sprites.baked_file
    monkeypatch.setattr(sprites, "baked_file", lambda asset: bakes.append(asset) or bake(asset))
    try:
        load_packs([folder])
        (kind,) = catalogue().packs[1].assets
        game_map = two_rooms(props=tuple(Prop(f"p{x}", kind, 0, (x, 3.5), 30 * x, 1) for x in (2.5, 5.5)))
        for _ in range(2):
            sprites.sprite_of.cache_clear()
            sprites._opened.cache_clear()
            red, _, blue = part(painted(game_map), 5.3, 3.3, 5.7, 3.7).mean(axis=(0, 1))
            assert blue > 2 * red
    finally:
        use_packs([])
    assert len(bakes) == 1


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["inn", "veins", "wallet-fort", "drop-village", "vast-local", "vast-ruin"])
def test_every_level_of_every_construction_is_painted(preset):
    game_map = small(preset)
    painter = Painter(game_map, 6)
    for level in game_map.levels:
        picture = np.asarray(painter.paint(level.index).convert("L"))
        assert picture.shape == (game_map.grid.height * 6, game_map.grid.width * 6)
        y, x = (np.indices(picture.shape) + 0.5) / 6
        floor = picture[shapely.contains_xy(floor_of(game_map, level.index), x, y)]
        assert 35 < np.median(floor) < 170 and floor.std() > 8


@pytest.mark.slow
def test_a_stored_map_in_a_huge_grid_is_inked_and_printed_without_blender(tmp_path):
    stored = dataclasses.replace(small("doria"), grid=Grid("square", 1000, 1000))
    (tmp_path / "map.json").write_text(map_to_text(stored), "utf-8")
    formats = ["--export", "dd2vtt,pdf,png,svg,foundry", "--style", "ink", "--pdf-poster", "--pixels", "2"]
    arguments = ["export", str(tmp_path / "map.json"), *formats, "--out", str(tmp_path)]
    script = f"import sys; from dice_forge.cli import main; sys.exit(main({arguments!r}) or 'bpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert {path.suffix for path in tmp_path.iterdir()} >= {".dd2vtt", ".pdf", ".png", ".svg", ".zip"}


@pytest.mark.slow
def test_a_stored_map_in_a_huge_grid_is_painted_without_blender(tmp_path):
    stored = dataclasses.replace(small("doria"), grid=Grid("square", 1000, 1000))
    (tmp_path / "map.json").write_text(map_to_text(stored), "utf-8")
    arguments = ["export", str(tmp_path / "map.json"), "--export", "dd2vtt", "--pixels", "3", "--out", str(tmp_path)]
    script = f"import sys; from dice_forge.cli import main; sys.exit(main({arguments!r}) or 'bpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
    document = json.loads(next(tmp_path.glob("*.dd2vtt")).read_text("utf-8"))
    picture = Image.open(io.BytesIO(base64.b64decode(document["image"])))
    assert picture.size == (3000, 3000) and document["environment"]["baked_lighting"]
    assert np.asarray(picture.crop((0, 0, 60, 60))).std() > 10


@pytest.mark.slow
@pytest.mark.sweep
def test_every_shipped_sprite_was_baked_from_todays_model():
    assert [asset.id for asset in catalogue().assets.values() if not (asset.picture or sprites.is_baked(asset))] == []
