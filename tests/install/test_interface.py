"""What a user of the installed library sees: headers, symbols and the examples."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "compiler", ["gcc -xc -std=c99", "clang -xc -std=c99", "g++ -xc++ -std=c++11", "clang++ -xc++ -std=c++11"]
)
def test_each_header_compiles_alone_without_a_warning(sh, prefix, compiler):
    for header in prefix.glob("include/somviz/*.h"):
        if header.name != "mpi.h":
            Path(f"{header.stem}.c").write_text(f"#include <somviz/{header.name}>\n")
    warnings = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Werror"
    sh(f"{compiler} {warnings} -fsyntax-only -I$PREFIX/include *.c")


def test_the_exports_are_the_declared_functions(sh):
    exported = sh("nm --dynamic --defined-only --format=just-symbols $PREFIX/lib/libsomviz.so").split()
    headers = sh("cc -E -P -I$PREFIX/include $PREFIX/include/somviz/somviz.h")
    declared = {f"{name}@@SOMVIZ_1" for name in re.findall(r"\b(sv_\w+)\(", headers)}
    assert set(exported) - {"SOMVIZ_1"} == declared


def test_the_static_library_defines_only_its_own_names(sh):
    defined = sh("nm --extern-only --defined-only --format=just-symbols $PREFIX/lib/libsomviz.a").split()
    assert [name for name in defined if not name.startswith("sv_")] == []


def test_the_library_needs_neither_cairo_nor_mpi_nor_openmp(sh):
    needed = re.findall(r"NEEDED.*\[lib(\w+)", sh("readelf --dynamic $PREFIX/lib/libsomviz.so"))
    assert set(needed) - {"c", "m", "pthread"} == {"csv", "expat", "minizip", "openblas", "z"}


def test_the_examples_run_and_agree_with_the_program(sh):
    sh("cmake -S $SOURCE/examples -B build -G Ninja -DCMAKE_PREFIX_PATH=$PREFIX; cmake --build build")
    expected = {
        "ccvp": "3 clusters",
        "create_map": "refused: option rings",
        "draw wine.csv /dev/stdout": "proline",
        "project_polar": "leaning to petal",
        "scd": "SCD",
        "train_batch": "quantization error 0.",
        "train_in_pieces": "epochs over 10000 rows",
    }
    assert len(list(Path("build").glob("example_*"))) == len([*expected, "raii"])
    for example, phrase in expected.items():
        assert phrase in sh(f"build/example_{example}")

    radius = float(sh("$PREFIX/bin/somviz map iris.csv --out -").splitlines()[1].split(",")[1])
    for command in (
        "build/example_raii",
        "python3 $SOURCE/examples/ffi.py",
        "luajit $SOURCE/examples/ffi.lua",
    ):
        printed = sh(f"LD_LIBRARY_PATH=$PREFIX/lib {command}")
        assert float(printed.removeprefix("first radius")) == pytest.approx(radius, abs=1e-4)
