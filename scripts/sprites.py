"""Bake the core pack's sprites whose models have changed, and show them as a painted map would.

.venv/bin/python -m scripts.sprites                           every asset
.venv/bin/python -m scripts.sprites bed "table round" --sheet sheet.png --theme mossy
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from dice_forge.assets.catalogue import catalogue
from dice_forge.assets.entries import Asset
from dice_forge.assets.shipped import SHIPPED, shipped_path
from dice_forge.assets.sprites import baked_file, is_baked, sprite_of
from dice_forge.export.maps.painted.engine.canvas import Painting
from dice_forge.export.maps.painted.engine.compose import Composer
from dice_forge.export.maps.painted.engine.lighting import Sky, lightmap
from dice_forge.export.maps.painted.kit import Kit
from dice_forge.maps.model.theme import Theme
from dice_forge.maps.presets import check_preset, load_preset

_WIDTH, _GAP = 1400, 0.25
_SKY = Sky((0.38, 0.39, 0.45), (0.72, 0.63, 0.48), 0.45)


def bake(assets: Sequence[Asset]) -> None:
    SHIPPED.mkdir(exist_ok=True)
    for asset in assets:
        if not is_baked(asset):
            shipped_path(asset).write_bytes(baked_file(asset))
            print(f"{asset.id}: {shipped_path(asset).stat().st_size // 1000} kB")
    for path in SHIPPED.glob("*.sprite"):
        if path.stem not in catalogue().assets:
            path.unlink()
    print(f"{sum(path.stat().st_size for path in SHIPPED.iterdir()) / 1e6:.1f} MB in all")


def contact_sheet(assets: Sequence[Asset], theme: Theme, floor: str, pixels: int) -> Image.Image:
    """Every variant at its largest size, with its front at the top."""
    placed, captions, x, y, tallest = [], [], _GAP, _GAP, 0.0
    for asset in assets:
        for variant in range(asset.variants):
            left, top, right, bottom = np.multiply(sprite_of(asset, variant, theme).box, asset.size[1])
            if x + right - left > _WIDTH / pixels:
                x, y, tallest = _GAP, y + tallest + _GAP, 0.0
            placed.append((asset, variant, (x - left, y - top)))
            captions += [((x * pixels, y * pixels - 13), asset.id)] * (variant == 0)
            width = max(right - left, 6 * len(asset.id) / pixels / asset.variants - _GAP)
            x, tallest = x + width + _GAP, max(tallest, bottom - top)
    kit, painting = Kit(theme, pixels), Painting(_WIDTH, round((y + tallest + _GAP) * pixels), pixels, 0)
    painting.lay(kit.texture(floor))
    for asset, variant, place in placed:
        painting.put(kit.sprite(asset, variant, asset.size[1], 0), place)
    nothing = painting.light_lattice.full(0)
    sheet, _ = Composer(
        painting,
        lambda: None,
        lambda heights: lightmap(painting.light_lattice, heights, nothing, (_SKY, _SKY), (), nothing),
    ).picture()
    for place, caption in captions:
        ImageDraw.Draw(sheet).text(place, caption, "white", stroke_width=1, stroke_fill="black")
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("queries", nargs="*", help="ids or tags, as in a pack")
    parser.add_argument("--sheet", type=Path, help="a picture of them to write")
    parser.add_argument("--theme", default="granite")
    parser.add_argument("--floor", default="flags", help="a theme's role or a material")
    parser.add_argument("--pixels", type=int, default=100, help="across a square")
    arguments = parser.parse_args()
    found = [asset for query in arguments.queries or [""] for asset in catalogue().tagged(query)]
    assets = list(dict.fromkeys(asset for asset in found if asset.pack == "core" and not asset.picture))
    if not assets:
        sys.exit("no asset has that id or those tags")
    bake(assets)
    if arguments.sheet:
        theme = check_preset(load_preset("doria", [f"theme={arguments.theme}"]), "doria").theme
        contact_sheet(assets, theme, arguments.floor, arguments.pixels).save(arguments.sheet)


if __name__ == "__main__":
    main()
