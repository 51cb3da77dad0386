"""Blender properties made from a record's annotations, so that limits and tooltips are written once."""

import typing
from typing import Any, Literal

from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from ..core.records import Between

_SIMPLE = {int: IntProperty, float: FloatProperty, str: StringProperty, bool: BoolProperty}


def choices_of(hint: Any) -> tuple[str, ...]:
    kind = typing.get_args(hint)[0]
    return typing.get_args(kind) if typing.get_origin(kind) is Literal else ()


def property_for(key: str, hint: Any, **options: Any) -> Any:
    """`hint` is `Annotated` with any limits and then a tooltip."""
    kind, *notes = typing.get_args(hint)
    options = {"name": key.replace("_", " ").title(), "description": notes[-1], **options}
    if choices := choices_of(hint):
        return EnumProperty(items=[(choice, choice.capitalize(), "") for choice in choices], **options)
    if options.get("subtype") == "COLOR_GAMMA":
        return FloatVectorProperty(min=0, max=1, **options)
    if typing.get_origin(kind) is tuple:
        return FloatVectorProperty(size=len(typing.get_args(kind)), **options)
    kind = (typing.get_args(kind) or (kind,))[0]
    for limits in notes:
        if isinstance(limits, Between):
            options |= {"min": kind(limits.low), "max": kind(limits.high)}
    return _SIMPLE[kind](**options)
