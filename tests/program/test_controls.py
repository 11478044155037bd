"""Control and direction characters in users' text are never shown raw."""

import contextlib
import html
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from running import command, run, summary, write

ODD = "\x1b]0;T\x07\x08\x7f\x85\x9b\u061c\u200f\u2028\u202a\u202e\u2066\u2069"
RAW = re.compile(f"[{re.escape(ODD.replace(']0;T', ''))}]")


@pytest.fixture(autouse=True)
def odd_table():
    def row(at):
        return {
            f"id{ODD}i": f"r{ODD}{at}",
            f"a{ODD}a": at % 2 * 10 + at % 7 / 7,
            f"b{ODD}b": -999 if at == 5 else at % 2 * 10 + at % 5 / 5,
            f"kind{ODD}k": f"k{ODD}{at % 2}",
            f"class{ODD}c": f"c{ODD}{at % 2}",
        }

    write("odd.csv", [row(at) for at in range(40)])


def on_terminal(line):
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen(
        command(line), stdout=terminal, stderr=terminal, env={**os.environ, "TERM": "dumb"}
    ):
        os.close(terminal)
        with contextlib.suppress(OSError):  # the terminal's last writer has gone
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize("verb", ["map", "cluster"])
def test_a_terminal_gets_none(verb):
    for line, expected in [
        (f"{verb} odd.csv --label 5 --categories use --model m", "missing"),
        (f"{verb} odd.csv --label 5 --out -", "r ]0;T"),
        ("project m odd.csv", "r ]0;T"),
        ("project m iris.csv", "a ]0;T"),
        (f"{verb} odd.csv --kind 4=number", "k ]0;T"),
    ]:
        shown = on_terminal(line)
        assert expected in shown and not RAW.search(shown), line


@pytest.mark.parametrize("verb", ["map", "cluster"])
def test_json_and_pictures_get_none(verb):
    line = f"{verb} odd.csv --label 5 --categories use"
    for name in ("odd.svg", "odd.html"):
        assert not RAW.search(run(f"{line} --json --plot {name}").stdout)
        text = html.unescape(Path(name).read_text())
        assert "]0;T" in text and not RAW.search(text)


def test_files_of_data_keep_the_text():
    assert summary("map odd.csv")["columns"][0] == f"a{ODD}a"
    run("map odd.csv --out rows.csv")
    assert f'"r{ODD}0",' in Path("rows.csv").read_text()
