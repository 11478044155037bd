import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from somviz import HSOM, SOM


@pytest.mark.filterwarnings("ignore:row 1 is a row without any value")
def test_rows_take_the_metaclusters_of_their_units(frame):
    grid, found = SOM().fit(frame), HSOM().fit(frame)
    frame.iloc[0] = np.nan
    of_row = grid.metaclusters(found, frame)
    assert of_row[0] == -1
    assert list(of_row[1:]) == list(grid.metaclusters(found)[grid.predict(frame[1:])])
    assert np.mean(of_row == found.segments(frame)) > 0.95
    assert set(grid.metaclusters(found, count=5)) == set(range(5))


def test_the_spanning_tree_is_as_short_as_scipys():
    weights = np.random.default_rng(0).normal(size=(48, 4))
    tree = SOM(grid=(8, 6), scale="none").set_weights(weights).spanning_tree()
    distances = cdist(weights, weights)
    assert tree.length.sum() == pytest.approx(minimum_spanning_tree(distances).sum())
    assert tree.length[1:] == pytest.approx(distances[range(1, 48), tree.parent[1:]])
    assert len(set(zip(tree.x, tree.y, strict=True))) == 48


def test_samples_come_from_a_column_or_from_counts(frame):
    grid, found = SOM().fit(frame), HSOM().fit(frame)
    table = frame.assign(sample=["<a>", "b", "c"] * 50)
    counts = pd.crosstab(table["sample"], grid.metaclusters(found, frame))
    counted = grid.plot(table, others=[found], view="samples").svg
    assert "&lt;a&gt;" in counted
    assert grid.plot(others=[found], shares=counts, view="samples").svg == counted
    with pytest.raises(ValueError, match="a row for each sample"):
        grid.plot(shares=[1, 2])
