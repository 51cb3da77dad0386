"""The skin of a sampled solid, by surface nets."""

import numpy as np

from .vectors import Array


def skin(field: Array) -> tuple[Array, Array]:
    """Points in lattice units, and outward quads, round the part of a 3D field above zero.

    The field must be below zero on its border. Each cell that the surface crosses gets one point, at the mean of the
    crossings on its edges; each crossed edge joins the four cells round it.
    """
    solid = field > 0
    cells, crossings = [], []
    for axis in range(3):
        step, first, second = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        starts = np.argwhere(np.diff(solid, axis=axis))
        here, there = field[tuple(starts.T)], field[tuple((starts + step).T)]
        around = starts[:, None] - np.array([first + second, second, 0 * step, first])
        around[here <= 0] = around[here <= 0, ::-1]
        cells.append(np.ravel_multi_index(tuple(np.moveaxis(around, -1, 0)), field.shape))
        crossings.append(starts + np.outer(here / (here - there), step))
    _, corners, counts = np.unique(np.concatenate(cells).ravel(), return_inverse=True, return_counts=True)
    places = np.concatenate(crossings).repeat(4, axis=0)
    points = np.column_stack([np.bincount(corners, places[:, axis]) for axis in range(3)]) / counts[:, None]
    return points, corners.reshape(-1, 4)
