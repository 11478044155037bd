"""Python and the program give the same bytes and read each other's models, whatever else the process does."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import somviz
from somviz import HSOM, SOM, PPoSOM
from somviz._load import MAPS


def program(*arguments):
    subprocess.run([os.environ["SOMVIZ"], *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("estimator", MAPS)
def test_maps_are_the_programs(estimator, frame, iris_path):
    program("map", iris_path, "--algorithm", estimator._algorithm, "--model", "theirs.model")
    ours, theirs = estimator().fit(frame), somviz.load("theirs.model")
    estimator().fit(somviz.read_table(iris_path)).save("ours.model")
    assert Path("ours.model").read_bytes() == Path("theirs.model").read_bytes()
    assert type(theirs) is estimator
    assert list(theirs.feature_names_in_) == list(frame.columns)
    assert_array_equal(theirs.transform(frame), ours.transform(frame))
    assert_array_equal(clone(theirs).fit(frame).weights_, ours.weights_)

    program("project", "ours.model", iris_path, "--out", "rows.csv")
    assert_allclose(pd.read_csv("rows.csv")[["x", "y"]], ours.transform(frame), atol=1e-4)


def test_clusters_are_the_programs(frame, iris_path):
    program("cluster", iris_path, "--model", "theirs.model")
    ours, theirs = HSOM().fit(frame), somviz.load("theirs.model")
    assert_array_equal(theirs.assign(frame), ours.assign(frame))
    assert_array_equal(clone(theirs).fit(frame).labels_, ours.labels_)

    ours.save("ours.model")
    program("project", "ours.model", iris_path, "--out", "rows.csv")
    assert_array_equal(pd.read_csv("rows.csv").cluster, ours.labels_ + 1)


def test_a_damaged_model_is_refused(cells):
    SOM().fit(cells).save("a.model")
    os.truncate("a.model", 200)
    with pytest.raises(ValueError, match="short"):
        somviz.load("a.model")


def test_numpys_own_openblas_changes_nothing():
    np.save("rows.npy", np.random.default_rng(0).random((2000, 40)))
    program("map", "rows.npy", "--kernel", "blas", "--epochs", "3", "--model", "theirs.model")
    script = """
import numpy as np
rows = np.load("rows.npy")
product = rows @ rows.T
import somviz
somviz.PPoSOM(kernel="blas", epochs=3).fit(rows).save("ours.model")
assert (rows @ rows.T == product).all()
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "2"})
    assert_array_equal(somviz.load("ours.model").weights_, somviz.load("theirs.model").weights_)


def fitted_weights(_=None):
    rows = np.random.default_rng(0).random((3000, 8))
    return PPoSOM(kernel="blas", epochs=3, threads=2).fit(rows).weights_


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forking_after_a_fit_changes_nothing():
    before = fitted_weights()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        in_child = pool.apply_async(fitted_weights)
        assert_array_equal(fitted_weights(), before)
        assert_array_equal(in_child.get(timeout=60), before)


def test_python_threads_change_nothing():
    with ThreadPoolExecutor(3) as pool:
        assert_array_equal(list(pool.map(fitted_weights, range(3))), [fitted_weights()] * 3)


def test_one_file_holds_a_map_and_its_clusters(frame, iris_path):
    polar, found = PPoSOM().fit(frame), HSOM().fit(frame)
    polar.save("ours.model", found)
    program("map", iris_path, "--cluster", "--model", "theirs.model")
    for path in ("ours.model", "theirs.model"):
        assert_array_equal(somviz.load(path).weights_, polar.weights_)
        assert_array_equal(somviz.load(path, "clusters").predict(frame), found.labels_)
    program("cluster", iris_path, "--model", "clusters.model", "--plot", "clusters.svg")
    assert type(somviz.load("clusters.model")) is HSOM
    with pytest.raises(ValueError, match='no part "map"'):
        somviz.load("clusters.model", "map")
    with pytest.raises(ValueError, match="two of a kind"):
        polar.save("ours.model", polar)
