"""ViSOM's batch rule against its online rule and the SOM, in quality and in processor time on one thread.

Usage: visom.py TABLE...; the class comes last. Needs the package somviz.
"""

import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist

import somviz

PAIRED_ROWS, REPEATS = 2000, 3


def clouds(rows: int, spread: float) -> np.ndarray:
    random = np.random.default_rng(0)
    return random.normal(0, spread, (10, 32))[random.integers(10, size=rows)] + random.normal(size=(rows, 32))


def tables() -> Iterator[tuple[str, np.ndarray]]:
    for path in sys.argv[1:]:
        yield Path(path).stem, np.genfromtxt(path, delimiter=",", skip_header=1)[:, :-1]
    yield "10 clouds, 100,000 x 32", clouds(100_000, 2.5)
    u, v = np.random.default_rng(0).uniform(-2, 2, (2, 3000))
    yield "a wave", np.c_[u, v, np.sin(u) * np.cos(v)]
    yield "an arch", np.c_[np.sin(u), np.cos(u), v]


def quality(model: somviz.ViSOM, rows: np.ndarray) -> str:
    some, errors = rows[:PAIRED_ROWS], model.fit(rows).errors(rows)
    kept = np.corrcoef(pdist(model.scaled(some)), pdist(model.transform(some)))[0, 1]
    return f"{kept:.3f}, {errors.quantization:.3f}, {errors.topographic:.3f}"


def seconds(model: somviz.SOM | somviz.ViSOM, rows: np.ndarray) -> float:
    start = time.process_time()
    model.fit(rows)
    return time.process_time() - start


def main() -> None:
    warnings.simplefilter("ignore")
    print("Correlation of distances on the grid and in the data, quantization error, topographic error\n")
    print("| Table | Batch | Online |\n|---|---|---|")
    for name, rows in tables():
        print(f"| {name} | {quality(somviz.ViSOM(), rows)} | {quality(somviz.ViSOM(mode='online'), rows)} |")
    print("\n| 100,000 x 32 | Grid | SOM | ViSOM | Ratio |\n|---|---|---|---|---|")
    for name, spread in ("10 clouds", 2.5), ("one cloud", 0):
        rows = clouds(100_000, spread)
        for grid in None, "20x20":
            models = somviz.SOM(grid=grid, threads=1), somviz.ViSOM(grid=grid, threads=1)
            som, visom = np.min([[seconds(each, rows) for each in models] for _ in range(REPEATS)], axis=0)
            print(f"| {name} | {grid or 'auto'} | {som:.2f} s | {visom:.2f} s | {visom / som:.1f} |")


if __name__ == "__main__":
    main()
