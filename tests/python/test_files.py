"""Several files, FCS, and each group's share in each sample."""

import gc
import pickle
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from somviz import HSOM, SOM, Note, PPoSOM, read_files, read_table

PATHS = ["one.csv", Path("two.csv")]


@pytest.fixture(autouse=True)
def two_files(own_folder):
    """Two clouds, with 150 and 50 rows in one file, and 20 and 80 in the other."""
    random = np.random.default_rng(0)
    for path, sizes in zip(PATHS, [(150, 50), (20, 80)], strict=True):
        cells = random.normal(size=(sum(sizes), 2)) + np.repeat([0, 20], sizes)[:, None]
        pd.DataFrame(cells, columns=["u", "v"]).to_csv(path, index=False)


def test_a_list_of_paths_is_one_table():
    table = read_table(PATHS)
    gc.collect()
    assert_array_equal(table.values, np.vstack([read_table(path).values for path in PATHS]))
    assert list(table.descriptions["sample"]) == ["one.csv"] * 200 + ["two.csv"] * 100


def test_shares_count_every_row_of_files_that_were_drawn():
    with warnings.catch_warnings():
        warnings.simplefilter("error", Note)
        files = read_files(PATHS, draw=150, seed=3)
    assert "drew 150 of the 300 rows" in files.table.notes[0]
    assert (len(files.table), files.rows, [len(piece) for piece in files]) == (150, [200, 100], [200, 100])
    som, hsom = SOM(grid=(4, 4)).fit(files.table), HSOM(clusters=2).fit(files.table)
    found = som.shares(files, others=[hsom])
    assert (found.samples, found.groups) == (["one.csv", "two.csv"], hsom.names())
    order = np.argsort(found.counts[0])
    assert_array_equal(found.counts[:, order], [[50, 150], [80, 20]])
    assert_allclose(found.shares[:, order], [[0.25, 0.75], [0.8, 0.2]])
    assert "two.csv" in hsom.plot(view="samples", shares=found).svg
    assert_array_equal(hsom.shares(read_table(PATHS)).counts, found.counts)
    assert_array_equal(som.shares(files).counts[1], np.bincount(som.predict(files[-1]), minlength=16))


def test_a_frame_names_its_samples():
    frame = pd.read_csv("one.csv").assign(site=["near"] * 150 + ["far"] * 50)
    hsom = HSOM(clusters=2).fit(frame)
    assert_array_equal(hsom.shares(frame, "site").counts, [[150, 0], [0, 50]])
    with pytest.raises(ValueError, match="polar map has no groups"):
        PPoSOM(epochs=1).fit(frame).shares(frame, "site")
    with pytest.raises(ValueError, match="pass model="):
        hsom.shares(read_files(PATHS, columns=["v", "u"]))


def test_an_fcs_table_keeps_its_arcsinh_through_a_pickle():
    cells = np.random.default_rng(0).lognormal(5, 2, (50, 1)).astype("<f4")
    text = "/$PAR/1/$TOT/50/$DATATYPE/F/$BYTEORD/1,2,3,4/$P1N/B1/$P1S/CD4/$P1B/32/"
    start = 58 + len(text)
    header = f"FCS3.1    {58:8}{start - 1:8}{start:8}{start + cells.nbytes - 1:8}{0:8}{0:8}"
    Path("tube.fcs").write_bytes((header + text).encode() + cells.tobytes())
    table = pickle.loads(pickle.dumps(read_table("tube.fcs")))
    by_hand = SOM(grid=(3, 3), scale="minmax").fit(np.arcsinh(cells.astype(float) / 150))
    assert_allclose(SOM(grid=(3, 3)).fit(table).weights_, 150 * np.sinh(by_hand.weights_), rtol=1e-4)
