"""Files: what is refused, what survives a failure, and what users' text becomes."""

import os
import pty
import re
import resource
import select
import signal
import struct
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from running import IRIS_COLUMNS, command, files, read, refusal, rows, run, summary, write

ENDLESS = "map wine.csv --epochs 10000000 --out rows.csv"


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        ("--out ./iris.csv", "would overwrite the input"),
        ("--out soft.csv", "would overwrite the input"),
        ("--model hard.csv", "would overwrite the input"),
        ("--out new.csv --fill here/new.csv", "are the same file"),
        ("--out - --fill -", "are the same file"),
        ("--out - --json", "both write to standard output"),
        ("--plot map.jpg", "must end in .svg"),
        ("--export map.txt", "must end in .csv"),
    ],
)
def test_clashing_outputs_are_refused(flags, phrase):
    Path("soft.csv").symlink_to("iris.csv")
    os.link("iris.csv", "hard.csv")
    Path("here").symlink_to(".")
    assert phrase in refusal(f"map iris.csv {flags}")


def test_an_input_on_standard_input_is_not_overwritten():
    with Path("iris.csv").open() as table:
        assert "would overwrite the input" in refusal("map - --out iris.csv", stdin=table)


@pytest.mark.parametrize("path", ["absent/map.model", "."])
def test_an_unwritable_output_is_found_before_training(path):
    assert f"cannot write {path}" in refusal(f"{ENDLESS} --model {path}", 1, timeout=60)


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        ("--rings 4 --view umatrix", "needs a grid map"),
        ("--colour shade", '--colour: there is no column "shade"'),
        ("--mark 179", '--mark: no row has the id "179"'),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_found_before_training(flags, phrase):
    assert phrase in refusal(f"{ENDLESS} --plot map.svg {flags}", timeout=60)


@pytest.mark.parametrize("flags", ["", "--stop-after 1", "--stop-after 3", "--algorithm som --epochs 1"])
def test_checking_a_picture_does_not_change_the_map(flags):
    run(f"map iris.csv {flags} --model plain.model")
    run(f"map iris.csv {flags} --model drawn.model --plot hits:map.svg")
    assert files()["plain.model"] == files()["drawn.model"]


def test_one_failed_output_loses_no_other():
    done = run("map iris.csv --model /dev/full --plot map.svg --out rows.csv", 1)
    assert "/dev/full was not written" in done.stderr
    assert set(files()) == {"iris.csv", "wine.csv", "map.svg", "rows.csv"}


def test_a_closed_pipe_ends_quietly_and_loses_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    line = "map iris.csv --out - --model iris.model"
    assert not run(f"{line} --quiet", -signal.SIGPIPE, stdout=writer).stderr
    Path("iris.model").unlink()
    assert subprocess.call(command(line), stdout=writer, stderr=writer) == -signal.SIGPIPE
    assert "iris.model" in files()


def test_a_full_disk_keeps_the_earlier_file():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("rows.csv").write_text("earlier")
    assert "rows.csv: File too large" in refusal("map iris.csv --out rows.csv", 1, preexec_fn=limit)
    with Path("/dev/full").open("w") as full:
        assert "No space left" in run("map iris.csv --json", 1, stdout=full).stderr


