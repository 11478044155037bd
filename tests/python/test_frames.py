"""Frames of four libraries give what the same table's CSV gives. A library that is absent is skipped."""

import datetime
import decimal
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import somviz
from somviz import HSOM, SOM, PPoSOM, cluster, metrics, read_table

pytestmark = pytest.mark.filterwarnings("ignore::somviz.Note")

ATTRIBUTES = ["age", "spend", "plan", "region", "member"]


@pytest.fixture
def customers():
    """Two groups, which differ in age, spend and plan. It is also written to customers.csv."""
    rng, count = np.random.default_rng(0), 120
    old = np.arange(count) % 3 == 0
    frame = pd.DataFrame(
        {
            "customer_id": 2**60 + rng.permutation(count),
            "age": np.where(old, 65, 25) + rng.integers(-5, 6, count),
            "spend": np.round(np.where(old, 20, 80) + rng.normal(0, 4, count), 2),
            "plan": np.where(old, "yearly", rng.choice(["monthly", "weekly"], count)),
            "region": rng.choice(["north", "süd", "far, far to the east"], count),
            "member": rng.random(count) < 0.5,
            "joined": pd.Timestamp("1969-12-01") + pd.to_timedelta(rng.integers(0, 10**7, count), "s"),
        }
    )
    frame.loc[[4, 9], "spend"] = [np.nan, -999]
    frame.loc[3, "plan"] = None
    frame.loc[1, "joined"] = frame.joined[2]
    frame.to_csv("customers.csv", index=False)
    return frame


def with_pandas(path):
    plans = pd.CategoricalDtype(["yearly", "unused", "weekly", "monthly"])
    return pd.read_csv(path, dtype={"plan": plans, "age": "Int16"}, parse_dates=["joined"])


def with_polars(path):
    pl = pytest.importorskip("polars")
    return pl.read_csv(path, try_parse_dates=True, schema_overrides={"plan": pl.Categorical, "age": pl.UInt8})


def with_pyarrow(path):
    """In slices of several batches, each with a dictionary of its own."""
    pa, csv = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.csv")
    types = {"plan": pa.dictionary(pa.int32(), pa.string()), "region": pa.large_string()}
    table = csv.read_csv(path, csv.ReadOptions(block_size=1000), None, csv.ConvertOptions(column_types=types))
    return pa.concat_tables([table[:7], table[7:7], table[7:]])


def with_duckdb(path):
    types = {"plan": "ENUM('yearly', 'unused', 'weekly', 'monthly')", "spend": "DECIMAL(9, 2)"}
    return pytest.importorskip("duckdb").read_csv(path, dtype=types)


@pytest.fixture(params=[with_pandas, with_polars, with_pyarrow, with_duckdb])
def any_frame(request, customers):
    return request.param("customers.csv")


@pytest.fixture
def table(customers):
    return read_table("customers.csv")


def test_a_frame_is_read_as_its_file_is(any_frame, table, customers):
    read = read_table(any_frame)
    assert (read.kinds, read.roles, read.notes) == (table.kinds, table.roles, table.notes)
    assert read.ids == [str(each) for each in customers.customer_id]
    assert (read.columns, list(read.attributes)) == (["age", "spend"], ATTRIBUTES)
    assert read.levels["plan"] == ["monthly", "weekly", "yearly"]
    assert_array_equal(read.values, table.values)
    assert_array_equal(read.attributes["region"], customers.region)
    assert_array_equal(read.descriptions["joined"], customers.joined)


def test_every_call_takes_a_frame(any_frame, table):
    model, expected = PPoSOM(epochs=3).fit(any_frame), PPoSOM(epochs=3).fit(table)
    assert_array_equal(model.weights_, expected.weights_)
    assert_array_equal(model.transform(table), expected.transform(any_frame))
    assert_array_equal(model.fill(any_frame)[:, :4], expected.fill(table)[:, :4])
    assert model.scd(any_frame, "plan") == expected.scd(table, "plan")
    assert model.plot(any_frame, colour="joined").svg == model.plot(table, colour="joined").svg
    labels = cluster.kmeans(table, 2).labels
    assert_array_equal(cluster.kmeans(any_frame, 2).labels, labels)
    assert_array_equal(cluster.ward(any_frame, 2), cluster.ward(table, 2))
    assert metrics.silhouette(any_frame, labels) == metrics.silhouette(table, labels)
    assert metrics.ccvp(any_frame, labels) == metrics.ccvp(table, labels)
    assert_array_equal(cluster.profile(any_frame, labels).means, cluster.profile(table, labels).means)


