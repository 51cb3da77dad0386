"""Writes the generated samples in a folder: python -m tests.stored.remake tests/stored/v1

Run it with the oldest supported Blender, so that all of them open the .blend. Once a version is released its folder
never changes; a new format version gets a new folder.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import bpy

import dice_forge
from dice_forge.cli import main
from dice_forge.maps.making import moves_of
from dice_forge.maps.mapfile import load_map


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def remake(folder, scratch):
    only_json, played = ("--export", "json", "--out", scratch), scratch / "doria-1.json"
    run("map", folder / "burrow.toml", "--seed", 1, "--dice", folder / "table.csv", *only_json)
    run("map", "doria", "--seed", 1, "--set", "tiles=2", "--set", "spare_doors=shut", *only_json)
    run("play", played, moves_of(load_map(played))[0].key, *only_json)
    prop = load_map(played).props[0].id
    run("edit", played, "--title", "Old Hob's", "--name", "1=The Porch", "--door", "1-2=locked", "--delete-prop", prop)
    run("dice", folder / "omen.toml", "--export", "ply", "--light", "--out", scratch)
    for name in ("burrow-1.json", "doria-1.json", "omen.ply", "omen.ply.faces.json"):
        shutil.copy(scratch / name, folder)

    bpy.ops.wm.read_homefile(use_empty=True)
    dice_forge.register()
    bpy.ops.dice_forge.open_map(filepath=str(folder / "burrow-1.json"))
    bpy.ops.dice_forge.load_die(filepath=str(folder / "omen.toml"))
    bpy.context.scene.dice_forge_roll.force = "3, 1"
    bpy.ops.dice_forge.roll(expression="2d4")
    bpy.ops.wm.save_as_mainfile(filepath=str(scratch / "scene.blend"), compress=True)
    shutil.copy(scratch / "scene.blend", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        remake(Path(sys.argv[1]).resolve(), Path(made))
    sys.stdout.flush()
    os._exit(0)  # bpy 4.2 can crash as it shuts down
