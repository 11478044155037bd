import gc
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from somviz import HSOM, SOM, PPoSOM

MARKS = {"a.svg": b"<svg", "a.html": b"virginica", "a.PNG": b"\x89PNG", "a.pdf": b"%PDF"}


def words(picture):
    return " ".join(ElementTree.fromstring(picture._repr_svg_()).itertext())


def test_a_frame_names_the_sectors_classes_and_rows(frame, iris):
    frame.index = [f"<é{at}>" for at in frame.index]
    text = words(PPoSOM().fit(frame).plot(frame, iris.species, title="A & B", mark=["<é7>"]))
    for word in ("sepal_width", "species", "virginica", "A & B", "<é7>"):
        assert word in text


def test_every_offered_view_draws(frame, iris):
    model, others = SOM().fit(frame), [HSOM().fit(frame), PPoSOM().fit(frame)]
    views = model.plot(frame, iris.species, others=others).views
    assert {"umatrix", "membership", "compare"} <= set(views)
    for view in views:
        marked = {"mark": [1]} if view == "profile" else {}
        assert words(model.plot(frame, iris.species, others=others, view=view, **marked)).strip()


def test_more_values_and_rows(frame):
    model = PPoSOM().fit(frame)
    assert "order" in words(model.plot(frame, columns={"order": range(150)}, colour="order"))
    plain = model.plot(frame).svg
    assert model.plot(frame, new_rows=frame[:3]).svg != plain
    assert model.plot(frame, clusters=[0, 1] * 75).svg != plain


def test_a_frames_other_columns_go_by_name(frame, iris):
    model = PPoSOM().fit(frame)
    iris["age"] = [pd.NA, *range(149)]
    by_values = model.plot(frame, iris.species).svg
    assert model.plot(iris, "species").svg == model.plot(iris, colour="species").svg == by_values
    by_age = model.plot(frame, columns={"age": [float("nan"), *range(149)]}, colour="age").svg
    assert model.plot(iris, colour="age").svg == by_age


@pytest.mark.parametrize("name", MARKS)
def test_a_picture_is_saved_after_its_inputs_are_gone(name, cells, iris):
    picture = PPoSOM().fit(cells).plot(cells.tolist(), list(iris.species))
    gc.collect()
    picture.save(name)
    assert MARKS[name] in Path(name).read_bytes()


def test_mistakes_are_named(frame):
    model = SOM().fit(frame)
    with pytest.raises(ValueError, match="same order"):
        model.plot(frame, others=[SOM().fit(frame.iloc[:, ::-1])])
    with pytest.raises(ValueError, match=r"\.svg"):
        model.plot().save("a.gif")
    with pytest.raises(ValueError, match='no column "kind"'):
        model.plot(frame, "kind")
    with pytest.raises(ValueError, match="whole numbers"):
        model.plot(frame, clusters=frame.petal_width)
    with pytest.raises(ValueError, match="X is needed"):
        model.plot(labels=[1, 2])
