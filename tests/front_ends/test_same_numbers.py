"""R, Python, C and the program each train on one mixed table, and say the same of new rows.

.ci/checks/r runs this, with the two programs and the two packages on their paths.
"""

import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import somviz

HERE = Path(__file__).parent
pytestmark = pytest.mark.filterwarnings("ignore::somviz.Note")


def customers(count):
    """An id, skewed money, a code for missing, gaps, categories, a worded flag and a date."""
    random = np.random.default_rng(1)
    group = random.integers(3, size=count)
    table = pd.DataFrame(
        {
            "customer_id": 5000 + np.arange(count),
            "income": np.exp(random.normal(9 + group, 1.2)).round(2),
            "age": random.normal(25 + 20 * group, 3).round(),
            "visits": random.normal(np.array([30, 5, 18])[group], 2).round(1),
            "region": np.array(["Nord", "Süd", "Ost", "West"])[group + random.integers(2, size=count)],
            "channel": random.choice(["shop", "web", "phone"], count),
            "member": np.where(random.random(count) < 0.2 + 0.3 * group, "yes", "no"),
            "joined": np.datetime64("2021-01-01") + random.integers(900, size=count),
            "plan": np.array(["basic", "plus", "top"])[(group + (random.random(count) < 0.15)) % 3],
            "value": random.normal(100 * group, 20).round(1),
        }
    )
    table.loc[::23, "age"] = -999
    for step, column in enumerate(["visits", "region", "member"], 17):
        table.loc[3::step, column] = None
    return table


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, table = tmp_path_factory.mktemp("front_ends"), customers(360)
    table[:300].to_csv(folder / "known.csv", index=False)
    table[300:].drop(columns=["plan", "value"]).to_csv(folder / "new.csv", index=False)
    return folder


def printed(script, folder):
    done = subprocess.run(["bash", "-euc", script], cwd=folder, stdout=subprocess.PIPE, check=True)
    return pd.read_csv(io.BytesIO(done.stdout))


@pytest.fixture(scope="module")
def from_c(folder):
    return printed("front_end_results", folder)


def test_the_table_is_read_as_a_mixed_one(folder, from_c):
    model = somviz.PPoSOM(ignore=["plan", "value"]).fit(pd.read_csv(folder / "known.csv"))
    assert list(model.kinds_.values()) == ["number"] * 3 + ["category"] * 2 + ["flag"]
    assert model.weights_[:, 1].min() > 0
    assert from_c.notna().all(axis=None)
    assert from_c.cluster.nunique() == from_c.plan.nunique() == 3


def test_r(folder, from_c):
    assert_frame_equal(printed(f"Rscript '{HERE}/results.R'", folder), from_c, rtol=1e-10, atol=0)


def test_python(folder, from_c):
    known, new = pd.read_csv(folder / "known.csv"), pd.read_csv(folder / "new.csv")
    rows = known.drop(columns=["plan", "value"])
    x, y = somviz.PPoSOM().fit(rows).transform(new).T
    hsom, classifier = somviz.HSOM().fit(rows), somviz.SOMClassifier().fit(rows, known.plan)
    results = {
        "x": x,
        "y": y,
        "cluster": hsom.predict(new) + 1,
        "distance": hsom.distances(new),
        "unit": classifier.winners(new).unit,
        "plan": classifier.predict(new),
        "basic": classifier.predict_proba(new)[:, 0],
        "value": somviz.SOMRegressor().fit(rows, known.value).predict(new),
    }
    assert_frame_equal(pd.DataFrame(results), from_c, rtol=1e-10, atol=0)


def test_program(folder, from_c):
    def projected(flags):
        train = f"somviz map known.csv {flags} --model saved.model --quiet"
        return printed(f"{train}; somviz project saved.model new.csv --out - --quiet", folder)

    results = projected("--ignore plan,value --cluster")[["x", "y", "cluster", "distance"]].copy()
    classes = projected("--ignore value --target plan")
    results[["unit", "plan", "basic"]] = classes[["unit", "predicted", "probability_basic"]]
    results["value"] = projected("--ignore plan --target value").predicted
    assert_frame_equal(results, from_c, rtol=0, atol=1e-6)  # it prints six decimals


def test_r_and_the_program_read_each_others_models(folder, from_c):
    script = """
        somviz map known.csv --ignore plan --target value --model theirs.model --quiet
        Rscript -e 'library(somviz)' \\
            -e 'sv_save(sv_som(read.csv("known.csv"), ignore = "plan", target = "value"), "ours.model")' \\
            -e 'write.csv(predict(sv_load("theirs.model"), read.csv("new.csv")))'
    """
    np.testing.assert_allclose(printed(script, folder).predicted, from_c.value, rtol=1e-10)
    projected = printed("somviz project ours.model new.csv --out - --quiet", folder)
    np.testing.assert_allclose(projected.predicted, from_c.value, rtol=0, atol=1e-6)
