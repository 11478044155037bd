"""Runs somviz and its peers side by side, each on one thread in a process of its own.

Usage: compare.py SOMVIZ CHART.svg
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import pyplot, rcParams
from numpy.typing import NDArray

HERE = Path(__file__).parent
CLOUDS = 12
EPOCHS = {"somviz": 30, "FAISS": 4, "SuperKMeans": 4, "XPySom": 1, "Somoclu": 2, "kohonen": 2, "MiniSom": 1}
FAST, SLOW = list(EPOCHS)[:4], list(EPOCHS)[4:]
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

Rows = NDArray[np.floating]


class Case(NamedTuple):
    title: str
    rows: Rows
    side: int
    tools: list[str]


class Result(NamedTuple):
    seconds: float  # an epoch
    weights: NDArray[np.float64]


def unit_range(cells: Rows) -> Rows:
    return np.asarray((cells - cells.min(0)) / np.ptp(cells, axis=0), np.float32)


def clouds(rows: int, columns: int, groups: bool, falling: bool) -> Rows:
    """With a falling spectrum, the spread along the jth of some random axes is j ** -0.7."""
    random = np.random.default_rng(0)
    centres = random.uniform(0, 8 * groups, (CLOUDS, columns))
    cells = centres[random.integers(CLOUDS, size=rows)] + random.normal(size=(rows, columns))
    if not falling:
        return unit_range(cells)
    axes = np.linalg.qr(random.normal(size=(columns, columns)))[0]
    return np.asarray(cells * np.arange(1, columns + 1) ** -0.7 @ axes, np.float32)


def mlbench(name: str) -> Rows:
    script = f'data({name}, package="mlbench"); write.csv(Filter(is.numeric, {name}), row.names=FALSE)'
    return unit_range(np.loadtxt(run("Rscript", "-e", script).splitlines(), delimiter=",", skiprows=1))


def cases() -> Iterator[Case]:
    for rows, columns, side in [(100_000, 32, 20), (50_000, 128, 50), (20_000, 768, 40), (50_000, 16, 200)]:
        for groups in (True, False):
            title = f"{rows:,} x {columns}, {'groups' if groups else 'no groups'}"
            tools = FAST + SLOW if groups and side == 20 else FAST
            yield Case(title, clouds(rows, columns, groups, falling=columns == 768), side, tools)
    yield Case("Letter, 20,000 x 16", mlbench("LetterRecognition"), 26, FAST + SLOW)
    yield Case("Satellite, 6,435 x 36", mlbench("Satellite"), 20, FAST)
    yield Case("Shuttle, 58,000 x 9", mlbench("Shuttle"), 35, FAST)


def run(*command: object, **variables: str) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=ONE_THREAD | variables)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def widest_blas() -> dict[str, str]:
    """FAISS brings an old OpenBLAS, which runs at a quarter of its speed on a processor newer than itself."""
    flags = Path("/proc/cpuinfo").read_text().split()
    kernels = [kernel for flag, kernel in [("avx512vl", "SkylakeX"), ("avx2", "Haswell")] if flag in flags]
    return {"OPENBLAS_CORETYPE": kernels[0]} if kernels else {}


def fit_peer(tool: str, table: Path, side: int, epochs: int, mode: str = "batch") -> Result:
    saved, columns = table.with_suffix(".weights"), np.load(table, mmap_mode="r").shape[1]
    if tool == "kohonen":
        output = run("Rscript", HERE / "fit_kohonen.R", table, side, epochs, saved, columns, mode)
    else:
        variables = widest_blas() if tool == "FAISS" else {}
        script = HERE / "fit_peer.py"
        output = run(sys.executable, script, tool, table, side, epochs, saved, **variables)
    return Result(float(output.split()[-1]), np.fromfile(saved).reshape(side**2, -1))


def compare(case: Case) -> dict[str, Result]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "rows.npy"
        np.save(table, case.rows)
        return {tool: fit_peer(tool, table, case.side, EPOCHS[tool]) for tool in case.tools}


def wall_seconds(*command: object) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return time.perf_counter() - start

    return min(once() for _ in range(20))


def compare_start(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        iris, picture = HERE / "../../examples/data/iris.csv", Path(folder) / "iris.svg"
        ours = wall_seconds(program, "map", iris, "--label", "species", "--plot", picture)
    theirs = wall_seconds(sys.executable, "-c", "import minisom")
    print(f"\nIris to SVG: {1e3 * ours:.1f} ms, {ours / theirs:.2f} of the time to import MiniSom")


def draw(tables: dict[str, dict[str, Result]], path: str) -> None:
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "somviz", "font.size": 9})
    figure, panels = pyplot.subplots(1, len(tables), figsize=(9, 2.6), sharey=True, layout="constrained")
    for panel, (title, results) in zip(panels, tables.items(), strict=True):
        times = [1e3 * result.seconds for result in results.values()]
        bars = panel.barh(list(results), times, color=["#0072b2"] + ["#b0b0b0"] * (len(results) - 1))
        panel.bar_label(
            bars, [f"{value:,.0f}" if value >= 10 else f"{value:.1f}" for value in times], padding=3
        )
        panel.set(title=title, xlim=(0, 1.25 * max(times)), xticks=[])
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.suptitle("Milliseconds for an epoch on one thread")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    program, chart = sys.argv[1:]
    tables = {}
    print(f"| Rows | Map | somviz, ms | {' | '.join(list(EPOCHS)[1:])} |")
    print("|---|---|" + "--:|" * len(EPOCHS))
    for case in cases():
        results = compare(case)
        ours, grid = results["somviz"], f"{case.side}x{case.side}"
        ratios = [
            f"{results[tool].seconds / ours.seconds:,.1f}" if tool in results else "" for tool in EPOCHS
        ]
        cells = [case.title, grid, f"{1e3 * ours.seconds:.1f}", *ratios[1:]]
        print(f"| {' | '.join(cells)} |", flush=True)
        if len(results) == len(EPOCHS):
            tables[f"{case.title}, {grid}"] = results
    compare_start(program)
    draw(tables, chart)


if __name__ == "__main__":
    main()
