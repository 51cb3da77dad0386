"""Try every supported Blender: the quick tests, and then a die, a roll and a map with the installed zip.

Arguments after `--` go to pytest. Each wheel gets an environment of its own, `.venv-VERSION`.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from build_extension import THIS_PLATFORM, build
from run import ROOT, provide
from test import PYTEST

WHEELS = {"4.2": ("3.11", "bpy==4.2.23"), "4.5": ("3.11", "bpy==4.5.18"), "5.2": ("3.13", "bpy==5.2.3")}
PROGRAM = "program"  # Blender's own, under pytest-blender
_USE_EXTENSION = ROOT / "tests/executable/use_extension.py"


def _pins(name: str) -> Iterator[str]:
    """A file of requirements and those that it includes, without Blender."""
    for line in (ROOT / "requirements" / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("-r "):
            yield from _pins(line.removeprefix("-r "))
        elif line and not line.startswith(("#", "bpy")):
            yield line


def _python(version: str, options: argparse.Namespace) -> str:
    """For the zip alone it holds only Blender, so that the zip must bring every library."""
    if given := dict(options.python).get(version):
        return str(Path(given).absolute())
    python, bpy = WHEELS[version]
    tools = [] if options.zip_only else [*_pins("dev.txt"), "pytest-blender==3.0.8"]
    return str(provide(ROOT / f".venv-{version}", [python], "zip" if options.zip_only else "dev", [bpy, *tools]))


def _passes(command: Sequence[str | Path], cwd: Path = ROOT, **environment: str) -> bool:
    with tempfile.TemporaryDirectory() as profile:
        return not subprocess.call(command, cwd=cwd, env=os.environ | environment | {"BLENDER_USER_RESOURCES": profile})


def _asked(command: Sequence[str], expression: str) -> str:
    code = f"import sys, sysconfig; print('answer:' + {expression})"
    return subprocess.check_output([*command, code], text=True).split("answer:")[1].splitlines()[0]


def _suite_in_program(options: argparse.Namespace, arguments: list[str]) -> bool:
    """Blender borrows the test tools of the wheel that is for the same Python."""
    python_version = _asked(
        [options.blender, "-b", "--factory-startup", "--python-expr"], "sysconfig.get_python_version()"
    )
    version = max((name for name, (python, _) in WHEELS.items() if python == python_version), default=None)
    if version is None:
        sys.exit(f"{options.blender} has Python {python_version}; use a Blender with 3.11 or 3.13")
    python = _python(version, options)
    libraries = _asked([python, "-c"], "sysconfig.get_path('purelib')")
    homes = _asked([python, "-c"], f"sys.prefix + {os.pathsep!r} + sys.base_prefix")
    command = [python, "-m", "pytest", "-p", "pytest-blender", "--blender-executable", options.blender]
    command += ["-p", "tests.support.any_blender", *arguments, "--", "--factory-startup", "--python-use-system-env"]
    # A chroot has no Node.js or slicer, so the tests that need one may skip.
    return _passes(command, PYTHONPATH=libraries, DICE_FORGE_TEST_PYTHON=python, DICE_FORGE_SHARED=homes, CI="")


def _trials(
    target: str, archive: Path, options: argparse.Namespace, arguments: list[str]
) -> Iterator[tuple[str, bool]]:
    if target == PROGRAM:
        start = [options.blender, "-b", "--factory-startup", "-P", str(_USE_EXTENSION), "--"]
    else:
        start = [_python(target, options), str(_USE_EXTENSION)]
    if not options.zip_only:
        in_program = target == PROGRAM
        yield (
            "tests",
            _suite_in_program(options, arguments) if in_program else _passes([start[0], "-m", *PYTEST, *arguments]),
        )
    yield "zip", _passes([*start, archive], archive.parent, PYTHONPATH="")


def _options(given: list[str]) -> argparse.Namespace:
    everything = [*WHEELS, PROGRAM]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="BLENDER", help=f"from {', '.join(everything)} (default: all)")
    parser.add_argument("--zip-only", action="store_true", help="leave out the tests")
    parser.add_argument(
        "--python",
        action="append",
        default=[],
        type=lambda text: text.partition("=")[::2],
        metavar="VERSION=PATH",
        help="a Python that already has that bpy and the test tools",
    )
    parser.add_argument(
        "--blender",
        default=os.environ.get("DICE_FORGE_BLENDER", "blender"),
        metavar="PATH",
        help="Blender's own program (default: DICE_FORGE_BLENDER, or the one on the path)",
    )
    options = parser.parse_args(given)
    options.targets = options.targets or everything
    if unknown := {*options.targets, *dict(options.python)} - set(everything):
        parser.error(f"unknown Blender '{unknown.pop()}'; choose from {', '.join(everything)}")
    if PROGRAM in options.targets:
        if not (found := shutil.which(options.blender)):
            parser.error(
                f"there is no '{options.blender}'; give --blender PATH, which may be scripts/debian_blender.sh"
            )
        options.blender = str(Path(found).absolute())
    return options


def main(given: list[str]) -> int:
    split = given.index("--") if "--" in given else len(given)
    options = _options(given[:split])
    results: dict[tuple[str, str], bool] = {}
    with tempfile.TemporaryDirectory() as scratch:
        archive = build(THIS_PLATFORM, Path(scratch))
        for target in options.targets:
            print(f"=== Blender {target}", flush=True)
            results |= {(target, trial): good for trial, good in _trials(target, archive, options, given[split + 1 :])}
    for (target, trial), good in results.items():
        print(f"{target:8} {trial:6} {'passed' if good else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
