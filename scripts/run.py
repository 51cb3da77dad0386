"""Run `dice-forge` from this checkout. The first run makes a virtual environment in `.venv`.

python3 scripts/run.py map veins --seed 7
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SUPPORTED = ("3.11", "3.13")


def _base_python() -> str:
    running = "{}.{}".format(*sys.version_info)
    if running in SUPPORTED:
        return sys.executable
    for version in SUPPORTED:
        found = shutil.which("python" + version)
        if found and subprocess.call([found, "-c", ""], stderr=subprocess.DEVNULL) == 0:
            return found
    sys.exit("Blender's module needs Python 3.11 or 3.13, and this is {}; install one and run it".format(running))


def environment(requirements: str) -> Path:
    """The Python of the virtual environment, with `requirements/NAME.txt` installed. `DICE_FORGE_VENV` moves it."""
    folder = Path(os.environ.get("DICE_FORGE_VENV") or ROOT / ".venv").absolute()
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements/*.txt")))).hexdigest()
    stamp = folder / ("installed-" + requirements)
    if python.exists() and stamp.exists() and stamp.read_text() == pins:
        return python
    base = _base_python()
    print("Setting up {} (about 1 GB, once)".format(folder), file=sys.stderr)
    if subprocess.call([base, "-m", "venv", str(folder)], stdout=sys.stderr):
        sys.exit(
            "Python cannot make a virtual environment; on Debian or Ubuntu run 'sudo apt-get install python3-venv'"
        )
    listed = str(ROOT / "requirements" / (requirements + ".txt"))
    if subprocess.call([str(python), "-m", "pip", "install", "--quiet", "-r", listed], stdout=sys.stderr):
        sys.exit("pip could not install {}; mend what it reports above and run this again".format(listed))
    stamp.write_text(pins)
    return python


def run_module(requirements: str, *arguments: str) -> int:
    search_path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    try:
        command = [str(environment(requirements)), "-m", *arguments]
        return subprocess.call(command, env=dict(os.environ, PYTHONPATH=search_path))
    except KeyboardInterrupt:
        return 1


if __name__ == "__main__":
    sys.exit(run_module("run", "dice_forge", *sys.argv[1:]))
