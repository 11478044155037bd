"""Times `somviz cluster` against mclust's default search, and on a growing table, in processor seconds.

Usage: hsom_speed.py SOMVIZ. Needs NumPy, and R with mclust.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

COLUMNS, CLUSTERS, REPEATS = 10, 6, 5
MCLUST = """
suppressMessages(library(mclust))
x <- read.csv(commandArgs(TRUE)[1])
seconds <- sum(system.time(fit <- Mclust(x, verbose = FALSE))[1:2])
cat(seconds, fit$G)
"""


def clouds(rows: int, columns: int = COLUMNS) -> np.ndarray:
    """Unit normal clouds around the same centres at any size."""
    random = np.random.default_rng(0)
    centres = random.normal(0, 2.5, (CLUSTERS, columns))
    return centres[random.integers(CLUSTERS, size=rows)] + random.normal(size=(rows, columns))


def spent_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cluster(somviz: str, table: Path) -> tuple[float, int]:
    """The least time of the whole process on one thread, and the count that it found."""
    times = []
    for _ in range(REPEATS):
        before = spent_by_children()
        summary = subprocess.check_output([somviz, "cluster", table, "--json", "--quiet", "--threads", "1"])
        times.append(spent_by_children() - before)
    return min(times), json.loads(summary)["clusters"]


def compare(somviz: str, folder: Path) -> None:
    text, binary = folder / "clouds.csv", folder / "clouds.npy"
    header = ",".join(f"x{column + 1}" for column in range(COLUMNS))
    np.savetxt(text, clouds(2000), fmt="%.6f", delimiter=",", header=header, comments="")
    peer, count = subprocess.check_output(["Rscript", "-e", MCLUST, text], text=True).split()
    seconds, found = cluster(somviz, text)
    print("| Program | Rows | Seconds | Clusters |\n|---|---|---|---|")
    print(f"| mclust, its default search alone | 2,000 | {float(peer):.2f} | {count} |")
    print(
        f"| `somviz cluster`, {float(peer) / seconds:.0f} times as fast | 2,000 | {seconds:.3f} | {found} |"
    )
    for columns, missing in (COLUMNS, 0.15), (100, 0), (100, 0.15):
        is_missing = np.random.default_rng(1).random((2000, columns)) < missing
        np.save(binary, np.where(is_missing, np.nan, clouds(2000, columns)))
        seconds, found = cluster(somviz, binary)
        what = f"{columns} columns, {missing:.0%} of cells missing"
        print(f"| `somviz cluster`, {what} | 2,000 | {seconds:.3f} | {found} |")
    for rows in (100_000, 1_000_000):
        np.save(binary, clouds(rows))
        seconds, found = cluster(somviz, binary)
        print(f"| `somviz cluster` | {rows:,} | {seconds:.3f} | {found} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        compare(sys.argv[1], Path(scratch))
