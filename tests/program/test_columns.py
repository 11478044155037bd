"""Each column is taken for what it is: kinds, ids, codes for missing, curves, and what a model keeps."""

import math
import random
import re
import statistics
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest
from running import IRIS_COLUMNS, numbers, parse, read, refusal, rows, run, summary, write

PLANS = {"basic": ("web", "False", 20), "plus": ("shop", "True", 50), "pro": ("phone", "True", 80)}


def write_customers(name="customers.csv"):
    """Three plans, each with its own channel and typical fee. Returns the records."""
    draw = random.Random(2)
    records = []
    for index in range(300):
        plan = list(PLANS)[index % 3]
        channel, owner, fee = PLANS[plan]
        joined = date(2020, 1, 1) + timedelta(days=400 * (index % 3) + draw.randrange(100))
        numeric = {"age": round(draw.gauss(45, 9), 1), "fee": round(draw.gauss(fee, 4), 2)}
        records.append({**numeric, "plan": plan, "channel": channel, "owner": owner, "joined": joined})
    write(name, records)
    return records


def write_skewed(name="skewed.csv"):
    draw = random.Random(3)
    write(name, [{"id": f"r{i}", "a": draw.random(), "b": math.exp(draw.gauss(4, 3))} for i in range(180)])


def words(line):
    return " ".join(run(line).stdout.split())


def test_categories_and_worded_flags_are_attributes():
    write_customers()
    found = summary("cluster customers.csv")
    assert found["columns"] == ["age", "fee", "plan", "channel", "owner"]
    assert list(found["kinds"].values()) == ["number", "number", "category", "category", "flag", "date"]
    assert found["skipped_columns"] == {"joined": "text"}
    assert [profile["rows"] for profile in found["cluster_profiles"]] == [100, 100, 100]
    text = words("cluster customers.csv")
    for phrase in ("number: age, fee", "category: plan, channel", "only describing date: joined"):
        assert phrase in text
    assert all(f"mostly plan: {plan} 100% against 33%" in text for plan in PLANS)
    assert re.search(r"early joined 2020-02-\d\d against 2021-03-\d\d", text)


def test_categories_that_only_describe_still_profile_the_groups():
    write_customers()
    found = summary("cluster customers.csv --categories describe")
    assert found["columns"] == ["age", "fee"] and found["roles"]["plan"] == "description"
    assert {profile["traits"][0]["level"] for profile in found["cluster_profiles"]} <= {
        *PLANS,
        *(value for plan in PLANS.values() for value in plan),
    }


def test_stated_kinds_add_up():
    write_customers()
    kinds = summary("map customers.csv --kind plan=ordinal:basic,plus,pro --kind owner=category")["kinds"]
    assert (kinds["plan"], kinds["owner"]) == ("ordinal", "category")


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_classic_methods_use_categories(method):
    write_customers()
    line = f"cluster customers.csv --method {method} --clusters 3 --label plan --columns channel,owner"
    assert summary(line)["adjusted_rand"] == 1


def test_sectors_and_weights_are_named_by_level():
    write_customers()
    placed = rows("map customers.csv --columns plan,channel --layout even --export units.csv")
    for row, record in zip(placed, read("customers.csv"), strict=True):
        assert row["sector"] in (f"plan: {record['plan']}", f"channel: {record['channel']}")
    assert list(read("units.csv")[0])[-6:-3] == [f"plan: {plan}" for plan in PLANS]


def test_filled_levels_and_dates_are_text_that_project_reads():
    records = write_customers()
    write("gappy.csv", [{**records[0], "plan": "", "owner": "", "joined": ""}, *records[1:]])
    line = "map gappy.csv --algorithm som --columns fee,plan,channel,owner,joined"
    placed = rows(f"{line} --model m --fill filled.csv")
    filled = read("filled.csv")
    assert (filled[0]["plan"], filled[0]["owner"], filled[0]["joined"][:4]) == ("basic", "False", "2020")
    assert [row["joined"] for row in filled[1:]] == [str(record["joined"]) for record in records[1:]]
    assert rows("project m filled.csv")[1:] == placed[1:]


def test_a_new_level_is_a_missing_cell_with_a_note():
    records = write_customers()
    run("cluster customers.csv --model m")
    write("new.csv", [{**records[2], "plan": "gold"}, records[2]])
    done = run("project m new.csv")
    assert "gold" in done.stderr
    assert len({row["cluster"] for row in parse(done.stdout)}) == 1
    assert "plan category: basic, plus, pro" in words("info m")


