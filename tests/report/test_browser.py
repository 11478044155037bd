"""Drives the report in Chromium. What it shows is checked against the table and the program's own output."""

import csv
import json
import math
import random
import re
import statistics
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

DATA = Path(__file__).parents[2] / "examples" / "data"
COLUMNS = ["north", "east", "south", "west"]
AWKWARD = ["</script>", "<!--", "<b>&", "&amp;", 'say "a, b"', "Côte d’Ivoire", "東京大学", "{{data}}"]


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def winds(count):
    """Four clear groups, each high in its own column."""
    draw = random.Random(1)
    return [
        [
            f"wind {row}",
            *(round(draw.gauss(10 * (at == row % 4), 1), 3) for at in range(4)),
            COLUMNS[row % 4] + "erly",
        ]
        for row in range(count)
    ]


@pytest.fixture
def winds_csv(tmp_path):
    return write_csv(tmp_path / "winds.csv", ["name", *COLUMNS, "kind"], winds(120))


@pytest.fixture
def page(open_report, winds_csv):
    return open_report("map", winds_csv, "--label", "kind", "--out", "placed.csv")


@pytest.fixture
def even_page(open_report, winds_csv):
    return open_report("map", winds_csv, "--label", "kind", "--layout", "even", "--out", "placed.csv")


def selected_ids(page):
    return page.texts("#selected-rows tbody td:first-child")


def test_the_page_says_what_sets_each_cluster_apart(page):
    assert "120 rows compared on 4 columns. The rows fall into 4 clusters" in page.text("#summary")
    cards = page.texts("#groups .grouping:first-child .card")
    for column in COLUMNS:
        assert sum(f"High in {column}." in card and f"100% {column}erly" in card for card in cards) == 1
    assert "Adjusted Rand index: 1" in page.text("#quality")
    assert page.texts("#columns tbody td:first-child") == [*COLUMNS, "name", "kind"]


def test_search_finds_a_row_and_those_most_like_it(even_page):
    page, rows = even_page, winds(120)
    spans = [max(row[at] for row in rows) - min(row[at] for row in rows) for at in range(1, 5)]
    scaled = {row[0]: [value / span for value, span in zip(row[1:5], spans, strict=True)] for row in rows}
    nearest = sorted(scaled, key=lambda name: math.dist(scaled[name], scaled["wind 7"]))

    page.search("WIND 7")
    assert page.text("#found") == "11 rows match."
    assert page.text("#row h2") == "wind 7"
    assert "towards west" in page.text("#row")
    assert page.texts("#row .similar button") == nearest[1:9]
    page.search("calm")
    assert page.text("#found") == "No rows match."
    assert not page.find("#row").is_displayed()


def test_a_box_or_a_lasso_selects_the_rows_inside_and_saves_them(even_page):
    page = even_page
    placed = read_csv(page.folder / "placed.csv")
    page.drag((130, -250), (320, 250))
    expected = [row for row in placed if float(row["x"]) > abs(float(row["y"]))]
    saved = page.save()
    assert [row["id"] for row in saved] == [row["id"] for row in expected] == selected_ids(page)
    table = {row[0]: row[1:] for row in winds(120)}
    for row, place in zip(saved, expected, strict=True):
        assert [*(float(row[column]) for column in COLUMNS), row["kind"]] == table[row["id"]]
        assert float(row["map_y"]) == pytest.approx(float(place["y"]), abs=1e-4)

    page.click("#tools [value=lasso] + span")
    page.drag((0, 0), (-290, 290), (290, 290))
    assert selected_ids(page) == [row["id"] for row in placed if float(row["y"]) > abs(float(row["x"]))]
    assert "High in" in page.text("#selection")


def test_hovering_shows_a_row_at_any_zoom(open_report, tmp_path):
    rows = [["middle", 0, 0], ["left", -5, 1.5], ["right", 5, -1.5], ["top", 1, 4], ["bottom", -1, -4]]
    table = write_csv(tmp_path / "five.csv", ["name", "x", "y"], rows)
    page = open_report("cluster", table, "--clusters", "1")
    page.hover((2, 2))
    assert page.text("#tooltip h3") == "middle"
    assert page.texts("#tooltip .profile > :is(.name, .number)") == ["value", "x", "0", "y", "0"]
    page.hover((60, 60))
    assert not page.find("#tooltip").is_displayed()

    page.click("#zoom-in")
    page.click("#select-view")
    assert selected_ids(page) == ["middle"]
    page.click("#tools [value=move] + span")
    page.drag((0, 0), (60, 60))
    page.hover((61, 61))
    assert page.text("#tooltip h3") == "middle"
    page.click("#zoom-reset")
    page.click("#select-view")
    assert len(selected_ids(page)) == 5


