"""Calling one of our functions in another process, on the `bpy` wheel or inside Blender."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ..blender.compat import executable, library_paths
from ..core.records import to_json

_PACKAGE = Path(__file__).resolve().parent.parent
# An extension has no name that another process could import, so the package is loaded by its path.
_BOOT = """
import importlib, importlib.util, os, sys
spec = importlib.util.spec_from_file_location("dice_forge", os.environ["DICE_FORGE_WORKER_PACKAGE"])
sys.modules["dice_forge"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["dice_forge"])
importlib.import_module("dice_forge.pipeline.workers").serve(os.environ["DICE_FORGE_WORKER_JOB"])
"""


def serve(folder: str) -> None:
    job = json.loads(Path(folder, "job.json").read_text(encoding="utf-8"))
    function = getattr(importlib.import_module(f".{job['module']}", __package__), job["function"])
    Path(folder, "result.json").write_text(to_json(function(job["argument"])), encoding="utf-8")


class Worker:
    def __init__(self, function: Callable[[Any], Any], argument: Any, folder: Path) -> None:
        self._folder = folder
        job = {"module": function.__module__.rpartition(".")[2], "function": function.__name__, "argument": argument}
        (folder / "job.json").write_text(to_json(job), encoding="utf-8")
        # Inside Blender, sys.executable is a Python that cannot import bpy.
        options = ["-b", "--factory-startup", "--python-use-system-env", "--python-exit-code", "1", "--python-expr"]
        command = [executable(), *options, _BOOT] if executable() else [sys.executable, "-c", _BOOT]
        environment = {
            "DICE_FORGE_WORKER_PACKAGE": str(_PACKAGE / "__init__.py"),
            "DICE_FORGE_WORKER_JOB": str(folder),
            "PYTHONPATH": os.pathsep.join(library_paths()),
            "TMPDIR": str(folder),
        }
        with (folder / "log.txt").open("wb") as log:
            self._process = subprocess.Popen(command, env=os.environ | environment, stdout=log, stderr=log)

    def is_busy(self) -> bool:
        return self._process.poll() is None

    def result(self) -> Any:
        self._process.wait()
        try:
            return json.loads((self._folder / "result.json").read_text(encoding="utf-8"))
        except (OSError, ValueError):
            log = (self._folder / "log.txt").read_text(errors="replace")
            raise RuntimeError(f"a worker stopped with status {self._process.returncode}:\n{log[-2000:]}") from None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def workers(function: Callable[[Any], Any], arguments: Sequence[Any]) -> Iterator[list[Worker]]:
    """One process for each argument, for a function of this layer that takes and returns JSON data."""
    with ExitStack() as cleanup:
        started = []
        for argument in arguments:
            started.append(Worker(function, argument, Path(cleanup.enter_context(tempfile.TemporaryDirectory()))))
            cleanup.callback(started[-1].stop)
        yield started
