"""Segments, names and each row's score."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from somviz import HSOM, SOM, InputError, PPoSOM, cluster


def test_cuts_nest_and_names_survive_a_pickle(cells):
    model = HSOM(experiments=5).fit(cells)
    assert_array_equal(model.segments(cells), model.segments_)
    assert len(set(zip(model.segments(cells, 2), model.segments(cells, 6), strict=True))) == 6
    made = model.names()
    assert len(set(made)) == model.n_segments_
    assert pickle.loads(pickle.dumps(model.rename({0: "東京"}))).names() == ["東京", *made[1:]]
    with pytest.raises(InputError, match="can be cut into"):
        model.names(model.n_leaves_ + 1)


def test_the_printed_summary_of_one_cloud_describes_its_segments():
    cloud = np.random.default_rng(0).normal(size=(200, 2))
    model = HSOM(experiments=5).fit(cloud).rename({0: "mine"})
    assert model.n_clusters_ == 1
    summary = model.summary(cloud)
    lines = str(summary).splitlines()[-model.n_segments_ :]
    assert lines[0].startswith(f'segment 1 "mine": {summary.traits("segment")["1"][0]}')
    assert "\n1:" not in str(summary)


@pytest.mark.parametrize("kind", [HSOM, SOM, PPoSOM])
def test_a_far_row_scores_lowest(kind, cells):
    model = kind().fit(cells)
    rows = np.array(cells[:20], float)
    rows[7, 1] += 30 * np.std(cells[:, 1])
    assert model.score_samples(rows).argmin() == 7 and model.distances(rows)[7] > 1
    assert model.explain(rows)[7].argmax() == 1
    assert_allclose(model.explain(rows).sum(axis=1), 1)


def test_k_means_becomes_a_model(cells):
    labels = cluster.kmeans(cells, 4, standardize=False).labels
    assert_array_equal(HSOM.from_labels(cells, labels, standardize=False).predict(cells), labels)


def test_the_summary_says_when_gaps_leave_fewer_clusters_than_were_asked_for():
    gap = np.nan
    rows = np.array([[2, 1], [gap, 3], [2, 1], [3, 0], [4, gap], [1, gap], [0, 0], [gap, 3], [2, gap]])
    model = HSOM(clusters=7, experiments=2).fit(rows)
    assert model.n_clusters_ == 6
    assert "too few cells for the 7 that were asked for" in str(model.summary(rows))
