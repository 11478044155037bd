"""Ten million generated cells in 20 FCS files, from disk to shares per sample, against FlowSOM.

Usage: cytometry.py PROGRAM. Needs the packages flowsom and flowio.

FlowSOM's time is only that of training a 10 x 10 map and mapping each cell once. It gets the cells in memory,
compensated and transformed, with its code already compiled, and is told the number of populations.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import flowio
import numpy as np

FILES, CELLS, MARKERS, POPULATIONS, COFACTOR = 20, 500_000, 14, 10, 150
SCATTER = ["FSC-A", "FSC-H", "SSC-A"]
DETECTORS = [f"FL{at + 1}-A" for at in range(MARKERS)]


def sample(index: int) -> tuple[np.ndarray, np.ndarray]:
    """True intensities, and each cell's population. Their shares run from 1% to 35%, and vary by sample."""
    panel, random = np.random.default_rng(0), np.random.default_rng([1, index])
    brightness = (panel.random((POPULATIONS, MARKERS)) < 0.35) * 10 ** panel.uniform(3.2, 4.5, MARKERS)
    shares = 0.67 ** np.arange(POPULATIONS) * random.lognormal(0, 0.3, POPULATIONS)
    populations = random.choice(POPULATIONS, CELLS, p=shares / shares.sum())
    cells = brightness[populations] * random.lognormal(0, 0.4, (CELLS, MARKERS))
    return cells + random.normal(0, 100, cells.shape), populations


def write_sample(path: Path, index: int) -> None:
    """Each file has a spillover matrix of its own."""
    random = np.random.default_rng([2, index])
    apart = np.abs(np.arange(MARKERS)[:, None] - np.arange(MARKERS))
    spillover = np.where(apart == 0, 1, (random.uniform(0.1, 0.3, apart.shape) ** apart).round(6))
    scatter = random.normal(1e5, 2e4, (CELLS, len(SCATTER)))
    events = np.column_stack([np.arange(CELLS), scatter, sample(index)[0] @ spillover])
    matrix = ",".join(map(str, [MARKERS, *DETECTORS, *spillover.ravel()]))
    with path.open("wb") as file:
        flowio.create_fcs(
            file, events.ravel().tolist(), ["Time", *SCATTER, *DETECTORS], metadata_dict={"spillover": matrix}
        )


def report(name: str, wall: float, processor: float, memory: str, groups: Any) -> None:
    from sklearn.metrics import adjusted_rand_score  # late, or the program's peak would include it

    index = adjusted_rand_score(sample(0)[1], groups)
    print(f"| {name} | {wall:.1f} s | {processor:.1f} s | {memory} | {index:.3f} |", flush=True)


def time_program(program: str, paths: list[Path], folder: Path, grid: str) -> tuple[Any, ...]:
    shares, model = f"{folder}/shares.csv", f"{folder}/cells.model"
    flags = ["--algorithm", "som", "--grid", grid, "--shares", shares, "--model", model, "--quiet"]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([program, "map", *paths, *flags]).pid, 0)
    wall = time.perf_counter() - start
    with Path(shares).open() as file:
        counted = sum(int(row["count"]) for row in csv.DictReader(file))
    if status != 0 or counted != FILES * CELLS:
        sys.exit(f"the program counted {counted} cells")
    placed = subprocess.check_output([program, "project", model, paths[0], "--quiet"], text=True)
    groups = [row["metacluster"] for row in csv.DictReader(placed.splitlines())]
    memory = f"{usage.ru_maxrss / 1024:.0f} MiB"
    return f"somviz, --grid {grid}", wall, usage.ru_utime + usage.ru_stime, memory, groups


def time_flowsom() -> None:
    from flowsom.models import BatchFlowSOMEstimator, FlowSOMEstimator

    cells = np.vstack([np.arcsinh(sample(at)[0] / COFACTOR).astype(np.float32) for at in range(FILES)])
    for name, estimator in ("FlowSOM", FlowSOMEstimator), ("FlowSOM's batch rule", BatchFlowSOMEstimator):
        estimator(n_clusters=POPULATIONS, seed=0).fit(cells[:10_000])
        model = estimator(n_clusters=POPULATIONS, seed=0)
        start, used = time.perf_counter(), time.process_time()
        model.fit(cells)
        wall, processor = time.perf_counter() - start, time.process_time() - used
        report(name, wall, processor, "", model.predict(cells[:CELLS]))


def main() -> None:
    print("| | Time | Processor time | Peak memory | Adjusted Rand index |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"sample{at + 1:02}.fcs") for at in range(FILES)]
        with ProcessPoolExecutor(1) as writer:  # or the program's peak would include this process's
            list(writer.map(write_sample, paths, range(FILES)))
        results = [time_program(sys.argv[1], paths, Path(folder), grid) for grid in ("10x10", "auto")]
    for result in results:
        report(*result)
    time_flowsom()


if __name__ == "__main__":
    main()
