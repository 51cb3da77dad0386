"""Volume, centre of mass and inertia of a closed triangle mesh of even density."""

import itertools
from dataclasses import dataclass

import numpy as np

from ..core.vectors import Array, frame, matrix_of


@dataclass(frozen=True)
class Mass:
    volume: float  # negative when the mesh is inside out
    centre: Array
    spread: Array  # the mean of r·rᵀ about the centre, from which the inertia tensor follows


def mass_of(points: Array, triangles: Array) -> Mass:
    middle = points.mean(axis=0)
    corners = points[triangles] - middle
    volumes = np.einsum("ti,ti->t", corners[:, 0], np.cross(corners[:, 1], corners[:, 2])) / 6
    sums = corners.sum(axis=1)
    volume = float(volumes.sum())
    if volume == 0:
        return Mass(0.0, middle, np.zeros((3, 3)))
    centre = volumes @ sums / 4 / volume
    moments = np.einsum("t,tci,tcj->ij", volumes, corners, corners) + np.einsum("t,ti,tj->ij", volumes, sums, sums)
    return Mass(volume, centre + middle, moments / 20 / volume - np.outer(centre, centre))


def inertia_frame(points: Array, triangles: Array) -> Array:
    """The rotation matrix of the frame whose bounding box has most nearly the solid's true inertia.

    Bullet gives a hull the inertia of its bounding box. In an arbitrary frame that box is lopsided, and would load
    a fair die.
    """
    spread = mass_of(points, triangles).spread
    size = np.trace(spread)

    def misfit(frames: Array) -> Array:
        extents = np.ptp(points @ frames, axis=1)
        boxes = np.einsum("fia,fa,fja->fij", frames, extents**2 / 12, frames)
        box_sizes = np.trace(boxes, axis1=1, axis2=2)
        wrong_shape = np.linalg.norm(boxes / box_sizes[:, None, None] - spread / size, axis=(1, 2))
        return wrong_shape + 0.01 * box_sizes / size

    axes = np.linalg.eigh(spread)[1].T
    rng = np.random.RandomState(0)
    principal = [frame(z, y) for z, y in itertools.permutations(axes, 2)]
    frames = np.concatenate([[np.eye(3)], principal, matrix_of(rng.normal(size=(300, 4)))])
    best = frames[misfit(frames).round(9).argmin()]
    for reach in 0.2 * 0.75 ** np.arange(16):
        nudges = np.column_stack([np.ones(30), rng.normal(size=(30, 3)) * reach])
        frames = np.concatenate([[best], best @ matrix_of(nudges)])
        best = frames[misfit(frames).round(9).argmin()]
    return best
