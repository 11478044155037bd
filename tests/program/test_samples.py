"""Several inputs, FCS files, and each group's share in each sample."""

import math
import random
import struct
from collections import Counter
from pathlib import Path
from statistics import mean, pstdev

import pytest
from running import numbers, read, refusal, rows, run, summary, write

FILES = "one.fcs two.fcs"
HELPERS = {"one.fcs": 200, "two.fcs": 100}  # of 300 cells; the others are killers


def write_fcs(name, spill):
    """Helper cells are bright for CD4, and killers for CD8. CD4's light spills into R1."""
    draw, data = random.Random(name), b""
    for cell in range(300):
        bright, dim = draw.lognormvariate(9, 0.2), draw.gauss(0, 60)
        cd4, cd8 = (bright, dim) if cell < HELPERS[name] else (dim, bright)
        data += struct.pack(">4f", cell, draw.gauss(5e4, 1e4), cd4, cd8 + spill * cd4)
    text = f"/$PAR/4/$TOT/300/$DATATYPE/F/$BYTEORD/4,3,2,1/$P3S/CD4/$P4S/CD8/SPILL/2,B1,R1,1,{spill},0,1/"
    text += "".join(f"$P{at}N/{each}/$P{at}B/32/" for at, each in enumerate(["Time", "FSC-A", "B1", "R1"], 1))
    start = 58 + len(text)
    header = f"FCS3.0    {58:8}{start - 1:8}{start:8}{start + len(data) - 1:8}{0:8}{0:8}"
    Path(name).write_bytes((header + text).encode() + data)


@pytest.fixture(autouse=True)
def two_tubes(own_folder):
    write_fcs("one.fcs", 0.05)
    write_fcs("two.fcs", 0.6)


def counted(name):
    return Counter({(row["sample"], row["group"]): int(row["count"]) for row in read(name)})


@pytest.mark.parametrize("draw", ["", "--draw 250"])
def test_shares_count_the_metaclusters_of_every_row(draw):
    placed = rows(f"map {FILES} --algorithm som --grid 5x5 --shares shares.csv --fill filled.csv {draw}")
    assert [(row["sample"], int(row["id"])) for row in placed] == [
        (name, cell + 1) for name in HELPERS for cell in range(300)
    ]
    assert counted("shares.csv") == Counter((row["sample"], row["metacluster"]) for row in placed)
    helpers = [row for row in read("shares.csv") if row["group"] == placed[0]["metacluster"]]
    assert numbers(helpers, "share") == [0.666667, 0.333333]
    assert helpers[0]["name"] == placed[0]["segment_name"]
    filled = read("filled.csv")
    assert len(filled) == 600 and abs(float(filled[300]["CD8"])) < 300


@pytest.mark.parametrize("flags", ["--columns CD4,sample", "--target sample", "--label sample"])
def test_the_sample_may_serve_in_a_draw(flags):
    placed = rows(f"map {FILES} --algorithm som --grid 3x3 {flags} --draw 100 --model cells.model")
    assert rows(f"project cells.model {FILES}") == placed
    assert [row["sample"] for row in placed] == 300 * ["one.fcs"] + 300 * ["two.fcs"]


def test_the_picture_of_samples_finds_its_groups():
    assert summary(f"map {FILES} --plot samples:shares.svg")["clusters"] == 2


def test_a_saved_model_counts_new_files():
    run(f"map {FILES} --algorithm som --grid 5x5 --shares shares.csv --model cells.model")
    run("project cells.model two.fcs one.fcs --draw 50 --shares again.csv")
    assert counted("again.csv") == counted("shares.csv")
    run("project cells.model two.fcs --shares lone.csv")
    assert read("lone.csv") == read("shares.csv")[2:]


@pytest.mark.parametrize("method", ["", "--method ward --clusters 5"])
def test_one_table_may_name_its_samples(method):
    flowers = [row | {"sample": "ab"[at % 2]} for at, row in enumerate(read("iris.csv"))]
    write("flowers.csv", flowers)
    placed = rows(f"cluster flowers.csv --shares shares.csv {method}")
    assert counted("shares.csv") == Counter(("ab"[at % 2], row["segment"]) for at, row in enumerate(placed))


def test_the_summary_has_the_markers_and_the_sample_describes():
    found = summary(f"cluster {FILES} --columns B1,CD8 --cofactor 200")
    assert found["rows"] == 600 and found["clusters"] == 2
    assert found["curves"] == [
        {"column": name, "curve": "arcsinh", "cofactor": 200} for name in ("CD4", "CD8")
    ]


def test_layers_and_weights_take_the_names_that_other_flags_take():
    found = summary(f"map {FILES} --layer helper=B1 --column-weight cd8=2")
    assert found["layers"][0]["columns"] == ["CD4"] and found["column_weights"] == {"CD8": 2}


def test_a_marker_is_averaged_on_its_arcsinh_scale():
    found = summary(f"cluster {FILES} --out rows.csv")
    run(f"map {FILES} --fill filled.csv")
    cofactor = found["curves"][0]["cofactor"]
    heights = [math.asinh(value / cofactor) for value in numbers(read("filled.csv"), "CD4")]
    first = [height for height, row in zip(heights, read("rows.csv"), strict=True) if row["cluster"] == "1"]
    profile = found["cluster_profiles"][0]
    trait = next(each for each in profile["traits"] if each["column"] == "CD4")
    assert profile["means"][0] == trait["value"] == pytest.approx(cofactor * math.sinh(mean(first)))
    assert trait["against"] == pytest.approx(cofactor * math.sinh(mean(heights)))
    assert trait["contrast"] == pytest.approx((mean(first) - mean(heights)) / pstdev(heights))


@pytest.mark.parametrize("files", ["one.fcs", f"{FILES} --draw 250"])
def test_what_is_done_as_expected_is_no_warning(files):
    notes = [note for note in summary(f"map {files} --epochs 1")["notes"] if note["code"] == "table"]
    assert "compensated" in notes[0]["text"] and {note["level"] for note in notes} == {"info"}


def test_mistakes_are_named():
    assert "same file" in refusal("map one.fcs ./one.fcs", 1)
    assert 'wine.csv has no column "sepal_length"' in refusal("map iris.csv wine.csv", 1)
    assert "would overwrite" in refusal("map wine.csv iris.csv --shares iris.csv")
    assert "--cofactor applies only to an arcsinh" in refusal("map iris.csv --cofactor 5")
    assert "--draw 0" in refusal(f"map {FILES} --algorithm som --draw 50 --export rows.bm")
