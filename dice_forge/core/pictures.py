"""Pictures as the bytes of a file."""

import io
from typing import Any

from PIL import Image


def png_bytes(picture: Image.Image, **options: Any) -> bytes:
    """`options` are Pillow's, such as `compress_level` or `dpi`."""
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", **options)
    return buffer.getvalue()
