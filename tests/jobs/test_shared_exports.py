"""An export that is shared with a worker gives the very files that one process would."""

import dataclasses
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from dice_forge.cli import main
from dice_forge.core.pictures import flat_png
from dice_forge.core.progress import quietly
from dice_forge.export.maps.options import MapOptions
from dice_forge.export.maps.painted import Painter
from dice_forge.export.maps.painted.engine import canvas
from dice_forge.jobs.map_exports.aside import aside_of
from dice_forge.jobs.map_exports.job import Job
from dice_forge.jobs.map_exports.partners import FolderPartner
from dice_forge.jobs.workers import Worker, WorkerError
from tests.support import dice_forge_json, remote, run_python
from tests.support.ink import exported
from tests.support.posed import posed_map
from tests.support.small import small


@dataclasses.dataclass(frozen=True)
class Meeting(FolderPartner):
    """The two meet on this level, where each gets every other column of tiles."""

    level: int = 0

    def leaves_us(self, task):
        level, (left, _) = task
        if isinstance(level, str):  # what every storey shows
            return super().leaves_us(task)
        return self.leads == (level < self.level or (level == self.level and left % 200 == 0))

    def has_claimed(self, task):
        return task[0] != self.level and not self.leaves_us(task)


@pytest.mark.parametrize(("preset", "level"), [("wallet-fort", 0), ("wallet-fort", 1), ("doria", 0), ("doria", -1)])
def test_two_painters_paint_the_picture_of_one_wherever_they_meet(preset, level, tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "_TILE", 100)
    game_map = small(preset)
    levels = range(len(game_map.levels))
    leader, helper = (Painter(game_map, 12, partner=Meeting(tmp_path, leads, level=level)) for leads in (True, False))
    with ThreadPoolExecutor() as pool:
        helping = pool.submit(helper.assist)
        shared = [leader.paint(each, grid=True) for each in levels]
        helping.result()
    alone = Painter(game_map, 12)
    assert shared == [alone.paint(each, grid=True) for each in levels]
    left = [path.name for path in tmp_path.iterdir() if not path.name.startswith(("('land', ", "('from above', "))]
    assert not left, "something was given and never taken, besides the land that the other may not need"


def test_a_task_falls_to_whoever_claims_it_first(tmp_path):
    one, other = FolderPartner(tmp_path, True), FolderPartner(tmp_path, False)
    assert (other.has_claimed((0, (1, 2))), one.leaves_us((0, (1, 2)))) == (False, True)
    assert (other.has_claimed((0, (1, 2))), other.leaves_us((0, (1, 2)))) == (True, False)


def test_waiting_for_a_worker_that_has_crashed_ends_in_an_error(tmp_path):
    with Worker() as worker, ExitStack() as cleanup:
        job = Job(small(), tmp_path, MapOptions(), quietly, cleanup, worker=worker)
        aside_of(job).start(job, [remote.crash])
        with pytest.raises(WorkerError, match="worker process"):
            FolderPartner(tmp_path, True, aside_of(job).is_free).take("tiles")


@pytest.mark.parametrize(("style", "pixels"), [("ink", 12), ("painted", 40)])
def test_the_command_lines_files_are_those_of_one_process(style, pixels, tmp_path):
    stored, *alone = exported(small("wallet"), "json,dd2vtt,pdf", tmp_path / "alone", style=style, pixels=pixels)
    flags = ["--export=dd2vtt,pdf", f"--style={style}", f"--pixels={pixels}", f"--out={tmp_path}"]
    assert main(["export", str(stored.path), *flags]) == 0
    assert len(alone) > 3
    assert [
        file.path.name for file in alone if file.path.read_bytes() != (tmp_path / file.path.name).read_bytes()
    ] == []


def test_a_keeps_upper_levels_from_a_worker_are_those_of_one_process_and_in_order(tmp_path):
    game_map = posed_map("wallet-fort", 2)
    assert len(game_map.levels) >= 4
    stored, *alone = exported(game_map, "json,png,svg", tmp_path / "alone", pixels=8)
    shared = dice_forge_json("export", stored.path, "--export=png,svg", "--pixels=8", "--out", tmp_path)["files"]
    assert [(Path(file["path"]).name, file.get("level")) for file in shared] == [
        (it.path.name, it.level) for it in alone
    ]
    assert [it.path.name for it in alone if it.path.read_bytes() != (tmp_path / it.path.name).read_bytes()] == []
    levels = [file.level for file in alone if file.format == "png" and file.level is not None]
    assert levels == sorted(2 * [*range(len(game_map.levels))])


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["doria", "--export=nonsense"], 2)])
def test_a_map_command_that_never_needs_its_worker_leaves_nothing_behind(arguments, status, tmp_path):
    result = run_python("-m", "dice_forge", "map", *arguments, TMPDIR=str(tmp_path), TEMP=str(tmp_path))
    assert (result.returncode, list(tmp_path.iterdir())) == (status, [])


@pytest.mark.parametrize("rows", [1, 256, 257, 600])
def test_an_unfiltered_png_holds_its_pixels(rows):
    pixels = np.random.RandomState(rows).randint(0, 256, (rows, 7, 4), np.uint8)
    Image.open(io.BytesIO(encoded := flat_png(pixels))).verify()
    assert np.array_equal(Image.open(io.BytesIO(encoded)), pixels[..., 2::-1])
