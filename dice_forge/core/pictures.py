"""Pictures as the bytes of a file."""

import io
import struct
from typing import Any

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

from .geometry.vectors import Array

_ROWS = 256  # at a time, so that no second copy of a picture is made


def png_bytes(picture: Image.Image, **options: Any) -> bytes:
    """`options` are Pillow's, such as `compress_level` or `dpi`."""
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", **options)
    return buffer.getvalue()


def flat_png(pixels: Array) -> bytes:
    """From rows of blue, green, red and a spare byte, in flat colours.

    Pillow's writer tries five filters on every row, which takes many times as long and here saves nothing.
    """
    (height, width, _), deflate = pixels.shape, isal_zlib.compressobj(2)
    parts = [deflate.compress(b"\0")]
    for top in range(0, height, _ROWS):
        band = Image.frombuffer("RGBA", (width, min(_ROWS, height - top)), pixels[top:], "raw", "RGBA", 0, 1)
        rows = band.tobytes("raw", "BGR", 3 * width + 1)  # each ends in a zero, which is the next row's filter
        parts.append(deflate.compress(rows if top + _ROWS < height else rows[:-1]))
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    putchunk(file, b"IDAT", b"".join([*parts, deflate.flush()]))
    putchunk(file, b"IEND")
    return file.getvalue()
