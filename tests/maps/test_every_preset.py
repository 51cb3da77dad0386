"""What must hold for a map of any game. DICE_FORGE_SEEDS=200 tries more."""

import dataclasses
import functools
import itertools
import json
import math
import os
import re

import networkx
import pytest
import shapely

from dice_forge.assets.catalogue import asset_of
from dice_forge.jobs.maps import make_map
from dice_forge.maps.furnish.props import footprint
from dice_forge.maps.furnish.words import claims_of, holds
from dice_forge.maps.making import Recipe
from dice_forge.maps.mapfile import map_from_text, map_to_text
from dice_forge.maps.model import BUILT
from dice_forge.maps.model.geometry import floor_of, shape_of, sight_walls, stair_outline, wall_footprint
from dice_forge.maps.model.hexes import hex_at, hex_steps, hexes_of
from dice_forge.maps.presets import load_preset, shipped_names
from tests.support.posed import posed_map

SEEDS = range(int(os.environ.get("DICE_FORGE_SEEDS", "2")))
map_of = functools.lru_cache(maxsize=32)(posed_map)


@pytest.fixture(scope="module", params=list(itertools.product(shipped_names(), SEEDS)), ids=str)
def any_map(request):
    return map_of(*request.param)


def test_the_map_file_reads_back_whole_and_names_each_rooms_dice(any_map):
    assert map_from_text(map_to_text(any_map), "saved") == any_map
    dice = {die.id: die.value for throw in any_map.throws for die in throw.dice}
    assert [room.number for room in any_map.rooms] == list(range(1, len(any_map.rooms) + 1))
    for room in any_map.rooms:
        assert tuple(dice[die] for die in room.dice) == room.values
        assert room.name and room.description and room.rule
        assert shape_of(room).contains(shapely.Point(room.centre))
    for parts in (any_map.links, any_map.props):
        assert len({part.id for part in parts}) == len(parts)


def test_every_room_is_reachable_and_none_overlap(any_map):
    graph = networkx.Graph(link.rooms for link in any_map.links if link.rooms[1] and link.kind != "walled")
    graph.add_nodes_from(room.id for room in any_map.rooms)
    assert networkx.is_connected(graph)
    for first, second in itertools.combinations(any_map.rooms, 2):
        assert first.level != second.level or shape_of(first).intersection(shape_of(second)).area < 0.01


def base_of(prop):
    return shapely.Polygon(prop.footprint) if prop.footprint else footprint(prop)


def solids_on(game_map, level):
    return [shapely.Polygon(prop.footprint) for prop in game_map.props if prop.footprint and prop.level == level.index]


def test_a_token_can_walk_from_each_exit_of_a_room_to_the_others(any_map):
    for level in any_map.levels:
        walk = {"cave": walk_a_cave, "village": walk_a_village, "waste": walk_a_waste}.get(level.construction)
        assert (walk or walk_a_building)(any_map, level) > 0


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "seed"), [("veins", 45), ("drop-dungeon", 250)])
def test_a_token_can_walk_round_jutting_rock_and_the_bend_of_a_narrow_arm(preset, seed):
    test_a_token_can_walk_from_each_exit_of_a_room_to_the_others(make_map(Recipe(load_preset(preset), seed)))


@pytest.mark.slow
def test_a_dead_end_is_not_furnished_until_no_token_can_enter():
    test_a_token_can_walk_from_each_exit_of_a_room_to_the_others(make_map(Recipe(load_preset("wallet"), 108)))


def walk_a_cave(cave, level):
    """Each of these returns how many walks it tried. A crawl is narrower than a token, so this one squeezes."""
    pieces = shapely.get_parts((floor_of(cave, level.index) - shapely.union_all(solids_on(cave, level))).buffer(-0.1))
    rooms = [room for room in cave.rooms if room.level == level.index]
    for room in rooms:
        ways = [link for link in cave.links if room.id in link.rooms]
        mouths = [shapely.Point(link.path[0 if link.rooms[0] == room.id else -1]) for link in ways]
        within = shapely.get_parts(shapely.intersection(pieces, shape_of(room)))
        assert any(shapely.dwithin(piece, mouths, 0.35).all() for piece in within), room.id
    return len(rooms)


def walk_a_village(village, level):
    houses = [shapely.Polygon(house.outline).buffer(-0.05) for house in village.buildings]
    fences = [shapely.LineString(fence.line) for fence in village.fences]
    obstacles = shapely.STRtree([*houses, *fences, *solids_on(village, level)])
    roads = [link for link in village.links if link.path]
    doors = {link.rooms[0]: link.position for link in village.links if link.span}
    for road in roads:
        assert road.path[0] == doors[road.rooms[0]] and (not road.rooms[1] or road.path[-1] == doors[road.rooms[1]])
        assert not obstacles.query(shapely.LineString(road.path), "dwithin", 0.03).size, road.id
    return len(roads)


