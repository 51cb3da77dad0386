"""Each face's score, written on the active object in the viewport."""

from typing import Any

import bpy  # isort: skip  (blf and mathutils import only after bpy)
import blf
from mathutils import Vector

from ..blender.dice_objects import is_scored
from ..blender.scoring import score_labels

_labels: dict[int, Any] = {}  # by object; the redraws between edits reuse them
_handles: list[Any] = []
_STALE_AFTER = ("depsgraph_update_post", "undo_post", "redo_post", "load_post")


@bpy.app.handlers.persistent  # type: ignore[untyped-decorator]
def _forget(*_arguments: Any) -> None:
    _labels.clear()


def _draw() -> None:
    from bpy_extras.view3d_utils import location_3d_to_region_2d, region_2d_to_vector_3d

    context = bpy.context
    obj, place = context.object, (context.region, context.region_data)
    wanted = context.window_manager.dice_forge_score.show_scores and context.space_data.overlay.show_overlays
    if not (wanted and is_scored(obj) and obj.visible_get()):
        return
    if obj.session_uid not in _labels:
        _labels[obj.session_uid] = score_labels(obj)
    normal_matrix = obj.matrix_world.to_3x3().inverted_safe().transposed()
    blf.size(0, 20 * context.preferences.system.ui_scale)
    blf.color(0, 1, 0.85, 0.2, 1)
    blf.enable(0, blf.SHADOW)
    blf.shadow(0, 6, 0, 0, 0, 1)  # 6 is an outline
    for score, centre, normal in _labels[obj.session_uid]:
        pixel = location_3d_to_region_2d(*place, obj.matrix_world @ Vector(centre))
        if pixel and (normal_matrix @ Vector(normal)).normalized().dot(region_2d_to_vector_3d(*place, pixel)) < -0.12:
            width, height = blf.dimensions(0, str(score))
            blf.position(0, pixel.x - width / 2, pixel.y - height / 2, 0)
            blf.draw(0, str(score))
    blf.disable(0, blf.SHADOW)


def register() -> None:
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))
    for event in _STALE_AFTER:
        getattr(bpy.app.handlers, event).append(_forget)


def unregister() -> None:
    for event in _STALE_AFTER:
        getattr(bpy.app.handlers, event).remove(_forget)
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    _labels.clear()
