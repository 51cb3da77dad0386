import math

import pytest

from dice_forge.blender.bake import read_scores, write_scores
from dice_forge.blender.scenery.props import MODELS
from dice_forge.blender.sheets import DIE_ID
from dice_forge.maps.geometry import heading_of
from dice_forge.maps.making import Recipe
from dice_forge.maps.mapfile import map_to_text
from dice_forge.maps.presets import load_preset
from dice_forge.maps.props import PROP_KINDS
from dice_forge.pipeline.maps import add_to_scene, make_map, map_of, maps_in
from tests.support import data_blocks
from tests.support.posed import chamber_throw


def the_map(bpy):
    (root,) = maps_in(bpy.context.scene)
    return map_of(root)


@pytest.fixture
def far_die(addon):
    """One chamber, whose far die is a 3 with its 1-face to the north."""
    cave = make_map(Recipe(load_preset("veins", ["chambers=1"]), 1, (chamber_throw(2, 3),)))
    add_to_scene(cave, addon.context.scene.collection)
    return next(obj for obj in addon.data.objects if obj.get(DIE_ID) == "chamber/1#1")


def exit_heading(cave):
    (x, y), (east, south) = cave.rooms[0].centre, next(link for link in cave.links if link.id == "1.1").position
    return heading_of(east - x, y - south)


def test_the_button_builds_the_command_lines_map_and_disturbs_nothing(addon, cave, tmp_path):
    scene, cube = addon.context.scene, addon.context.object
    engine, camera, world = scene.render.engine, scene.camera, scene.world
    scene.dice_forge_map.veins.chambers = 4
    assert addon.ops.dice_forge.make_map(seed=3) == {"FINISHED"}
    assert map_to_text(the_map(addon)) == map_to_text(cave)
    assert (addon.context.object, addon.context.selected_objects) == (cube, [cube])
    assert (scene.render.engine, scene.camera, scene.world, scene.rigidbody_world) == (engine, camera, world, None)
    level = addon.data.collections[cave.title].children[0]
    assert [child.name for child in level.children] == ["Level 0 rock", "Level 0 props", "Level 0 lights"]
    scene.dice_forge_map.folder, scene.dice_forge_map.formats = str(tmp_path), {"json", "blend"}
    before = data_blocks(addon)
    addon.ops.dice_forge.export_map()
    assert (tmp_path / "veins-3.json").read_text(encoding="utf-8") == map_to_text(cave)
    assert (data_blocks(addon), addon.data.filepath) == (before, "")


def test_turning_a_resting_die_turns_the_caves_exit(addon, far_die):
    assert math.remainder(exit_heading(the_map(addon)), 360) == pytest.approx(0, abs=1)
    far_die.rotation_euler.z -= math.radians(70)
    addon.ops.dice_forge.rebuild_map()
    assert exit_heading(the_map(addon)) == pytest.approx(70, abs=1)
    assert the_map(addon).throws[0].source == "viewport"


def test_changing_a_faces_score_changes_the_reading(addon, far_die):
    far_die.data = far_die.data.copy()
    scores = read_scores(far_die.data)
    scores[scores == 3] = 5
    write_scores(far_die.data, scores)
    addon.ops.dice_forge.rebuild_map()
    assert the_map(addon).rooms[0].values == (2, 5)
    assert len(the_map(addon).links) == 4


def test_a_cocked_die_is_named_and_the_map_stays(addon, far_die):
    far_die.delta_rotation_euler.x, before = 0.6, data_blocks(addon)
    with pytest.raises(RuntimeError, match="chamber/1#1' is cocked"):
        addon.ops.dice_forge.rebuild_map()
    assert data_blocks(addon) == before


def test_a_rebuild_keeps_the_users_objects_and_leaves_no_orphans(addon, far_die):
    mine = addon.data.objects.new("Dragon", None)
    addon.data.collections["Level 0 props"].objects.link(mine)
    before, text = len(data_blocks(addon)), map_to_text(the_map(addon))
    for _ in range(2):
        addon.ops.dice_forge.rebuild_map()
    assert "Dragon" in addon.context.scene.objects
    assert (len(data_blocks(addon)), map_to_text(the_map(addon))) == (before, text)


def test_every_prop_has_a_model():
    assert set(MODELS) == set(PROP_KINDS)
