"""Pieces of panels, which fit a narrow sidebar without cutting a word."""

from collections.abc import Iterable, Iterator
from typing import Any

import bpy  # isort: skip  (blf imports only after bpy)
import blf

_PANEL_MARGINS = 66  # the tabs, and a panel's and a box's padding, in pixels at scale 1
_ICON = 22
_LABEL_SHARE = 0.4  # of a row, where labels are on the left


def _room(context: Any) -> float:
    return context.region.width / (context.preferences.system.ui_scale or 1) - _PANEL_MARGINS


def _width(text: str) -> float:
    blf.size(0, bpy.context.preferences.ui_styles[0].widget.points)
    return blf.dimensions(0, text)[0] * 1.04


def wrapped(text: str, context: Any, indent: float = 0) -> Iterator[str]:
    """Lines that fit the sidebar. `indent` counts icons."""
    pixels = _room(context) - _ICON * indent
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and _width(f"{line} {word}") > pixels:
                yield line
                line = ""
            line = f"{line} {word}".lstrip()
            while _width(line) > pixels and len(line) > 8:  # a long path
                cut = max(8, int(len(line) * pixels / _width(line)) - 1)
                yield line[:cut]
                line = line[cut:]
        yield line


def draw_paragraph(layout: Any, context: Any, text: str, icon: str = "NONE", dim: bool = False) -> None:
    """Labels do not wrap by themselves."""
    column = layout.column(align=True)
    column.scale_y, column.active = 0.75, not dim
    for index, line in enumerate(wrapped(text, context, icon != "NONE")):
        column.label(text=line, icon=icon if index == 0 or icon == "NONE" else "BLANK1", translate=False)


def draw_fields(layout: Any, context: Any, owner: Any, keys: Iterable[str]) -> None:
    """Numbers and ticks hold their own labels. Any other label goes beside its field, or above if it is long."""
    column = layout.column()
    for key in keys:
        field = owner.bl_rna.properties[key]
        if field.type in ("INT", "FLOAT", "BOOLEAN") and not field.is_array:
            column.prop(owner, key)
            continue
        fits = _width(field.name) < _room(context) * _LABEL_SHARE
        pair = column.split(factor=_LABEL_SHARE) if fits else column.column(align=True)
        pair.label(text=field.name)
        pair.row(align=True).prop(owner, key, text="")


def draw_seed(layout: Any, settings: Any) -> None:
    row = layout.row(align=True)
    row.prop(settings, "seed")
    row.prop(settings, "new_seed", text="", icon="FILE_REFRESH")


def section(layout: Any, title: str, folded: bool = True) -> Any:
    """A part that folds away. None while it is folded."""
    header, body = layout.panel(f"dice_forge {title}", default_closed=folded)
    header.label(text=title)
    return body


def tall_row(layout: Any) -> Any:
    """For a panel's main button."""
    row = layout.row(align=True)
    row.scale_y = 1.5
    return row
