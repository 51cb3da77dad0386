"""The "Dice Forge" sidebar tab."""

import bpy

from . import (
    catalogue,
    dice,
    dice_export,
    export_panel,
    exporting,
    fairness,
    map_editing,
    map_export,
    map_making,
    map_settings,
    map_viewing,
    maps,
    overlay,
    playback,
    preferences,
    roll_export,
    rolling,
    scoring,
    tasks,
)

# Panels appear in this order, which is that of the work.
_MODULES = (
    preferences, tasks, exporting, dice, scoring, rolling, fairness, map_settings, map_making, map_editing, map_viewing,
    maps, map_export, dice_export, roll_export, export_panel,
)  # fmt: skip
CLASSES = [cls for module in _MODULES for cls in module.CLASSES]
_POINTERS = [pointer for module in _MODULES for pointer in getattr(module, "POINTERS", ())]
MENUS = {
    "VIEW3D_MT_mesh_add": dice.draw_add_menu,
    "TOPBAR_MT_file_import": map_making.draw_import_menu,
    "TOPBAR_MT_file_export": export_panel.draw_export_menu,
}


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    for owner, name, group in _POINTERS:
        setattr(owner, name, bpy.props.PointerProperty(type=group))
    for menu, draw in MENUS.items():
        getattr(bpy.types, menu).append(draw)
    overlay.register()


def unregister() -> None:
    tasks.stop(bpy.context)
    playback.stop()
    overlay.unregister()
    for menu, draw in MENUS.items():
        getattr(bpy.types, menu).remove(draw)
    for owner, name, _ in reversed(_POINTERS):
        delattr(owner, name)
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
    catalogue.forget()
