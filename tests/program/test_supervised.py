"""--target, and layers."""

import math
import random

import pytest
from running import numbers, read, refusal, rows, run, summary, write


def table(name, target, count=90, seed=0):
    """`target` makes the goal from a number between 0 and 1, which a and b tell."""
    draw = random.Random(seed)
    records = [{column: round(draw.random(), 3) for column in "abcd"} for _ in range(count)]
    records = [{"goal": target((record["a"] + record["b"]) / 2), **record} for record in records]
    write(name, records)
    return records


def without(records, *names):
    return [{name: cell for name, cell in record.items() if name not in names} for record in records]


@pytest.mark.parametrize(
    ("target", "classes"),
    [
        (lambda x: "high" if x > 0.5 else "low", ["high", "low"]),
        (lambda x: "yes" if x > 0.5 else "no", ["no", "yes"]),
        (lambda x: int(x > 0.5), ["0", "1"]),
        (lambda x: 1 + int(3 * x), ["1", "2", "3"]),
        (lambda x: f"${1000 + 5000 * x:,.2f}", []),
        (lambda x: round(60 * x), []),
    ],
)
@pytest.mark.parametrize("missing", ["", "-999"])
def test_any_kind_of_target_needs_no_other_flag(target, classes, missing):
    records = table("old.csv", target)
    for record in records[::9]:
        record["goal"] = f"-${missing[1:]}" if missing and "$" in str(record["goal"]) else missing
    write("old.csv", records)
    table("new.csv", target, seed=1)
    run("map old.csv --target goal --model model")
    placed = rows("project model new.csv")
    assert [name for name in placed[0] if "probability" in name] == [f"probability_{c}" for c in classes]
    scored = summary("project model new.csv")
    if classes:
        right = sum(row["predicted"] == row["goal"] for row in placed) / len(placed)
        assert scored["prediction_accuracy"] == pytest.approx(right) and right > 0.8
    else:
        error = math.dist(numbers(placed, "predicted"), numbers(placed, "goal")) / len(placed) ** 0.5
        assert scored["rmse"] == pytest.approx(error, abs=1e-6) and scored["r_squared"] > 0.98


def test_training_rows_are_cross_validated_or_called_what_they_are():
    draw = random.Random(2)
    table("noise.csv", lambda x: draw.choice(["odd", "even"]))
    found = summary("map noise.csv --target goal --model model")
    assert found["prediction"]["basis"] == "cross-validation" and found["prediction_accuracy"] < 0.66
    assert "rows that trained the map" in run("project model noise.csv").stderr


def test_a_table_without_the_target_gets_the_same_predictions_and_no_note():
    write("new.csv", without(table("old.csv", lambda x: x), "goal"))
    trained = rows("map old.csv --target goal --model model")
    assert rows("project model new.csv") == without(trained, "goal")
    assert not run("project model new.csv").stderr


def test_a_class_that_the_map_never_saw_counts_against_it():
    table("old.csv", lambda x: "high" if x > 0.5 else "low")
    table("new.csv", lambda x: "other")
    run("map old.csv --target goal --model model")
    assert summary("project model new.csv")["prediction_accuracy"] == 0


@pytest.mark.parametrize("command", ["map", "cluster"])
def test_layers_go_by_the_files_positions_and_may_be_absent_from_new_rows(command):
    records = table("old.csv", lambda x: f"row {x}")
    found = summary(f"{command} old.csv --ignore goal --layer first=2-3 --layer-weight first=3 --model model")
    assert found["layers"] == [
        {"name": "first", "weight": 3, "share": 0.75, "columns": ["a", "b"]},
        {"name": "rest", "weight": 1, "share": 0.25, "columns": ["c", "d"]},
    ]
    write("part.csv", without(records, "c", "d", "goal"))
    assert 'layer "rest"' in run("project model part.csv --out part-rows.csv").stderr
    assert read("part-rows.csv") == rows("project model old.csv --use-layers first --ignore goal")
    write("broken.csv", without(records, "d"))
    assert '"d"' in refusal("project model broken.csv", 1)


