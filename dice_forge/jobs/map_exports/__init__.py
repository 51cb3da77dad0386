"""A map's files. Each format is a function from a `Job` to the files that it wrote."""

import importlib
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...core.errors import UserError
from ...core.files import Stems, prepare_folder
from ...core.progress import Progress, Status, quietly
from ...core.text.language import load_language, speaking
from ...export.maps.options import MapOptions
from ...maps.model import Map
from .. import plugins
from ..blender_module import load_blender
from ..choices import MAP_FORMATS, needs_blender
from ..map_folder import check_folder
from ..outputs import Written, checked_formats
from ..packs import warn_of_missing
from ..workers import Worker
from .aside import Maker, aside_of
from .job import Job, stem_among

# Loaded on demand, so that a quick format never waits for a slow one's libraries. Each has `write_FORMAT`.
_MODULES = {
    "text": ("json", "md"),
    "pictures": ("png", "svg"),
    "universal_vtt": ("dd2vtt",),
    "foundry": ("foundry",),
    "paper": ("pdf",),
    "web": ("html",),
    "terrain": ("stl", "3mf"),
    "engines": ("glb",),
    "renders": ("preview", "blend"),
}
_STORED = ("json", "blend")  # these hold the map itself, to be played on and edited


def refusal(game_map: Map, name: str) -> str | None:
    """Why a format makes no sense for this map."""
    if name == "dd2vtt" and game_map.grid.kind == "hex":
        return "Universal VTT has no hex grid; export this map as foundry or png"
    return None


def _our_writer(name: str) -> Any:
    module = next(module for module, names in _MODULES.items() if name in names)
    return getattr(importlib.import_module(f".{module}", __package__), f"write_{name}")


def _set_aside(job: Job) -> None:
    makers: list[Maker[Any]] = []
    if "pdf" in job.formats:
        from .paper import give_plans, key_aside

        makers += key_aside(job)
    if len(job.map.levels) > 1 and not {"png", "svg"}.isdisjoint(job.formats):
        from .isometrics import isometric_files
        from .pictures import levels_aside

        makers += isometric_files, *levels_aside(job)
    aside_of(job).start(job, makers)
    if "pdf" in job.formats:
        give_plans(job)


def load_writers(formats: Iterable[str]) -> None:
    """For a caller that has time to spare before the map is there."""
    for name in formats:
        if name not in plugins.exporters:
            _our_writer(name)


def brief_worker(worker: Worker, formats: Collection[str], style: str, game_map: Map) -> None:
    """It loads what its part of these formats will need. A draft of the map will do."""
    shown = {"png", "svg", "html", "pdf", "dd2vtt", "foundry"}.intersection(formats)
    paints = style == "painted" or (style == "auto" and not shown.isdisjoint({"dd2vtt", "foundry"}))
    stacked = len(game_map.levels) > 1 and not shown.isdisjoint({"png", "svg"})
    wanted = {"key_pdf": "pdf" in shown and style != "lit", "painted": shown and paints, "pictures": stacked}
    worker.prepare([f"jobs.map_exports.{module}" for module, needed in wanted.items() if needed])


def export_map(
    game_map: Map,
    formats: Iterable[str],
    folder: Path,
    options: MapOptions | None = None,
    progress: Progress = quietly,
    worker: Worker | None = None,
) -> list[Written]:
    chosen, options = checked_formats(formats, MAP_FORMATS), options or MapOptions()
    language = load_language(options.language)
    for name in chosen:
        if reason := refusal(game_map, name):
            raise UserError(reason)
    if needs_blender(chosen, options.style):
        load_blender()
    if options and options.reveal and options.roofs:
        from .handouts import revealed

        revealed(game_map, options.reveal)  # to refuse before any work
    prepare_folder(folder)
    stems = Stems(folder)
    check_folder(game_map, chosen, folder, stem_among(game_map, stems))
    stems.keep()
    warn_of_missing(game_map, progress)
    written: dict[str, list[Written]] = {name: [] for name in chosen}
    with speaking(language, options.units), ExitStack() as cleanup:
        job = Job(game_map, folder, options, progress, cleanup, chosen, worker)
        shown = job
        if game_map.buildings and not job.options.roofs:
            from ...maps.unroofing import unroofed  # it loads every game

            shown = job.showing(unroofed(game_map))
        _set_aside(shown)
        for name in sorted(chosen, key=lambda name: name == "pdf"):  # which waits for the worker's key
            for file in (plugins.exporters.get(name) or _our_writer(name))(job if name in _STORED else shown):
                progress(Status.wrote(file.path))
                written[name].append(file)
    return [file for files in written.values() for file in files]
