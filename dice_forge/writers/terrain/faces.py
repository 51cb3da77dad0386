"""Stones, beams and shingles that stand out from a flat face, bevelled so that none overhangs."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from ...core.outlines import edges_of, rings_of
from ...core.vectors import Array, Point
from ...dice.hull import convex_hull
from .solids import rectangle

RELIEF = 0.8
_BEVEL = 1.08  # of the relief: a little steeper than 45°
_SUNK = 0.06  # into the face, so that the union has no seam
_BEAM = 3.6


@dataclass(frozen=True)
class Face:
    """Seen from outside, `along` runs to the right from `origin`."""

    origin: Array
    along: Array
    up: Array
    length: float

    def boss(self, back: Array, front: Array, relief: float | Array) -> Manifold:
        depths = np.concatenate([np.full(len(back), -_SUNK), np.zeros(len(front)) + relief])
        (ax, ay, az), (ux, uy, uz) = self.along, self.up
        axes = np.array([self.along, self.up, (ay * uz - az * uy, az * ux - ax * uz, ax * uy - ay * ux)])
        return convex_hull(self.origin + np.column_stack([np.vstack([back, front]), depths]) @ axes)

    def block(self, left: float, low: float, right: float, high: float, relief: float = RELIEF) -> Manifold:
        relief = min(relief, min(right - left, high - low) / 3)
        bevel = (relief + _SUNK) * _BEVEL
        front = rectangle(left + bevel, low + bevel, right - bevel, high - bevel)
        return self.boss(rectangle(left, low, right, high), front, relief)

    def stone(self, left: float, low: float, right: float, high: float, rng: random.Random) -> Manifold:
        """A block with a hewn face."""
        most = min(RELIEF, min(right - left, high - low) / 5)
        corners = rectangle(left, low, right, high)
        relief = most * np.array([rng.uniform(0.5, 1) for _ in range(4)])
        bevels = most * (_BEVEL + 0.1 + np.array([(rng.random() ** 2, rng.random() ** 3 / 2) for _ in range(4)]))
        return self.boss(corners, corners + np.sign(corners.mean(axis=0) - corners) * bevels, relief)

    def brace(self, foot: float, low: float, head: float, high: float) -> Manifold:
        """A slanting beam between two rails."""
        relief = RELIEF * 0.7
        stretch = math.hypot(head - foot, high - low) / (high - low)

        def slanted(half: float) -> Array:
            return np.array([(foot - half, low), (foot + half, low), (head + half, high), (head - half, high)])

        half = _BEAM * 0.45 * stretch
        return self.boss(slanted(half), slanted(half - (relief + _SUNK) * _BEVEL * stretch), relief)


def upright(start: Array, end: Array) -> Face:
    """The face over an edge of an anticlockwise outline, with heights from the bed."""
    length = math.dist(start, end)
    return Face(np.append(start, 0), np.append((end - start) / length, 0), np.array([0.0, 0, 1]), length)


def faces_of(shape: BaseGeometry) -> Iterator[Face]:
    for ring in rings_of(shape):
        for start, end in edges_of(ring):
            if math.dist(start, end) > 2:
                yield upright(start, end)


def courses(low: float, high: float, height: float) -> list[tuple[float, float]]:
    return list(itertools.pairwise(np.linspace(low, high, max(1, round((high - low) / height)) + 1).tolist()))


def stones(
    face: Face, low: float, high: float, course: int, rng: random.Random, gaps: Sequence[Point] = ()
) -> Iterator[Manifold]:
    """One course, whose joints fall between those of the course below. `gaps` are stretches to leave bare."""
    count = max(1, round(face.length / (2.0 * (high - low))))
    steps = [step + rng.uniform(-0.17, 0.17) for step in np.arange(1 - course % 2 / 2, count - 0.25)]
    joints = [0.0, *(step * face.length / count for step in steps if face.length > 8), face.length]
    for left, right in itertools.pairwise(joints):
        for start, end in gaps:
            if start < right and end > left:
                left, right = (left, start) if start - left > right - end else (end, right)
        if right - left > 1.5:
            yield face.stone(left + 0.04, low + 0.04, right - 0.04, high - 0.04, rng)


def bays_of(face: Face, width: float) -> list[tuple[float, float]]:
    """From the middle of one post to the middle of the next."""
    return courses(_BEAM / 2 + 0.04, face.length - _BEAM / 2 - 0.04, width)


def frame(face: Face, low: float, high: float, bays: list[tuple[float, float]]) -> Iterator[Manifold]:
    """A sill, a plate and posts."""
    if face.length < 2.5 * _BEAM or high - low < 2.5 * _BEAM:
        yield face.block(0.04, low, face.length - 0.04, high - 0.04)
        return
    for bottom in (low, high - _BEAM - 0.04):
        yield face.block(0.1, bottom, face.length - 0.1, bottom + _BEAM, RELIEF * 0.85)
    for post in (bays[0][0], *(right for _, right in bays)):
        yield face.block(post - _BEAM / 2, low + 0.02, post + _BEAM / 2, high - 0.02)


def bracing(face: Face, bay: tuple[float, float], low: float, high: float, index: int) -> Iterator[Manifold]:
    """What fills a bay of a frame: by turns a brace, a rail, a brace the other way, and a rail."""
    left, right = bay
    if right - left < 3.5 * _BEAM or high - low < 4 * _BEAM:
        return
    if index % 2:
        yield face.block(left, (low + high - _BEAM) / 2, right, (low + high + _BEAM) / 2, RELIEF * 0.7)
    else:
        foot, head = (left + _BEAM, right - _BEAM)[:: 1 if index % 4 else -1]
        yield face.brace(foot, low + _BEAM / 2, head, high - _BEAM / 2)
