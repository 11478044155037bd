"""Times the table reader against pandas.read_excel on generated workbooks, each in a process of its own.

Usage: read_xlsx.py BENCH_READ_TABLE [ROWS]
"""

import datetime
import math
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
from read_csv import REPEATS, run_once

PANDAS = """
import sys, time, openpyxl, pandas
start = time.perf_counter()
table = pandas.read_excel(sys.argv[1])
seconds = time.perf_counter() - start
numeric = table.select_dtypes("number")
print(numeric.size, numeric.sum().sum(), seconds)
"""


def mixed_row(row: int) -> list[object]:
    day = datetime.date(2020, 1, 1) + datetime.timedelta(random.randrange(1000))
    return [f"r{row}", f"Town {row % 7}", day, *(round(random.gauss(50, 20), 2) for _ in range(7))]


FORMS: dict[str, Callable[[int], list[object]]] = {
    "10 numbers of 16 digits": lambda _: [random.gauss(1, 1) for _ in range(10)],
    "an id, a category, a date and 7 numbers": mixed_row,
}


def write_workbook(path: str, make_row: Callable[[int], list[object]], rows: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([f"c{column}" for column in range(10)])
    for row in range(rows):
        sheet.append(make_row(row))
    book.save(path)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    random.seed(0)
    print("| Row | pandas | libsomviz | Speed-up |")
    print("|---" * 4 + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "table.xlsx")
        for name, make_row in FORMS.items():
            write_workbook(path, make_row, int(sys.argv[2]) if len(sys.argv) == 3 else 100_000)
            commands = [[sys.executable, "-c", PANDAS, path], [sys.argv[1], path, "0"]]
            rounds = [[run_once(command) for command in commands] for _ in range(REPEATS)]
            pandas, ours = (min(runs) for runs in zip(*rounds, strict=True))
            if ours.cells != pandas.cells or not math.isclose(ours.total, pandas.total, rel_tol=1e-9):
                sys.exit(f"{name}: the readers disagree: {ours} and {pandas}")
            speed_up = pandas.seconds / ours.seconds
            print(f"| {name} | {pandas.seconds:.2f} s | {ours.seconds:.2f} s | {speed_up:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