def test_given_weights_are_numbers():
    write_customers()
    line = "map customers.csv --algorithm som --grid 4x3 --scale none"
    run(f"{line} --export start.csv --export start.cod")
    assert summary(f"{line} --start-weights start.csv")["columns"] == ["age", "fee"]
    unscored = [row | {"distance": "", "outlier": ""} for row in rows(f"{line} --columns age,fee")]
    assert rows("project start.cod customers.csv") == unscored
    assert '"plan" is a category' in refusal(f"{line} --start-weights start.csv --categories use")


def test_a_repeated_negative_code_is_missing():
    draw = random.Random(4)
    records = [{"co": round(draw.uniform(1, 3), 1), "temp": round(draw.gauss(15, 4), 1)} for _ in range(400)]
    mean = statistics.mean(record["co"] for record in records[50:])
    write("air.csv", [{**record, "co": -200} for record in records[:50]] + records[50:])
    found = summary("cluster air.csv")
    assert (found["clusters"], found["missing_cells"]) == (1, 50)
    assert found["cluster_profiles"][0]["means"][0] == pytest.approx(mean)
    assert "-200" in run("cluster air.csv").stderr
    assert summary("cluster air.csv --missing-codes no")["missing_cells"] == 0


def test_rows_of_codes_hide_no_group():
    draw = random.Random(5)
    centres = [(0, 0, 0), (9, 0, 0), (0, 9, 0), (0, 0, 9)]
    records = [
        {**{name: draw.gauss(at, 1) for name, at in zip("abc", centres[i % 4], strict=True)}, "group": i % 4}
        for i in range(600)
    ]
    write("groups.csv", [{**record, **dict.fromkeys("abc", -999)} for record in records[:20]] + records[20:])
    found = summary("cluster groups.csv --label group")
    assert (found["clusters"], found["adjusted_rand"], found["empty_rows"]) == (4, 1, 20)


@pytest.mark.parametrize("wild", [9999, 8765])
def test_one_wild_cell_changes_little(wild):
    flowers = read("iris.csv")
    flowers[70]["sepal_width"] = wild
    write("wild.csv", flowers)
    even = [rows(f"map {name}.csv --label species --layout even") for name in ("wild", "iris")]
    assert sum(ours["sector"] != theirs["sector"] for ours, theirs in zip(*even, strict=True)) < 15
    fitted = [rows(f"map {name}.csv --label species") for name in ("wild", "iris")]
    radii, angles = ([numbers(table, name) for table in fitted] for name in ("radius", "angle"))
    assert sum(abs(ours - theirs) > 0.3 for ours, theirs in zip(*radii, strict=True)) <= 1
    assert (
        sum(math.cos(ours - theirs) < math.cos(math.pi / 4) for ours, theirs in zip(*angles, strict=True))
        < 15
    )
    assert summary("cluster wild.csv --label species")["clusters"] == 3


@pytest.mark.parametrize(("name", "place"), [("CustomerID", 0), ("sample_id", 2)])
def test_the_rows_number_is_the_id(name, place):
    items = [list(row.items()) for row in read("iris.csv")]
    write("counted.csv", [dict([*row[:place], (name, i + 1), *row[place:]]) for i, row in enumerate(items)])
    found = summary("map counted.csv --label species")
    assert (found["id"], found["kinds"][name], found["columns"]) == (name, "id", IRIS_COLUMNS)


def test_codes_stay_text():
    codes = [f"{number:02}" for number in range(1, 30)] + ["2A", "2B"]
    lines = [f"{code};Zone {i};{i * 7 % 11}.5;{i * 5 % 13}.1" for i, code in enumerate(codes)]
    Path("regions.csv").write_text("CODE;NOM;T2001;T2006\n" + "\n".join(lines) + "\n")
    assert [row["id"] for row in rows("map regions.csv")] == codes


def test_no_row_leans_to_a_constant_column():
    draw = random.Random(6)
    parts = [[draw.random() for _ in range(3)] for _ in range(300)]
    shares = [[part / sum(three) for part in three] for three in parts]
    write("shares.csv", [{"a": a, "b": b, "fee": 3, "c": c, "total": a + b + c} for a, b, c in shares])
    assert len(set(numbers(read("shares.csv"), "total"))) > 1
    placed = rows("map shares.csv")
    assert {row[key] for row in placed for key in ("sector", "top_attribute")} == set("abc")
    assert summary("map shares.csv")["constant_columns"] == ["fee", "total"]