def test_hidden_classes_are_not_selected_and_any_column_can_colour(page):
    before = page.picture()
    page.click("#legend input")
    assert page.picture() != before
    page.click("#select-view")
    assert selected_ids(page) == [row[0] for row in winds(120) if row[-1] != "northerly"]

    Select(page.find("#colour")).select_by_visible_text("east")
    east = [row[2] for row in winds(120)]
    ticks = [float(tick) for tick in page.texts("#legend .ticks span")]
    assert ticks[::2] == pytest.approx([min(east), max(east)], rel=0.01)
    assert "Hidden: northerly." in page.text("#hiding")


def test_the_keyboard_alone_walks_selects_and_clears(page):
    x_of = {row["id"]: float(row["x"]) for row in read_csv(page.folder / "placed.csv")}
    page.search("wind 3")
    page.press("#map", Keys.ENTER, Keys.ARROW_RIGHT, Keys.ENTER)
    other = page.text("#row h2")
    assert x_of[other] > x_of["wind 3"]
    assert set(selected_ids(page)) == {"wind 3", other}
    page.press("#map", "++++a")
    assert other in selected_ids(page)
    assert len(selected_ids(page)) < 120
    page.press("#map", Keys.ESCAPE)
    assert not page.find("#selection").is_displayed()


@pytest.mark.parametrize("algorithm", ["pposom", "som"])
def test_names_appear_as_typed_and_are_never_formulas(open_report, tmp_path, algorithm):
    ids = [*AWKWARD, "=1+1", "@cell", "+tel", "-minus", "-1.5", "007"]
    rows = [
        [name, *row[1:5], AWKWARD[at % 3]] for at, (name, row) in enumerate(zip(ids, winds(99), strict=False))
    ]
    rows[0][2] = ""
    columns = [*AWKWARD[:3], "=cluster"]
    table = write_csv(tmp_path / "awkward.csv", ["name", *columns, "cluster"], rows)
    page = open_report(
        "map", table, "--algorithm", algorithm, "--label", "cluster", "--title", "</title><b>&"
    )

    assert page.text("h1") == "</title><b>&"
    assert page.texts("#legend .clipped") == AWKWARD[:3]
    assert page.texts("#columns tbody td:first-child") == [*columns, "name", "cluster"]
    for query, name in [
        ("</script>", "</script>"),
        ("<b>&", "<b>&"),
        ("cote", "Côte d’Ivoire"),
        ("東京", "東京大学"),
    ]:
        page.search(query)
        assert page.text("#row h2") == name
    page.click("#select-view")
    assert selected_ids(page) == ids
    saved = page.save()
    assert [row["id"] for row in saved] == [*AWKWARD, "'=1+1", "'@cell", "'+tel", "'-minus", "-1.5", "007"]
    assert list(saved[0])[:7] == ["id", *AWKWARD[:3], "'=cluster", "cluster", "cluster_"]
    assert saved[0]["<!--"] == ""


def test_a_name_cannot_turn_the_page_around(open_report, tmp_path):
    table = write_csv(
        tmp_path / "turned.csv", ["a\u202eb", "c\x1bd", "e", "f"], [row[1:5] for row in winds(30)]
    )
    page = open_report("map", table)
    assert page.texts("#columns tbody td:first-child")[:2] == ["a\ufffdb", "c\ufffdd"]


def test_a_narrow_screen_needs_no_sideways_scrolling(open_report):
    page = open_report("map", DATA / "wine.csv", width=360)
    page.search("17")
    page.click("#select-view")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_a_large_table_says_what_its_sample_covers(open_report, tmp_path):
    rows = [[name.rjust(1000, "_"), *others] for name, *others in winds(6000)]
    table = write_csv(tmp_path / "large.csv", ["name", *COLUMNS, "kind"], rows)
    page = open_report("map", table, "--label", "kind", "--epochs", "3", "--mark", rows[-1][0])
    assert (page.folder / "report.html").stat().st_size < 5_000_000
    assert "random sample of 4," in page.text("#summary")
    assert "density of all 6,000 rows" in page.text("#caption")
    assert page.texts("#legend .number") == ["1,500"] * 4
    page.search("wind 5999")
    assert "1 row matches among the 4," in page.text("#found")


def test_the_radius_of_negative_values_is_explained(open_report, tmp_path):
    table = write_csv(
        tmp_path / "signed.csv", COLUMNS, [[row * 5 % 12 - 9, row % 3, 1, 2] for row in range(12)]
    )
    assert "above or below" in open_report("map", table, "--scale", "none").text("body")


