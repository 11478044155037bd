"""Scores the default SOM against kohonen, on the same scaled rows.

Usage: quality.py SOMVIZ TABLE.csv...    Each table has a header, and its class in the last column.
"""

import csv
import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from compare import fit_peer, run
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.preprocessing import minmax_scale

Points = NDArray[np.float64]
KOHONENS_EPOCHS = 100


class Table(NamedTuple):
    path: Path
    header: list[str]
    scaled: Points


def read(path: Path) -> Table:
    header, *rows = csv.reader(path.read_text().splitlines())
    scaled = minmax_scale([[float(cell) for cell in row[:-1]] for row in rows])
    return Table(path, header, scaled)


def print_grids(program: str, tables: list[Table]) -> None:
    print("| Table | Quantization error | kohonen's | Topographic error |\n|---|--:|--:|--:|")
    for table in tables:
        flags = ["--label", table.header[-1], "--algorithm", "som", "--grid", "10x10", "--lattice", "rect"]
        ours = json.loads(run(program, "map", table.path, *flags, "--scale", "minmax", "--json"))
        with tempfile.TemporaryDirectory() as folder:
            rows = Path(folder) / "rows.npy"
            np.save(rows, np.ascontiguousarray(table.scaled, np.float32))
            weights = fit_peer("kohonen", rows, 10, KOHONENS_EPOCHS, "online").weights
        theirs = pairwise_distances_argmin_min(table.scaled, weights)[1].mean()
        errors = f"{ours['quantization_error']:.3f} | {theirs:.3f} | {ours['topographic_error']:.3f}"
        print(f"| {table.path.stem} | {errors} |")


def main() -> None:
    program, *paths = sys.argv[1:]
    tables = [read(Path(path)) for path in paths]
    print_grids(program, tables)


if __name__ == "__main__":
    main()
