"""Layers, and the classifier and the regressor."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

import somviz
from somviz import HSOM, SOM, SOMClassifier, SOMRegressor


@pytest.fixture
def shop():
    """Who buys depends on the plan and on the age together."""
    draw = np.random.default_rng(0)
    frame = pd.DataFrame(draw.normal(size=(240, 3)), columns=["age", "noise", "spend"])
    frame["plan"] = pd.Categorical(draw.choice(["basic", "plus"], 240))
    buys = np.where((frame.age > 0) == (frame.plan == "plus"), "buys", "leaves")
    return frame, pd.Series(buys, name="outcome")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("model", [SOMClassifier(), SOMRegressor()], ids=repr)
def test_check_estimator(model):
    check_estimator(model)


@pytest.mark.filterwarnings("error")
def test_a_frames_categories_predict_and_rows_without_a_class_still_train(shop):
    frame, y = shop
    model = SOMClassifier().fit(frame[:160], y[:160].where(np.arange(160) % 4 > 0))
    assert list(model.classes_) == ["buys", "leaves"]
    assert model.score(frame[160:], y[160:]) > 0.9
    assert model.hits(frame[:160]).sum() == 160
    assert_array_equal(model.predict(frame[frame.columns[::-1]]), model.predict(frame))


def test_the_summary_cross_validates_only_the_training_rows(shop):
    frame, y = shop
    model = SOMClassifier().fit(frame[:160], y[:160])
    assert model.summary(frame[:160], y[:160])["prediction"]["basis"] == "cross-validation"
    new = model.summary(frame[160:], y[160:])
    assert new["prediction"]["basis"] == "other rows"
    assert new["prediction_accuracy"] == pytest.approx(model.score(frame[160:], y[160:]))


@pytest.mark.parametrize("classes", [["b", "a"], [10, 2], [True, False]])
def test_a_saved_classifier_keeps_its_classes(shop, tmp_path, classes):
    frame, y = shop
    model = SOMClassifier(grid=(4, 4)).fit(frame, np.where(y == "buys", *classes))
    model.save(tmp_path / "model")
    for again in somviz.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert again.predict(frame).tolist() == model.predict(frame).tolist()
        assert_array_equal(again.predict_proba(frame), model.predict_proba(frame))


def test_a_loaded_regressor_takes_arrays_and_trains_alike_again(cells, tmp_path):
    y = cells @ [1, 2, 0, -1]
    model = SOMRegressor(layer={"first": range(1, 3)}, layer_weight={"target": 2}).fit(cells, y)
    model.save(tmp_path / "model")
    loaded = somviz.load(tmp_path / "model")
    assert_allclose(loaded.predict(cells), y, atol=0.01 * y.std())
    assert_allclose(clone(loaded).fit(cells, y).predict(cells), model.predict(cells))


@pytest.mark.parametrize("estimator", [SOM, HSOM])
def test_a_layer_makes_attributes_of_its_categories(shop, estimator):
    model = estimator(layer={"who": ["age", "plan"]}, column_weight={"age": 2}).fit(shop[0])
    assert model.layers_ == {"who": ["age", "plan"], "rest": ["noise", "spend"]}


def test_hiding_a_layer_is_as_leaving_it_out(shop):
    frame = shop[0]
    model = SOM(layer={"who": ["age", "plan"]}).fit(frame)
    with pytest.warns(somviz.Note, match='layer "rest"'):
        lacking = model.distances(frame[["age", "plan"]])
    assert not np.allclose(model.distances(frame), lacking)
    assert_allclose(model.set_params(use_layers=["who"]).distances(frame), lacking)


def test_a_target_that_is_a_column_of_the_frame_is_no_attribute(shop):
    frame, y = shop
    apart, whole = SOMClassifier().fit(frame, y), frame.assign(outcome=y, note=1.5)
    for given in (None, y):
        model = SOMClassifier(target="outcome", ignore="note").fit(whole, given)
        assert model.attributes_ == [*frame.columns, "outcome"]
        assert_array_equal(model.predict_proba(whole), apart.predict_proba(frame))
    with pytest.warns(UserWarning, match="outcome: this column alone tells the target"):
        SOMClassifier().fit(frame.assign(outcome=y), y)


def test_a_score_passes_over_rows_without_a_target(shop):
    frame, y = shop
    is_known = np.arange(240) % 3 > 0
    for model, values in ((SOMClassifier(), y), (SOMRegressor(), frame.age.abs())):
        model.fit(frame, values)
        assert model.score(frame, values.where(is_known)) == model.score(frame[is_known], values[is_known])


def test_clusters_refuse_a_table_with_a_target(shop, tmp_path):
    frame, y = shop
    frame.assign(outcome=y).to_csv(tmp_path / "shop.csv", index=False)
    table = somviz.read_table(tmp_path / "shop.csv", target="outcome")
    for cluster in (HSOM().fit, lambda rows: somviz.cluster.kmeans(rows, 2)):
        with pytest.raises(ValueError, match='"outcome" would shape the clusters'):
            cluster(table)
