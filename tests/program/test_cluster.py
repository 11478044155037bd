"""somviz cluster, and map --cluster."""

import random
import re
import statistics
from collections import Counter
from pathlib import Path

import pytest
from running import numbers, parse, read, refusal, rows, run, summary, write_cloud


def test_rows_json_and_model_agree():
    found = summary("cluster iris.csv --label species --out rows.csv --model iris.model")
    assigned = read("rows.csv")
    assert (
        ",".join(assigned[0])
        == "id,cluster,probability,subgroup,species,segment,distance,outlier,segment_name"
    )
    assert found["clusters"] == 3 <= found["subgroups"]
    assert max(found["membership"], key=found["membership"].get) == "3"
    assert sum(found["membership"].values()) == pytest.approx(1)
    assert found["adjusted_rand"] > 0.85 and found["ccvp"] == pytest.approx(0.97, abs=0.05)
    sizes = Counter(row["cluster"] for row in assigned)
    assert [sizes[number] for number in "123"] == [profile["rows"] for profile in found["cluster_profiles"]]
    assert all(0.3 < float(row["probability"]) <= 1 for row in assigned if row["outlier"] == "0")
    assert parse(run("project iris.model iris.csv --label species").stdout) == assigned
    assert "3 clusters" in run("info iris.model").stdout
    assert "holds clusters" in refusal("project iris.model iris.csv --fill filled.csv")


def test_the_summary_tells_what_sets_each_cluster_apart():
    text = run("cluster iris.csv --ignore species").stdout
    assert "3 clusters" in text and "runners-up" in text
    setosa = next(
        part for part in text.split("\n\n") if re.match(r"Cluster \d: 50 rows \(33%\)\n  .low", part)
    )
    lengths = numbers(read("iris.csv"), "petal_length")
    assert (
        f"low petal_length {statistics.mean(lengths[:50]):.2f} against {statistics.mean(lengths):.2f}"
        in " ".join(setosa.split())
    )


def test_one_cloud_has_no_separated_groups():
    write_cloud("cloud.csv", 300)
    assert "no separate clusters" in run("cluster cloud.csv").stdout
    found = summary("cluster cloud.csv")
    assert (found["clusters"], found["ccvp"]) == (1, None)
    assert "two" in found["ccvp_reason"]


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_classic_methods_split_off_setosa(method):
    clusters = numbers(rows(f"cluster iris.csv --method {method} --clusters 2 --standardize no"), "cluster")
    assert set(clusters[:50]) == {2} and set(clusters[100:]) == {1}


def test_a_picture_of_clusters_implies_finding_them():
    assert summary("map iris.csv --plot membership:counts.svg")["clusters"] == 3


def test_a_map_is_scored_on_its_clusters():
    found = summary("map iris.csv --cluster --epochs 20 --out rows.csv")
    assert (found["clusters"], found["epochs"], found["scd_classes"]) == (3, 20, ["1", "2", "3"])
    assert found["scd"] > 0
    assert numbers(read("rows.csv"), "cluster") == numbers(rows("cluster iris.csv"), "cluster")


def test_inverting_a_column_is_allowed_and_changes_no_cluster():
    assert rows("cluster iris.csv --invert sepal_width") == rows("cluster iris.csv")
    assert "petal" in refusal("cluster iris.csv --invert petal")


def test_one_model_holds_a_map_and_its_clusters():
    placed = rows("map iris.csv --cluster --epochs 10 --model both.model")
    assert rows("project both.model iris.csv --epochs 10") == placed and "cluster" in placed[0]
    assert all(phrase in run("info both.model").stdout for phrase in ("Polar map", "3 clusters"))
    run("map iris.csv --cluster --epochs 10 --stop-after 4 --model part.model")
    assert rows("map iris.csv --resume part.model --model whole.model") == placed
    assert Path("whole.model").read_bytes() == Path("both.model").read_bytes()
    assert summary("map iris.csv --resume part.model --clusters 2")["clusters"] == 2
    run("cluster iris.csv --model clusters.model")
    assert "needs a map" in refusal("map iris.csv --resume clusters.model", 1)


@pytest.mark.parametrize("method", ["pposom", "som"])
def test_clusters_colour_a_map_that_also_has_labels(method):
    line = f"map iris.csv --algorithm {method} --label species --cluster"
    run(f"{line} --plot clusters.svg --plot clusters.html")
    run(f"{line} --colour label --plot labels.svg")
    assert "setosa" not in Path("clusters.svg").read_text() and "setosa" in Path("labels.svg").read_text()
    assert '"colouring":{"grouping":"cluster"' in Path("clusters.html").read_text()


def test_a_tiny_cluster_is_not_said_to_have_no_share():
    draw = random.Random(1).gauss
    lines = [f"{draw(60 * (row < 6), 1):.4f},{draw(0, 1):.4f}" for row in range(1500)]
    Path("tiny.csv").write_text("\n".join(["x,y", *lines]))
    text = run("cluster tiny.csv --experiments 3").stdout
    run("cluster tiny.csv --experiments 3 --model tiny.model")
    assert "1,494 rows (over 99%)" in text and "6 rows (under 1%)" in text
    assert "under 1% of the rows" in run("info tiny.model").stdout
