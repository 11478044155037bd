"""somviz map, and project and info on its models."""

import math
import random
import statistics
import subprocess
from pathlib import Path

import pytest
from running import IRIS_COLUMNS, files, numbers, parse, read, refusal, rows, run, summary, write, write_cloud

METHODS = ["pposom", "polsom", "som", "visom"]
SOM = "map iris.csv --algorithm som --grid 5x4"


def test_polar_rows():
    placed = rows("map iris.csv --label species")
    assert ",".join(placed[0]) == "id,radius,angle,sector,top_attribute,x,y,species,distance,outlier"
    assert [row["id"] for row in placed] == [str(number) for number in range(1, 151)]
    for row in placed:
        radius, angle = float(row["radius"]), float(row["angle"])
        assert (float(row["x"]), float(row["y"])) == pytest.approx(
            (radius * math.cos(angle), radius * math.sin(angle)), abs=1e-5
        )
    assert statistics.mode(row["sector"] for row in placed[:50]) == "sepal_width"
    means = [statistics.mean(numbers(placed[first : first + 50], "radius")) for first in (0, 50, 100)]
    assert means == sorted(means)


def test_grid_rows_agree_with_every_export():
    exports = " ".join(f"--export map.{extension}" for extension in ("csv", "cod", "wts", "umx", "bm"))
    placed = rows(f"{SOM} --lattice rect --scale none {exports}")
    units = read("map.csv")
    assert list(placed[0]) == ["id", "unit", "x", "y", "distance", "outlier"]
    assert list(units[0]) == ["unit", "unit_x", "unit_y", "unit_hits", "unit_umatrix", *IRIS_COLUMNS]
    weights = [[float(unit[name]) for name in IRIS_COLUMNS] for unit in units]
    for row, source in zip(placed, read("iris.csv"), strict=True):
        distances = [math.dist(unit, [float(source[name]) for name in IRIS_COLUMNS]) for unit in weights]
        assert distances[int(row["unit"])] == pytest.approx(min(distances), abs=1e-4)
        assert (int(row["y"]), int(row["x"])) == divmod(int(row["unit"]), 5)

    def lines(name, first):
        return [
            [float(word) for word in line.split()] for line in Path(name).read_text().splitlines()[first:]
        ]

    assert lines("map.wts", 2) == weights
    assert lines("map.cod", 2) == [pytest.approx(unit, rel=2**-23) for unit in weights]
    assert lines("map.bm", 2) == [[index, int(row["y"]), int(row["x"])] for index, row in enumerate(placed)]
    assert [height for line in lines("map.umx", 1) for height in line] == numbers(units, "unit_umatrix")
    assert numbers(units, "unit_hits") == [numbers(placed, "unit").count(unit) for unit in range(20)]
    unscored = [row | {"distance": "", "outlier": ""} for row in placed]
    assert rows("project map.cod iris.csv") == rows("project map.wts iris.csv") == unscored


def test_json():
    found = summary("map wine.csv --label cultivar --layout even --epochs 7 --quality-sample 100")
    assert (found["rows"], len(found["columns"]), found["epochs"], found["neurons"]) == (178, 13, 7, 130)
    assert found["train_seconds"] > 0 < found["quantization_error"]
    assert 0 <= found["topographic_error"] <= 1
    assert found["scd"] == pytest.approx(sum(found["scd_intra"]) / sum(found["scd_inter"]))
    assert found["quality_sample"] == 100
    assert 0.8 < found["trustworthiness"] <= 1 and 0.8 < found["continuity"] <= 1


def test_scd_of_one_class_is_null_with_a_reason():
    write("setosa.csv", read("iris.csv")[:50])
    found = summary("map setosa.csv --label species")
    assert found["scd"] is None
    assert "two classes" in found["scd_reason"]
    write("lone.csv", read("iris.csv")[:51])
    assert 'class "versicolor"' in summary("map lone.csv --label species")["scd_reason"]


@pytest.mark.parametrize("method", ["pposom", "som"])
@pytest.mark.parametrize("text", ["a,b\n1,2\n", "a,b\n1,2\n1,2\n1,2\n", "a\n1\n2\n4\n"])
def test_tiny_tables_give_valid_json(method, text):
    Path("tiny.csv").write_text(text)
    assert summary(f"map tiny.csv --algorithm {method}")["rows"] == text.count("\n") - 1