def test_flags_that_cannot_go_with_a_target_say_why():
    table("t.csv", lambda x: x)
    assert "--algorithm som" in refusal("map t.csv --target goal --algorithm pposom")
    assert "clusters" in refusal("map t.csv --target goal --cluster")
    assert "one column" in refusal("map t.csv --target goal --target a")
    assert "--classify" in refusal("map t.csv --target goal --classify")


@pytest.mark.parametrize(
    ("flags", "algorithm"),
    [
        ("--grid 3x2", "som"),
        ("--lambda 0.1", "visom"),
        ("--export units.cod", "som"),
        ("--view umatrix --plot u.svg", "som"),
        ("--plot stars:s.svg", "som"),
    ],
)
def test_a_flag_that_only_a_grid_map_takes_chooses_one(flags, algorithm):
    table("t.csv", lambda x: x)
    assert summary(f"map t.csv {flags}")["algorithm"] == algorithm


def test_the_target_may_be_the_label_too_and_need_not_be_among_the_columns():
    table("t.csv", lambda x: "high" if x > 0.5 else "low")
    plain = rows("map t.csv --target goal --columns a,b --model model")
    assert rows("map t.csv --target goal --label goal --columns a,b,goal") == plain
    assert rows("project model t.csv --target goal --label goal") == plain


def warnings_of(name):
    notes = summary(f"map {name} --target goal --grid 3x3 --quality-sample 0")["notes"]
    return {note["code"]: note["text"] for note in notes if note["code"] in ("leak", "target")}


@pytest.mark.parametrize("target", [lambda x: "high" if x > 0.5 else "low", lambda x: round(x**3, 5)])
def test_a_column_that_gives_the_target_away_is_named(target):
    records = sorted(table("t.csv", target, 120), key=lambda record: record["a"] + record["b"])
    assert not warnings_of("t.csv")
    write("t.csv", [{**record, "account": 7000 + at * at} for at, record in enumerate(records)])
    assert warnings_of("t.csv")["leak"].startswith("account: ")


def test_a_category_or_a_gap_can_give_the_target_away():
    records = table("t.csv", lambda x: "left" if x > 0.5 else "stayed", 120)
    for at, record in enumerate(records):
        record["status"] = f"{record['goal']} {'xyz'[at % 3]}"
        record["last day"] = record["c"] if record["goal"] == "left" else ""
    write("t.csv", records)
    assert warnings_of("t.csv")["leak"].startswith("status, last day: ")


@pytest.mark.parametrize(
    ("target", "words"), [(lambda x: "same", "only one value"), (lambda x: f"row {x}", "fewer than two rows")]
)
def test_a_target_with_nothing_to_learn_gets_a_warning(target, words):
    table("t.csv", target, 30)
    assert words in warnings_of("t.csv")["target"]


def test_files_that_write_the_classes_differently_get_a_warning():
    table("old.csv", lambda x: int(x > 0.5), 30)
    table("new.csv", lambda x: "yes" if x > 0.5 else "no", 30, seed=1)
    assert "written two ways" in warnings_of("old.csv new.csv")["target"]


def test_the_summary_lists_the_target_apart_from_the_attributes():
    table("t.csv", lambda x: x)
    lines = [line.split() for line in run("map t.csv --target goal").stdout.splitlines()]
    assert lines[0][-2:] == ["4", "attributes"] and ["target", "goal"] in lines
    assert " ".join(lines[1]) == "attributes number: a, b, c, d"


def test_resuming_without_the_target_warns_that_the_predictor_goes():
    write("new.csv", without(table("old.csv", lambda x: x), "goal"))
    run("map old.csv --target goal --model model")
    assert "predicted only by its unit" in run("map new.csv --resume model --model model").stderr


