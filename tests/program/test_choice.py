"""The choice between a polar map and a grid, and what the summary says of a fitted map."""

import math
import random

import pytest
from running import numbers, parse, read, rows, run, summary, write


def write_one_number():
    draw = random.Random(1)
    records = [
        {"fee": draw.random(), "flat": 3, "plan": "abc"[i % 3], "owner": ["yes", "no"][i % 2]}
        for i in range(60)
    ]
    write("one.csv", records)


def test_a_table_without_two_numbers_gets_a_grid_map():
    write_one_number()
    done = run("map one.csv --out -")
    assert "so this is a grid map" in done.stderr
    assert parse(done.stdout) == rows("map one.csv --algorithm som")


@pytest.mark.parametrize("flags", ["--algorithm pposom", "--rings 5", "--order columns", "--rule published"])
@pytest.mark.parametrize("columns", ["", "--columns fee"])
def test_a_polar_flag_keeps_the_polar_map(flags, columns):
    write_one_number()
    done = run(f"map one.csv {flags} {columns} --out - --plot map.svg --plot hits:hits.svg --plot map.html")
    assert "grid map" not in done.stderr and "radius" in parse(done.stdout)[0]


@pytest.mark.parametrize(
    ("columns", "flags", "advice"),
    [(1025, "", "grid map (--algorithm som)"), (101, "--layout even", "thin ring")],
)
def test_advice_comes_once_and_before_training(columns, flags, advice):
    draw = random.Random(2)
    write("wide.csv", [{f"c{at}": draw.random() for at in range(columns)} for _ in range(12)])
    notes = run(f"map wide.csv {flags} --epochs 2 --stop-after 1").stderr
    assert notes.count(advice) == 1 and notes.index(advice) < notes.index("training paused")
    assert "thin ring" not in run("map wide.csv").stderr


def test_the_summary_gives_the_arcs_and_the_torn_neighbours():
    line = "map wine.csv --label cultivar"
    found, angles = summary(f"{line} --model m"), numbers(rows(line), "angle")
    text = " ".join(run(line).stdout.split())
    for arc in found["arcs"]:
        inside = sum((angle - arc["start"]) % math.tau < arc["end"] - arc["start"] for angle in angles)
        assert arc["rows"] == inside and f"{inside} {arc['name']}" in text
        assert arc["name"] in run("info m").stdout.split("Sectors")[1]
    assert f"torn neighbours {found['torn']:.1%}" in text
    assert found["curves"] == [] and "curves" not in text


def test_two_columns_are_a_fan():
    assert summary("map iris.csv --columns 1,3")["fan"] and not summary("map iris.csv")["fan"]
    assert "the scatter of 2 columns" in run("map iris.csv --columns 1,3").stdout


def test_a_maps_usual_scale_does_not_reach_its_clusters():
    run("map wine.csv --label cultivar --cluster --model both")
    run("cluster wine.csv --label cultivar --model alone --out alone.csv")
    together = rows("project both wine.csv")
    assert numbers(together, "cluster") == numbers(read("alone.csv"), "cluster")
    assert numbers(together, "cluster") != numbers(
        rows("cluster wine.csv --label cultivar --scale robust"), "cluster"
    )
