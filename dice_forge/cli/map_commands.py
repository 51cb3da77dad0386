"""`map`, `export` and `presets`. Each checks its input before it loads Blender."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.files import prepare_folder, read_text
from ..core.seeds import seed_or_fresh
from ..core.words import counted
from ..pipeline.choices import MAP_FORMATS, STYLES
from ..pipeline.outputs import checked_formats
from .common import Outcome, add_command, add_out, add_seed, load_blender, progress, with_files

if TYPE_CHECKING:
    from ..maps.model import Map


def add_commands(commands: Any) -> None:
    make = add_command(commands, "map", "throw dice and make a map of them", _map)
    make.add_argument("preset", metavar="PRESET", help="a shipped preset such as veins, or a TOML file")
    add_seed(make)
    make.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change one value of the preset")
    export = add_command(commands, "export", "make a saved map's files again, with no throw", _export)
    export.add_argument("map_file", type=Path, metavar="MAP.json")
    for parser in (make, export):
        parser.add_argument("--style", choices=STYLES, default="ink", help="the top-down picture (default: ink)")
        add_out(parser, MAP_FORMATS, "json,md,dd2vtt,preview,blend")
    presets = add_command(commands, "presets", "list the shipped presets, or print one to start from", _presets)
    presets.add_argument("name", nargs="?", metavar="NAME")


def _prepare(arguments: Namespace) -> list[str]:
    formats = checked_formats(arguments.export.split(","), MAP_FORMATS)
    prepare_folder(arguments.out)
    load_blender()
    return formats


def _written(game_map: "Map", formats: list[str], arguments: Namespace) -> Outcome:
    from ..pipeline.map_exports import export_map

    files = export_map(game_map, formats, arguments.out, arguments.style, progress)
    rooms, levels = len(game_map.rooms), len(game_map.levels)
    data = {"preset": game_map.preset["name"], "seed": game_map.seed, "title": game_map.title}
    summary = f"{game_map.title} (seed {game_map.seed}): {counted(rooms, 'room')} on {counted(levels, 'level')}"
    return with_files({**data, "rooms": rooms, "levels": levels}, [summary], files)


def _map(arguments: Namespace) -> Outcome:
    from ..maps.presets import load_preset

    preset, seed = load_preset(arguments.preset, arguments.set), seed_or_fresh(arguments.seed)
    formats = _prepare(arguments)
    from ..pipeline.maps import make_map

    progress(f"Seed {seed}")
    return _written(make_map(preset, seed, progress=progress), formats, arguments)


def _export(arguments: Namespace) -> Outcome:
    from ..maps.mapfile import load_map

    game_map = load_map(arguments.map_file)
    return _written(game_map, _prepare(arguments), arguments)


def _presets(arguments: Namespace) -> Outcome:
    from ..maps.presets import load_preset, preset_path, shipped_names

    if arguments.name:
        return Outcome(load_preset(arguments.name), read_text(preset_path(arguments.name)))
    listed = [{"name": name, "description": load_preset(name)["description"]} for name in shipped_names()]
    return Outcome({"presets": listed}, "\n".join(f"{row['name']:14} {row['description']}" for row in listed))