def test_progress_is_drawn_on_a_terminal_and_ctrl_c_clears_it():
    before = files()
    screen, terminal = pty.openpty()
    with subprocess.Popen(command(ENDLESS), stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        has_drawn = select.select([screen], [], [], 60)[0]
        process.send_signal(signal.SIGINT if has_drawn else signal.SIGKILL)
    assert process.returncode == -signal.SIGINT
    os.write(terminal, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 4096)
    assert re.search(rb"\d% \[[#-]+\] \w", shown) and shown.endswith(b"\r\x1b[Kend")
    assert files() == before


def test_ctrl_c_while_writing_leaves_no_file():
    Path("long.csv").write_text("a,b\n" + "0.12345678912345678,1\n1,0.98765432198765432\n" * 100_000)
    Path("short.csv").write_text("a,b\n0,1\n1,0\n")
    Path("filled.csv").write_text("earlier")
    run("map short.csv --model short.model")
    before = files()

    def is_writing():
        return any(entry.name not in before and size_of(entry) > 0 for entry in os.scandir())

    def size_of(entry):
        try:
            return entry.stat().st_size
        except FileNotFoundError:
            return 0

    with subprocess.Popen(command("project short.model long.csv --fill filled.csv")) as process:
        while process.poll() is None and not is_writing():
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    assert files() == before


def test_users_text_stays_text():
    ids = ["=1+1", "+SUM(A1)", "-inf", "@home", "-1.5", "01", 'say "hi", twice', "two\nlines", "Zürich"]
    odd = '=b"\\\x1b'
    write(
        "odd.csv", [{"name": text, "a": index, odd: index % 3, "x": "=k"} for index, text in enumerate(ids)]
    )
    line = "map odd.csv --id name --label x"
    placed = rows(f"{line} --export units.csv")
    assert [row["id"] for row in placed] == ["'" + text for text in ids[:4]] + ids[4:]
    assert {row["top_attribute"] for row in placed} == {"a", "'" + odd}
    assert {row["label_x"] for row in placed} == {"'=k"}
    assert "'" + odd in read("units.csv")[0]
    assert summary(line)["columns"] == ["a", odd]
    assert "\x1b" not in run(line).stdout


def test_each_picture_format():
    plots = " ".join(
        f"--plot {name}" for name in ("map.svg", "map.PNG", "map.pdf", "map.html", "hits:hits.svg")
    )
    run(f"map iris.csv --label species --size 640x480 --title Flowers {plots}")
    written = files()
    assert {"Flowers", "setosa", "sepal_width"} <= set(ElementTree.fromstring(written["map.svg"]).itertext())
    assert written["hits.svg"] != written["map.svg"]
    assert written["map.PNG"][1:4] == b"PNG" and struct.unpack(">II", written["map.PNG"][16:24]) == (
        1280,
        960,
    )
    assert written["map.pdf"].startswith(b"%PDF") and written["map.pdf"].rstrip().endswith(b"%%EOF")
    assert b"Flowers" in written["map.html"]


def test_colour_by_an_ignored_column():
    run("map iris.csv --ignore petal_width --colour petal_width --plot map.svg")
    assert "petal_width" in Path("map.svg").read_text()


def test_new_rows_are_drawn_over_the_others():
    write("new.csv", [{"id": "newcomer", **dict.fromkeys(IRIS_COLUMNS, 3)}])
    run("map iris.csv --label species --overlay new.csv --plot map.svg")
    assert {"newcomer", "setosa"} <= set(ElementTree.parse("map.svg").getroot().itertext())


def test_each_picture_takes_the_flags_that_apply_to_it():
    run("map iris.csv --mark 17 --plot map.svg --plot training:curve.svg")
    assert "--mark does not apply" in refusal("map iris.csv --mark 17 --plot training:alone.svg")


def test_compare_draws_every_method():
    run("map iris.csv --epochs 3 --rings 5 --plot compare:methods.svg")
    drawn = Path("methods.svg").read_text().lower()
    assert all(method in drawn for method in ("pposom", "polsom", "visom"))


@pytest.mark.parametrize("action", ["map", "map --scale rank", "cluster"])
def test_project_names_a_cell_far_outside_the_training_rows(action):
    run(f"{action} iris.csv --label species --model m")
    flowers = read("iris.csv")
    flowers[2]["sepal_width"], flowers[5]["petal_width"] = -999, 5
    write("new.csv", flowers)
    note = run("project m new.csv").stderr
    assert "1 cell lies far" in note and 'row 3 has -999 for "sepal_width", which ran from 2 to 4.4' in note
    assert "far outside" not in run("project m new.csv --na -999").stderr
