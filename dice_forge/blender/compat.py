"""Every difference between Blender versions, in one place."""

from typing import Any

import bpy

VERSION: tuple[int, ...] = bpy.app.version
HAS_SET_NORMAL_NODE = VERSION >= (4, 5)


def node_tree_of(owner: Any) -> Any:
    """The shader tree of a material or world."""
    if VERSION < (5, 0):
        owner.use_nodes = True
    return owner.node_tree


def set_modifier_input(modifier: Any, name: str, value: object) -> None:
    identifier = modifier.node_group.interface.items_tree[name].identifier
    if VERSION >= (5, 2):
        getattr(modifier.properties.inputs, identifier).value = value
    else:
        modifier[identifier] = value
    modifier.id_data.update_tag()


def fcurves_of(owner: Any) -> Any:
    """The F-curves that animate an object."""
    animation = owner.animation_data
    if VERSION < (4, 4):
        return animation.action.fcurves
    return animation.action.layers[0].strips[0].channelbag(animation.action_slot).fcurves


def set_output_format(render: Any, video: bool) -> None:
    if VERSION >= (5, 0):
        render.image_settings.media_type = "VIDEO" if video else "IMAGE"
    render.image_settings.file_format = "FFMPEG" if video else "PNG"


def has_denoiser() -> bool:
    """Some Linux distributions build Blender without one."""
    import _cycles

    return bool(_cycles.with_openimagedenoise)
