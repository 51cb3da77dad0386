"""The "Dice Forge" sidebar tab."""

import bpy

from . import dice, dice_export, fairness, maps, overlay, playback, rolling, scoring

_MODULES = (dice, dice_export, scoring, rolling, fairness, maps)
_CLASSES = [cls for module in _MODULES for cls in module.CLASSES]
_POINTERS = [pointer for module in _MODULES for pointer in module.POINTERS]


def register() -> None:
    for cls in _CLASSES:
        bpy.utils.register_class(cls)
    for owner, name, group in _POINTERS:
        setattr(owner, name, bpy.props.PointerProperty(type=group))
    bpy.types.VIEW3D_MT_mesh_add.append(dice.draw_add_menu)
    bpy.types.TOPBAR_MT_file_export.append(dice_export.draw_export_menu)
    overlay.register()


def unregister() -> None:
    playback.stop()
    overlay.unregister()
    bpy.types.TOPBAR_MT_file_export.remove(dice_export.draw_export_menu)
    bpy.types.VIEW3D_MT_mesh_add.remove(dice.draw_add_menu)
    for owner, name, _ in reversed(_POINTERS):
        delattr(owner, name)
    for cls in reversed(_CLASSES):
        bpy.utils.unregister_class(cls)
