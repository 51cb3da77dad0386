"""Run `dice-forge` from this checkout inside Blender's own program.

blender -b [FILE.blend] -P scripts/blender_cli.py -- map veins --seed 7

The libraries are those of the installed extension. Without one, the first run fetches them with Blender's pip.
"""

import hashlib
import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_NEEDED = ("shapely", "manifold3d", "PIL", "fontTools", "brotli", "resvg_py", "reportlab", "isal")
_PINS = ROOT / "requirements/bundled.txt"


def _fetched_libraries() -> Path:
    pins = hashlib.sha256(_PINS.read_bytes()).hexdigest()[:8]  # an update may need others
    folder = ROOT / ".venv-libraries" / f"python{sys.version_info.major}.{sys.version_info.minor}-{pins}"
    if not folder.is_dir():
        print(f"Setting up {folder} (once)", file=sys.stderr)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", f"{scratch}/new"]
            if subprocess.call([*command, "-r", _PINS], stdout=sys.stderr):
                sys.exit("dice-forge: Blender's pip could not get the libraries; install the extension, which has them")
            Path(scratch, "new").rename(folder)
    return folder


def _run(arguments: list[str]) -> int:
    if not all(map(importlib.util.find_spec, _NEEDED)):
        sys.path.append(str(_fetched_libraries()))
    sys.path.insert(0, str(ROOT))
    from dice_forge.cli import main

    return main(arguments)


if __name__ == "__main__":
    try:
        sys.exit(_run(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []))
    except Exception as error:  # Blender would report it, and then exit with 0
        sys.exit(f"dice-forge: {type(error).__name__}: {error}")
