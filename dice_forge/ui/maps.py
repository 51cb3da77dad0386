"""The Map panel."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty

from ..core.records import hints_of
from ..core.seeds import MAX_SEED, seed_or_fresh
from ..maps.making import Recipe
from ..maps.presets import check_preset, load_preset, shipped_names
from ..pipeline import maps
from ..pipeline.choices import MAP_FORMATS, STYLES
from ..pipeline.map_exports import export_map
from ..writers.options import MapOptions
from .base import (
    Action,
    Sidebar,
    draw_folder,
    draw_seed,
    enum_items,
    export_folder,
    folder_property,
    frame_objects,
    needs_object_mode,
)
from .properties import property_for

_PRESETS = {name: load_preset(name) for name in shipped_names()}
_FORMAT_NAMES = {"json": "Map File", "md": "Room Key", "dd2vtt": "Universal VTT", "blend": "Blender File"}


def _settings_group(name: str) -> type:
    """A preset's settings as properties, made from its record so that no preset needs code here."""
    settings = check_preset(_PRESETS[name], name).settings
    hints = hints_of(type(settings))
    properties = {key: property_for(key, hint, default=getattr(settings, key)) for key, hint in hints.items()}
    return type(f"DiceForgeSettings_{_attribute(name)}", (bpy.types.PropertyGroup,), {"__annotations__": properties})


def _attribute(preset: str) -> str:
    return preset.replace("-", "_")


_SETTINGS_GROUPS = {name: _settings_group(name) for name in _PRESETS}


class MapSettings(bpy.types.PropertyGroup):
    preset: EnumProperty(
        name="Preset",
        description="The game whose rules turn the dice into a map",
        items=enum_items({name: preset["description"] for name, preset in _PRESETS.items()}),
    )
    seed: IntProperty(name="Seed", description="The same seed gives the same map", default=7, min=0, max=MAX_SEED)
    new_seed: BoolProperty(name="New Seed Each Time", description="Draw a new seed for each map", default=True)
    formats: EnumProperty(
        name="Formats",
        description="The files to write",
        items=enum_items(MAP_FORMATS, _FORMAT_NAMES),
        options={"ENUM_FLAG"},
        default={"json", "md", "dd2vtt"},
    )
    style: EnumProperty(name="Style", description="How the top-down picture is made", items=enum_items(STYLES))
    folder: folder_property()


MapSettings.__annotations__ |= {
    _attribute(name): PointerProperty(type=group) for name, group in _SETTINGS_GROUPS.items()
}


def _active_map(context: Any) -> Any:
    """The map that the active object belongs to, or else the newest."""
    roots = maps.maps_in(context.scene)
    active = context.view_layer.objects.active
    return next((root for root in roots if active and active.name in root.all_objects), roots[-1] if roots else None)


def _needs_map(context: Any) -> str | None:
    return needs_object_mode(context) or (None if _active_map(context) else "Make a map first")


class DICE_FORGE_OT_make_map(Action, bpy.types.Operator):
    """Throw the dice and build the map that they give, in a new collection"""

    bl_idname = "dice_forge.make_map"
    bl_label = "Make Map"
    bl_options = {"UNDO"}

    seed: IntProperty(name="Seed", description="Overrides the panel's seed", min=0, max=MAX_SEED, options={"SKIP_SAVE"})

    hindrance = staticmethod(needs_object_mode)

    def run(self, context: Any) -> str:
        panel = context.scene.dice_forge_map
        chosen = self.seed if self.properties.is_property_set("seed") else None if panel.new_seed else panel.seed
        panel.seed = seed_or_fresh(chosen)
        preset, group = _PRESETS[panel.preset], getattr(panel, _attribute(panel.preset))
        values = {key: getattr(group, key) for key in preset["settings"]}
        # Blender keeps single precision, and 0.7 must stay 0.7 for a seed to give the command line's map.
        settings = {key: round(value, 5) if isinstance(value, float) else value for key, value in values.items()}
        game_map = maps.make_map(Recipe({**preset, "settings": settings}, panel.seed))
        built = maps.add_to_scene(game_map, context.scene.collection)
        context.scene.camera = context.scene.camera or built.camera
        frame_objects(
            context, [obj for level in built.levels for obj in level.children[0].objects], 0.85, from_above=True
        )
        return f"{game_map.title}: {len(game_map.rooms)} rooms, seed {game_map.seed}"


class DICE_FORGE_OT_rebuild_map(Action, bpy.types.Operator):
    """Read the map's dice as they now lie on their sheets, and build the map again"""

    bl_idname = "dice_forge.rebuild_map"
    bl_label = "Rebuild from Dice"
    bl_options = {"UNDO"}

    hindrance = staticmethod(_needs_map)

    def run(self, context: Any) -> str:
        context.view_layer.update()
        return f"Rebuilt {maps.rebuild(_active_map(context), context.scene).root.name}"


class DICE_FORGE_OT_export_map(Action, bpy.types.Operator):
    """Write the chosen files for the active map"""

    bl_idname = "dice_forge.export_map"
    bl_label = "Export Map"
    bl_options = {"REGISTER"}

    hindrance = staticmethod(_needs_map)

    def run(self, context: Any) -> str:
        panel = context.scene.dice_forge_map
        folder, formats = export_folder(panel.folder), [name for name in MAP_FORMATS if name in panel.formats]
        files = export_map(maps.map_of(_active_map(context)), formats, folder, MapOptions(style=panel.style))
        return f"Wrote {len(files)} files in {folder}"


class DICE_FORGE_PT_map(Sidebar, bpy.types.Panel):
    bl_label = "Map"

    def draw(self, context: Any) -> None:
        layout, panel = self.layout, context.scene.dice_forge_map
        layout.prop(panel, "preset", text="")
        group, column = getattr(panel, _attribute(panel.preset)), layout.column(align=True)
        for key in _PRESETS[panel.preset]["settings"]:
            column.prop(group, key)
        draw_seed(layout, panel)
        row = layout.row()
        row.scale_y = 1.5
        row.operator(DICE_FORGE_OT_make_map.bl_idname, icon="WORLD")
        layout.operator(DICE_FORGE_OT_rebuild_map.bl_idname, icon="LOOP_BACK")


class DICE_FORGE_PT_map_export(Sidebar, bpy.types.Panel):
    bl_label = "Export Map"
    bl_parent_id = "DICE_FORGE_PT_map"

    def draw(self, context: Any) -> None:
        layout, panel = self.layout, context.scene.dice_forge_map
        layout.column(align=True).prop(panel, "formats")
        layout.row().prop(panel, "style", expand=True)
        draw_folder(layout, panel)
        layout.operator(DICE_FORGE_OT_export_map.bl_idname, icon="EXPORT")


CLASSES = (
    *_SETTINGS_GROUPS.values(),
    MapSettings,
    DICE_FORGE_OT_make_map,
    DICE_FORGE_OT_rebuild_map,
    DICE_FORGE_OT_export_map,
    DICE_FORGE_PT_map,
    DICE_FORGE_PT_map_export,
)
POINTERS = ((bpy.types.Scene, "dice_forge_map", MapSettings),)
