"""The "Dice Forge" sidebar tab."""

import bpy

from . import maps

_MODULES = (maps,)
_CLASSES = [cls for module in _MODULES for cls in module.CLASSES]
_POINTERS = [pointer for module in _MODULES for pointer in module.POINTERS]


def register() -> None:
    for cls in _CLASSES:
        bpy.utils.register_class(cls)
    for owner, name, group in _POINTERS:
        setattr(owner, name, bpy.props.PointerProperty(type=group))


def unregister() -> None:
    for owner, name, _ in reversed(_POINTERS):
        delattr(owner, name)
    for cls in reversed(_CLASSES):
        bpy.utils.unregister_class(cls)