def test_the_summary_accounts_for_every_column_and_gap():
    records = [{**row, "site": "north", "year": 2020, "code": 7} for row in read("iris.csv")]
    records[3]["petal_width"] = records[4]["petal_width"] = "NA"
    write("survey.csv", records)
    line = "map survey.csv --label species --ignore code"
    text = " ".join(run(line).stdout.split())
    for phrase in (
        "150 rows, 5 attributes",
        "only describing category: site",
        "ignored: code",
        "constant year",
        "2 cells in 2 rows",
    ):
        assert phrase in text
    noted = run(f"{line} --out rows.csv")
    assert not noted.stdout
    assert all(phrase in noted.stderr for phrase in ("do not shape it: site", "year", "2 cells"))
    assert not run(f"{line} --out rows.csv --quiet").stderr


def test_invert_counts_positions_in_the_file():
    write("named.csv", [{"id": index, **row} for index, row in enumerate(read("iris.csv"))])
    assert (
        rows("map named.csv --invert 3")
        == rows("map named.csv --invert sepal_width")
        != rows("map named.csv")
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_paused_map_resumes_to_the_same_bytes(method):
    line = f"map iris.csv --algorithm {method} --epochs 10 --invert sepal_width"
    run(f"{line} --model whole.model --out whole.csv")
    assert "paused after 5 epochs" in run(f"{line} --stop-after 5 --model part.model").stderr
    run(f"{line} --resume part.model --model part.model --out part.csv")
    written = files()
    assert written["part.model"] == written["whole.model"]
    assert written["part.csv"] == written["whole.csv"]


def test_resuming_cannot_change_the_map():
    run("map iris.csv --epochs 10 --stop-after 5 --model part.model")
    assert "--epochs cannot be changed" in refusal("map iris.csv --resume part.model --epochs 20")
    assert "--invert cannot be changed" in refusal("map iris.csv --resume part.model --invert 1")
    assert summary("map iris.csv --resume part.model --stop-after 2")["epochs"] == 7


def test_project_takes_the_flags_that_made_the_map_and_no_others():
    flags = "--label species --seed 7 --invert sepal_width --algorithm som --grid 5x4 --epochs 5"
    placed = rows(f"map iris.csv {flags} --model iris.model")
    assert rows(f"project iris.model iris.csv {flags}") == placed
    assert "the model has 5x4" in refusal("project iris.model iris.csv --grid 4x5")
    assert "--invert cannot be changed" in refusal("project iris.model iris.csv --invert 1")


@pytest.mark.parametrize("trainer", ["map", "cluster"])
@pytest.mark.parametrize("path", ["-", "/dev/stdin"])
def test_a_model_can_come_through_a_pipe(trainer, path):
    placed = rows(f"{trainer} iris.csv --model iris.model")
    with subprocess.Popen(["cat", "iris.model"], stdout=subprocess.PIPE) as source:
        assert parse(run(f"project {path} iris.csv", stdin=source.stdout).stdout) == placed


def test_rows_that_lie_far_out_for_being_low_are_noted():
    write("signed.csv", [{"a": value, "b": value % 2} for value in (-9, -8, -0.01, 3, 9)])
    assert "below zero move 2 rows outwards" in run("map signed.csv --scale none").stderr
    assert "outwards" not in run("map signed.csv --range 0,9").stderr


def test_a_missing_label_is_written_as_typed():
    write(
        "kinds.csv",
        [{"a": row, "b": 1, "kind": kind} for row, kind in enumerate(["big", "NA", "small", "?"])],
    )
    rows = parse(run("map kinds.csv --label kind --out -").stdout)
    assert [row["kind"] for row in rows] == ["big", "NA", "small", "?"]


def test_a_wide_table_is_pointed_to_a_grid_map():
    write("wide.csv", [{f"c{column}": row * column % 7 for column in range(101)} for row in range(9)])
    assert "grid map reads better" in run("map wide.csv --epochs 1 --layout even").stderr
    assert "reads better" not in run("map wide.csv --epochs 1 --layout even --algorithm pposom").stderr


def test_start_weights_are_used():
    run(f"{SOM} --export start.csv --export start.cod")
    units = read("start.csv")
    write("turned.csv", units[::-1])
    line = f"{SOM} --epochs 1 --sigma 0.1 --final-sigma 0.1 --start-weights"
    straight = rows(f"{line} start.csv")
    assert rows(f"{line} start.cod") == straight
    assert [19 - unit for unit in numbers(rows(f"{line} turned.csv"), "unit")] == numbers(straight, "unit")


@pytest.mark.parametrize("method", ["pposom", "som"])
def test_project_matches_columns_by_name(method):
    placed = rows(f"map iris.csv --algorithm {method} --label species --model iris.model")
    write("new.csv", [{"extra": 1, **dict(reversed(row.items()))} for row in read("iris.csv")])
    assert rows("project iris.model new.csv --label species") == placed
    assert "sepal_length" in refusal("project iris.model wine.csv", 1)


def test_classify_new_rows():
    records = read("iris.csv")
    write("known.csv", records[::2])
    write("new.csv", records[::-2])
    run("map known.csv --algorithm som --label species --model known.model")
    line = "project known.model new.csv --label species --classify"
    right = statistics.mean(row["predicted"] == row["species"] for row in rows(line))
    assert right > 0.85
    assert summary(line)["accuracy"] == pytest.approx(right)
    assert "clears the saved map's labels" in run("map new.csv --resume known.model").stderr


def test_missing_cells_are_placed_and_filled():
    complete, gappy, draw = read("wine.csv"), read("wine.csv"), random.Random(5)
    names = list(complete[0])[:-1]
    gaps = draw.sample([(row, name) for row in range(178) for name in names], 178 * 13 * 15 // 100)
    for row, name in gaps:
        gappy[row][name] = ""
    write("gappy.csv", gappy)
    radii = numbers(rows("map gappy.csv --label cultivar --fill filled.csv"), "radius")
    assert statistics.correlation(radii, numbers(rows("map wine.csv --label cultivar"), "radius")) > 0.85
    for before, after in zip(gappy, read("filled.csv"), strict=True):
        assert all(float(after[name]) == float(before[name] or after[name]) for name in names)


def test_a_row_with_no_cells_keeps_its_place():
    Path("gap.csv").write_text("name,a,b\np,1,2\nq,NA,NA\nr,3,1\ns,2,5\n")
    assert run("map gap.csv --out -").stdout.splitlines()[2] == "q,,,,,,,,"
    assert run("map gap.csv --algorithm som --out -").stdout.splitlines()[2] == "q,,,,,"


def test_filled_rows_keep_every_digit():
    values = ["0.1", "-0.000001", "1e-07", "123456789012.5", "0.30000000000000004", "-2", "0", "1e+20"]
    Path("digits.csv").write_text("a\n" + "\n".join(values) + "\n")
    assert [line.split(",")[1] for line in run("map digits.csv --fill -").stdout.splitlines()[1:]] == values


def test_rows_past_the_first_piece():
    Path("long.csv").write_text("a,b\n" + "0,1\n1,0\n0.5,0.5\n" * 43_000)
    Path("short.csv").write_text("a,b\n0,1\n1,0\n0.5,0.5\n")
    run("map short.csv --algorithm som --grid 3x1 --model short.model")
    units = [row["unit"] for row in rows("project short.model short.csv")]
    lines = run("project short.model long.csv").stdout.splitlines()[1:]
    assert [line.split(",")[:2] for line in lines] == [[str(i + 1), units[i % 3]] for i in range(129_000)]


def test_a_failure_past_the_first_piece_names_its_row():
    Path("long.csv").write_text("a,b\n" + "0,1\n1,0\n" * 70_000 + "1.234e40,0\n")
    Path("short.csv").write_text("a,b\n0,1\n1,0\n0.5,0.5\n")
    run("map short.csv --model short.model")
    assert "row 140001," in refusal("project short.model long.csv --out rows.csv --quiet", 1)


def test_info():
    run(f"{SOM} --label species --epochs 9 --stop-after 4 --model iris.model")
    text = " ".join(run("info iris.model").stdout.split())
    for phrase in ("5x4, hexagonal", "4 epochs, paused", "3 classes", "petal_width", "--lattice hex"):
        assert phrase in text
    found = summary("info iris.model")
    assert (found["rows"], found["train_seconds"]) == (None, 0)
    assert (found["columns"], found["finished"], found["options"]["epochs"]) == (IRIS_COLUMNS, False, "9")
    Path("short.model").write_bytes(Path("iris.model").read_bytes()[:-1])
    assert "short.model: the model is cut short" in refusal("info short.model", 1)
    assert "not a somviz model" in refusal("project iris.csv iris.model", 1)


@pytest.mark.parametrize(
    "line", ["map", "map --algorithm som --grid 12x12", "cluster --experiments 5 --sample 200"]
)
def test_the_same_bytes_at_any_thread_count(line):
    write_cloud("cloud.csv", 9000)
    epochs = "--epochs 3" if line.startswith("map") else ""
    results = []
    for threads in (1, 2, 5):
        run(f"{line} cloud.csv {epochs} --threads {threads} --out rows.csv --model cloud.model")
        results.append(files())
    assert results[0] == results[1] == results[2]
