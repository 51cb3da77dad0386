"""Blender properties made from a record's annotations, so that limits and tooltips are written once."""

import dataclasses
import typing
from typing import Any, Literal

from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from ..core.records import Between, hints_of
from ..core.seeds import MAX_SEED

_SIMPLE = {int: IntProperty, float: FloatProperty, str: StringProperty, bool: BoolProperty}
_SPELLINGS = {
    "mm": "(mm)",
    "gm": "GM",
    "gpu": "GPU",
    "cpu": "CPU",
    "dpi": "DPI",
    "vtt": "VTT",
    "pdf": "PDF",
    "of": "of",
}


def choices_of(hint: Any) -> tuple[str, ...]:
    kind = typing.get_args(hint)[0]
    return typing.get_args(kind) if typing.get_origin(kind) is Literal else ()


def label_for(key: str) -> str:
    words = str(key).replace("_", " ").replace("-", " ").split()
    return " ".join(_SPELLINGS.get(word, word.capitalize()) for word in words)


def property_for(key: str, hint: Any, **options: Any) -> Any:
    """`hint` is `Annotated` with any limits and then a tooltip."""
    kind, *notes = typing.get_args(hint)
    options = {"name": label_for(key), "description": notes[-1], "options": set(), **options}
    if choices := choices_of(hint):
        return EnumProperty(items=[(choice, label_for(choice), "") for choice in choices], **options)
    if options.get("subtype") == "COLOR_GAMMA":
        return FloatVectorProperty(min=0, max=1, **options)
    if typing.get_origin(kind) is tuple:
        return FloatVectorProperty(size=len(typing.get_args(kind)), **options)
    kind = (typing.get_args(kind) or (kind,))[0]
    for limits in notes:
        if isinstance(limits, Between):
            options |= {"min": kind(limits.low), "max": kind(limits.high)}
    return _SIMPLE[kind](**options)


def properties_for(record: Any) -> dict[str, Any]:
    """One for each field of a dataclass, with its default."""
    hints = hints_of(record)
    return {it.name: property_for(it.name, hints[it.name], default=it.default) for it in dataclasses.fields(record)}


def as_typed(value: Any) -> Any:
    """Blender keeps single precision, and 0.7 must stay 0.7 to give what the command line gives."""
    return float(f"{value:.6g}") if isinstance(value, float) else value


def values_for(record: Any, settings: Any) -> dict[str, Any]:
    return {key: as_typed(getattr(settings, key)) for key in hints_of(record)}


def seed_property(description: str, **options: Any) -> Any:
    return IntProperty(name="Seed", description=description, min=0, max=MAX_SEED, **{"options": set(), **options})


def seed_properties(thing: str) -> dict[str, Any]:
    """`seed` and `new_seed`. Typing a seed turns the second off, or it would be thrown away."""

    def keep(settings: Any, _context: Any) -> None:
        settings.new_seed = False

    return {
        "seed": seed_property(f"The same seed gives the same {thing}", default=7, update=keep),
        "new_seed": BoolProperty(
            name="New Seed Each Time", description=f"Draw a new seed for each {thing}", default=True, options=set()
        ),
    }


def show_seed(settings: Any, seed: int) -> None:
    drawing = settings.new_seed
    settings.seed = seed
    settings.new_seed = drawing
