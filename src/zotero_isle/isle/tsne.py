"""t-SNE, with its repulsion taken from a grid so that a step costs time linear in the papers."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft, sparse

from zotero_isle.isle.method import Points

Plane = NDArray[np.complex64]  # x + iy

_CELL = 0.6  # of the grid, in units of the Student kernel's width
_MOST_CELLS = 128


def descend(affinity: sparse.csr_array, xy: Points, exaggeration: float, steps: int) -> Points:
    """Gradient descent from `xy`. The `affinity` is symmetric, and its rows sum to about 1."""
    z = (xy[:, 0] + 1j * xy[:, 1]).astype(np.complex64)
    edges = (affinity + 1e-9 * sparse.eye_array(len(z))).tocsr()  # `reduceat` needs no empty row
    degree, ends = np.diff(edges.indptr), edges.indices.astype(np.intp)
    strength, velocity = edges.data.astype(np.float32), np.zeros_like(z)
    for _ in range(steps):
        apart = z.take(ends)
        apart -= np.repeat(z, degree)
        apart *= strength / (1 + np.abs(apart) ** 2)
        attraction = np.add.reduceat(apart, edges.indptr[:-1])
        velocity = 0.85 * velocity + attraction + _repulsion(z) / np.float32(exaggeration)
        velocity /= np.maximum(np.abs(velocity) / 2, 1)
        z = z + velocity
    return np.column_stack([z.real, z.imag]).astype(float)


def _repulsion(z: Plane) -> Plane:
    x, y = z.real - z.real.min(), z.imag - z.imag.min()
    span = float(max(x.max(), y.max()))
    # Cell widths and grid sizes come in steps, so that their kernels can be reused.
    cell = _CELL * 1.2 ** int(np.ceil(np.log(max(span / _CELL / _MOST_CELLS, 1)) / np.log(1.2)))
    size = 2 * fft.next_fast_len(8 * int((span / cell + 2) // 8 + 1), real=True)
    (right, column), (down, row) = np.modf(x / cell), np.modf(y / cell)
    corner = column.astype(np.intp) * size + row.astype(np.intp)
    corners = corner + np.array([[0], [1], [size], [size + 1]])
    shares = np.stack(
        [(1 - right) * (1 - down), (1 - right) * down, right * (1 - down), right * down]
    )
    density = np.bincount(corners.ravel(), shares.ravel(), size**2).astype(np.float32)
    spectrum = fft.fft2(density.reshape(size, size))
    closeness, push = _kernels(size, cell)
    total = float(np.vdot(spectrum, spectrum * closeness).real) / size**2
    field = fft.ifft2(spectrum * push).ravel()
    return (field[corners] * shares).sum(axis=0) * np.float32(len(z) / max(total - 0.8 * len(z), 1))


@lru_cache(maxsize=2)
def _kernels(size: int, cell: float) -> tuple[Plane, Plane]:
    steps = fft.fftfreq(size, 1 / size) * cell
    offset = (steps[:, None] + 1j * steps).astype(np.complex64)
    closeness = 1 / (1 + np.abs(offset) ** 2)
    return fft.fft2(closeness), fft.fft2(offset * closeness**2)
