"""Trains one tool, saves its weights and prints its least processor seconds per epoch.

Usage: fit_peer.py TOOL ROWS.npy SIDE EPOCHS WEIGHTS.bin

Each tool is imported only when chosen, so that no process holds two copies of OpenMP.
"""

import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]
Fit = tuple[Any, float]  # the weights, and the seconds of an epoch
T = TypeVar("T")
MOST_RUNS, ENOUGH_SECONDS = 4, 2.5


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def fit_somviz(rows: Rows, side: int, epochs: int) -> Fit:
    """Always the whole default schedule, on every row, with the scaling and the PCA start."""
    import somviz

    som = somviz.SOM(grid=(side, side), lattice="rect", scale="none", sample=0, threads=1)
    seconds = timed(lambda: som.fit(rows))[1]
    return som.weights_, seconds / som.n_iter_


def fit_faiss(rows: Rows, side: int, epochs: int) -> Fit:
    import faiss

    means = faiss.Kmeans(
        rows.shape[1], side**2, niter=epochs, min_points_per_centroid=1, max_points_per_centroid=len(rows)
    )
    seconds = timed(lambda: means.train(rows))[1]
    return means.centroids, seconds / len(means.iteration_stats)


def fit_superkmeans(rows: Rows, side: int, epochs: int) -> Fit:
    """Its first step rotates the rows and prunes nothing, so only the later ones count."""
    from superkmeans import SuperKMeans

    def train(steps: int) -> Any:
        return SuperKMeans(
            side**2,
            rows.shape[1],
            hierarchical=False,
            iters=steps,
            sampling_fraction=1.0,
            max_points_per_cluster=len(rows),
            n_threads=1,
            early_termination=False,
        ).train(rows)

    first = timed(lambda: train(1))[1]
    centres, seconds = timed(lambda: train(1 + epochs))
    return centres, (seconds - first) / epochs


def fit_xpysom(rows: Rows, side: int, epochs: int) -> Fit:
    from xpysom import XPySom

    som = XPySom(side, side, rows.shape[1], random_seed=0, xp=np)
    som.random_weights_init(rows)
    seconds = timed(lambda: som.train(rows, epochs))[1]
    return som.get_weights(), seconds / epochs


def fit_somoclu(rows: Rows, side: int, epochs: int) -> Fit:
    """It finds the winners once more after its last epoch. The difference of two fits leaves that out."""
    import somoclu

    def train(count: int) -> Any:
        som = somoclu.Somoclu(side, side)
        som.train(rows, epochs=count)
        return som.codebook

    first = timed(lambda: train(2))[1]
    weights, seconds = timed(lambda: train(2 + epochs))
    return weights, (seconds - first) / epochs


def fit_minisom(rows: Rows, side: int, epochs: int) -> Fit:
    from minisom import MiniSom

    som = MiniSom(side, side, rows.shape[1], sigma=0.3 * side, learning_rate=1, random_seed=0)
    som.random_weights_init(rows)
    seconds = timed(lambda: som.train_batch_offline(rows, epochs))[1]
    return som.get_weights(), seconds / epochs


TOOLS: dict[str, Callable[[Rows, int, int], Fit]] = {
    "somviz": fit_somviz,
    "FAISS": fit_faiss,
    "SuperKMeans": fit_superkmeans,
    "XPySom": fit_xpysom,
    "Somoclu": fit_somoclu,
    "MiniSom": fit_minisom,
}


def main() -> None:
    tool, rows_path, side, epochs, weights_path = sys.argv[1:]
    rows, start = np.load(rows_path), time.process_time()
    fits: list[Fit] = []
    while len(fits) < MOST_RUNS and time.process_time() - start < ENOUGH_SECONDS:
        fits.append(TOOLS[tool](rows, int(side), int(epochs)))
    print(min(seconds for _, seconds in fits))
    np.asarray(fits[0][0], np.float64).tofile(weights_path)


if __name__ == "__main__":
    main()
