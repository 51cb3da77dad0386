import numpy as np
import pytest
import trimesh

from dice_forge.blender import scoring
from dice_forge.blender.bake import write_scores
from dice_forge.blender.dice_objects import scene_die
from dice_forge.core.colours import to_linear


@pytest.fixture
def cube(addon):
    return addon.context.object


@pytest.fixture(params=["VERT", "EDGE", "FACE"])
def editing(addon, cube, request):
    addon.ops.object.mode_set(mode="EDIT")
    addon.ops.mesh.select_mode(type=request.param)
    addon.ops.mesh.select_all(action="DESELECT")
    return cube


def findings(bpy):
    bpy.ops.dice_forge.check_die()
    return [row.name for row in bpy.context.window_manager.dice_forge_score.findings if row.problem]


def test_set_clear_and_select_in_each_select_mode(addon, editing):
    mode = addon.context.tool_settings.mesh_select_mode[:]
    with pytest.raises(RuntimeError, match="No whole face is selected"):
        addon.ops.dice_forge.set_score(score=3)
    for polygon, score in ((1, 7), (4, 24)):
        scoring.select_faces(editing, [polygon])
        addon.ops.dice_forge.set_score(score=score)
    assert scoring.scores_of(editing).tolist() == [0, 7, 0, 0, 24, 0]
    addon.ops.dice_forge.select_by_score(score=7)
    assert scoring.selected_faces(editing) == [1]
    addon.ops.dice_forge.clear_score()
    assert (addon.context.mode, addon.context.tool_settings.mesh_select_mode[:]) == ("EDIT_MESH", mode)
    addon.ops.object.mode_set(mode="OBJECT")
    assert (scoring.scores_of(editing).tolist(), len(editing.modifiers)) == ([0, 0, 0, 0, 24, 0], 1)


def test_a_score_set_in_edit_mode_is_undone(addon, editing):
    name = editing.name
    scoring.select_faces(editing, [2])
    addon.ops.ed.undo_push()
    for score in (5, 6):
        addon.ops.dice_forge.set_score("EXEC_DEFAULT", True, score=score)
    addon.ops.ed.undo()
    assert scoring.scores_of(addon.data.objects[name])[2] == 5


def test_clicks_number_whole_faces_and_can_be_taken_back(addon, editing):
    from mathutils import Vector

    addon.ops.mesh.select_all(action="SELECT")
    addon.ops.mesh.subdivide(number_cuts=2)
    numbering = scoring.ClickNumbering(editing, 1)
    for origin in ((0, 0, 9), (9, 9, 9), (9, 0, 0), (0, 9, 0)):
        numbering.click(Vector(origin), Vector((0, 0, -1)) if origin[2] else -Vector(origin))
    numbering.take_back()
    assert np.bincount(scoring.scores_of(editing)).tolist() == [36, 9, 9]
    assert [(score, *np.round(normal)) for score, _, normal in scoring.score_labels(editing)] == [
        (1, 0, 0, 1),
        (2, 1, 0, 0),
    ]


@pytest.mark.parametrize("mode", ["OBJECT", "EDIT"])
def test_auto_score_on_a_bevelled_off_centre_stretched_and_mirrored_mesh(addon, cube, mode):
    addon.ops.object.mode_set(mode="EDIT")
    addon.ops.mesh.bevel(offset=0.2, segments=10, affect="EDGES")
    addon.ops.mesh.select_all(action="SELECT")
    addon.ops.mesh.subdivide(number_cuts=1)
    addon.ops.transform.translate(value=(5, -3, 2))
    addon.ops.object.mode_set(mode=mode)
    cube.scale, cube.rotation_euler = (0.3, -0.35, 0.4), (np.pi / 2, 0, 0.6)
    addon.ops.dice_forge.auto_score()
    scores = scoring.scores_of(cube)
    assert (len(scores) > 2000, set(scores), cube.mode) == (True, {1, 2, 3, 4, 5, 6}, mode)
    assert findings(addon) == []
    top = max(scoring.score_labels(cube), key=lambda label: (np.array(cube.matrix_world)[:3, :3] @ label[1])[2])
    assert scene_die(cube, 0.001).read().score == top[0]


def test_check_die_lists_each_fault_and_a_row_selects_its_faces(addon, cube):
    write_scores(cube.data, [1, 2, 2, 5, 6, 0])
    rows = findings(addon)
    assert rows == [
        "No score on 1 resting face",
        "Gap: no face scores 3, 4",
        "Duplicate: 2 is on 2 faces",
        "Resting on 2, it reads cocked",
    ]
    for index, polygons in ((0, [5]), (2, [1, 2]), (3, [5])):
        addon.ops.dice_forge.select_finding(index=index)
        assert scoring.selected_faces(cube) == polygons


def test_check_die_finds_a_face_with_two_scores(addon, cube):
    addon.ops.object.mode_set(mode="EDIT")
    addon.ops.mesh.subdivide(number_cuts=1)
    addon.ops.dice_forge.auto_score()
    scoring.set_scores(cube, [(int(np.flatnonzero(scoring.scores_of(cube) == 3)[0]), 7)])
    assert findings(addon) == ["7 can never be the result", "Face 3 is partly scored 7"]


@pytest.mark.parametrize("kind", ["d4", "d10", "d30"])
def test_our_own_dice_pass_and_blenders_exporter_carries_the_applied_bake(addon, tmp_path, kind):
    addon.ops.dice_forge.add_die(kind=kind)
    die = scene_die(addon.context.object, 0.001).die
    assert findings(addon) == []
    addon.ops.dice_forge.apply_bake()
    assert len(addon.context.object.modifiers) == 0
    assert scene_die(addon.context.object, 0.001).read().score == len(die.faces)
    addon.ops.wm.ply_export(filepath=str(tmp_path / "a.ply"), export_selected_objects=True)
    reds = np.unique(trimesh.load(tmp_path / "a.ply", process=False).visual.vertex_colors[:, 0])
    assert [round(to_linear(red / 255) / die.step) for red in reds] == [face.score for face in die.faces]