def test_copies_of_a_row_do_not_flatter_the_cross_validation():
    draw = random.Random(2)
    write("noise.csv", 4 * table("noise.csv", lambda x: draw.choice(["odd", "even"]), 100))
    assert summary("map noise.csv --target goal")["prediction_accuracy"] < 0.66


def test_copies_of_a_row_do_not_teach_the_predictor_its_noise():
    draw = random.Random(3)
    write("old.csv", 4 * table("old.csv", lambda x: x + draw.gauss(0, 0.1), 100))
    table("new.csv", lambda x: x, seed=1)
    run("map old.csv --target goal --model model")
    assert summary("project model new.csv")["rmse"] < 0.05


def test_rows_of_few_values_are_cross_validated_one_by_one():
    cells = [{"a": at % 2, "b": at // 2 % 2, "c": at // 4 % 2} for at in range(160)]
    write("parity.csv", [{**row, "goal": sum(row.values()) % 2} for row in cells])
    assert summary("map parity.csv --target goal")["prediction_accuracy"] == 1


@pytest.mark.parametrize("target", [lambda x: "high" if x > 0.5 else "low", lambda x: round(x, 3)])
@pytest.mark.parametrize("files", ["old.csv new.csv", "new.csv old.csv"])
def test_any_of_several_files_may_lack_the_target(target, files):
    old, new = table("old.csv", target), table("new.csv", target, seed=1)
    write("new.csv", [{**record, "goal": ""} for record in new])
    blank = rows(f"map {files} --target goal --model model")
    write("new.csv", without(new, "goal"))
    assert rows(f"map {files} --target goal") == blank
    assert rows(f"project model {files}") == rows(f"project model {files} --draw 40") == blank
    known = [row["goal"] for row in rows(f"map {files} --target goal --draw 60") if row["goal"]]
    assert known == [str(record["goal"]) for record in old]
    write("old.csv", without(old, "goal"))
    assert rows(f"project model {files}") == without(blank, "goal")
    assert 'no column "goal"; the 4 columns are a, b, c, d' in refusal(f"map {files} --target goal")


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (0, 1e-12), (0, 1e20), (1, 1e-7), (1e9, 100)])
def test_a_predicted_number_keeps_its_precision_in_any_units(offset, unit):
    table("old.csv", lambda x: offset + unit * x)
    run("map old.csv --target goal --model model")
    placed = rows("project model old.csv")
    error = math.dist(numbers(placed, "predicted"), numbers(placed, "goal")) / len(placed) ** 0.5
    assert error == pytest.approx(summary("project model old.csv")["rmse"], rel=0, abs=1e-6 * unit)
    assert max(len(row["predicted"]) for row in placed) <= (8 if unit == 1 else 20)


def test_probabilities_have_six_decimals():
    table("old.csv", lambda x: "high" if x > 0.5 else "low")
    cells = [row["probability_high"] for row in rows("map old.csv --target goal")]
    assert max(map(len, cells)) == len("0.123456") and not any("e" in cell for cell in cells)


@pytest.mark.parametrize("flags", ["", "--draw 20", "--use-layers first"])
@pytest.mark.parametrize("files", ["all.csv some.csv", "some.csv all.csv", "some.csv more.csv"])
def test_each_file_is_placed_by_the_layers_that_it_has(files, flags):
    records = [{**record, "d": "xy"[record["d"] > 0.5]} for record in table("all.csv", lambda x: x)]
    write("all.csv", records)
    write("some.csv", without(records, "c", "d", "goal"))
    write("more.csv", without(records[:30], "c", "d"))
    run("map all.csv --target goal --layer first=a,b --layer rest=c,d --model model")
    own_flags = flags.removeprefix("--draw 20")
    alone = [row for name in files.split() for row in rows(f"project model {name} {own_flags}")]
    assert numbers(rows(f"project model {files} {flags}"), "unit") == numbers(alone, "unit")
    write("part.csv", without(records, "d"))
    for order in ["all.csv part.csv", "part.csv all.csv"]:
        assert '"d"' in refusal(f"project model {order}", 1)
