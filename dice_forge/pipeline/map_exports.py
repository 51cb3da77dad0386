"""A map's files."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from ..blender.data import all_or_nothing, save_scene, scratch_scene
from ..blender.render import render_still
from ..blender.scenery.build import MapScene, build_map, stage
from ..blender.scenery.plan import render_plan
from ..core.errors import UserError, suggest
from ..core.files import prepare_folder, safe_name, write_file
from ..maps.mapfile import map_to_text
from ..maps.model import Map
from ..writers.dd2vtt import dd2vtt, pixels_a_square
from ..writers.ink.plan import draw_level
from ..writers.ink.raster import png_of
from ..writers.markdown import key_markdown
from .choices import MAP_FORMATS, STYLES
from .outputs import Progress, Written, checked_formats, quietly


def export_map(
    game_map: Map, formats: Iterable[str], folder: Path, style: str = "ink", progress: Progress = quietly
) -> list[Written]:
    chosen = checked_formats(formats, MAP_FORMATS)
    if style not in STYLES:
        raise UserError(f"unknown style '{style}'; {suggest(style, STYLES)}")
    prepare_folder(folder)
    written = []
    with ExitStack() as cleanup:
        exporter = _Exporter(game_map, folder, style, progress, cleanup)
        for name in chosen:
            for file in getattr(exporter, name)():
                progress(f"Wrote {file.path}")
                written.append(file)
    return written


class _Exporter:
    """One method a format. The 3D scene is built once, and only if a format needs it."""

    def __init__(self, game_map: Map, folder: Path, style: str, progress: Progress, cleanup: ExitStack) -> None:
        self._map, self._style, self._progress, self._cleanup = game_map, style, progress, cleanup
        self._folder, self._stem = folder, f"{safe_name(game_map.preset['name'], 'map')}-{game_map.seed}"

    @cached_property
    def _staged(self) -> tuple[Any, MapScene]:
        self._progress("Building the 3D scene")
        scene = self._cleanup.enter_context(scratch_scene(self._map.title))
        with all_or_nothing():
            built = build_map(self._map, scene.collection)
        stage(scene, built)
        return scene, built

    def _path(self, ending: str) -> Path:
        return self._folder / (self._stem + ending)

    def _text(self, name: str, ending: str, text: str, level: int | None = None) -> Written:
        write_file(self._path(ending), text)
        return Written(name, self._path(ending), level)

    def _picture(self, level: int) -> bytes:
        pixels = pixels_a_square(self._map.grid)
        if self._style == "ink":
            return png_of(draw_level(self._map, level), pixels)
        scene, built = self._staged
        self._progress(f"Rendering level {level} from above")
        with tempfile.TemporaryDirectory() as scratch:
            return render_plan(scene, built, self._map, level, pixels, Path(scratch))

    def json(self) -> Iterator[Written]:
        yield self._text("json", ".json", map_to_text(self._map))

    def md(self) -> Iterator[Written]:
        yield self._text("md", ".md", key_markdown(self._map))

    def dd2vtt(self) -> Iterator[Written]:
        for level in range(len(self._map.levels)):
            text = dd2vtt(self._map, level, self._picture(level), baked_lighting=self._style == "lit")
            yield self._text("dd2vtt", f"-level-{level}.dd2vtt", text, level)

    def preview(self) -> Iterator[Written]:
        scene, _ = self._staged
        self._progress("Rendering the preview")
        render_still(scene, self._path("-preview.png"))
        yield Written("preview", self._path("-preview.png"))

    def blend(self) -> Iterator[Written]:
        save_scene(self._staged[0], self._path(".blend"))
        yield Written("blend", self._path(".blend"))
