"""Workbooks as other programs save them give the results of their CSV."""

import csv
import datetime
import gzip
import random
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from running import ROOT, read, refusal, run

NAMES = ["name", "mass", "count", "kind", "day", "sold"]


def records():
    draw = random.Random(1)
    return [
        [
            f'Café "{at}", north',
            None if at == 7 else round(draw.gauss(at % 2 * 9, 1), 3),
            draw.randrange(2000),
            "ab"[at % 2],
            datetime.date(2021, 1, 1) + datetime.timedelta(draw.randrange(400)),
            at % 3 == 0,
        ]
        for at in range(40)
    ]


LAYOUTS = {
    "plain": lambda rows: [NAMES, *rows],
    "no header": lambda rows: rows,
    "title": lambda rows: [["Sales, by shop"], ["Saved:", datetime.date(2022, 2, 2)], [], NAMES, *rows],
    "margins": lambda rows: [[], [], *([None, None, *row] for row in [NAMES, *rows])],
    "units": lambda rows: [NAMES, [None, "kg", "(n)"], *rows],
    "groups": lambda rows: [["name", "A", None, "B", None, "sold"], [None, "x", "y", "x", "y"], *rows],
    "gaps": lambda rows: [NAMES, *rows[:9], [], *rows[9:]],
    "footer": lambda rows: [NAMES, *rows, [], ["Source: a survey"]],
    "remark at the side": lambda rows: [NAMES, [*rows[0], None, "checked"], *rows[1:]],
    "errors": lambda rows: [NAMES, *rows, ["z", "#DIV/0!", "#N/A", "a", rows[0][4], True]],
    "numbers as text": lambda rows: [NAMES, *([*row[:2], str(row[2]), *row[3:]] for row in rows)],
}


def save(rows, *, from_1904=False):
    book = openpyxl.Workbook()
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    book.active.append(["About this table"])
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    book.save("table.xlsx")
    width = max(map(len, rows))
    with Path("table.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [str(cell).upper() if isinstance(cell, bool) else cell for cell in row]
            + [None] * (width - len(row))
            for row in rows
        )


def result(source, **how):
    run(f"map {source} --out rows.csv --fill cells.csv", **how)
    return read("rows.csv"), read("cells.csv")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_gives_the_result_of_its_csv(layout):
    save(LAYOUTS[layout](records()))
    rows, cells = result("table.xlsx")
    assert len(rows) == 40 + (layout == "errors") and rows[0]["id"] == 'Café "0", north'
    assert (rows, cells) == result("table.csv")


@pytest.mark.parametrize("from_1904", [False, True])
def test_dates_are_the_same_in_both_epochs(from_1904):
    save([NAMES, *records()], from_1904=from_1904)
    rows, _ = result("table.xlsx --id day")
    assert [row["id"] for row in rows] == [str(row[4]) for row in records()]


def test_totals_are_refused_as_in_csv():
    rows = [[row[0], row[2], row[2] % 17] for row in records()]
    save([["name", "a", "b"], *rows, ["Total", *(sum(row[at] for row in rows) for at in (1, 2))]])
    assert 'sheet "Data": line 42 looks like the totals' in refusal("map table.xlsx", 1)
    assert result("table.xlsx --footer 1") == result("table.csv --footer 1")


def test_a_pipe_and_gzip_will_do():
    save([NAMES, *records()])
    Path("table.gz").write_bytes(gzip.compress(Path("table.xlsx").read_bytes()))
    with subprocess.Popen(["cat", "table.gz"], stdout=subprocess.PIPE) as source:
        assert result("- --sheet Data", stdin=source.stdout) == result("table.csv")


def test_a_workbook_of_libreoffice():
    """It has a merged title and header, formulas, an error, percentages and a sheet of notes."""
    rows, cells = result(f"{ROOT}/tests/fuzz/corpus/xlsx/libreoffice.xlsx --id day")
    assert [row["id"] for row in rows] == ["2021-03-14", "2021-03-15", "2021-04-01", "2021-05-02"]
    assert [row["Sold share"] for row in cells] == ["12.5", "7", "50", "33"]
    assert [row["Kept n"] for row in cells][:3] == ["5", "2.5", "0.5"]


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused():
    save([NAMES, *records()])
    with (
        zipfile.ZipFile("table.xlsx") as good,
        zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb,
    ):
        for name in good.namelist():
            bomb.writestr(name, good.read(name) + b" " * (100 << 20) * name.endswith("sheet2.xml"))
    assert "unpacks to 100 MiB, and the limit is 64 MiB plus 100 times" in refusal("map bomb.xlsx", 1)
