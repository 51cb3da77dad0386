"""What all our panels and operators share."""

import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..blender.render import from_sky
from ..core.errors import UserError
from ..core.vectors import UP, frame, quaternion_of

_NAVIGATION = ("MIDDLEMOUSE", "MOUSEMOVE", "WHEEL", "TRACKPAD", "NDOF", "NUMPAD_")


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Dice Forge"


class Action:
    """An operator that is one undo step, and reports bad input as one line. Subclasses define `run`."""

    bl_options = {"REGISTER", "UNDO"}
    report: Any
    poll_message_set: Any

    @staticmethod
    def hindrance(context: Any) -> str | None:
        """Why the operator cannot run now."""
        return None

    @classmethod
    def poll(cls, context: Any) -> bool:
        if reason := cls.hindrance(context):
            cls.poll_message_set(reason)
        return not reason

    def run(self, context: Any) -> str | None:
        """Do the work, and return a line for the status bar."""
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        try:
            message = self.run(context)
        except UserError as error:
            self.report({"ERROR"}, sentence(str(error)))
            return {"CANCELLED"}
        if message:
            self.report({"INFO"}, message)
        return {"FINISHED"}


def sentence(text: str) -> str:
    first = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first.isalpha() else text


def needs_object_mode(context: Any) -> str | None:
    return None if context.mode == "OBJECT" else "Switch to Object Mode first"


def enum_items(descriptions: Mapping[str, str], names: Mapping[str, str] | None = None) -> list[tuple[str, str, str]]:
    return [(key, (names or {}).get(key, key.capitalize()), text) for key, text in descriptions.items()]


def export_folder(setting: str) -> Path:
    """Beside the .blend file by default, or in the home folder while that is unsaved."""
    if setting.startswith("//") and not bpy.data.filepath:
        raise UserError(f"'{setting}' is relative to a .blend file that is not saved; save it or choose a full path")
    if setting:
        return Path(bpy.path.abspath(setting)).expanduser()
    return (Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home()) / "Dice Forge"


def folder_property() -> Any:
    where = "Where to write. If empty: 'Dice Forge' beside the .blend file, or in your home folder"
    return bpy.props.StringProperty(name="Folder", description=where, subtype="DIR_PATH")


def navigates(event: Any) -> bool:
    """Whether a modal operator should let this event through, to move the view."""
    return event.type.startswith(_NAVIGATION) and event.type != "NUMPAD_ENTER"


def draw_folder(layout: Any, settings: Any) -> None:
    layout.prop(settings, "folder", text="", placeholder="Dice Forge folder")


def draw_seed(layout: Any, settings: Any) -> None:
    row = layout.row(align=True)
    row.prop(settings, "seed")
    row.prop(settings, "new_seed", text="", icon="FILE_REFRESH")


def split_column(layout: Any) -> Any:
    """Labels on the left and values on the right."""
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    return column


def draw_paragraph(layout: Any, context: Any, text: str, icon: str = "NONE") -> None:
    """Labels do not wrap by themselves."""
    pixels = context.region.width / (context.preferences.system.ui_scale or 1) - (62 if icon == "NONE" else 86)
    column = layout.column(align=True)
    column.scale_y = 0.8
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, max(16, int(pixels / 6.1)))]
    for index, line in enumerate(lines):
        column.label(text=line, icon=icon if index == 0 or icon == "NONE" else "BLANK1", translate=False)


def frame_objects(context: Any, objects: Iterable[Any], margin: float = 1.0, from_above: bool = False) -> None:
    """Bring objects into view without touching the selection."""
    view = getattr(context.space_data, "region_3d", None)
    context.view_layer.update()
    corners = [
        np.array(obj.bound_box) @ np.array(obj.matrix_world)[:3, :3].T + obj.matrix_world.translation for obj in objects
    ]
    if view is None or not corners:
        return
    low, high = np.concatenate(corners).min(axis=0), np.concatenate(corners).max(axis=0)
    if view.view_perspective == "CAMERA":
        view.view_perspective = "PERSP"
    if from_above:  # a tray's rim or a cave's walls hide the floor from the usual angle
        view.view_rotation = quaternion_of(frame(from_sky(180, 58), UP))
    view.view_location = (low + high) / 2
    view.view_distance = max(float(np.linalg.norm(high - low)) * 1.3 * margin, context.space_data.clip_start * 6)
