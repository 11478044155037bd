"""Segments, their names, and outliers."""

from collections import Counter
from pathlib import Path

import pytest
from running import numbers, read, refusal, rows, run, summary, write_cloud

ODD_FLOWERS = "sepal_length,sepal_width,petal_length,petal_width\n5,3.4,1.5,0.2\n5,34,1.5,0.2\n"


def test_one_cloud_has_segments_whose_borders_are_a_convenience():
    write_cloud("cloud.csv", 300)
    found = summary("cluster cloud.csv --out rows.csv")
    sizes = Counter(row["segment"] for row in read("rows.csv"))
    assert found["clusters"] == 1 and 2 <= found["segments"] <= 12
    assert [size for _, size in sorted(sizes.items(), key=lambda pair: int(pair[0]))] == [
        profile["rows"] for profile in found["segment_profiles"]
    ]
    text = " ".join(run("cluster cloud.csv").stdout.split())
    assert "borders are a convenience" in text and "Segment 2:" in text


def test_a_saved_tree_is_cut_into_any_count():
    fitted = rows("cluster iris.csv --model iris.model")
    two, five = (rows(f"project iris.model iris.csv --segments {count}") for count in (2, 5))
    assert len({(a["segment"], b["segment"]) for a, b in zip(two, five, strict=True)}) == 5
    assert numbers(five, "cluster") == numbers(fitted, "cluster")
    assert "from 1 to 12" in refusal("project iris.model iris.csv --segments 13")
    run("map iris.csv --epochs 2 --model map.model")
    assert "needs clusters" in refusal("project map.model iris.csv --segments 2")


def test_the_model_keeps_the_names_and_every_output_shows_them_as_text():
    made = summary("cluster iris.csv")["segment_profiles"][0]["title"]
    run("cluster iris.csv --names ,=1+1,<b> --model iris.model")
    names = {row["segment"]: row["segment_name"] for row in rows("project iris.model iris.csv")}
    assert names == {"1": made, "2": "'=1+1", "3": "<b>"} and "high" in made
    run("map iris.csv --epochs 2 --names ,,<b> --colour segment --plot map.svg")
    assert "&lt;b&gt;" in Path("map.svg").read_text()
    assert "3 segments" in refusal("cluster iris.csv --names a,b,c,d")


@pytest.mark.parametrize(
    "fit",
    [
        "cluster",
        "cluster --method kmeans --clusters 3",
        "cluster --method ward --clusters 3",
        "cluster --rule published",
        "map",
        "map --algorithm som",
    ],
)
def test_every_model_finds_the_odd_row_and_its_column(fit):
    Path("odd.csv").write_text(ODD_FLOWERS)
    run(f"{fit} iris.csv --model iris.model")
    assert numbers(rows("project iris.model odd.csv"), "outlier") == [0, 1]
    found = summary("project iris.model odd.csv")
    assert (found["outliers"], found["furthest"][0]["columns"][0]["column"]) == (1, "sepal_width")
    assert "sepal_width is 34" in run("project iris.model odd.csv --summary").stdout


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_classic_results_are_saved_and_drawn(method):
    line = f"cluster wine.csv --label cultivar --method {method} --clusters 3"
    fitted = rows(f"{line} --model wine.model --plot groups.svg --plot tree:tree.svg --plot report.html")
    again = rows("project wine.model wine.csv")
    same = sum(a["cluster"] == b["cluster"] for a, b in zip(fitted, again, strict=True))
    assert same >= (178 if method == "kmeans" else 165)
    assert fitted[0]["segment_name"] in Path("tree.svg").read_text()
    assert '"tree":{' in Path("report.html").read_text()
    assert "Centres: 3 clusters" in run("info wine.model").stdout


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        ("map iris.csv --epochs 2 --plot map.svg", True),
        ("map iris.csv --epochs 2 --label species --segments 5 --plot map.svg", True),
        ("map iris.csv --epochs 2 --colour cluster --plot map.svg", True),
        ("map iris.csv --epochs 2 --colour cluster --segments 5 --plot map.svg", False),
        ("map iris.csv --algorithm som --plot map:map.svg", True),
        ("cluster iris.csv --plot map.svg", True),
        ("cluster iris.csv --segments 5 --plot groups:map.svg", True),
    ],
)
def test_names_reach_a_picture_unless_it_is_asked_for_other_groups(line, is_named):
    run(f"{line} --names ,Ours")
    assert ("Ours" in Path("map.svg").read_text()) == is_named