def test_a_column_that_serves_does_not_shape(any_frame):
    labelled = read_table("customers.csv", label="plan")
    assert metrics.silhouette(any_frame, "plan") == metrics.silhouette(labelled)
    weighted = SOM(epochs=2).fit(read_table("customers.csv", weight="age"))
    assert_array_equal(SOM(epochs=2).fit(any_frame, row_weights="age").weights_, weighted.weights_)


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_an_ordered_category_is_an_ordinal(library):
    sizes, order = ["L", "S", "L"], ["S", "M", "L"]
    module = pytest.importorskip(library)
    if library == "pandas":
        frame = pd.DataFrame({"size": pd.Categorical(sizes, order, ordered=True)})
    elif library == "polars":
        frame = module.DataFrame({"size": module.Series(sizes, dtype=module.Enum(order))})
    else:
        frame = module.table({"size": module.DictionaryArray.from_arrays([2, 0, 2], order, ordered=True)})
    model = SOM(grid=(2, 1)).fit(frame)
    assert (model.kinds_, model.levels_) == ({"size": "ordinal"}, {"size": order})


@pytest.mark.parametrize(
    ("column", "kind", "cells"),
    [
        (np.array([1.5, 2, 4], np.float16), "number", [1.5, 2, 4]),
        (np.array([7, 2, 4], ">i4"), "number", [7, 2, 4]),
        (pd.array([7, None, 4], "Int64"), "number", [7, np.nan, 4]),
        (pd.arrays.SparseArray([7, 0, 4]), "number", [7, 0, 4]),
        ([1.5, pd.NA, 4], "number", [1.5, np.nan, 4]),
        ([decimal.Decimal("0.1"), None, decimal.Decimal(4)], "number", [0.1, np.nan, 4]),
        (["1.5", "NA", 4], "number", [1.5, np.nan, 4]),
        (pd.to_timedelta([90, None, 2], "s"), "number", [90, np.nan, 2]),
        (pd.array([True, None, False], "boolean"), "flag", ["true", None, "false"]),
        (pd.Categorical(["no", "yes", "no"]), "flag", ["no", "yes", "no"]),
        (pd.Categorical([10, None, 2]), "category", ["10", None, "2"]),
        (["b", np.nan, "a"], "category", ["b", None, "a"]),
        ([datetime.date(2020, 1, 2), None, datetime.date(1960, 1, 1)], "date", ["2020-01-02", "NaT", "1960"]),
        (pd.to_datetime(["2020-01-01T01:00+01:00"] * 3), "date", ["2020"] * 3),
        (pd.period_range("2020-01", periods=3, freq="M"), "date", ["2020-01", "2020-02", "2020-03"]),
    ],
)
def test_pandas_types(column, kind, cells):
    read = read_table(pd.DataFrame({"a": column}), columns="a")
    assert read.kinds == {"a": kind}
    assert_array_equal(read.attributes["a"], np.array(cells, "datetime64[us]") if kind == "date" else cells)


def test_what_is_no_column_of_a_table_is_skipped():
    frame = pd.DataFrame({"a": [1.5, 2], "lists": [[1], [2]], "bytes": [b"a", b"b"]})
    with pytest.warns(somviz.Note) as caught:
        assert read_table(frame).roles == {"a": "attribute", "lists": "skipped", "bytes": "skipped"}
    assert ["nested" in str(note.message) for note in caught] == [True, False]


def test_a_stream_is_read_once_and_its_failure_is_told():
    pa = pytest.importorskip("pyarrow")
    batch = pa.record_batch({"a": [1.5, 2, 7], "b": [3, 1, 2]})

    def failing():
        yield batch
        raise OSError("the cable is out")

    once = pa.RecordBatchReader.from_batches(batch.schema, [batch, batch])
    assert len(SOM().fit(batch).predict(once)) == 6
    with pytest.raises(OSError, match="the cable is out"):
        SOM().fit(pa.RecordBatchReader.from_batches(batch.schema, failing()))


def test_a_model_of_an_array_takes_a_frame_in_order(any_frame, cells, iris_path):
    model = SOM(epochs=2).fit(cells)
    with pytest.raises(ValueError, match="X has 7 features, but SOM is expecting 4"):
        model.predict(any_frame)
    with pytest.raises(ValueError, match="holds dates"):
        SOM(epochs=2).fit(np.random.default_rng(0).random((9, 7))).predict(any_frame)
    assert_array_equal(model.predict(read_table(iris_path)), model.predict(cells))


def test_scikit_learns_names_are_all_that_fit_was_given(customers):
    numbers = customers[["age", "customer_id", "spend"]].drop(index=9)
    model = SOM(epochs=2).fit(numbers)
    assert (model.n_features_in_, list(model.feature_names_in_)) == (3, list(numbers))
    assert (model.attributes_, model.weights_.shape[1]) == (["age", "spend"], 2)
    units = model.predict(numbers)
    for same in (numbers.to_numpy(), pd.DataFrame(numbers.to_numpy()), numbers[["age", "spend"]].to_numpy()):
        assert_array_equal(model.predict(same), units)
    places = make_pipeline(SOM(epochs=2)).set_output(transform="pandas").fit_transform(customers)
    assert list(places) == ["x", "y"]


