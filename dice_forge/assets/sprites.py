"""Assets from above. Ours are shipped baked, a user's model is baked once and cached, and a picture is used as it is.

A sprite file is a zip of `sprite.json` and, for each variant, a colour picture and a strip of grey planes. Ours
also hold their plan views.
"""

import dataclasses
import functools
import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from ..core.cache import cache_folder
from ..core.colours import hex_of, linear
from ..core.errors import CannotWrite
from ..core.files import overwriting, prepare_folder, write_file
from ..core.geometry.vectors import Array, as_vector
from ..maps.model.theme import ROLES, Theme
from .baking import LUMINANCE, Baked, bake
from .entries import Asset
from .materials import Material, material
from .meshes import GLOW, PAINT, Mesh
from .models import mesh_of
from .pictures import picture_of
from .plan_view import traced_pieces
from .shipped import PLAN, is_shipped, plan_text, shipped_path

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right and bottom

VERSION = 2  # of the file, the baker and the tracer

_PIXELS_A_SQUARE = 140
_GAMMA = 2.2
_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** _GAMMA
_PALETTE = (("wood", "cloth", "wall"), ("rock", "ground", "roof"))  # the colours of a theme that a sprite follows
_PROBE = 0.25


@dataclass(frozen=True, eq=False)
class Sprite:
    """Its front is at the top. Lengths are shares of a prop's size, from the prop's position, with y down."""

    box: Box
    top: float  # the height that white stands for
    colour: Image.Image  # RGBA
    relief: Image.Image  # RGB: how far the normal leans right and down from 128, and the height
    glow: Image.Image | None = None


@functools.lru_cache(512)
def _opened(asset: Asset) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Its listing and its pictures."""
    with zipfile.ZipFile(io.BytesIO(_file_for(asset))) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != PLAN}
    return json.loads(files.pop("sprite.json")), files


def box_of(asset: Asset, variant: int) -> Box:
    """Without reading its pictures."""
    if asset.picture or asset.missing:
        return -0.5, -asset.depth / 2, 0.5, asset.depth / 2
    variants = _opened(asset)[0]["variants"]
    return tuple(variants[variant % len(variants)]["box"])


@functools.lru_cache(512)
def sprite_of(asset: Asset, variant: int, theme: Theme) -> Sprite:
    if asset.picture or asset.missing:
        return _from_picture(asset)
    listing, files = _opened(asset)
    variant %= len(listing["variants"])
    colour, strip = (Image.open(io.BytesIO(files[f"{variant}-{part}.webp"])) for part in ("colour", "relief"))
    entry = listing["variants"][variant]
    planes = np.split(np.asarray(strip.getchannel(1)), 3 + len(entry["masks"]))
    masks = dict(zip(entry["masks"], planes[3:], strict=True))
    changes = [
        (masks[key], old, getattr(theme, key))
        for key, old in listing["palette"].items()
        if key in masks and old != getattr(theme, key)
    ]
    glow = Image.fromarray(masks["glow"]) if "glow" in masks else None
    painted = _recoloured(colour.convert("RGBA"), changes)
    relief = Image.merge("RGB", [Image.fromarray(plane) for plane in planes[:3]])
    return Sprite(box_of(asset, variant), entry["top"], painted, relief, glow)


def _recoloured(picture: Image.Image, changes: list[tuple[Array, str, str]]) -> Image.Image:
    """A mask is the share of each pixel's light that comes from one colour of the theme."""
    if not changes:
        return picture
    *bands, alpha = picture.split()
    colour = _LINEAR.take(np.array([np.asarray(band) for band in bands]))
    light = sum(plane * share for plane, share in zip(colour, (LUMINANCE / 255).tolist(), strict=True))
    for mask, old, new in changes:
        shift = np.subtract(linear(new), linear(old)) / (LUMINANCE @ linear(old))
        colour += light * mask * shift.astype(np.float32)[:, None, None]
    levels = np.clip(colour, 1e-7, 1) ** np.float32(1 / _GAMMA) * 255 + 0.5  # a power of 0 is slow
    return Image.merge("RGBA", [*map(Image.fromarray, levels.astype(np.uint8)), alpha])


def _from_picture(asset: Asset) -> Sprite:
    """It has its own shading, so it is a level slab as high as the asset."""
    colour = picture_of(asset)
    relief = Image.new("RGB", colour.size, (128, 128, 255))
    return Sprite(box_of(asset, 0), asset.height / asset.size[1], colour, relief)


def _file_for(asset: Asset) -> bytes:
    if is_shipped(asset):
        return shipped_path(asset).read_bytes()
    path = cache_folder() / "sprites" / f"{fingerprint(asset)}.sprite"
    if zipfile.is_zipfile(path):
        return path.read_bytes()
    content = baked_file(asset)
    try:
        prepare_folder(path.parent)
        with overwriting():
            write_file(path, content)
    except CannotWrite:
        pass  # the next map bakes it again, to the same picture
    return content


