"""The groups of a grid map's units."""

from collections import Counter
from pathlib import Path

from running import read, rows, run, write


def test_rows_units_and_pictures_agree_and_a_model_keeps_them():
    fitted = rows("map wine.csv --label cultivar --algorithm som --cluster --model wine.model")
    run("info wine.model --export units.csv --plot stars:alone.svg")
    of_unit = {unit["unit"]: unit["unit_metacluster"] for unit in read("units.csv")}
    assert [row["metacluster"] for row in fitted] == [of_unit[row["unit"]] for row in fitted]
    assert sum(row["metacluster"] == row["segment"] for row in fitted) > 0.95 * len(fitted)
    assert rows("project wine.model wine.csv --label cultivar") == fitted

    two = rows("project wine.model wine.csv --segments 2 --names red,white --plot stars:a.svg --plot a.html")
    sizes = Counter(row["metacluster"] for row in two)
    assert sorted(sizes) == ["1", "2"]
    picture = Path("a.svg").read_text()
    assert ">2: white<" in picture and f">({sizes['2']})<" in picture
    assert picture in Path("a.html").read_text()


def test_only_a_grid_with_clusters_has_them():
    assert "metacluster" not in rows("map iris.csv --algorithm som")[0]
    assert "metacluster" not in rows("map iris.csv --cluster --epochs 2")[0]


def test_the_picture_of_samples_counts_every_row_of_a_draw():
    flowers = read("iris.csv")
    write("a.csv", flowers[:100])
    write("b.csv", flowers[20:])
    run("map a.csv b.csv --draw 60 --algorithm som --cluster --plot samples:a.svg --plot a.html")
    picture = Path("a.svg").read_text()
    assert ">100<" in picture and ">130<" in picture
    assert picture in Path("a.html").read_text()
