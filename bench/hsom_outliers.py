"""Trains on half of the usual class of the Shuttle data, and ranks all the other rows by how odd they are.

Usage: hsom_outliers.py SOMVIZ. Needs pandas, scikit-learn, and R with mlbench.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score

EXPORT = 'data(Shuttle, package = "mlbench"); write.csv(Shuttle, row.names = FALSE)'
SEEDS = range(3)


def distances(somviz: str, folder: Path, seed: int) -> np.ndarray:
    run = [somviz, "cluster", "train.csv", "--seed", str(seed), "--model", "usual.model", "--quiet"]
    subprocess.run(run, cwd=folder, check=True)
    printed = subprocess.check_output([somviz, "project", "usual.model", "test.csv", "--quiet"], cwd=folder)
    return np.asarray(pd.read_csv(io.BytesIO(printed))["distance"])


def compare(somviz: str, folder: Path) -> None:
    rows = pd.read_csv(io.BytesIO(subprocess.check_output(["Rscript", "-e", EXPORT])))
    classes = rows.pop("Class")
    is_trained = (classes == "Rad.Flow") & (np.random.default_rng(0).random(len(rows)) < 0.5)
    train, test, classes = rows[is_trained], rows[~is_trained], classes[~is_trained]
    train.to_csv(folder / "train.csv", index=False)
    test.to_csv(folder / "test.csv", index=False)
    is_odd, is_rare = np.asarray(classes != "Rad.Flow"), np.asarray(classes != "High")
    ours = [distances(somviz, folder, seed) for seed in SEEDS]
    forests = [
        -IsolationForest(random_state=seed).fit(train.values).score_samples(test.values) for seed in SEEDS
    ]
    print("| Score | AUC, all other classes | AUC, without the class High |\n|---|---|---|")
    for name, runs in ("`distance`", ours), ("IsolationForest", forests):
        whole = np.mean([roc_auc_score(is_odd, scores) for scores in runs])
        rare = np.mean([roc_auc_score(is_odd[is_rare], scores[is_rare]) for scores in runs])
        print(f"| {name} | {whole:.4f} | {rare:.4f} |")
    print(f"\nNew usual rows that are outliers: {np.mean([scores[~is_odd] > 1 for scores in ours]):.2%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        compare(str(Path(sys.argv[1]).resolve()), Path(scratch))