def _material_of(name: str) -> Material | None:
    if name in (PAINT, GLOW):
        return None
    return Theme().surface(name).material if name in ROLES else material(name)


@functools.cache
def _material_digest(name: str) -> bytes:
    found = _material_of(name)
    path = found and found.path("colour")
    numbers = repr((found.size, found.roughness, found.metallic) if found else name).encode()
    return hashlib.sha256(numbers + (path.read_bytes() if path else b"")).digest()


def _squares_across(asset: Asset) -> float:
    """A landmark's size is in hexes, which are painted larger than squares."""
    return asset.size[1] * 3 if asset.has("landmark") else asset.size[1]


def fingerprint(asset: Asset) -> str:
    """Of all that a bake reads. Numbers are rounded, since their last digits differ between machines."""
    digest = hashlib.sha256(repr((VERSION, _squares_across(asset))).encode())
    for variant in range(asset.variants):
        mesh = mesh_of(asset, variant)
        for values in (mesh.points, mesh.uvs, () if mesh.colours is None else mesh.colours):
            digest.update(np.floor(np.asarray(values, dtype=float) * 251 + 0.371).astype("<i4").tobytes())
        digest.update(b"".join(values.astype("<i4").tobytes() for values in (mesh.corners, mesh.slots, mesh.smooth)))
        digest.update(b"".join(map(_material_digest, mesh.materials)))
    return digest.hexdigest()[:24]


def is_baked(asset: Asset) -> bool:
    """Whether the shipped file was made from today's model."""
    if not shipped_path(asset).is_file():
        return False
    with zipfile.ZipFile(shipped_path(asset)) as archive:
        return bool(json.loads(archive.read("sprite.json"))["source"] == fingerprint(asset))


def _theme_shares(asset: Asset, variant: int, mesh: Mesh) -> dict[str, Array]:
    """A model mixes a theme's colours linearly, so raising another channel in each of three finds all three shares."""
    usual = Theme()
    shares: dict[str, Array] = {}
    for keys in _PALETTE if asset.generator and mesh.colours is not None else ():
        olds = np.array([linear(getattr(usual, key)) for key in keys])
        raised: dict[str, Any] = dict(zip(keys, map(hex_of, map(as_vector, olds + _PROBE * np.eye(3))), strict=True))
        probed = mesh_of(asset, variant, dataclasses.replace(usual, **raised)).colours
        if probed is not None and mesh.colours is not None and probed.shape == mesh.colours.shape:
            light = (probed - mesh.colours) / _PROBE * (olds @ LUMINANCE)
            shares |= dict(zip(keys, np.clip(light.T / np.maximum(mesh.colours @ LUMINANCE, 1e-4), 0, 1), strict=True))
    return shares


def _webp(planes: Array, quality: int) -> bytes:
    picture, buffer = Image.fromarray((np.clip(planes, 0, 1) * 255 + 0.5).astype(np.uint8)), io.BytesIO()
    picture.save(buffer, "WEBP", quality=quality, alpha_quality=60, method=3, exact=True)
    return buffer.getvalue()


def _packed(baked: Baked) -> tuple[dict[str, Any], Mapping[str, bytes]]:
    (left, upper), (rows, columns), top = baked.corner, baked.cover.shape, max(float(baked.height.max()), 1e-3)
    box = (left, upper, left + columns * baked.pixel, upper + rows * baked.pixel)
    colour = np.dstack([*np.maximum(baked.colour, 0) ** (1 / _GAMMA), baked.cover])
    strip = np.concatenate([*(baked.normal * 127 + 128) / 255, baked.height / top, *baked.masks.values()])
    entry = {"box": [round(side, 5) for side in box], "top": round(top, 5), "masks": list(baked.masks)}
    large = rows * columns > 60_000  # a crown of leaves hides what the encoder loses
    return entry, {"colour": _webp(colour, 70 if large else 88), "relief": _webp(strip, 45 if large else 80)}


def baked_file(asset: Asset) -> bytes:
    """The content of its sprite file."""
    entries = []
    files: dict[str, bytes] = {}
    for variant in range(asset.variants):
        mesh = mesh_of(asset, variant)
        shares = _theme_shares(asset, variant, mesh)
        entry, pictures = _packed(bake(mesh, _squares_across(asset), _PIXELS_A_SQUARE, _material_of, shares))
        entries.append(entry)
        files |= {f"{variant}-{part}.webp": picture for part, picture in pictures.items()}
    palette = {key: getattr(Theme(), key) for keys in _PALETTE for key in keys}
    listing = {"version": VERSION, "source": fingerprint(asset), "palette": palette, "variants": entries}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {"sprite.json": json.dumps(listing).encode(), **files}.items():
            archive.writestr(zipfile.ZipInfo(name), content)
        if asset.pack == "core":
            plan = plan_text(asset, functools.partial(traced_pieces, asset))
            archive.writestr(zipfile.ZipInfo(PLAN), plan, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
