"""Notes are warnings, and failures have fields."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest

import somviz
from somviz import HSOM, SOM, Note, read_table


@pytest.mark.filterwarnings("error")
def test_plain_rows_get_no_note(frame, cells):
    for rows in (frame, cells):
        assert len(SOM(epochs=2).fit(rows).predict(rows)) == 150


def test_each_guess_is_told_at_the_callers_line(iris):
    iris.loc[0, "sepal_width"] = 9999
    with pytest.warns(Note) as caught:
        SOM(epochs=2).fit_transform(iris.assign(row=range(150)))
    told = " ".join(str(note.message) for note in caught)
    for phrase in ("9999 as missing", '"row" as the id', "do not shape it: species"):
        assert phrase in told
    assert {note.filename for note in caught} == {__file__}


@pytest.mark.parametrize("estimator", [SOM, HSOM])
def test_a_far_cell_in_new_rows_is_told(estimator, cells):
    model = estimator().fit(cells)
    with pytest.warns(Note, match="row 2 has 500"):
        model.predict([[5, 3, 1, 1], [5, 3, 500, 1]])


@pytest.mark.parametrize(
    ("call", "kind", "fields"),
    [
        (lambda: SOM(epochs=-1).fit([[1], [2]]), ValueError, ("epochs", None, None)),
        (lambda: SOM().fit([[1, 2], [3, 4], [5, np.inf]]), ValueError, (None, 2, 1)),
        (
            lambda: read_table(pd.DataFrame({"a": [1, 2], "b": ["x", "\ud800"]}, dtype=object)),
            ValueError,
            (None, 1, 1),
        ),
        (lambda: read_table(io.BytesIO(b"a,b\n1,2\n"), label="c"), ValueError, ("label", None, None)),
        (lambda: read_table("absent.csv"), OSError, (None, None, None)),
    ],
)
def test_a_failure_has_fields_and_pickles(call, kind, fields):
    with pytest.raises(kind) as caught:
        call()
    twin = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, somviz.Error)
    assert (type(twin), str(twin)) == (caught.type, str(caught.value))
    assert (twin.option, twin.row, twin.column) == fields


def test_control_characters_reach_no_message():
    odd = "a\x1b[31m\x9b\u202eb"
    frame = pd.DataFrame({odd: [*np.sin(np.arange(29)), -999], "c": np.cos(np.arange(30))})
    with pytest.warns(Note, match=r"a \[31m  b"):
        model = SOM().fit(frame)
    with pytest.raises(ValueError, match=r"a \[31m  b"):
        model.transform(frame.rename(columns={odd: "d"}))
