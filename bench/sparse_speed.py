"""Times a SOM's epoch on sparse rows against SciPy's product and argmin, in processor time on one thread.

Usage: sparse_speed.py. Needs the package somviz.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

import somviz

EPOCHS, REPEATS = 20, 5
SHAPES = [(10_000, 4_000, 0.01, 20), (100_000, 4_000, 0.01, 20), (20_000, 50_000, 0.002, 15)]


def texts(rows: int, columns: int, filled: float) -> sparse.csr_matrix:
    """Rows of length 1. Half of a row's terms come from those of its topic, of which there are 20."""
    random = np.random.default_rng(0)
    terms = random.integers(columns, size=(rows, round(columns * filled)))
    terms[:, ::2] += random.integers(20, size=(rows, 1)) - terms[:, ::2] % 20
    values = random.random(terms.shape, dtype=np.float32)
    values /= np.linalg.norm(values, axis=1, keepdims=True)
    places = np.repeat(np.arange(rows), terms.shape[1]), terms.ravel()
    return sparse.csr_matrix((values.ravel(), places), (rows, columns))


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def scipy_winners(rows: sparse.csr_matrix, planes: np.ndarray, bias: np.ndarray) -> object:
    """At its best: in float32, with the weights laid out beforehand."""
    scores = rows @ planes
    scores += bias
    return scores.argmin(axis=1)


def main() -> None:
    print("| Rows x columns, filled, map | SciPy's winners | An epoch | Ratio | Set-up and first epoch |")
    print("|---|---|---|---|---|")
    for count, columns, filled, side in SHAPES:
        rows = texts(count, columns, filled)
        short, long = (somviz.SOM(grid=(side, side), epochs=n, threads=1) for n in (1, 1 + EPOCHS))
        weights = long.fit(rows).weights_.astype(np.float32)
        jobs: list[Callable[[], object]] = [
            partial(scipy_winners, rows, np.ascontiguousarray(-2 * weights.T), (weights**2).sum(axis=1)),
            partial(short.fit, rows),
            partial(long.fit, rows),
        ]
        peer, first, whole = np.min([[seconds(job) for job in jobs] for _ in range(REPEATS)], axis=0) * 1000
        epoch = (whole - first) / EPOCHS
        shape = f"{count:,} x {columns:,}, {filled:.1%}, {side}x{side}"
        print(
            f"| {shape} | {peer:.0f} ms | {epoch:.0f} ms | {peer / epoch:.2f} | {first:.0f} ms |", flush=True
        )


if __name__ == "__main__":
    main()