PLANS = ["monthly", "=yearly", "+free"]
SHOP_COLUMNS = ["name", "spend", "visits", "plan", "member", "town", "joined", "churn"]


def customers():
    """Those on the first plan churn, and joined late. A third of the rows share a town."""
    draw = random.Random(2)
    return [
        [
            f"c{row}",
            round(10 ** draw.uniform(0, 6), 2),
            draw.randrange(20),
            PLANS[row % 3],
            draw.choice(["yes", "no"]),
            "Oslo" if row < 60 else f"town {row // 2}",
            f"{2020 if row % 3 else 2023}-03-{1 + row % 28:02} 08:{row % 60:02}",
            "stays" if row % 3 else "leaves",
        ]
        for row in range(180)
    ]


@pytest.fixture
def shop(open_report, tmp_path):
    table = tmp_path / "shop.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([SHOP_COLUMNS, *customers()])
    return open_report(
        "map", table, "--id", "name", "--label", "churn", "--kind", "town=category", "--log", "spend"
    )


def test_levels_and_dates_describe_groups_rows_and_columns(shop):
    leavers = shop.texts("#groups .grouping:last-child .card")[0]
    assert "Mostly plan: monthly" in leavers
    assert "plan: monthly100%33%" in leavers
    assert "Late in joined" in leavers
    assert shop.texts("#columns tbody td:nth-child(2)")[:5] == [
        "number",
        "number",
        "category",
        "flag",
        "category",
    ]
    assert "Oslo (33%)" in shop.text("#columns")

    shop.search("c178")
    shown = shop.texts("#row .profile > :is(.level, .number)")
    assert shown[3:] == ["=yearly", customers()[178][4], "town 89", "2020-03-11 08:58"]


def test_levels_colour_select_and_are_saved_as_text(shop):
    Select(shop.find("#colour")).select_by_visible_text("town")
    assert shop.texts("#legend .clipped")[::16] == ["Oslo", "45 others"]
    assert shop.texts("#legend .number")[::16] == ["60", "90"]
    shop.click("#legend input")
    shop.click("#select-view")
    assert selected_ids(shop) == [row[0] for row in customers()[60:]]
    for row, given in zip(shop.save(), customers()[60:], strict=True):
        assert row["plan"] == ("monthly" if given[3] == "monthly" else f"'{given[3]}")
        assert [row["member"], row["town"], row["joined"]] == given[4:7]


def test_a_selection_has_the_traits_that_the_library_gives_the_same_rows(shop):
    card = shop.texts("#groups .grouping:last-child .card:last-child > p")[0]
    shop.click("#legend input")
    shop.click("#select-view")
    assert shop.texts("#selection > p")[0] == card
    assert "Early in joined" in card


def test_a_skewed_columns_key_follows_its_scaling(shop):
    Select(shop.find("#colour")).select_by_visible_text("spend")
    least, middle, most = (float(tick) for tick in shop.texts("#legend .ticks span"))
    assert least < 2 and most > 800_000
    assert middle == pytest.approx(math.sqrt(least * most), rel=0.02)


def test_unequal_arcs_keep_their_names_apart(page):
    """An attribute has two arcs, and most are narrow."""
    edges = [-0.8, 0.8, *(0.8 + 0.02 * step for step in range(1, 9)), 2.4, math.tau - 0.8]
    names = ["north", *(f"thin {step}" for step in range(8)), "north", "south"]
    arcs = [[a, b, (a + b) / 2, [name, False]] for a, b, name in zip(edges, edges[1:], names, strict=False)]
    arcs[0].append(["chill", True])
    spy = """<script>const written = {}, write = CanvasRenderingContext2D.prototype.fillText;
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const place = this.getTransform().transformPoint({ x, y });
        written[text] = [place.x, place.y];
        write.call(this, text, x, y);
      };</script>"""
    path = page.folder / "report.html"
    text = re.sub(r'"arcs":.*?\]\]\]', f'"arcs":{json.dumps(arcs)}', path.read_text("utf-8"), count=1)
    path.write_text(text.replace("</head>", spy + "</head>"), "utf-8")
    page.browser.refresh()
    page.settle()
    written = page.browser.execute_script("return written")
    assert set(names) <= set(written)
    assert all(math.dist(written[a], written[b]) > 12 for a in names for b in names if a != b)
    for placed in read_csv(page.folder / "placed.csv")[:4]:
        page.search(placed["id"])
        angle = math.atan2(float(placed["y"]), float(placed["x"]))
        is_north = -0.8 < angle < 0.8 or 0.96 < angle < 2.4
        assert ("towards north" in page.text("#row")) == is_north
        assert ("north and low chill" in page.text("#row")) == (abs(angle) < 0.8)


