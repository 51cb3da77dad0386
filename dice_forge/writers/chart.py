"""The fairness lab's chart."""

import io
import math
import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ..dice.statistics import FaceCount, Fairness

COMMON, RARE, EVEN = "#d1493f", "#3576c4", "#b9b4a8"
_INK, _FAINT = "#26211d", "#e4e0d6"
_SIZE, _PLOT = (2200, 1240), (170, 290, 2130, 1050)  # twice the final size, since Pillow does not smooth edges


def bias_colour(face: FaceCount, sides: int) -> str:
    """Coloured only where the fair share lies outside the face's interval."""
    low, high = face.interval
    return COMMON if low > 1 / sides else RARE if high < 1 / sides else EVEN


def fairness_chart(result: Fairness, font_file: Path) -> bytes:
    image = Image.new("RGB", _SIZE, "white")
    draw, sides = ImageDraw.Draw(image), len(result.faces)
    large, small, tiny = (ImageFont.truetype(font_file, size) for size in (56, 34, min(34, 1100 // sides)))
    left, top, right, bottom = _PLOT
    ceiling = 1.08 * max(face.interval[1] for face in result.faces)

    def height(share: float) -> float:
        return bottom - share / ceiling * (bottom - top)

    draw.text((70, 50), f"{result.die}: {result.rolls:,} simulated rolls", _INK, large)
    draw.multiline_text((70, 135), textwrap.fill(result.verdict, 118), _INK, small, spacing=14)
    tick = next(step for step in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if ceiling / step < 8)
    for share in (index * tick for index in range(math.ceil(ceiling / tick))):
        draw.line((left, height(share), right, height(share)), _FAINT, 2)
        draw.text((left - 18, height(share)), f"{share * 100:.3g}%", _INK, small, "rm")
    slot = (right - left) / sides
    for index, face in enumerate(result.faces):
        x, (low, high) = left + (index + 0.5) * slot, map(height, face.interval)
        draw.rectangle((x - 0.36 * slot, height(face.share), x + 0.36 * slot, bottom), bias_colour(face, sides))
        cap = min(0.16 * slot, 18)
        for whisker in ((x, low, x, high), (x - cap, low, x + cap, low), (x - cap, high, x + cap, high)):
            draw.line(whisker, _INK, 4)
        draw.text((x, bottom + 16), str(face.score), _INK, tiny, "mt")
    for x in range(left, right, 28):
        draw.line((x, height(1 / sides), x + 16, height(1 / sides)), _INK, 3)
    legend = (
        "By score. Dashes: the fair share. Whiskers: 95% intervals; a coloured bar's misses the fair share,\n"
        f"as about one in twenty will by chance. Cocked and thrown again: {result.cocked_rate:.2%}. Seed {result.seed}."
    )
    draw.multiline_text((left, bottom + 76), legend, "#6b655c", small, spacing=12)
    buffer = io.BytesIO()
    image.reduce(2).save(buffer, "PNG")
    return buffer.getvalue()
