"""Binary glTF. Written here, since Blender's exporter treats colours and materials differently in each version."""

import json
import struct
from typing import Any

import numpy as np

from ..core.colours import linear
from ..core.pictures import png_bytes
from ..core.vectors import Array, unit
from ..dice.model import Die
from ..dice.skins import ROUGHNESS, Skin, indexed
from .face_table import Space, face_table

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTEX_DATA, _INDEX_DATA = 34962, 34963
# Cut away entirely by the alpha test, so that no viewer shows it and every loader still loads it.
_UNSEEN = {"name": "Unseen", "alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}}


class _Document:
    def __init__(self) -> None:
        self.data: dict[str, Any] = {"asset": {"version": "2.0", "generator": "Dice Forge"}}
        self._binary = bytearray()

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.data.setdefault(kind, []).append(item)
        return len(self.data[kind]) - 1

    def _view(self, content: bytes, **about: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content), **about}
        self._binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", view)

    def texture(self, png: bytes) -> dict[str, int]:
        image = self.add("images", {"bufferView": self._view(png), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def primitive(self, material: int, **attributes: Array) -> dict[str, Any]:
        """Attributes are by triangle and corner."""
        columns, triangles = indexed(*attributes.values())
        accessors = {}
        for name, values in zip(attributes, columns, strict=True):
            about = {"componentType": _FLOAT, "count": len(values), "type": f"VEC{values.shape[1]}"}
            limits = (
                {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()} if name == "POSITION" else {}
            )
            view = self._view(values.astype("<f4").tobytes(), target=_VERTEX_DATA)
            accessors[name] = self.add("accessors", {"bufferView": view, **about, **limits})
        view = self._view(triangles.astype("<u4").tobytes(), target=_INDEX_DATA)
        indices = {"bufferView": view, "componentType": _UNSIGNED_INT, "count": triangles.size, "type": "SCALAR"}
        return {"attributes": accessors, "indices": self.add("accessors", indices), "material": material}

    def node(self, name: str, primitives: list[dict[str, Any]], **more: Any) -> int:
        return self.add(
            "nodes", {"name": name, "mesh": self.add("meshes", {"name": name, "primitives": primitives}), **more}
        )

    def finished(self, root: int) -> bytes:
        self.data |= {"scene": 0, "scenes": [{"nodes": [root]}], "buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(self.data, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self._binary), b"BIN\0")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self._binary)) + chunks + self._binary


def _visible(document: _Document, name: str, skin: Skin, space: Space) -> list[dict[str, Any]]:
    finish = {"roughnessFactor": ROUGHNESS[skin.look.material], "metallicFactor": int(skin.look.material == "metal")}
    surface = {"baseColorTexture": document.texture(png_bytes(skin.colours)), **finish}
    body: dict[str, Any] = {"name": f"{name} body", "pbrMetallicRoughness": surface}
    attributes = {
        "POSITION": space.placed(skin.points),
        "NORMAL": space.turned(skin.normals),
        "TEXCOORD_0": skin.uvs * (1, -1) + (0, 1),
    }
    if skin.bumps:
        body["normalTexture"] = document.texture(png_bytes(skin.bumps))
        attributes["TANGENT"] = np.dstack([space.turned(skin.tangents), np.ones(skin.tangents.shape[:2])])
    paint = {"baseColorFactor": [*linear(skin.look.ink), 1], "roughnessFactor": 0.55, "metallicFactor": 0}
    ink = {"name": f"{name} ink", "pbrMetallicRoughness": paint}
    return [
        document.primitive(document.add("materials", material), **{key: rows[part] for key, rows in attributes.items()})
        for material, part in ((body, ~skin.inked), (ink, skin.inked))
        if part.any()
    ]


def skin_glb(name: str, skin: Skin, space: Space) -> bytes:
    """Only what is seen, as one node."""
    document = _Document()
    return document.finished(document.node(name, _visible(document, name, skin, space)))


def die_glb(name: str, die: Die, skin: Skin, baked: tuple[Array, Array], space: Space) -> bytes:
    """`baked` is the proxy from the Geometry Nodes bake: corners and a grey, by triangle."""
    document, (corners, greys) = _Document(), baked
    visible, unseen = _visible(document, name, skin, space), document.add("materials", _UNSEEN)
    colours = np.broadcast_to(greys[:, None, None], corners.shape)
    # Normals keep importers from welding the corners of faces with different scores.
    normals = np.broadcast_to(unit(corners.mean(axis=1))[:, None], corners.shape)
    score = document.primitive(unseen, POSITION=space.placed(corners), NORMAL=space.turned(normals), COLOR_0=colours)
    collider = document.primitive(unseen, POSITION=space.placed(die.points[die.triangles]))
    children = [document.node(f"{name}_score", [score]), document.node(f"{name}_collider", [collider])]
    return document.finished(
        document.node(name, visible, children=children, extras={"faceTable": face_table(die, space)})
    )
