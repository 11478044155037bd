"""Each result is the one that its name says, by NumPy or scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_score
from sklearn.preprocessing import scale

import somviz
from somviz import HSOM, SOM, Note, PPoSOM, cluster, metrics, suggest_map


def test_winners_hits_and_errors(cells):
    model = SOM(grid=(5, 4)).fit(cells)
    distances = pairwise_distances(model.scaled(cells), model.scaled(model.weights_))
    winners = model.winners(cells)
    assert_array_equal(winners.unit, distances.argmin(axis=1))
    assert_allclose(winners.distance, distances.min(axis=1), atol=1e-5)
    assert_array_equal(model.hits(cells), np.bincount(winners.unit, minlength=20))
    assert_array_equal(model.transform(cells), model.positions_[winners.unit])
    assert model.errors(cells).quantization == pytest.approx(winners.distance.mean(), abs=1e-5)
    assert min(model.trustworthiness(cells)) > 0.85
    assert len(set(cluster.occupied_units(model, cells))) == len(set(winners.unit))


def test_a_grid_with_given_weights():
    model = SOM(grid=(3, 1), lattice="rect", scale="none").set_weights([[0, 0], [3, 4], [3, 5]])
    assert_allclose(model.umatrix_, [[5, 3, 1]], rtol=1e-6)
    assert sorted(model.neighbours(1)) == [0, 2]
    assert_allclose(model.fill([[np.nan, 4.9]]), [[3, 4.9]], rtol=1e-6)
    model.learn_labels([[0, 0], [3, 5]], [7, -1])
    assert list(model.unit_labels()) == [7, None, -1]
    assert list(model.classify([[3, 4], [1, 0]])) == [-1, 7]


def test_training_starts_from_given_weights(cells):
    start = SOM(grid=(6, 1)).fit(cells).weights_
    forwards, backwards = (SOM(grid=(6, 1)).fit_from(each, cells).weights_ for each in (start, start[::-1]))
    assert_allclose(forwards, backwards[::-1], atol=1e-4)


def test_a_codebook_comes_back(frame):
    model = SOM(grid=(4, 3)).fit(frame)
    model.export("iris.cod", "cod")
    assert_allclose(somviz.load("iris.cod").weights_, model.weights_, rtol=1e-5)
    model.export("iris.wts", "wts")
    assert_allclose(somviz.load("iris.wts").weights_, model.weights_, rtol=1e-12)


def test_polar_places(cells, iris):
    model = PPoSOM().fit(cells)
    radius, angle, _, top_attribute = model.project(cells)
    scaled = model.scaled(cells)
    assert_allclose(model.transform(cells).T, radius * [np.cos(angle), np.sin(angle)], atol=1e-9)
    assert_allclose(scaled[range(150), top_attribute], scaled.max(axis=1), atol=1e-6)
    assert_allclose(model.probabilities(cells).sum(axis=1), 1, atol=1e-5)
    assert sorted(PPoSOM(layout="even").fit(cells).sectors_) == [0, 1, 2, 3]
    density = model.scd(cells, iris.species)
    assert density.scd == pytest.approx(metrics.scd_of_radii(scaled, radius, iris.species).scd)
    assert list(density.inter)[-1] == ("versicolor", "virginica")


def test_a_paused_map_resumes(cells):
    model = SOM(epochs=10, stop_after=5).fit(cells)
    assert (len(model.costs_), model.finished_) == (5, False)
    assert_array_equal(model.resume(cells).weights_, SOM(epochs=10).fit(cells).weights_)


def test_pieces_give_the_whole(frame):
    in_pieces = PPoSOM(epochs=5).fit_pieces(lambda: (frame[at : at + 40] for at in range(0, 200, 40)))
    assert_allclose(in_pieces.weights_, PPoSOM(epochs=5).fit(frame).weights_, atol=1e-3)


def test_pieces_that_run_out_are_refused(frame):
    once = iter([frame])
    with pytest.raises(ValueError, match="all 150 rows, not 0"):
        SOM().fit_pieces(lambda: once)


def test_online_pieces_add_up(cells):
    model = SOM(mode="online", grid=(4, 4), steps=300)
    assert not model.partial_fit(cells).finished_
    assert model.partial_fit(cells).finished_


def test_hsom_describes_what_it_found():
    rng = np.random.default_rng(0)
    rows = np.vstack([rng.normal(0, 1, (120, 2)), rng.normal(20, 1, (60, 2))])
    model = HSOM().fit(rows)
    assert model.n_clusters_ == max(model.membership_, key=model.membership_.get) == 2
    assert list(model.labels_) == [0] * 120 + [1] * 60
    assert model.assign([[20, 20]]).probability[0] > 0.99
    assert_allclose(sum(each.share * each.mean for each in model.subgroups_), rows.mean(axis=0), atol=0.3)


def test_scores_agree_with_scikit_learn(cells, iris):
    ward = cluster.ward(cells, 3)
    assert adjusted_rand_score(ward, AgglomerativeClustering(3).fit_predict(scale(cells))) == 1
    assert metrics.adjusted_rand(ward, iris.species) == pytest.approx(adjusted_rand_score(ward, iris.species))
    assert metrics.silhouette(cells, ward, standardize=False) == pytest.approx(silhouette_score(cells, ward))
    criterion = metrics.ccvp(cells, ward)
    assert criterion.ccvp == pytest.approx(criterion.variance + criterion.penalty)


def test_kmeans_centres_are_the_profiles_means(cells):
    labels, centres, inertia = cluster.kmeans(cells, 3, standardize=False)
    profile = cluster.profile(cells, labels)
    assert_allclose(centres, profile.means, atol=1e-4)
    assert list(profile.sizes) == [62, 50, 38]
    assert inertia == pytest.approx(((cells - centres[labels]) ** 2).sum(), rel=1e-4)


def test_arcs_hold_their_rows(cells):
    model = PPoSOM().fit(cells)
    _, angle, sector, _ = model.project(cells)
    arcs = model.arcs_
    assert sum(arc.end - arc.start for arc in arcs) == pytest.approx(2 * np.pi)
    for arc in arcs:
        inside = (angle - arc.start) % (2 * np.pi) < arc.end - arc.start
        assert {model.attributes_[at] for at in sector[inside]} == {arc.name}
        assert arc.start < arc.middle < arc.end and arc.second in (None, *model.features_)
    assert not model.is_fan_ and PPoSOM().fit(cells[:, :2]).is_fan_


def test_a_ring_is_where_a_row_of_that_level_lies(cells):
    model = PPoSOM(range=(0, 10)).fit(cells)
    assert model.project([[4, 4, 4, 4]]).radius[0] == pytest.approx(model.radius_of(0.4))


def test_torn_is_the_summarys(cells):
    model = PPoSOM(layout="even").fit(cells)
    assert 0 < model.torn(cells) == model.summary(cells)["torn"]


def test_the_suggested_map_suits_the_table(cells):
    assert type(suggest_map(cells)) is type(suggest_map(cells[:, :1], rings=4)) is PPoSOM
    assert type(suggest_map(cells, grid=(3, 2))) is SOM and suggest_map(cells, lambda_=0.1).lambda_ == 0.1
    with pytest.warns(Note, match="grid map"):
        model = suggest_map(cells[:, :1], epochs=3)
    assert type(model) is SOM and model.fit(cells[:, :1]).n_iter_ == 3
