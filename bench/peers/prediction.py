"""Cross-validates `somviz map --target` and kohonen's supervised map, on the same folds and the same grid.

Usage: prediction.py SOMVIZ CACHE [TABLE.csv | FOLDER ...]. The class comes last in each table. kohonen's
predictions are kept in the folder CACHE. Needs NumPy, and R with kohonen.
"""

import csv
import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

Rows = list[list[str]]
FOLDS = 5
PEER = Path(__file__).with_name("predict_kohonen.R")
NIR = """data(nir, package = 'kohonen')
write.csv(with(nir, cbind(spectra, composition, temperature)), row.names = FALSE)"""


def write(path: Path, rows: Rows) -> str:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return str(path)


def output(*command: object) -> Rows:
    return list(csv.reader(subprocess.check_output([str(part) for part in command], text=True).splitlines()))


class Trial:
    """One table, with its target last, and the folds and the size of map that both sides get."""

    def __init__(self, table: Rows, scratch: Path) -> None:
        self.header, self.rows, self.scratch = table[0], table[1:], scratch
        self.known = np.array([row[-1] for row in self.rows])
        self.folds = np.random.default_rng(0).permutation(len(self.rows)) % FOLDS
        self.side = round((5 * (len(self.rows) * (1 - 1 / FOLDS)) ** 0.5) ** 0.5)

    def part(self, name: str, chosen: np.ndarray, columns: int) -> str:
        rows = [[*self.rows[row][:columns], f"row {row}"] for row in np.flatnonzero(chosen)]
        return write(self.scratch / name, [[*self.header[:columns], "row id"], *rows])

    def ours(self, somviz: str, *flags: str) -> list[dict[str, str]]:
        """Each row as `project` writes it, from a table without the target."""
        placed: dict[int, dict[str, str]] = {}
        model, width = self.scratch / "model", len(self.header)
        for fold in range(FOLDS):
            training = self.part("training.csv", self.folds != fold, width)
            grid = f"{self.side}x{self.side}"
            output(
                somviz,
                "map",
                training,
                "--target",
                width,
                "--grid",
                grid,
                "--model",
                model,
                "--quiet",
                *flags,
            )
            names, *rows = output(
                somviz, "project", model, self.part("new.csv", self.folds == fold, width - 1), "--quiet"
            )
            for index, row in zip(np.flatnonzero(self.folds == fold), rows, strict=True):
                placed[int(index)] = dict(zip(names, row, strict=True))
        return [placed[index] for index in range(len(self.rows))]

    def theirs(self, cache: Path, *arguments: str) -> np.ndarray:
        """A row of predictions for each of kohonen's two ways."""
        key = repr((self.rows, self.side, arguments, PEER.read_text())).encode()
        kept = cache / f"{hashlib.sha256(key).hexdigest()}.csv"
        if not kept.exists():
            table = write(self.scratch / "table.csv", [self.header, *self.rows])
            folds = write(self.scratch / "folds.txt", [[str(fold)] for fold in self.folds])
            write(kept, output("Rscript", PEER, table, folds, self.side, *arguments))
        return np.array(list(csv.reader(kept.read_text(encoding="utf-8").splitlines()))).T


def compare_classes(somviz: str, cache: Path, tables: list[Path], scratch: Path) -> None:
    print("| Table | Grid | Accuracy | `xyf` | Log loss |\n|---|---|---|---|---|")
    scores = []
    for table in tables:
        trial = Trial(list(csv.reader(table.read_text(encoding="utf-8").splitlines())), scratch)
        theirs = (trial.theirs(cache, "classes", "scaled") == trial.known).mean(axis=1).max()
        placed = trial.ours(somviz, "--kind", f"{len(trial.header)}=category")
        ours = np.mean([row["predicted"].lstrip("'") for row in placed] == trial.known)
        given = [
            float(row.get(f"probability_{known}") or 0)
            for row, known in zip(placed, trial.known, strict=True)
        ]
        scores.append((ours, theirs, -np.log(np.maximum(given, 1e-6)).mean()))
        figures = " | ".join(f"{score:.3f}" for score in scores[-1])
        print(f"| {table.stem} | {trial.side}x{trial.side} | {figures} |", flush=True)
    print("| Mean | | " + " | ".join(f"{score:.3f}" for score in np.mean(scores, axis=0)) + " |")
    leads = np.array([ours - theirs for ours, theirs, _ in scores])
    print(f"\nAhead on {(leads > 0).sum()}, level on {(leads == 0).sum()}, behind on {(leads < 0).sum()}.")


def compare_spectra(somviz: str, cache: Path, scratch: Path) -> None:
    nir = output("Rscript", "-e", NIR)
    channels = nir[0].index("ethanol")
    nir[0][:channels] = [f"channel{channel + 1}" for channel in range(channels)]
    print("\n| Target in `nir` | RMSE | `supersom` |\n|---|---|---|")
    for column in range(channels, len(nir[0])):
        trial = Trial([[*row[:channels], row[column]] for row in nir], scratch)
        peer = np.vstack([trial.theirs(cache, "numbers", scaling) for scaling in ("scaled", "raw")])
        placed = trial.ours(somviz, "--kind", f"{channels + 1}=number")
        predicted = np.vstack([[row["predicted"] for row in placed], np.where(peer == "NA", "nan", peer)])
        errors = np.sqrt(np.nanmean((predicted.astype(float) - trial.known.astype(float)) ** 2, axis=1))
        print(f"| {nir[0][column]} | {errors[0]:.3g} | {errors[1:].min():.3g} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    given_paths = [Path(name) for name in sys.argv[3:]]
    found = [
        table for path in given_paths for table in (sorted(path.rglob("*.csv")) if path.is_dir() else [path])
    ]
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        compare_classes(sys.argv[1], Path(sys.argv[2]), found, Path(folder))
        compare_spectra(sys.argv[1], Path(sys.argv[2]), Path(folder))