def test_the_nearest_rows_follow_the_maps_own_scale(page):
    """The scale is robust: halfway between a value's rank and its place in the central 99%."""
    rows = winds(120)

    def robust(at):
        values = sorted(row[at] for row in rows)
        low, high = statistics.quantiles(values, n=200, method="inclusive")[::198]
        return {v: (values.index(v) / 119 + min(max((v - low) / (high - low), 0), 1)) / 2 for v in values}

    scales = [robust(at) for at in range(1, 5)]
    scaled = {row[0]: [scale[value] for scale, value in zip(scales, row[1:5], strict=True)] for row in rows}
    apart = {name: math.dist(cells, scaled["wind 7"]) for name, cells in scaled.items()}
    page.search("wind 7")
    found = [apart[name] for name in page.texts("#row .similar button")]
    assert found == pytest.approx(sorted(apart.values())[1:9], abs=0.01)
    assert "towards west" in page.text("#row")
    assert "wherever they are drawn" in page.text("#caption")
    assert "halfway to its ranks" not in page.text("#columns")
    assert "Torn neighbours" in page.text("#quality")


def test_a_fan_is_the_scatter_of_its_two_columns(open_report, tmp_path):
    grid = [[f"{a}-{b}", 100 * a, b + a / 100] for a in range(1, 6) for b in range(1, 6)]
    table = write_csv(tmp_path / "two.csv", ["name", "price", "weight"], grid)
    page = open_report("map", table, "--scale", "minmax", "--id", "name")
    across = re.search(r"scatter: (\w+) runs across", page.text("#reading"))[1]
    page.hover((0, 0))
    assert page.text("#tooltip h3") == "3-3"
    page.drag((40, -290), (300, 290))
    at = 0 if across == "price" else 2
    assert selected_ids(page) == [row[0] for row in grid if row[0][at] in "45"]

    spy = "window.texts = []; CanvasRenderingContext2D.prototype.fillText = (t) => texts.push(t)"
    page.browser.execute_script(spy)
    page.click("#zoom-reset")
    assert {"price", "weight", "100", "500", "2", "5"} <= set(page.browser.execute_script("return texts"))
    page.click("#zoom-in")
    page.click("#zoom-in")
    assert "250" in page.browser.execute_script("return texts")


@pytest.mark.parametrize("width", [1280, 380])
def test_the_legend_shows_whole_names(open_report, width):
    page = open_report("cluster", DATA / "wine.csv", "--segments", "12", "--colour", "segment", width=width)
    script = """return [...document.querySelectorAll("#legend .clipped")].map(
        (name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 1)"""
    assert page.browser.execute_script(script) == [True] * 12


def test_the_slider_cuts_the_tree_as_the_program_does(open_report, tmp_path):
    page = open_report("cluster", DATA / "iris.csv", "--names", "<b>first")
    assert page.text("#count-shown") == "3, the clusters, suggested"
    assert "Segments" not in page.texts("#groups h2")
    page.press("#count", Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    assert page.text("#count-shown") == "5" and "Segments" in page.texts("#groups h2")
    shown = [int(size) for size in page.texts("#legend .number")]
    page.press("#count", Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    assert "1: <b>first" in page.text("#legend")
    open_report("cluster", DATA / "iris.csv", "--segments", "5", "--out", "rows.csv")
    segments = [row["segment"] for row in read_csv(tmp_path / "rows.csv")]
    assert shown == [segments.count(str(number)) for number in range(1, 6)]


def test_cells_in_samples_get_flowsoms_pictures_and_powers_of_ten(open_report, tmp_path):
    draw, marker, sample = random.Random(1), "</svg><img src=x>", "<b>&"
    lines = [f"{marker},CD4,CD8,sample"]
    for row in range(300):
        cells = [150 * math.sinh(draw.gauss(5 * (row % 3 == at), 0.4)) for at in range(3)]
        lines.append(",".join([*(f"{cell:.1f}" for cell in cells), [sample, "plain"][row % 2]]))
    (tmp_path / "cells.csv").write_text("\n".join(lines))
    flags = "--algorithm som --cluster --scale arcsinh --cofactor 150 --categories describe --colour CD4"
    page = open_report("map", "cells.csv", *flags.split(), "--out", "rows.csv")
    assert len(page.texts("#group-pictures svg")) == 3
    assert {marker, sample, "metacluster", "median"} <= set(page.texts("#group-pictures text"))
    assert page.texts("#legend .ticks span") == ["−10²", "0", "10²", "10³", "10⁴"]
    page.click("#select-view")
    written = read_csv(page.folder / "rows.csv")
    assert [row["metacluster"] for row in page.save()] == [row["metacluster"] for row in written]
