"""Presets: versioned TOML that holds a procedure's every number and table. Nothing in one is executed."""

import copy
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import UserError, suggest
from ..core.files import read_text
from ..core.records import check_version, from_data, parse_toml
from ..core.shipped import PRESETS
from .procedures import PROCEDURES
from .procedures.base import Preset

VERSION = 1


def shipped_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def preset_path(name: str) -> Path:
    """The file behind a shipped name or a path."""
    if name in shipped_names():
        return PRESETS / f"{name}.toml"
    if name.lower().endswith(".toml") or Path(name).is_file():
        return Path(name)
    raise UserError(f"unknown preset '{name}'; {suggest(name, shipped_names())}")


def load_preset(name: str, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """A preset's checked data, after any `KEY=VALUE` overrides."""
    path = preset_path(name)
    data = {"name": path.stem, **parse_toml(read_text(path), str(path))}
    check_preset(data, str(path))
    for override in overrides:
        data = _overridden(data, override)
        check_preset(data, f"--set {override}")
    return data


def check_preset(data: Mapping[str, Any], source: str) -> Preset:
    """The preset as its procedure's typed record."""
    check_version(data.get("version"), VERSION, source)
    name = str(data.get("procedure", ""))
    if name not in PROCEDURES:
        raise UserError(f"{source}: unknown procedure '{name}'; {suggest(name, PROCEDURES)}")
    return from_data(PROCEDURES[name].preset_type, dict(data), source)


def _keys_of(table: Mapping[str, Any], prefix: str = "") -> list[str]:
    keys = []
    for name, value in table.items():
        keys += _keys_of(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]
    return keys


def _overridden(data: dict[str, Any], override: str) -> dict[str, Any]:
    key, equals, text = (part.strip() for part in override.partition("="))
    if not equals:
        raise UserError(f"--set {override} has no value; write KEY=VALUE, such as levels=1")
    # A setting goes by its bare name; anything else by its dotted path.
    paths = {path.removeprefix("settings."): path for path in _keys_of(data)}
    path = paths.get(key.lower().removeprefix("settings."))
    if path is None:
        mend = suggest(key, paths)
        raise UserError(f"unknown setting '{key}'; {mend if mend.endswith('?') else suggest(key, data['settings'])}")
    changed = table = copy.deepcopy(data)
    *parents, last = path.split(".")
    for parent in parents:
        table = table[parent]
    table[last] = text if isinstance(table[last], str) else _value_of(text)
    return changed


def _value_of(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text.lower() if text.isalpha() else text}")["value"]
    except (ValueError, RecursionError):
        return text  # the type check then names what was wanted
