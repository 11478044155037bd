"""The command line: help, flags, and what is refused."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from running import PROGRAM, ROOT, command, refusal, run, summary

COMMANDS = ["map", "project", "cluster", "info"]


@pytest.fixture(scope="module")
def helps():
    return {name: run(f"{name} --help").stdout for name in COMMANDS}


@pytest.fixture(scope="module")
def flags(helps):
    return {flag for text in helps.values() for flag in re.findall(r"^  --([a-z-]+)", text, re.M)}


def test_every_library_option_for_whole_tables_is_a_flag(flags):
    table = "".join(path.read_text() for path in (ROOT / "lib" / "base").glob("options_*.def"))
    options = re.findall(r"^OPTION\((\w+),", table, re.M)
    assert len(options) > 40
    assert {name.replace("_", "-") for name in options} - flags == {"steps"}


def test_the_man_page_has_every_flag_once(flags):
    page = Path(os.environ["SOMVIZ_MAN_PAGE"]).read_text().replace("\\-", "-")
    assert sorted(re.findall(r"^\\fB\\&--([a-z-]+)", page, re.M)) == sorted(flags)


def test_the_manual_names_only_flags_that_exist(flags):
    assert set(re.findall(r"(?<![-|])--([a-z][a-z-]*)", (ROOT / "docs" / "program.md").read_text())) <= flags


def test_the_examples_in_help_run(helps):
    for name in COMMANDS:
        examples = re.findall(r"^  somviz (.*)", helps[name], re.M)
        assert examples
        for example in examples:
            run(example)


def test_overview_and_version():
    assert "somviz project MODEL INPUT" in run("--help").stdout
    assert "somviz project MODEL INPUT" in refusal("")
    assert re.match(r"somviz \d+\.\d+\.\d+\n.*OpenBLAS", run("--version").stdout)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["cl"], ["cluster"]),
        (["map", "--stop"], ["--stop-after"]),
        (["map", "--lattice", ""], ["hex", "rect"]),
        (["cluster", "--lat"], []),
        (["map", "--out", ""], []),
    ],
)
def test_completion(words, expected):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _somviz "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    completion = ROOT / "examples" / "somviz" / "somviz.bash"
    offered = subprocess.check_output(["bash", "-c", script, "-", completion, PROGRAM, *words], text=True)
    assert offered.split() == expected


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("iris.csv", "not a command"),
        ("map", "needs INPUT"),
        ("project iris.csv", "needs MODEL INPUT"),
        ("info iris.model wine.csv", '"wine.csv" is one argument too many'),
        ("map iris.csv --color label", "did you mean --colour?"),
        ("map iris.csv --stop_after 3", "did you mean --stop-after?"),
        ("map iris.csv --out", "--out needs a value"),
        ("map iris.csv --out --json", "--out needs a value"),
        ("map iris.csv --json=yes", "--json takes no value"),
        ("map iris.csv --stop-after 0", "--stop-after must be a whole number"),
        ("map iris.csv --quality-sample -1", "--quality-sample must be a whole number"),
        ("map iris.csv --rings 4 --final-sigma 1", "--final-sigma does not apply"),
        (
            "map iris.csv --algorithm som --rings 4",
            "--rings does not apply to som; it is for --algorithm pposom or polsom",
        ),
        ("map iris.csv --scale range", "--scale range needs --range"),
        ("map iris.csv --restarts 4", "--restarts does not apply to somviz map"),
        ("cluster iris.csv --lattice rect", "--lattice does not apply to somviz cluster"),
        ("cluster iris.csv --restarts 2", "--restarts does not apply to --method hsom"),
        ("cluster iris.csv --method kmeans --clusters 2 --experiments 3", "--experiments does not apply"),
        ("cluster iris.csv --method ward", "needs --clusters"),
        ("cluster iris.csv --sample 5", "--sample must be at least 6"),
        ("project iris.model iris.csv --stop-after 3", "--stop-after does not apply to somviz project"),
        ("map iris.csv --mode online --steps 9 --model iris.model", "--steps does not apply to somviz map"),
        ("map iris.csv --quality-sample 9 --out rows.csv", "add --summary"),
        ("map iris.csv --out book.XLSX", "--out writes CSV"),
        ("map iris.csv --fill rows.csv.gz", "--fill writes CSV"),
        ("map iris.csv --model rows.csv", "--model writes a model"),
        ("map iris.csv --title Iris", "add --plot"),
        ("map iris.csv --plot a.svg --view map --view hits", "--plot hits:FILE"),
        ("map iris.csv --rings 4 --export iris.cod", "needs a grid map"),
        ("map iris.csv --algorithm som --classify", "--label"),
        ("map iris.csv --label kind", '--label: there is no column "kind"'),
    ],
)
def test_misuse_names_the_flag(line, phrase):
    assert phrase in refusal(line)


def test_a_missing_input_is_a_failure_not_misuse():
    assert "somviz: seed=3.csv: cannot be read" in refusal("map seed=3.csv", 1)


def test_the_users_text_is_not_taken_for_an_option():
    assert '"option seed"' in refusal("map iris.csv --label 'option seed'")


def test_a_repeated_list_adds_up():
    assert summary("map iris.csv --ignore 1 --ignore petal_width")["columns"] == [
        "sepal_width",
        "petal_length",
    ]


def test_the_program_starts_with_every_core_and_no_idle_threads():
    os.mkfifo("pipe.csv")
    with (
        subprocess.Popen(command("map pipe.csv --out rows.csv")) as process,
        Path("pipe.csv").open("w") as pipe,
    ):
        threads = len(list(Path(f"/proc/{process.pid}/task").iterdir()))
        cores = os.sched_getaffinity(process.pid)
        pipe.write("a,b\n1,2\n2,1\n")
    assert (process.returncode, threads, cores) == (0, 1, os.sched_getaffinity(0))
