"""Remake the manual's pictures: .venv/bin/python -m scripts.gallery"""

import base64
import io
import json
import tempfile
from pathlib import Path

from manifold3d import Manifold
from PIL import Image

from dice_forge.cli import main
from dice_forge.dice.hull import arrays_of
from dice_forge.writers.stl import stl

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"


def _made(folder: str, *arguments: str) -> Path:
    """The last file that a command writes."""
    result = Path(folder, "result.json")
    if main([*arguments, "--out", folder, "--json-out", str(result)]):
        raise SystemExit(1)
    return Path(json.loads(result.read_text(encoding="utf-8"))["files"][-1]["path"])


def _keep(source: Path | io.BytesIO, name: str) -> None:
    picture = Image.open(source).convert("RGB")
    picture.thumbnail((1440, 1100), Image.Resampling.LANCZOS)
    (picture.quantize(256, Image.Quantize.FASTOCTREE) if name.endswith(".png") else picture).save(
        IMAGES / name, quality=88, optimize=True
    )


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as out:
        _keep(_made(out, "map", "veins", "--seed", "7", "--export", "preview"), "cave.jpg")
        level = _made(out, "map", "veins", "--seed", "7", "--set", "levels=1", "--export", "dd2vtt")
        _keep(io.BytesIO(base64.b64decode(json.loads(level.read_text())["image"])), "cave-ink.png")
        _keep(_made(out, "dice", "set", "doom", "weather", "tavern-bone", "--export", "preview"), "dice.jpg")
        loaded = Manifold.cube((16, 16, 16)) - Manifold.cube((12, 12, 5)).translate((2, 2, 10))
        Path(out, "hollow-d6.stl").write_bytes(stl(*arrays_of(loaded)))
        _keep(_made(out, "fairness", f"{out}/hollow-d6.stl", "--seed", "1"), "fairness.png")
