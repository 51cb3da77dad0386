"""Exporting the selected dice, from the panel and from File > Export."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from ..blender.dice_objects import is_scored
from ..core.records import hints_of
from ..core.words import counted
from ..pipeline.choices import DIE_FORMATS
from ..pipeline.dice import piece_in_scene
from ..pipeline.die_exports import DieOptions, export_dice
from .base import Action, Sidebar, draw_folder, enum_items, export_folder, folder_property, needs_object_mode, sentence
from .properties import property_for

_NAMES = {name: name.upper() for name in ("glb", "fbx", "obj", "ply", "stl", "3mf", "tts")}
_NAMES |= {"dice-box": "dice-box", "dice-so-nice": "Dice So Nice"}
_ENGINE_OPTIONS, _PRINT_OPTIONS = ("light", "game_scale"), ("master", "bumpers", "shrinkage", "blanks")


class ExportSettings(bpy.types.PropertyGroup):
    formats: EnumProperty(
        name="Formats",
        description="The files to write. Shift-click for several",
        items=enum_items(DIE_FORMATS, _NAMES),
        options={"ENUM_FLAG"},
        default={"glb"},
    )
    folder: folder_property()


ExportSettings.__annotations__ |= {key: property_for(key, hint) for key, hint in hints_of(DieOptions).items()}


def _draw_settings(layout: Any, settings: Any) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for name in DIE_FORMATS:
        grid.prop_enum(settings, "formats", name)
    for keys, formats in ((_ENGINE_OPTIONS, {"glb", "fbx", "obj", "ply", "godot"}), (_PRINT_OPTIONS, {"stl", "3mf"})):
        column = layout.column(align=True)
        for key in keys if formats & settings.formats else ():
            column.prop(settings, key)


class DICE_FORGE_OT_export_dice(Action, bpy.types.Operator):
    """Write the selected dice for game engines, dice rollers or a 3D printer"""

    bl_idname = "dice_forge.export_dice"
    bl_label = "Export Dice"
    bl_options = {"REGISTER"}

    directory: StringProperty(name="Folder", subtype="DIR_PATH", options={"SKIP_SAVE"})

    @staticmethod
    def hindrance(context: Any) -> str | None:
        return needs_object_mode(context) or (
            None if any(map(is_scored, context.selected_objects)) else "Select a scored die"
        )

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Any) -> None:
        _draw_settings(self.layout, context.scene.dice_forge_export)

    def run(self, context: Any) -> str:
        settings = context.scene.dice_forge_export
        folder: Path = export_folder(self.directory or settings.folder)
        context.view_layer.update()
        pieces = [piece_in_scene(obj, context.scene) for obj in context.selected_objects if is_scored(obj)]
        options = DieOptions(**{key: getattr(settings, key) for key in hints_of(DieOptions)})
        files = export_dice(pieces, [name for name in DIE_FORMATS if name in settings.formats], folder, options)
        for warning in (warning for piece in pieces for warning in piece.warnings):
            self.report({"WARNING"}, sentence(warning))
        return f"Wrote {counted(len(files), 'file')} in {folder}"


def draw_export_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(DICE_FORGE_OT_export_dice.bl_idname, text="Dice Forge Dice")


class DICE_FORGE_PT_dice_export(Sidebar, bpy.types.Panel):
    bl_label = "Export Dice"
    bl_parent_id = "DICE_FORGE_PT_dice"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        _draw_settings(self.layout, context.scene.dice_forge_export)
        draw_folder(self.layout, context.scene.dice_forge_export)
        self.layout.operator_context = "EXEC_DEFAULT"
        self.layout.operator(DICE_FORGE_OT_export_dice.bl_idname, icon="EXPORT")


CLASSES = (ExportSettings, DICE_FORGE_OT_export_dice, DICE_FORGE_PT_dice_export)
POINTERS = ((bpy.types.Scene, "dice_forge_export", ExportSettings),)
