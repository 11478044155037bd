"""Under `ulimit -v` or `-d`, a command gives its result or a memory error, and never hangs or aborts."""

import resource
import subprocess
from pathlib import Path

import pytest
from running import command, run

MIB = 1 << 20
CANNOT_START = 127


def outcome(line, kind, mebibytes):
    def limit():
        resource.setrlimit(kind, (mebibytes * MIB, mebibytes * MIB))

    (name,) = [word for word in line.split() if word.startswith("out.")]
    Path(name).unlink(missing_ok=True)
    done = subprocess.run(
        command(line), capture_output=True, text=True, preexec_fn=limit, timeout=60, check=False
    )
    if done.returncode == 0:
        return Path(name).read_bytes()
    assert done.returncode in (1, CANNOT_START), (mebibytes, done.returncode, done.stderr)
    assert "memory" in done.stderr or done.returncode == CANNOT_START, (mebibytes, done.stderr)
    assert not Path(name).exists()
    assert not list(Path().glob(".somviz-*"))
    return None


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA], ids=["-v", "-d"])
@pytest.mark.parametrize(
    "line",
    [
        "cluster wine.csv --out out.csv",
        "map wine.csv --algorithm som --kernel blas --threads 8 --out out.csv",
    ],
)
def test_a_small_table_needs_no_room_for_openblas(line, kind):
    run(line)
    expected = Path("out.csv").read_bytes()
    assert {outcome(line, kind, limit) for limit in (48, 64, 80)} <= {expected, None}
    assert {outcome(line, kind, limit) for limit in (128, 200, 300, 4000)} == {expected}


@pytest.mark.parametrize("name", ["out.png", "out.pdf"])
def test_a_picture_is_whole_or_is_not_written(name):
    line = f"map iris.csv --epochs 1 --plot {name}"
    expected = outcome(line, resource.RLIMIT_AS, 1000)
    assert expected[:4] in (b"\x89PNG", b"%PDF")
    assert {outcome(line, resource.RLIMIT_AS, limit) for limit in range(64, 300, 17)} == {expected, None}