def test_a_model_keeps_the_decimal_mark_and_the_missing_texts():
    draw = random.Random(7)
    sales = [round(draw.gauss(2000 if i % 3 else 8500, 200)) for i in range(120)]
    lines = [f"{value:,};{draw.gauss(30, 3):.1f}".translate(str.maketrans(",.", ".,")) for value in sales]
    Path("de.csv").write_text("umsatz;alter\n" + "\n".join(lines) + "\n")
    Path("new.csv").write_text("umsatz;alter\n8.320;30\n2.232;31\n8.652;k.A.\n1.900;29\n")
    run("cluster de.csv --decimal comma --na k.A. --model m")
    assert numbers(rows("project m new.csv"), "cluster") == [2, 1, 2, 1]
    placed = rows("map de.csv --decimal comma --model m --fill filled.csv")
    assert rows("project m filled.csv") == placed


def test_we_read_the_names_and_levels_that_we_wrote():
    Path("minus.csv").write_text("id,-log10p,fc,sign\n-a,1.5,2,+ve\nb,,3,-ve\nc,2.5,4,+ve\nd,3,1,-ve\n")
    placed = rows("map minus.csv --categories use --model m --fill filled.csv")
    again = rows("project m filled.csv")
    assert (again[0], again[2:]) == (placed[0], placed[2:])


@pytest.mark.parametrize("trainer", ["map", "cluster"])
def test_another_value_in_a_constant_column_is_noted(trainer):
    write("known.csv", [{**row, "c": 0} for row in read("iris.csv")])
    run(f"{trainer} known.csv --label species --model m")
    assert "far outside" not in run("project m known.csv").stderr
    write("new.csv", [{**row, "c": value} for row, value in zip(read("iris.csv"), (0, 99999), strict=False)])
    assert 'row 2 has 99999 for "c", which was always 0' in run("project m new.csv").stderr


def test_colours_follow_the_columns_scaling():
    write_skewed()
    run("map skewed.csv --colour b --mark none --plot map.svg")
    paths = ElementTree.parse("map.svg").findall(".//{*}path")
    fills = [path.get("fill") for path in paths if path.get("fill") and path.get("stroke") == "#ffffff"]
    greens = Counter(int(fill[3:5], 16) // 32 for fill in fills)  # green rises along the colour scale
    assert len(fills) == 180 and max(greens.values()) < 90


@pytest.mark.parametrize(
    ("line", "undo"),
    [
        ("map --layout even", "minmax"),
        ("cluster", "zscore"),
        ("cluster --method kmeans --clusters 2", "zscore"),
    ],
)
def test_a_curve_that_nobody_asked_for_is_noted(line, undo):
    write_skewed()
    assert re.search(f"note: b: .*--scale {undo} undoes", run(f"{line} skewed.csv").stderr)
    assert summary(f"{line} skewed.csv --scale {undo}")["curves"] == []
    assert "undoes" not in run(f"{line} skewed.csv --robust b").stderr


@pytest.mark.parametrize("line", ["map", "map --cluster", "cluster", "cluster --method ward --clusters 2"])
@pytest.mark.parametrize("curve", ["log", "arcsinh", "robust"])
def test_a_curve_counts_positions_in_the_file(line, curve):
    write_skewed()
    assert summary(f"{line} skewed.csv --{curve} 3")["curves"] == [{"column": "b", "curve": curve}]


def test_a_models_curves_may_be_restated_and_not_changed():
    write_skewed()
    placed = rows("map skewed.csv --log 3 --model m")
    assert rows("project m skewed.csv --log 3") == placed
    assert "--log cannot be changed" in refusal("project m skewed.csv --log a")


def test_the_clusters_of_a_map_take_only_the_scaling_that_applies():
    def clusters(line):
        return numbers(rows(f"{line} iris.csv"), "cluster")

    assert clusters("map --cluster --scale log") == clusters("cluster --scale log") != clusters("cluster")
    assert (
        clusters("map --cluster --range 0,10")
        == clusters("map --cluster --scale rank")
        == clusters("cluster")
    )


def test_values_outside_a_stated_range_are_noted():
    assert 'outside --range 0,7: row 103 has 7.1 for "sepal_length"' in run("map iris.csv --range 0,7").stderr


@pytest.mark.parametrize("column", ["age", "plan", "joined"])
def test_a_pipe_is_coloured_by_a_column_that_shapes_nothing(column):
    write_customers()
    line = f"map - --columns fee,owner --colour {column} --plot map.svg"
    run(line, input=Path("customers.csv").read_text())
    assert column in Path("map.svg").read_text()


def test_one_labelled_row_gives_no_score():
    write("one.csv", [{**row, "species": "" if i else "setosa"} for i, row in enumerate(read("iris.csv"))])
    found = summary("cluster one.csv --label species")
    assert found["adjusted_rand"] is None and "labelled rows" in found["adjusted_rand_reason"]
