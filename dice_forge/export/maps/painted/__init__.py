"""Painted battle maps, composed from baked materials and sprites. What is painted is always what players may see."""

import functools

from PIL import Image

from ....core.seeds import derive
from ....maps.model import Map
from ....maps.model.geometry import for_players, used_squares
from ..options.pictures import Lighting
from .constructions import paint_level
from .daylight import light_level
from .engine.canvas import Painting
from .engine.compose import Composer, Partner
from .engine.keeping import Keeper
from .grid import open_floor, ruled
from .kit import Kit
from .site import Site

_FINEST = {"square": 200, "hex": 400}  # pixels; the art has no more detail, so a larger picture is enlarged
_KEPT_PIXELS = 40_000_000  # all finished levels are kept for the next format, or past this only the latest


class Painter:
    """Paints the levels of one map, at one scale and in one light."""

    def __init__(self, game_map: Map, pixels: int, lighting: Lighting = "day", partner: Partner | None = None) -> None:
        """The `partner` has a painter like it, which is asked to `assist`."""
        self._map, self._pixels, self._lighting = for_players(game_map), pixels, lighting
        self._kit = Kit(game_map.theme, min(pixels, _FINEST[game_map.grid.kind]))
        self._keeper = Keeper(partner)
        self._partners = dict.fromkeys(range(len(game_map.levels)), partner)  # it helps with each level once
        self._finished: dict[int, tuple[Image.Image, Image.Image]] = {}

    def paint(self, level: int, grid: bool = False) -> Image.Image:
        """The picture may be handed out again, so it is not to be changed."""
        if level not in self._finished:
            if len(self._map.levels) * self._map.grid.width * self._map.grid.height * self._pixels**2 > _KEPT_PIXELS:
                self._finished.clear()
            self._finished[level] = self._painted(level)
        picture, floor = self._finished[level]
        return ruled(picture, floor, self._map, level) if grid else picture

    def assist(self) -> None:
        """From the last level, so that the two work on the same one only where they meet."""
        for level in reversed(range(len(self._map.levels))):
            self._composer(level).assist()

    def _composer(self, level: int) -> Composer:
        pixels, (width, height) = self._kit.pixels, used_squares(self._map)
        seed, is_distant = derive(self._map.seed, "painted"), self._map.grid.kind == "hex"
        painting = Painting(width * pixels, height * pixels, pixels, seed, is_distant)
        site = Site(self._map, level, self._kit, painting, self._keeper)
        light = functools.partial(light_level, site, lighting=self._lighting)
        return Composer(painting, lambda: paint_level(site), light, self._partners.pop(level, None), level)

    def _painted(self, level: int) -> tuple[Image.Image, Image.Image]:
        grid, pixels, (width, height) = self._map.grid, self._kit.pixels, used_squares(self._map)
        picture, heights = self._composer(level).picture()
        if pixels != self._pixels:
            picture = picture.resize((width * self._pixels, height * self._pixels), Image.Resampling.BICUBIC)
        floor = open_floor(heights)
        if (width, height) != (grid.width, grid.height):
            picture = _on_sheet(picture, grid.width * self._pixels, grid.height * self._pixels)
            floor = Image.new("L", (1, 1), 255)
        return picture, floor


def _on_sheet(picture: Image.Image, width: int, height: int) -> Image.Image:
    """The rest has the colour of the picture's far corner."""
    corner = picture.crop((picture.width * 0.9, picture.height * 0.9, *picture.size))
    sheet = Image.new("RGB", (width, height), corner.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)))
    sheet.paste(picture)
    return sheet
