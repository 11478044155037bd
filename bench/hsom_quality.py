"""Scores `somviz cluster` on generated tables, and on tables whose last column is the class.

Usage: hsom_quality.py SOMVIZ [TABLE.csv ...]. Needs NumPy and scikit-learn.
"""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

Array = np.ndarray
Groups = list[Array]  # the rows of each true cluster
SEEDS = range(100, 105)
MISSING = 0.15


def apart(random: np.random.Generator, groups: Groups, distance: float) -> Groups:
    """Moves groups to random centres that are at least `distance` from each other."""
    centres: Groups = []
    reach = distance / 4
    while len(centres) < len(groups):
        centre = random.uniform(-reach, reach, groups[0].shape[1:])
        if all(np.linalg.norm(centre - other) > distance for other in centres):
            centres.append(centre)
        reach *= 1.002
    return [group + centre for group, centre in zip(groups, centres, strict=True)]


def clouds(random: np.random.Generator) -> Iterator[tuple[str, Groups]]:
    def normal(sizes: list[int], columns: int, distance: float) -> Groups:
        return apart(random, [random.normal(size=(size, columns)) for size in sizes], distance)

    stretched = [random.normal(size=(150, 6)) @ random.normal(0, 0.5, (6, 6)) for _ in range(5)]
    yield "Stretched", apart(random, stretched, 7)
    yield "Sizes from 900 to 20", normal([900, 300, 80, 40, 20], 8, 7)
    yield "Skewed", apart(random, [random.gamma(2, 0.7, (250, 4)) for _ in range(4)], 7)
    yield "Heavy tails", apart(random, [random.standard_t(3, (250, 6)) for _ in range(4)], 9)
    yield "Touching", normal([200] * 3, 8, 4.5)
    yield "50 clusters", normal([40] * 50, 2, 6)
    yield "Integers", [np.round(group) for group in normal([150] * 4, 5, 6)]
    yield "30 rows", normal([10] * 3, 2, 7)
    yield "60 rows, 200 columns", normal([20] * 3, 200, 14)
    yield "50 rows in 100,000", normal([50_000, 49_950, 50], 10, 12)
    noise = [np.c_[group, random.normal(size=(120, 25))] for group in normal([120] * 4, 3, 6)]
    yield "25 noise columns", noise
    flags = [np.c_[group, random.random((120, 3)) < [0.5, 0.1, 0.02]] for group in normal([120] * 3, 3, 7)]
    yield "3 random flags", flags


def curves(random: np.random.Generator) -> Iterator[tuple[str, Groups]]:
    def curve(radius: Array | float, angle: Array, blur: float) -> Array:
        on_curve = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return np.asarray(random.normal(on_curve, blur))

    half_turns = random.uniform(0, np.pi, (2, 250))
    yield "Moons", [curve(1, half_turns[0], 0.07), [1, 0.5] - curve(1, half_turns[1], 0.07)]
    yield "Rings", [curve(radius, random.uniform(0, 2 * np.pi, 300), 0.07) for radius in (1, 2, 3)]
    for name, arms, rows, blur in ("Spirals", 2, 500, 0.15), ("Sparse spirals", 3, 100, 0.04):
        radii = np.sqrt(random.uniform(1, 60, (arms, rows)))
        yield name, [curve(radii[arm], radii[arm] + 2 * np.pi * arm / arms, blur) for arm in range(arms)]


def single_clouds(random: np.random.Generator) -> Iterator[tuple[str, Groups]]:
    yield "One normal cloud", [random.normal(size=(500, 10)) @ random.normal(size=(10, 10))]
    yield "One square", [random.random((1000, 2))]
    yield "One 6-cube", [random.random((800, 6))]
    yield "One log-normal cloud", [random.lognormal(size=(1000, 4))]
    yield "One heavy-tailed cloud", [random.standard_t(3, (1000, 4))]
    yield "One cloud of counts", [random.poisson(1.5, (800, 4))]


def with_gaps(random: np.random.Generator) -> Iterator[tuple[str, Groups]]:
    touching = apart(random, list(random.normal(size=(3, 200, 8))), 4.5)
    one_cloud = [random.normal(size=(500, 10)) @ random.normal(size=(10, 10))]
    for name, groups in ("Touching", touching), ("One normal cloud", one_cloud):
        holed = [np.where(random.random(group.shape) < MISSING, np.nan, group) for group in groups]
        yield f"{name}, {MISSING:.0%} of cells missing", holed


def score(somviz: str, table: Path, label: str, *flags: str) -> tuple[int, int, float, float]:
    """The true count, the count found, and the adjusted Rand indices of the clusters and the segments."""
    command = [somviz, "cluster", str(table), "--label", label, "--header", "yes", "--out", "-", "--quiet"]
    rows = list(csv.DictReader(subprocess.check_output([*command, *flags], text=True).splitlines()))
    classes, clusters, segments = ([row[name] for row in rows] for name in (label, "cluster", "segment"))
    indices = adjusted_rand_score(classes, clusters), adjusted_rand_score(classes, segments)
    return len(set(classes)), len(set(clusters)), *indices


def score_generated(somviz: str, table: Path) -> None:
    scores: dict[str, list[tuple[int, int, float, float]]] = {}
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        for name, groups in (*clouds(random), *curves(random), *single_clouds(random), *with_gaps(random)):
            rows = np.c_[np.vstack(groups), np.repeat(range(len(groups)), [len(group) for group in groups])]
            header = ",".join(f"x{column}" for column in range(1, rows.shape[1])) + ",class"
            np.savetxt(table, rows, fmt="%.6g", delimiter=",", header=header, comments="")
            scores.setdefault(name, []).append(score(somviz, table, "class"))
    print(f"| Family | Clusters | Count right, of {len(SEEDS)} | Mean index |\n|---|---|---|---|")
    for name, draws in scores.items():
        true, found, index, _ = np.array(draws).T
        print(f"| {name} | {true[0]:.0f} | {(true == found).sum()} | {index.mean():.2f} |")


def score_given(somviz: str, tables: list[Path]) -> None:
    print("\n| Table | Classes | Clusters | Index of clusters | Of segments | With the count given |")
    print("|---|---|---|---|---|---|")
    for table in tables:
        with table.open(encoding="utf-8") as lines:
            label = next(csv.reader(lines))[-1]
        true, found, index, of_segments = score(somviz, table, label)
        given = score(somviz, table, label, "--clusters", str(true))[2]
        print(f"| {table.stem} | {true} | {found} | {index:.2f} | {of_segments:.2f} | {given:.2f} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        score_generated(sys.argv[1], Path(scratch) / "table.csv")
    score_given(sys.argv[1], [Path(name) for name in sys.argv[2:]])