def test_keywords_overrule_the_guesses(customers):
    order = ["weekly", "monthly", "yearly"]
    keywords = {"kind": {"plan": order, "age": "category"}, "ignore": ["member"], "label": "region"}
    model = pickle.loads(pickle.dumps(clone(SOM(epochs=2, **keywords)).fit(customers)))
    assert model.kinds_ == {"age": "category", "spend": "number", "plan": "ordinal"}
    assert model.levels_["plan"] == order
    assert "süd" in model.plot(customers, view="shares").svg
    assert SOM(epochs=2, categories="describe").fit(customers).attributes_ == ["age", "spend"]
    with pytest.raises(ValueError, match="categories applies only to a frame"):
        SOM(categories="use").fit([[1, 2], [3, 4]])


def test_every_number_can_be_kept_as_it_is(customers):
    numbers = customers[["customer_id", "spend", "member"]].assign(customer_id=range(120))
    model = SOM(epochs=2, kind="*=number", missing_codes=False).fit(numbers)
    plain = SOM(epochs=2).fit(numbers.to_numpy(float))
    assert_array_equal(model.weights_, plain.weights_)
    assert_array_equal(plain.predict(numbers), model.predict(numbers))


def test_positions_count_the_callers_columns(customers):
    by_name = PPoSOM(epochs=2, invert=["spend"], log="age").fit(customers)
    assert_array_equal(PPoSOM(epochs=2, invert=[3], log="2").fit(customers).weights_, by_name.weights_)
    logs = customers[["age"]].assign(age=np.log(customers.age))
    assert cluster.kmeans(customers[["age"]], 3, log=[1]).inertia == pytest.approx(
        cluster.kmeans(logs, 3).inertia
    )


def test_new_rows_are_read_as_the_training_rows_were(customers):
    model = SOM(epochs=2).fit(customers)
    model.save("a.model")
    few = customers.iloc[[9, 0, 6], ::-1]  # one plan, and too few rows to tell that -999 is a code
    few.to_csv("few.csv", index=False)
    expected = model.scaled(customers)[[9, 0, 6]]
    assert np.isnan(expected[0, 1])
    numbers = SOM(epochs=2, columns=["spend", "age"]).fit(customers)
    assert np.isnan(numbers.scaled(read_table("few.csv", columns="spend,age"))[0, 0])
    for same in (few, read_table("few.csv", kind="region=category"), read_table("few.csv", model=model)):
        assert_array_equal(somviz.load("a.model").scaled(same), expected)
    with pytest.warns(somviz.Note, match='not seen the level "daily"'):
        unseen = model.transform(few.assign(plan="daily"))
    assert_array_equal(unseen, model.transform(few.assign(plan=None)))
    with pytest.raises(ValueError, match="pass model= to read_table"):
        model.predict(read_table("few.csv", ignore="age"))


def test_fill_gives_levels_as_text(customers):
    model = SOM(columns=["plan", "spend", "joined"]).fit(customers)
    filled = pd.DataFrame(model.fill(customers), columns=model.attributes_)
    assert list(filled.plan) == list(customers.plan.fillna("yearly"))
    assert list(filled.joined) == list(customers.joined)
    assert_allclose(filled.spend[9], 20, atol=10)
    assert SOM(columns=["spend"]).fit(customers).fill(customers).dtype == np.float64


def test_pieces_follow_the_first(customers):
    in_pieces = SOM(epochs=3).fit_pieces(lambda: (customers[at : at + 60] for at in (0, 60, 120)))
    assert_allclose(in_pieces.weights_, SOM(epochs=3).fit(customers).weights_, atol=1e-3)


def test_a_table_pickles(customers):
    table = read_table(customers, label="region")
    twin, model = pickle.loads(pickle.dumps(table)), PPoSOM(epochs=2).fit(table)
    assert_array_equal(model.transform(twin), model.transform(table))
    assert model.plot(twin, colour="joined").svg == model.plot(table, colour="joined").svg


def test_the_summary_describes_groups_by_their_categories(customers):
    model = HSOM(columns=["age", "spend"], clusters=2).fit(customers)
    summary = model.summary(customers)
    assert (summary["clusters"], summary["rows"], summary["roles"]["plan"]) == (2, 120, "description")
    assert summary["cluster_profiles"][1]["rows"] == 40
    first, second = summary.traits().values()
    assert any(words.startswith("plan: yearly, 100%") for words in second)
    assert first[0] in str(summary)
    grid = SOM(epochs=2, columns=["age", "spend"]).fit(customers)
    measured = grid.summary(customers, "plan", clusters=model.labels_)
    assert measured["quantization_error"] == pytest.approx(grid.errors(customers).quantization)
    assert measured["adjusted_rand"] == pytest.approx(metrics.adjusted_rand(model.labels_, customers.plan))
    assert set(measured.traits("class")) == {"yearly", "monthly", "weekly"}
