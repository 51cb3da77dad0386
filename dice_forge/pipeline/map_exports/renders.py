"""What is made from the 3D scene."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...blender.data import all_or_nothing, save_scene, scratch_scene
from ...blender.render import render_still
from ...blender.scenery.build import MapScene, build_map, stage
from ...blender.scenery.plan import render_plan
from ..outputs import Written
from .job import Job


def staged(job: Job) -> tuple[Any, MapScene]:
    """The map in a scene of our own, built once for all formats."""

    def build() -> tuple[Any, MapScene]:
        job.progress("Building the 3D scene")
        scene = job.cleanup.enter_context(scratch_scene(job.map.title))
        with all_or_nothing():
            built = build_map(job.map, scene.collection)
        stage(scene, built)
        return scene, built

    return job.once("scene", build)


def lit_picture(job: Job, level: int, pixels_a_square: int) -> bytes:
    """A PNG of the whole grid as players see it from above, with no grid lines drawn over it."""
    scene, built = staged(job)
    job.progress(f"Rendering level {level} from above")
    with tempfile.TemporaryDirectory() as scratch:
        return render_plan(scene, built, job.map, level, pixels_a_square, Path(scratch))


def write_preview(job: Job) -> Iterator[Written]:
    scene, _ = staged(job)
    job.progress("Rendering the preview")
    render_still(scene, job.path("-preview.png"))
    yield Written("preview", job.path("-preview.png"))


def write_blend(job: Job) -> Iterator[Written]:
    save_scene(staged(job)[0], job.path(".blend"))
    yield Written("blend", job.path(".blend"))
