"""The Fairness panel."""

from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty

from ..blender.dice_objects import is_scored, millimetre_in, scene_die
from ..core.errors import UserError
from ..core.files import prepare_folder
from ..core.seeds import MAX_SEED
from ..dice.statistics import Fairness
from ..pipeline.choices import MAX_JOBS, MAX_ROLLS
from ..pipeline.fairness import fairness_steps, finish, show_bias, write_report
from .base import (
    Action,
    draw_folder,
    draw_paragraph,
    export_folder,
    folder_property,
    frame_objects,
    navigates,
    needs_object_mode,
    sentence,
    split_column,
)
from .rolling import RollSubpanel


class FairnessSettings(bpy.types.PropertyGroup):
    rolls: IntProperty(name="Rolls", description="More rolls show a smaller bias", default=5000, min=1, max=MAX_ROLLS)
    seed: IntProperty(name="Seed", description="The same seed gives the same counts", default=1, min=0, max=MAX_SEED)
    jobs: IntProperty(name="Jobs", description="Processes to throw in at once", default=1, min=1, max=MAX_JOBS)
    folder: folder_property()
    report: StringProperty()


class DICE_FORGE_OT_test_fairness(Action, bpy.types.Operator):
    """Throw the active die many times, tint a copy by bias, and write a chart. Esc cancels"""

    bl_idname = "dice_forge.test_fairness"
    bl_label = "Test Fairness"
    bl_options = {"UNDO"}

    @staticmethod
    def hindrance(context: Any) -> str | None:
        return needs_object_mode(context) or (None if is_scored(context.object) else "Select a scored die")

    def _start(self, context: Any) -> None:
        panel = context.scene.dice_forge_fairness
        context.view_layer.update()
        self._found = scene_die(context.object, millimetre_in(context.scene))
        self._folder = export_folder(panel.folder)
        prepare_folder(self._folder)
        self._steps = fairness_steps(self._found.die, panel.rolls, panel.seed, panel.jobs)

    def _finish(self, context: Any, result: Fairness) -> str:
        chart = write_report(result, self._folder)[-1].path
        frame_objects(context, [self._found.obj, show_bias(self._found, result, context.scene)])
        rows = [f"{f.score}: {f.count} ({f.interval[0]:.1%} to {f.interval[1]:.1%})" for f in result.faces]
        context.scene.dice_forge_fairness.report = "\n".join(
            [result.verdict, f"Cocked: {result.cocked_rate:.2%}", *rows]
        )
        return f"{result.verdict} Chart: {chart}"

    def run(self, context: Any) -> str:
        self._start(context)
        return self._finish(context, finish(self._steps))

    def invoke(self, context: Any, _event: Any) -> set[str]:
        try:
            self._start(context)
        except UserError as error:
            self.report({"ERROR"}, sentence(str(error)))
            return {"CANCELLED"}
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type == "ESC":
            self.cancel(context)
            return {"CANCELLED"}
        if event.type != "TIMER":
            # The view may move, but the die must not be edited, deleted or undone meanwhile.
            return {"PASS_THROUGH"} if navigates(event) else {"RUNNING_MODAL"}
        running = False
        try:
            running = self._advance(context)
        except UserError as error:
            self.report({"ERROR"}, sentence(str(error)))
            return {"CANCELLED"}
        finally:
            if not running:
                self.cancel(context)
        return {"RUNNING_MODAL"} if running else {"FINISHED"}

    def _advance(self, context: Any) -> bool:
        try:
            context.workspace.status_text_set(f"Throwing: {next(self._steps):.0%}   |   Esc: cancel")
        except StopIteration as finished:
            self.report({"INFO"}, self._finish(context, finished.value))
            return False
        return True

    def cancel(self, context: Any) -> None:
        self._steps.close()
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)


class DICE_FORGE_PT_fairness(RollSubpanel, bpy.types.Panel):
    bl_label = "Fairness"

    def draw(self, context: Any) -> None:
        layout, panel = self.layout, context.scene.dice_forge_fairness
        column = split_column(layout)
        for key in ("rolls", "seed", "jobs"):
            column.prop(panel, key)
        draw_folder(layout, panel)
        layout.operator(DICE_FORGE_OT_test_fairness.bl_idname, icon="GRAPH")
        if panel.report:
            draw_paragraph(layout.box(), context, panel.report)


CLASSES = (FairnessSettings, DICE_FORGE_OT_test_fairness, DICE_FORGE_PT_fairness)
POINTERS = ((bpy.types.Scene, "dice_forge_fairness", FairnessSettings),)
