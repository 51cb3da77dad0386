"""Where the shipped presets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

# The wheel and the extension carry the folder inside the package; a checkout has it at the top.
PRESETS = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"
