"""These install real packages, so they need pip to reach its index."""

import json
import tomllib

import pytest

import dice_forge
from tests.support import ROOT, run_python

USE_THE_EXTENSION = """
import bpy, sys
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
assert "bl_ext.user_default.dice_forge" in bpy.context.preferences.addons
bpy.context.scene.dice_forge_map.veins.chambers = 2
bpy.ops.dice_forge.make_map(seed=1)
assert "Level 0 walls" in bpy.data.objects and "dice_forge" not in sys.modules
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.dice_forge")
assert not hasattr(bpy.types.Scene, "dice_forge_map")
print("all went well")
"""


def test_the_wheel_works_outside_the_checkout(tmp_path):
    installed = run_python("-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", ROOT)
    assert installed.returncode == 0, installed.stderr
    arguments = ("map", "veins", "--set", "chambers=2", "--export", "md", "--json")
    result = run_python(tmp_path / "site/bin/dice-forge", *arguments, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert json.loads(result.stdout)["files"][0]["path"].startswith(str(tmp_path / "out"))


def test_the_extension_validates_installs_and_enables(blender, tmp_path):
    built = run_python("scripts/build_extension.py", "--out", tmp_path)
    assert built.returncode == 0, built.stderr
    (archive,) = tmp_path.iterdir()
    scripts = blender.utils.system_resource("SCRIPTS")
    validated = run_python(f"{scripts}/addons_core/bl_pkg/cli/blender_ext.py", "validate", archive)
    assert validated.returncode == 0, validated.stdout + validated.stderr
    (tmp_path / "profile").mkdir()
    profile = {"BLENDER_USER_RESOURCES": str(tmp_path / "profile"), "PYTHONPATH": ""}
    used = run_python("-c", USE_THE_EXTENSION, archive, cwd=tmp_path, **profile)
    assert "all went well" in used.stdout, used.stdout + used.stderr


def test_the_manifest_has_the_packages_version():
    assert tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"] == dice_forge.__version__


@pytest.mark.parametrize(
    ("module", "line", "breach"),
    [
        ("dice/a.py", "from ..maps.model import Map", "dice may not import maps"),
        ("maps/procedures/a.py", "from ... import blender", "maps may not import blender"),
        ("writers/a.py", "def f():\n import bpy", "writers may not import bpy"),
        ("cli/a.py", "import dice_forge.core", "import relatively"),
    ],
)
def test_the_layer_check_finds_breaches(tmp_path, module, line, breach):
    (tmp_path / module).parent.mkdir(parents=True)
    (tmp_path / module).write_text(line)
    result = run_python("scripts/check_layers.py", tmp_path)
    assert result.returncode == 1
    assert breach in result.stderr


def test_a_missing_system_library_gets_the_command_that_installs_it(tmp_path):
    # A module that fails to import as the loader does when a library is absent.
    (tmp_path / "bpy.py").write_text("raise ImportError('libXi.so.6: cannot open shared object file')")
    result = run_python("-m", "dice_forge", "map", "veins", "--out", tmp_path, PYTHONPATH=str(tmp_path))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "libXi.so.6" in result.stderr
    assert "apt-get install" in result.stderr
