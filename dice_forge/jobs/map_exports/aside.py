"""Work that a worker does on another core, where a job has one, while this process does the rest."""

import gc
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ...core.progress import Progress
from ...core.text.language import load_language, speaking
from .job import Job
from .partners import FolderPartner

_Made = TypeVar("_Made")
Maker: TypeAlias = Callable[[Job], _Made]  # it is pickled, and so is what it makes


def _make_all(folder: str, progress: Progress) -> None:
    gc.disable()  # nearly all that it makes is kept, and the worker ends with the export
    leader = FolderPartner(Path(folder), leads=False)
    makers, game_map, options, formats = leader.take("batch")
    with speaking(load_language(options.language), options.units), ExitStack() as cleanup:
        job = Job(game_map, Path(), options, progress, cleanup, formats)
        leader.give("batch", [make(job) for make in makers])


class Aside:
    """An export's worker, which has one batch of makers at a time."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._making: Sequence[Maker[Any]] = ()
        self._made: dict[Maker[Any], Any] = {}

    def new_folder(self) -> Path:
        """For files that the two processes pass to each other."""
        cleanup, worker = self._job.cleanup, self._job.worker
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dice-forge-", ignore_cleanup_errors=True))
        if worker:
            cleanup.callback(worker.stop)  # before the folder goes
        return Path(folder)

    @cached_property
    def _post(self) -> FolderPartner:
        return FolderPartner(self.new_folder(), leads=True)

    def is_free(self) -> bool:
        """Never blocks, and raises what the last batch raised."""
        if self._job.worker is None or self._job.worker.is_busy():
            return False
        self._collect()
        return True

    def start(self, job: Job, makers: Sequence[Maker[Any]]) -> None:
        if makers and job.worker and self.is_free():
            self._post.give("batch", (makers, job.map, job.options, job.formats))
            job.worker.start(_make_all, self._post.folder)
            self._making = makers

    def made_by(self, make: Maker[_Made]) -> _Made | None:
        """None unless it was set aside."""
        if make in self._making:
            self._collect()
        return self._made.get(make)

    def _collect(self) -> None:
        if self._making and self._job.worker:
            self._job.worker.result(lambda status: self._job.warn_once(status.message))
            self._made |= zip(self._making, self._post.take("batch"), strict=True)
            self._making = ()


def aside_of(job: Job) -> Aside:
    return job.root.once("aside", lambda: Aside(job.root))


def made_by(job: Job, make: Maker[_Made]) -> _Made:
    """Here, unless it was set aside."""
    made = aside_of(job).made_by(make)
    return job.once(make, lambda: make(job)) if made is None else made
