"""The add-on's preferences."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from .base import full_path

_ADDON = __name__.removesuffix(".ui.preferences")


class Preferences(bpy.types.AddonPreferences):
    bl_idname = _ADDON

    preset_folder: StringProperty(
        name="Your Presets",
        description="A folder of TOML presets, offered beside the shipped ones. NAME.png there is a thumbnail",
        subtype="DIR_PATH",
    )
    export_folder: StringProperty(
        name="Export Folder",
        description="Where files go unless the Export panel says otherwise. "
        "If empty: 'Dice Forge' beside the .blend file, or in your home folder",
        subtype="DIR_PATH",
    )

    def draw(self, _context: Any) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "preset_folder")
        self.layout.prop(self, "export_folder")
        self.layout.label(text="Press N in the 3D viewport, and open the Dice Forge tab.", icon="INFO")


def preference(key: str) -> str:
    """A script that registers the package itself has no preferences."""
    addon = bpy.context.preferences.addons.get(_ADDON)
    return getattr(addon.preferences, key) if addon and addon.preferences else ""


def default_export_folder() -> Path:
    if chosen := preference("export_folder"):
        return full_path(chosen)
    return (Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home()) / "Dice Forge"


CLASSES = (Preferences,)
