"""Scores polar maps beside PCA, UMAP and t-SNE, and times each on one thread.

Usage: layouts.py TABLE.csv...    Each table is numeric, with a header, and has its class in the last column.
"""

import csv
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from threadpoolctl import threadpool_limits
from umap import UMAP

import somviz

Reals = NDArray[np.float64]
Integers = NDArray[np.int64]
Layout = Callable[[Reals], tuple[Reals, Integers | None]]
NEIGHBOURS = 5
MOST_ROWS = 1000


class Table(NamedTuple):
    cells: Reals
    classes: Integers


def read(path: Path) -> Table:
    """The complete rows, at most MOST_ROWS of them, in the columns that vary."""
    _, *rows = csv.reader(path.read_text().splitlines())
    complete = np.random.default_rng(0).permutation([row for row in rows if all(row)])[:MOST_ROWS]
    cells = complete[:, :-1].astype(float)
    return Table(cells[:, np.ptp(cells, axis=0) > 0], np.unique(complete[:, -1], return_inverse=True)[1])


def clouds() -> list[Reals]:
    random = np.random.default_rng(0)
    shape = (800, 5)
    return [
        random.normal(size=shape),
        random.standard_t(3, shape),
        random.lognormal(size=shape),
        random.random(shape),
    ]


def yardstick(cells: Reals) -> Reals:
    """Z-scores with softened tails, which is no layout's own scaling on our side."""
    return np.asarray(np.arcsinh((cells - cells.mean(0)) / cells.std(0)))


def polar(model: somviz.PPoSOM | somviz.PolSOM) -> Layout:
    def place(cells: Reals) -> tuple[Reals, Integers]:
        radius, angle, sector, _ = model.fit(cells).project(cells)
        return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), sector

    return place


def embedding(fit_transform: Callable[[Reals], Reals]) -> Layout:
    return lambda cells: (fit_transform(yardstick(cells)), None)


def distances(points: Reals) -> Reals:
    return np.asarray(squareform(pdist(points)) + np.diag(np.full(len(points), np.inf)))


def score(layout: Layout, table: Table) -> list[float]:
    start = time.process_time()
    points, sectors = layout(table.cells)
    seconds = time.process_time() - start
    data, drawn = yardstick(table.cells), distances(points)
    votes = table.classes[np.argsort(drawn)[:, :NEIGHBOURS]]
    accuracy = np.mean([np.bincount(row).argmax() for row in votes] == table.classes)
    neighbours_apart = np.take_along_axis(drawn, np.argsort(distances(data))[:, :NEIGHBOURS], 1)
    torn = np.mean(neighbours_apart > 0.75 * np.median(pdist(points)))
    lean = np.nan
    if sectors is not None:
        below = data <= np.take_along_axis(data, sectors[:, None], 1)
        lean = (below.sum(1).mean() - 1) / (data.shape[1] - 1)
    return [
        float(accuracy),
        trustworthiness(data, points),
        trustworthiness(points, data),
        float(torn),
        lean,
        1000 * seconds,
    ]


def clumping(points: Reals) -> float:
    """How much better a narrow kernel explains the points than a wide one."""
    apart = distances(points) / np.sqrt(points.var(0).sum())
    narrow, wide = (np.exp(-((apart / width) ** 2) / 2).sum(1) / width**2 for width in (0.05, 0.2))
    return float(np.mean(np.log(0.1 + 0.9 * narrow / (wide + 0.001))))


def main() -> None:
    warnings.simplefilter("ignore")
    tables = [read(Path(path)) for path in sys.argv[1:]]
    layouts = {
        "Fitted, the default": polar(somviz.PPoSOM(threads=1)),
        "`layout=even`": polar(somviz.PPoSOM(layout="even", threads=1)),
        "PolSOM": polar(somviz.PolSOM(threads=1)),
        "PCA": embedding(PCA(2, svd_solver="full").fit_transform),
        "UMAP": embedding(UMAP(random_state=0).fit_transform),
        "t-SNE": embedding(TSNE(random_state=0).fit_transform),
    }
    print("| Layout | Accuracy | Trust | Continuity | Torn | Lean | Clumping | ms |\n|---|" + "--:|" * 7)
    for name, layout in layouts.items():
        invented = np.mean(
            [clumping(layout(cloud)[0]) for cloud in clouds()]
        )  # UMAP compiles on its first use
        *means, milliseconds = np.mean([score(layout, table) for table in tables], 0)
        cells = ["" if np.isnan(mean) else f"{mean:.3f}" for mean in means]
        print(f"| {name} | {' | '.join(cells)} | {invented:.2f} | {milliseconds:,.0f} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
