"""A pytest plugin that evens out the Blenders on which the suite runs."""

import atexit
import os
import shutil
import sys

import pytest

# Blender's own Python cannot import bpy, so a test that starts a Python gets one that has the wheel.
if "bpy" in sys.modules:
    sys.executable = os.environ.get("DICE_FORGE_TEST_PYTHON", sys.executable)

_status = []


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(exitstatus):
    _status.append(int(exitstatus))


@atexit.register  # early, so that it runs after the clean-ups that tests register
def _leave_before_bpy_crashes():
    """The 4.2 wheel frees its panels after Python has gone, if anything still refers to the module."""
    bpy = sys.modules.get("bpy")
    if _status and bpy and bpy.app.version < (4, 3):
        sys.stdout.flush()
        sys.stderr.flush()
        shutil.rmtree(bpy.app.tempdir, ignore_errors=True)
        os._exit(_status[-1])
