"""The user's work in an output folder, through the commands."""

import json

import pytest

from dice_forge.cli import main
from dice_forge.core.files import write_file
from dice_forge.maps.making import moves_of
from dice_forge.maps.mapfile import load_map
from tests.support import run_python

MAP = ["map", "doria", "--seed", "1", "--set", "tiles=3", "--set", "spare_doors=shut", "--export", "json,md"]


@pytest.fixture
def run(blender, capfd, tmp_path):
    def command(*arguments, status=0):
        out = [] if arguments[0] in ("edit", "roll") else ["--out", str(tmp_path)]
        assert main([*map(str, arguments), *out]) == status, capfd.readouterr().err
        return capfd.readouterr().err

    return command


def test_a_saved_map_is_edited_played_and_exported_in_place_but_not_made_afresh(run, tmp_path):
    saved = tmp_path / "doria-1.json"
    run(*MAP)
    run(*MAP, "--set", "title=Again")
    run("edit", saved, "--title", "Mine")
    run("export", saved, "--export", "json,md")
    assert "1 edit that this map lacks" in run(*MAP, status=2)
    run("play", saved, moves_of(load_map(saved))[0].key, "--export", "json,md")
    assert "1 edit and 1 played move" in run(*MAP, status=2)
    assert load_map(saved).title == "Mine" and "Mine" in (tmp_path / "doria-1.md").read_text(encoding="utf-8")
    run(*MAP, "--overwrite")
    assert not load_map(saved).edits


def test_a_map_file_changed_in_a_text_editor_is_kept(run, tmp_path):
    saved = tmp_path / "doria-1.json"
    run(*MAP)
    by_hand = json.dumps(json.loads(saved.read_text(encoding="utf-8")) | {"title": "By hand"})
    saved.write_text(by_hand)
    run("export", saved, "--export", "json,md")
    assert "has been changed" in run(*MAP, status=2) and saved.read_text() == by_hand


def test_a_retouched_render_does_not_stop_the_pictures(run, tmp_path):
    render = tmp_path / "doria-1-preview-hero.png"
    write_file(render, "ours")
    render.write_text("retouched")
    run(*MAP, "--export", "png", "--audience", "players", "--pixels", 10)
    assert render.read_text() == "retouched"


def test_the_refusal_comes_before_any_file_or_slow_work(run, tmp_path):
    (tmp_path / "doria-1.blend").write_text("my evening's work")
    said = run(*MAP, "--export", "json,preview,blend", status=2)
    assert "doria-1.blend is there already" in said and "Rendering" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["doria-1.blend"]


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("d4.stl", ["dice", "d4", "--export", "stl"]),
        ("d6-fairness.json", ["fairness", "d6", "--rolls", "10"]),
        ("roll.blend", ["roll", "d4", "--blend", "{}"]),
        ("roll.json", ["roll", "d4", "--json-out", "{}"]),
    ],
)
def test_every_command_asks(run, tmp_path, name, command):
    (path := tmp_path / name).write_bytes(b"mine")
    command = [argument.format(path) for argument in command]
    assert "--overwrite" in run(*command, status=2) and path.read_bytes() == b"mine"
    run(*command, "--overwrite")
    assert path.read_bytes() != b"mine"


@pytest.mark.parametrize("length", [200, 1015])
def test_leaving_removes_blenders_temporary_folder_and_nothing_else(tmp_path, length):
    """In a folder with too long a name, as on a full disk, Blender makes none of its own."""
    shared = tmp_path
    while (room := length - len(str(shared))) > 1:
        shared /= "x" * min(room - 1, 200)
    shared.mkdir(parents=True)
    (shared / "a").write_text("another program's")
    assert run_python("-m", "dice_forge", "roll", "1", TMPDIR=str(shared)).returncode == 0
    assert [path.name for path in shared.iterdir()] == ["a"]
