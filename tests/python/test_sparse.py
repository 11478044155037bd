"""SciPy's matrices, and sparse files through Python and the program, against the same rows dense."""

import csv
import json
import os
import pickle
import re
import subprocess
import tracemalloc

import numpy as np
import pytest
from scipy import io, sparse
from sklearn.datasets import dump_svmlight_file

import somviz
from somviz import SOM, cluster

TOPICS, TERMS = ["ant", "bee", "<cow>"], 300
NAMES = [f"{TOPICS[term % 3]}{term}" for term in range(TERMS)]
LABELS = np.arange(240) % 3


@pytest.fixture
def dense():
    random = np.random.default_rng(0)
    chances = np.where(np.arange(TERMS) % 3 == LABELS[:, None], 0.3, 0.01)
    return (random.random(chances.shape) < chances) * random.integers(1, 4096, chances.shape) / 1024


@pytest.fixture
def run(dense, tmp_path):
    dump_svmlight_file(dense, LABELS, str(tmp_path / "rows.svm"))
    (tmp_path / "terms.txt").write_text("\n".join(NAMES))

    def program(command, *flags):
        words = [os.environ["SOMVIZ"], command, "rows.svm", "--vocabulary", "terms.txt", *flags]
        return subprocess.run(words, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    return program


def scrambled(dense):
    """Each row's entries are in falling order, and each is there twice with half its value."""
    rows = sparse.csr_matrix(dense[:, ::-1])
    arrays = np.repeat(rows.data / 2, 2), np.repeat(TERMS - 1 - rows.indices, 2), 2 * rows.indptr
    return sparse.csr_matrix(arrays, dense.shape)


@pytest.mark.parametrize("convert", [sparse.csr_matrix, sparse.csc_matrix, sparse.coo_array, scrambled])
def test_every_form_gives_the_map_of_the_dense_rows(dense, convert):
    rows = convert(dense)
    entries = rows.nnz
    model = SOM(grid=(5, 4), epochs=2).fit(rows)
    expected = SOM(grid=(5, 4), epochs=2, scale="none").fit(dense)
    np.testing.assert_allclose(model.weights_, expected.weights_, atol=1e-6)
    np.testing.assert_array_equal(model.predict(rows), model.predict(dense))
    assert rows.nnz == entries


def test_rows_are_borrowed():
    rows = sparse.random(3000, 2000, 0.05, "csr", np.float32, random_state=0)
    tracemalloc.start()
    SOM(grid=(2, 2), epochs=1).fit(rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < rows.data.nbytes


def test_pieces_give_the_same_map(dense):
    rows = sparse.csr_matrix(dense)
    model = SOM(grid=(4, 4), epochs=2, scale="none")
    whole = model.fit(rows).weights_
    np.testing.assert_allclose(
        model.fit_pieces(lambda: [rows[:100], rows[:0], rows[100:]]).weights_, whole, atol=1e-9
    )
    with pytest.raises(ValueError, match="scale=none"):
        SOM().fit_pieces(lambda: [rows])


def test_top_terms_are_those_of_a_units_topic(dense):
    model = SOM(grid=(3, 3), distance="cosine").fit(sparse.csr_matrix(dense))
    terms = model.top_terms(3, NAMES)
    for unit, label in zip(model.predict(dense), LABELS, strict=True):
        assert [term.rstrip("0123456789") for term in terms[unit]] == 3 * [TOPICS[label]]


def test_files_are_read_as_their_writers_mean_them(dense, tmp_path):
    io.mmwrite(tmp_path / "rows.mtx", sparse.csc_matrix(dense))
    dump_svmlight_file(dense, LABELS, str(tmp_path / "rows.svm"))
    for name in "rows.mtx", "rows.svm":
        table = pickle.loads(pickle.dumps(somviz.read_table(tmp_path / name)))
        np.testing.assert_array_equal(table.values.toarray(), dense)
    assert list(table.labels) == list(map(str, LABELS))
    assert somviz.metrics.adjusted_rand(cluster.kmeans(table, 3, distance="cosine").labels, LABELS) == 1
    assert "x0" in SOM(grid=(3, 3)).fit(somviz.read_table(tmp_path / name)).features_


def test_the_summary_is_that_of_the_dense_rows(run, dense, tmp_path):
    flags = ["--algorithm", "som", "--grid", "4x3", "--epochs", "3", "--json"]
    found = json.loads(run("map", *flags))
    np.savetxt(
        tmp_path / "rows.csv",
        np.c_[dense, LABELS],
        delimiter=",",
        header=",".join([*NAMES, "label"]),
        comments="",
    )
    words = [
        os.environ["SOMVIZ"],
        "map",
        tmp_path / "rows.csv",
        "--label",
        "label",
        "--scale",
        "none",
        *flags,
    ]
    expected = json.loads(subprocess.check_output(words))
    for name in "quantization_error", "topographic_error", "trustworthiness", "row_distance":
        assert found[name] == pytest.approx(expected[name], abs=1e-6)
    for own, other in zip(found["class_profiles"], expected["class_profiles"], strict=True):
        np.testing.assert_allclose(own["contrasts"], other["contrasts"], atol=1e-9)


def test_the_program_names_units_by_their_terms(run, tmp_path):
    pictures = ["--plot", "units:units.svg", "--plot", "planes:planes.svg", "--plot", "report.html"]
    run(
        "map",
        "--algorithm",
        "som",
        "--grid",
        "4x3",
        "--export",
        "units.csv",
        "--top-terms",
        "2",
        "--colour",
        "bee1",
        *pictures,
    )
    units = list(csv.DictReader((tmp_path / "units.csv").read_text().splitlines()))
    drawn = (tmp_path / "units.svg").read_text()
    assert len(units) == 12
    assert all(unit["term_1"].replace("<", "&lt;").replace(">", "&gt;") in drawn for unit in units)
    assert "<cow>" not in drawn
    assert "these 24 vary most" in (tmp_path / "planes.svg").read_text()
    assert len(re.findall('"isUsed"', (tmp_path / "report.html").read_text())) == 200
    assert '"name":"bee1"' in (tmp_path / "report.html").read_text().replace('": "', '":"')


def test_the_program_clusters_by_cosine(run):
    found = json.loads(
        run("cluster", "--method", "kmeans", "--clusters", "3", "--distance", "cosine", "--json")
    )
    assert found["adjusted_rand"] == 1


def test_a_vocabulary_names_the_columns_of_a_matrix(dense, tmp_path):
    rows = sparse.csr_matrix(dense)
    table = somviz.read_table(rows, vocabulary=np.array(NAMES))
    som, plain = SOM(grid=(3, 2)).fit(table), SOM(grid=(3, 2)).fit(rows)
    assert np.shares_memory(table.values.data, rows.data)
    assert som.top_terms(3) == plain.top_terms(3, NAMES)
    assert list(som.predict(rows)) == list(som.predict(table)) == list(plain.predict(rows))
    term = next(terms[0] for terms in som.top_terms(1) if "<" not in terms[0])
    picture = som.plot(pickle.loads(pickle.dumps(table)), view="units")
    assert term in picture.svg and term in som.plot(table).html()
    assert som.summary(table)["columns"][:3] == NAMES[:3]
    som.save(tmp_path / "model")
    assert somviz.load(tmp_path / "model").features_ == NAMES
    with pytest.raises(ValueError, match="2 names, and the matrix 300 columns"):
        somviz.read_table(rows, vocabulary=["a", "b"])
    with pytest.raises(ValueError, match="twice"):
        somviz.read_table(rows, vocabulary=["a"] * TERMS)
    with pytest.raises(TypeError, match="only vocabulary"):
        somviz.read_table(rows)
