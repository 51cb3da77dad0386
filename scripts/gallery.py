"""Remake the manual's pictures and the presets' thumbnails: .venv/bin/python -m scripts.gallery [NAME…]"""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from manifold3d import Manifold
from PIL import Image, ImageOps

from dice_forge import load_map
from dice_forge.cli import main
from dice_forge.dice.hull import arrays_of
from dice_forge.export.stl import stl

from .run_guides import follow

ROOT = Path(__file__).resolve().parent.parent
IMAGES, THUMBNAILS = ROOT / "docs/images", ROOT / "presets/thumbnails"
WIDTH = 1200
SEEDS = {
    "veins": 7,
    "wallet": 7,
    "wallet-fort": 7,
    "doria": 7,
    "tavern": 7,
    "inn": 77,
    "house": 5,
    "vast-region": 1,
    "vast-local": 1,
    "vast-ruin": 1,
    "clowder": 1,
    "drop-dungeon": 1,
    "drop-village": 1,
}


def _made(folder: str, *arguments: object) -> list[Path]:
    """The files that a command writes."""
    result = Path(folder, "result.json")
    if main([*map(str, arguments), "--out", folder, "--json-out", str(result)]):
        raise SystemExit(1)
    return [Path(file["path"]) for file in json.loads(result.read_text(encoding="utf-8"))["files"]]


def _keep(source: Path | io.BytesIO, name: str) -> None:
    picture = Image.open(source).convert("RGB")
    picture.thumbnail((WIDTH, 1000), Image.Resampling.LANCZOS)
    if name.endswith(".png"):
        picture = picture.quantize(96, Image.Quantize.FASTOCTREE)
    picture.save(IMAGES / name, quality=85, optimize=True)


def _preset(name: str, out: str) -> None:
    flat = ("--set", "levels=1") if name == "veins" else ()
    (stored,) = _made(out, "map", name, "--seed", SEEDS[name], *flat, "--export", "json")
    game_map = load_map(stored)
    pixels = max(20, WIDTH // max(game_map.data["grid"]["width"], game_map.data["grid"]["height"]))
    painted = io.BytesIO(game_map.picture(audience="players", pixels=max(pixels, 40)))  # with its undergrowth
    _keep(painted, f"{name}.jpg")
    thumbnail = ImageOps.fit(Image.open(painted).convert("RGB"), (192, 192), Image.Resampling.LANCZOS, bleed=0.1)
    thumbnail.quantize(128).save(THUMBNAILS / f"{name}.png", optimize=True)
    _keep(io.BytesIO(game_map.picture(style="ink", pixels=pixels)), f"{name}-ink.png")


def _hero(out: str) -> None:
    options = ("--export", "preview", "--view", "hero", "--preview-width", 1000)
    _keep(_made(out, "map", "wallet-fort", "--seed", SEEDS["wallet-fort"], *options)[0], "hero.jpg")


def _guides(out: str) -> None:
    _keep(next(follow("game-master", Path(out)).glob("*-level-0-gm-*.png")), "guide-crypt.jpg")
    _keep(next(follow("dice-maker", Path(out)).glob("*-preview.png")), "guide-set.jpg")


def _paper(out: str) -> None:
    """Needs poppler's pdftoppm."""
    (key,) = _made(out, "map", "doria", "--seed", SEEDS["doria"], "--export", "pdf", "--no-pdf-battle")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-r", "110", key, f"{out}/page"], check=True)
    _keep(Path(out, "page.png"), "one-page.png")


def _dice(out: str) -> None:
    _keep(_made(out, "dice", "set", "doom", "weather", "tavern-bone", "--export", "preview")[-1], "dice.jpg")


def _fairness(out: str) -> None:
    loaded = Manifold.cube((16, 16, 16)) - Manifold.cube((12, 12, 5)).translate((2, 2, 10))
    Path(out, "hollow-d6.stl").write_bytes(stl(*arrays_of(loaded)))
    _keep(_made(out, "fairness", f"{out}/hollow-d6.stl", "--seed", 1)[-1], "fairness.png")


OTHERS = {"hero": _hero, "guides": _guides, "paper": _paper, "dice": _dice, "fairness": _fairness}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or [*SEEDS, *OTHERS]:
        with tempfile.TemporaryDirectory() as scratch:
            if chosen in SEEDS:
                _preset(chosen, scratch)
            elif chosen in OTHERS:
                OTHERS[chosen](scratch)
            else:
                sys.exit(f"there is no picture '{chosen}'; choose from {', '.join([*SEEDS, *OTHERS])}")
