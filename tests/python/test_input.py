"""Arrays, frames and tables as people hand them over."""

import gc
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from somviz import SOM, Note, PPoSOM, read_table
from somviz._rows import Rows

LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "sliced": lambda cells: np.repeat(cells, 2, axis=1)[:, ::2],
    "reversed": lambda cells: cells[::-1].copy()[::-1],
}


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_are_read_in_place(layout, dtype, cells):
    plain = cells.astype(dtype)
    array = LAYOUTS[layout](plain)
    assert Rows(array)._as_parameter_.contents.data == array.ctypes.data
    assert_array_equal(SOM().fit(array).weights_, SOM().fit(plain).weights_)


def test_other_arrays_are_converted(cells):
    whole = np.round(cells * 10)
    expected = SOM().fit(whole).weights_
    for same in (whole.astype(int), whole.astype(">f8"), whole.tolist()):
        assert_array_equal(SOM().fit(same).weights_, expected)


def test_every_kind_of_gap_is_a_missing_cell(cells):
    gaps = np.zeros(cells.shape, bool)
    gaps[::7, 1] = True
    with_nan = np.where(gaps, np.nan, cells)
    expected = SOM().fit(with_nan).weights_
    nullable = pd.DataFrame(with_nan).astype("Float64")
    for same in (np.ma.array(cells, mask=gaps), nullable, nullable.astype({1: object})):
        assert_array_equal(SOM().fit(same).weights_, expected)


def test_a_frames_columns_go_by_name(frame, iris):
    model = PPoSOM(invert=["sepal_width"]).fit(frame)
    assert list(model.feature_names_in_) == list(frame.columns)
    assert_array_equal(model.transform(iris[iris.columns[::-1]]), model.transform(frame))
    with pytest.raises(ValueError, match="petal_width"):
        model.transform(iris.drop(columns="petal_width"))


@pytest.mark.parametrize("names", [[2020, 2021, 2022, 2023], [3, 2, 1, 0]])
def test_numbers_name_columns_too(frame, names):
    frame.columns = names
    model = PPoSOM().fit(frame)
    assert_array_equal(model.transform(frame.iloc[:, ::-1]), model.transform(frame))


def test_a_new_fit_forgets_the_names(frame, cells):
    assert not hasattr(SOM().fit(frame).fit(cells), "feature_names_in_")


def test_a_path_is_not_rows(iris_path):
    with pytest.raises(TypeError, match="read_table"):
        SOM().fit(iris_path)


def test_values_for_each_row_must_match_the_rows(cells):
    with pytest.raises(ValueError, match="row_weights must hold one value for each of 150 rows"):
        SOM().fit(cells, row_weights=[1, 2])
    with pytest.raises(ValueError, match="labels must hold"):
        PPoSOM().fit(cells).scd(cells, [0, 1])


def test_a_table_has_all_its_parts():
    text = "town;size;rain;kind;n;note\nGenève;1,5;NA;a;2;x\nBern;2,5;7;;1;x\n"
    table = read_table(io.BytesIO(text.encode()), label="kind", weight="n")
    assert_array_equal(table.values, [[1.5, np.nan], [2.5, 7]])
    assert (table.columns, table.ids) == (["size", "rain"], ["Genève", "Bern"])
    assert (list(table.labels), list(table.row_weights)) == (["a", None], [2, 1])
    assert table.skipped == {"note": "text"}


def test_a_tables_values_outlive_it(iris_path, cells):
    values = np.asarray(read_table(iris_path))
    gc.collect()
    assert_array_equal(values, cells)
    assert not values.flags.writeable


def test_a_table_brings_its_weights(frame):
    weights = np.arange(len(frame)) % 3
    frame.assign(n=weights).to_csv("counts.csv", index=False)
    weighted = SOM().fit(read_table("counts.csv", weight="n")).weights_
    assert_array_equal(weighted, SOM().fit(frame, row_weights=weights).weights_)
    assert not np.array_equal(weighted, SOM().fit(frame).weights_)


def test_reading_names_what_is_wrong(iris_path):
    with pytest.raises(OSError, match=r"absent\.csv"):
        read_table("absent.csv")
    with pytest.raises(TypeError, match='"lable"; did you mean "label"'):
        read_table(iris_path, lable="species")


def test_columns_that_count_from_zero_are_matched_by_number(cells):
    frame = pd.DataFrame(cells)
    model = SOM().fit(frame)
    assert_array_equal(model.predict(frame[frame.columns[::-1]]), model.predict(cells))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrapped_heading_is_the_same_column_to_pandas_and_the_reader(line_end, tmp_path):
    path = tmp_path / "wrapped.csv"
    path.write_bytes(f'"Height{line_end}(cm)", mass\n150,60\n180,70\n165,90\n'.encode())
    frame, table = pd.read_csv(path), read_table(path)
    expected = SOM().fit(frame.to_numpy()).predict(frame.to_numpy())
    assert_array_equal(SOM().fit(table).predict(frame), expected)
    assert_array_equal(SOM().fit(frame).predict(table), expected)


def test_a_workbook_is_read_from_a_path_or_a_file():
    path = Path(__file__).parents[1] / "fuzz" / "corpus" / "xlsx" / "libreoffice.xlsx"
    for source, sheet in [(path, "Data"), (io.BytesIO(path.read_bytes()), 2)]:
        with pytest.warns(Note):
            table = read_table(source, sheet=sheet)
        assert list(table.kinds) == ["day", "Sold n", "Sold share", "Kept n", "Kept share"]
