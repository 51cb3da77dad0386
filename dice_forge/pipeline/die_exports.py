"""Dice's files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..blender.data import save_scene, scratch_scene
from ..blender.render import render_still
from ..blender.showcase import stage_showcase
from ..core.files import prepare_folder
from ..dice.pieces import Piece
from .choices import DIE_FORMATS
from .outputs import Progress, Written, checked_formats, quietly


def export_dice(
    pieces: Sequence[Piece], formats: Iterable[str], folder: Path, progress: Progress = quietly
) -> tuple[list[Written], list[str]]:
    """The files, and warnings."""
    chosen, stem = checked_formats(formats, DIE_FORMATS), pieces[0].stem if len(pieces) == 1 else "set"
    prepare_folder(folder)
    written = []
    with scratch_scene("Dice") as scene:
        stage_showcase(scene, pieces)
        for name in chosen:
            path = folder / (f"{stem}.blend" if name == "blend" else f"{stem}-preview.png")
            (save_scene if name == "blend" else render_still)(scene, path)
            progress(f"Wrote {path}")
            written.append(Written(name, path))
    return written, [warning for piece in pieces for warning in piece.warnings]
