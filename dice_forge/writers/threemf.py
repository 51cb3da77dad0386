"""3MF in millimetres: one object for each print, made of its coloured parts."""

import io
import itertools
import zipfile
from collections.abc import Sequence
from xml.sax.saxutils import quoteattr

from manifold3d import Manifold

from ..dice.hull import arrays_of
from ..dice.printing import Print

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'
_WRAPPING = {
    "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}/relationships"><Relationship Id="model" '
    'Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>',
}


def _mesh(solid: Manifold) -> str:
    points, triangles = arrays_of(solid)
    vertices = "".join(f'<vertex x="{x:.6f}" y="{y:.6f}" z="{z:.6f}"/>' for x, y, z in points.tolist())
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in triangles.tolist())
    return f"<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh>"


def threemf(prints: Sequence[Print]) -> bytes:
    colours = list(dict.fromkeys(colour for item in prints for _, colour, _ in item.parts))
    bases = "".join(f'<base name="{colour}" displaycolor="{colour.upper()}"/>' for colour in colours)
    resources, build, ids = [f'<basematerials id="1">{bases}</basematerials>'], [], itertools.count(2)
    for item in prints:
        parts = []
        for name, colour, solid in item.parts:
            parts.append(whole := next(ids))
            about = f'name={quoteattr(f"{item.name} {name}".strip())} pid="1" pindex="{colours.index(colour)}"'
            resources.append(f'<object id="{whole}" type="model" {about}>{_mesh(solid)}</object>')
        if len(parts) > 1:
            whole, components = next(ids), "".join(f'<component objectid="{part}"/>' for part in parts)
            components = f"<components>{components}</components>"
            resources.append(f'<object id="{whole}" type="model" name={quoteattr(item.name)}>{components}</object>')
        build.append(f'<item objectid="{whole}"/>')
    model = (
        '<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
        f"<resources>{''.join(resources)}</resources><build>{''.join(build)}</build></model>"
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in {**_WRAPPING, "3D/3dmodel.model": model}.items():
            archive.writestr(zipfile.ZipInfo(name), _PROLOGUE + text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
