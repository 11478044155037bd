"""The estimators keep scikit-learn's conventions, and their keywords are the library's options."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from somviz import HSOM, OPTIONS, SOM, PolSOM, PPoSOM, ViSOM, metrics
from somviz._library import lib, listed
from somviz._load import MAPS
from somviz._options import option_for


def options_of(estimator):
    """Less those that say how a frame is read."""
    options = [option_for(keyword) for keyword in estimator().get_params() if keyword != "progress"]
    return {option.name for option in options if option.topics != "table"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("model", [PPoSOM(), PolSOM(), SOM(), SOM(mode="online"), ViSOM(), HSOM()], ids=repr)
def test_check_estimator(model):
    estimator_checks.check_estimator(model)


@pytest.mark.parametrize("estimator", MAPS)
def test_the_checks_of_feature_names_that_check_estimator_leaves_out(estimator):
    for check in (
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_set_output_transform,
    ):
        check(estimator.__name__, estimator())
    with pytest.raises(NotFittedError):
        estimator().get_feature_names_out()


def test_every_method_has_an_estimator():
    assert [each._algorithm for each in MAPS] == listed(lib.sv_algorithm_name)


@pytest.mark.parametrize("estimator", MAPS)
def test_a_maps_keywords_are_its_options(estimator):
    accepted = {name for name in OPTIONS if lib.sv_algorithm_accepts(estimator._algorithm, name)}
    assert options_of(estimator) == accepted - {"algorithm"}


@pytest.mark.parametrize("estimator", MAPS)
def test_online_maps_alone_offer_partial_fit(estimator, cells):
    mode = estimator().fit(cells).options_["mode"]
    assert hasattr(estimator(mode=mode), "partial_fit") == (mode == "online")
    assert hasattr(estimator(), "partial_fit") == (mode == "online" or estimator is ViSOM)


def test_hsoms_keywords_are_its_options():
    assert options_of(HSOM) == {name for name, option in OPTIONS.items() if "hsom" in option.topics.split()}


def test_help_comes_from_the_option_table():
    assert OPTIONS["lambda"].help in ViSOM.__doc__


def test_keywords_reach_the_library(cells):
    model = SOM(grid=(5, 3), lattice="rect", epochs=4, range=(0, 10), final_sigma=0.5).fit(cells)
    assert (model.shape_, model.n_iter_) == ((3, 5), 4)
    assert model.options_["final_sigma"] == 0.5
    assert model.scaled([[1, 2, 5, 9]])[0] == pytest.approx([0.1, 0.2, 0.5, 0.9])


def test_random_state_is_scikit_learns(cells):
    def seed(**keywords):
        return SOM(epochs=1, **keywords).fit(cells).options_["random_state"]

    assert (seed(), seed(random_state=7)) == (0, 7)
    assert len({seed(random_state=None) for _ in range(3)}) > 1
    for generator in (np.random.RandomState, np.random.default_rng):
        shared = generator(1)
        assert seed(random_state=generator(1)) == seed(random_state=shared) != seed(random_state=shared)


def test_a_pipeline_that_ends_in_a_map_gives_units(cells):
    assert_array_equal(make_pipeline(SOM()).fit_predict(cells), SOM().fit(cells).predict(cells))


def test_a_bad_keyword_is_refused_by_name(cells):
    with pytest.raises(ValueError, match="rings"):
        PPoSOM(rings=0).fit(cells)
    with pytest.raises(TypeError, match="rings"):
        SOM(rings=3)


def test_a_map_in_a_pipeline_keeps_the_species_apart(frame, iris):
    pipeline = make_pipeline(SOM(), KNeighborsClassifier())
    assert cross_val_score(pipeline, frame, iris.species, cv=3).mean() > 0.85


def test_hsom_in_a_pipeline(frame, iris):
    labels = make_pipeline(StandardScaler(), HSOM()).fit_predict(frame)
    assert metrics.adjusted_rand(labels, iris.species) > 0.8


def test_a_search_prefers_the_finer_grid(cells):
    search = GridSearchCV(SOM(), {"grid": [(2, 2), (8, 8)]}, cv=2)
    assert search.fit(cells).best_params_ == {"grid": (8, 8)}


def test_pandas_output_keeps_the_index(frame):
    places = PPoSOM().set_output(transform="pandas").fit_transform(frame[10:])
    assert (list(places.columns), places.index[0]) == (["x", "y"], 10)


@pytest.mark.parametrize("estimator", [*MAPS, HSOM])
def test_pickles_and_copies_outlive_the_original(estimator, frame):
    model = estimator(threads=1).fit(frame)
    expected = model.predict(frame)
    twins = [pickle.loads(pickle.dumps(model)), copy.deepcopy(model)]
    del model
    for twin in twins:
        assert_array_equal(twin.predict(frame), expected)
        assert twin.options_["threads"] == 1


def test_a_failed_fit_keeps_the_earlier_one(cells):
    model = SOM().fit(cells)
    weights = model.weights_
    with pytest.raises(ValueError, match="infinit"):
        model.fit([[1, 2], [3, np.inf]])
    assert_array_equal(model.weights_, weights)


def test_results_need_a_fit():
    with pytest.raises(NotFittedError):
        _ = SOM().umatrix_
