"""The players' copy of a job, and the pieces that their copy leaves out."""

import math
import re
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from ...core.errors import UserError
from ...export.maps.ink.drawing import Drawing
from ...export.maps.ink.output.raster import picture_of
from ...maps.handout import handout
from ...maps.model import Map
from .job import Job

if TYPE_CHECKING:
    from ...maps.handout.pieces import Piece


def revealed(game_map: Map, listed: str) -> list[str] | None:
    """The ids of the rooms in a list such as "1, 2, 5-8". None if there is no list."""
    if not listed.strip():
        return None
    ids, rooms = {room.number: room.id for room in game_map.rooms}, []
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", listed).strip(",; \t\n")):
        if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)):
            raise UserError(f"cannot reveal '{part or listed}'; list the rooms by number, such as 1,2,5-8")
        first, last = sorted(int(number) for number in match.groups(match[1]))
        for number in (first, last):
            if number not in ids:
                raise UserError(f"there is no room {number} to reveal; the rooms are {min(ids)} to {max(ids)}")
        rooms += [room for number, room in ids.items() if first <= number <= last]
    return rooms


def _hides_any(job: Job) -> bool:
    secrets = job.map.construction == "waste" or any(link.looks_like_wall for link in job.map.links)
    return secrets and not job.options.hidden_rooms


def handout_job(job: Job) -> Job:
    """The job itself where nothing is left out, so that the players' picture and the game master's share their work."""

    def made() -> Job:
        rooms = revealed(job.map, job.options.reveal)
        if rooms is None and not _hides_any(job):
            return job
        seen = handout(job.map, rooms)
        same = (seen.levels, seen.areas, len(seen.rooms)) == (job.map.levels, job.map.areas, len(job.map.rooms))
        return job if same and rooms is None else job.showing(seen)

    return job.once("handout", made)


def audiences(job: Job) -> list[str]:
    return ["gm", "players"] if job.options.audience == "both" else [job.options.audience]


def job_for(job: Job, audience: str) -> Job:
    return job if audience == "gm" else handout_job(job)


def pieces(job: Job, levels: Container[int] | None = None) -> Iterator[tuple["Piece", Job]]:
    """Each with the job whose picture it is cut from. A handout of explored rooms is printed anew instead."""
    if job.options.reveal.strip() or handout_job(job) is job:
        return
    from ...maps.handout.pieces import pieces_of

    for piece in job.once("pieces", lambda: pieces_of(job.map)):
        if levels is None or piece.level in levels:
            yield piece, job.once(("piece's job", id(piece.map)), lambda: job.showing(piece.map))  # noqa: B023


def frame_of(outline: BaseGeometry) -> Drawing:
    """The whole squares round a piece, so that it snaps to a tabletop's grid."""
    left, top, right, bottom = outline.bounds
    left, top = math.floor(left + 0.001), math.floor(top + 0.001)
    return Drawing(math.ceil(right - 0.001) - left, math.ceil(bottom - 0.001) - top, left, top, "none")


def ending_of(piece: "Piece") -> str:
    frame = frame_of(piece.outline)
    return f"-level-{piece.level}-secret-{piece.name}-at-{frame.left}x{frame.top}"


def cut_drawing(piece: "Piece", drawing: Drawing) -> Drawing:
    cut = frame_of(piece.outline)
    cut.fill(piece.outline, drawing.background)
    return replace(cut, items=cut.items + drawing.around(cut).inside(piece.outline).items)


def cut_picture(outline: BaseGeometry, whole: Image.Image, pixels: int) -> Image.Image:
    frame = frame_of(outline)
    sides = frame.left, frame.top, frame.left + frame.width, frame.top + frame.height
    return masked(whole.crop(tuple(side * pixels for side in sides)), outline, pixels)  # type: ignore[arg-type]


def masked(framed: Image.Image, outline: BaseGeometry, pixels: int) -> Image.Image:
    """Clear outside the outline, with no colour left there."""
    stencil = replace(frame_of(outline), background="#000000")
    stencil.fill(shapely.make_valid(outline), "#ffffff")
    mask, part = picture_of(stencil, pixels).convert("L"), framed.convert("RGBA")
    part.putalpha(mask)
    return Image.composite(part, Image.new("RGBA", part.size, "#ffffff00"), mask.point(lambda alpha: 255 * (alpha > 0)))