def walk_a_waste(waste, level):
    for trail in waste.links:
        steps = [hex_at(point) for point in trail.path]
        assert [steps[0], steps[-1]] == [hex_at(waste.room(room).centre) for room in trail.rooms]
        assert set(steps) <= set(hexes_of(level))
        assert {hex_steps(*pair) for pair in itertools.pairwise(steps)} == {1}
    return len(waste.links)


def walk_a_building(any_map, level):
    areas = [area for area in any_map.areas if area.level == level.index]
    pits, bridges = (shapely.union_all([shape_of(a) for a in areas if a.kind == kind]) for kind in ("pit", "bridge"))
    props = solids_on(any_map, level)
    stairs = [stair_outline(stair) for stair in any_map.stairs_on(level.index)]
    solid = shapely.union_all([wall_footprint(any_map, level.index), pits - bridges, *props, *stairs])
    for room in (room for room in any_map.rooms if room.level == level.index):
        links = [link for link in any_map.links if room.id in link.rooms]
        exits = [shapely.Point(link.position) for link in links if link.span]
        exits += [
            shapely.Point(link.stair.foot if link.stair.lower == level.index else link.stair.head)
            for link in links
            if link.stair
        ]
        pieces = shapely.get_parts((shape_of(room) - solid).buffer(-0.25))
        assert any(all(piece.distance(way) < 0.55 for way in exits) for piece in pieces), room.id
    return sum(room.level == level.index for room in any_map.rooms)


def test_furniture_stands_clear_of_walls_and_of_other_furniture(any_map):
    for level in any_map.levels:
        floor = floor_of(any_map, level.index)
        props = [prop for prop in any_map.props if prop.level == level.index and not prop.on]
        if level.construction in BUILT:
            outdoors = [shapely.Polygon(prop.footprint) for prop in props if not prop.room]
            assert not shapely.intersects(floor, outdoors).any()
            floor -= wall_footprint(any_map, level.index)
            bases = [base_of(prop) for prop in props if prop.room and not asset_of(prop.kind).has("underlay")]
        elif level.construction == "village":
            floor -= shapely.union_all([shapely.Polygon(house.outline) for house in any_map.buildings])
            bases = [footprint(prop) for prop in props]
        else:  # rocks, fungi and dunes are round, and do not fill the corners of their squares
            bases = [shapely.Point(prop.position).buffer(0.45 * prop.size) for prop in props if prop.room]
        assert bases
        assert shapely.contains(floor.buffer(0.02), bases).all()
        assert shapely.union_all(bases).area == pytest.approx(shapely.area(bases).sum(), abs=0.02)


def test_walls_stop_exactly_at_each_door_close_a_cave_and_leave_a_waste_open(any_map):
    for level in any_map.levels:
        walls = shapely.MultiLineString(sight_walls(any_map, level.index))
        assert walls.is_empty == (level.construction == "waste")
        if level.construction == "cave":
            assert walls.buffer(0.02).contains(floor_of(any_map, level.index).boundary)
        if level.construction in ("cave", "waste"):
            continue
        spans = [link.span for link in any_map.doorways_on(level.index) if link.kind != "walled"]
        whole = shapely.MultiLineString(level.walls)
        assert walls.length + sum(math.dist(*span) for span in spans) == pytest.approx(whole.length, abs=0.05)


@pytest.mark.parametrize("preset", shipped_names())
def test_stored_throws_give_the_same_map_with_no_other_dice(preset):
    first = map_of(preset, 0)
    assert posed_map(preset, 0, throws=first.throws, scores=[1]) == first


@pytest.mark.parametrize("preset", shipped_names())
def test_two_maps_do_not_read_alike(preset):
    first, second = ({room.description for room in map_of(preset, seed).rooms} for seed in (0, 1))
    assert len(first & second) <= len(first) / 3


@pytest.mark.slow
@pytest.mark.parametrize("preset", shipped_names())
def test_a_map_keeps_within_30_by_20_squares(preset):
    for seed in SEEDS[:: 2 if len(SEEDS) < 3 else 1]:
        grid = posed_map(preset, seed, "max_width=30", "max_height=20").grid
        assert (min(grid.width, 30), min(grid.height, 20)) == dataclasses.astuple(grid)[1:3]


def test_the_key_repeats_no_entry_and_names_only_what_is_there(any_map):
    texts = [text for room in any_map.rooms for text in (room.description, room.encounter) if text]
    entries = {entry for entry in re.findall(r'"([A-Z][^"]{20,}\.)"', json.dumps(any_map.preset)) if "{" not in entry}
    uses = {entry: sum(entry in text for text in texts) for entry in entries}
    assert max(uses.values()) == 1, [entry for entry, count in uses.items() if count > 1]
    for room in (room for room in any_map.rooms if any_map.levels[room.level].construction in BUILT):
        props = [prop for prop in any_map.props if prop.room == room.id]
        assert all(holds(claim, props) for claim in claims_of(room.description)), room.description
