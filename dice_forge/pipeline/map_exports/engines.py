"""The 3D scene for game engines and 3D tabletops."""

from collections.abc import Iterator

from ...blender.scenery.reading import read_scene
from ...writers.map_glb import map_glb
from ..outputs import Written
from .job import Job
from .renders import staged


def write_glb(job: Job) -> Iterator[Written]:
    parts = read_scene(job.map, *staged(job))
    yield job.write("glb", ".glb", map_glb(job.map, parts))
