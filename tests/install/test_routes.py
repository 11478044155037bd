"""Each way to get the library ends in a picture of a table."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(app C)
{}
add_executable(app $ENV{{SOURCE}}/examples/draw.c)
target_link_libraries(app PRIVATE {})
"""
FETCH = """
include(FetchContent)
FetchContent_Declare(somviz GIT_REPOSITORY file://$ENV{SOURCE} GIT_TAG ${commit})
FetchContent_MakeAvailable(somviz)
"""


def assert_wine_is_drawn():
    assert "proline" in "".join(ElementTree.parse("wine.svg").getroot().itertext())


def test_the_program_runs_from_a_moved_prefix(sh):
    sh("$PREFIX/bin/somviz map wine.csv --plot wine.svg; $PREFIX/bin/somviz map wine.csv --plot wine.png")
    assert_wine_is_drawn()
    assert Path("wine.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("static", ["", "--static"])
def test_pkg_config(sh, static):
    sh(f"cc {static} $SOURCE/examples/draw.c $(pkg-config {static} --cflags --libs libsomviz)")
    sh("./a.out wine.csv wine.svg")
    assert_wine_is_drawn()
    assert ("libsomviz.so.1" in sh("readelf --dynamic a.out")) != bool(static)


@pytest.mark.parametrize("target", ["somviz::somviz", "somviz::somviz_static"])
def test_cmake_package(sh, target):
    Path("CMakeLists.txt").write_text(PROJECT.format("find_package(somviz 1.0 REQUIRED)", target))
    sh("cmake -B build -DCMAKE_PREFIX_PATH=$PREFIX; cmake --build build; build/app wine.csv wine.svg")
    assert_wine_is_drawn()


def test_fetching_builds_the_library_alone_and_leaks_nothing(sh):
    Path("CMakeLists.txt").write_text(PROJECT.format(FETCH, "somviz::somviz"))
    sh("cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug -Dcommit=$(git -C $SOURCE rev-parse HEAD)")
    commands = sh("cmake --build build --verbose; build/app wine.csv wine.svg")
    assert_wine_is_drawn()
    assert set(re.findall(r"CMakeFiles/(\w+)\.dir", commands)) == {"app", "somviz_objects"}
    compile_app = next(line for line in commands.splitlines() if re.search(r" -c \S+/examples/draw\.c", line))
    assert not re.findall(r" -(?:[DOWf]|std|pthread)\S*", compile_app)
    assert sh("mkdir empty; cmake --install build --prefix empty >/dev/null; ls empty") == ""


def test_debian_package(sh):
    sh("cpack --config $SOURCE/build/dev/CPackConfig.cmake -B $PWD; dpkg-deb --extract somviz_*.deb root")
    sh("root/usr/bin/somviz map root/usr/share/somviz/data/wine.csv --plot wine.svg")
    assert_wine_is_drawn()
    depends = sh("dpkg-deb --field somviz_*.deb Depends")
    for package in ("libcsv3", "libexpat1", "libminizip1", "libopenblas0", "librsvg2-2", "zlib1g"):
        assert package in depends
    for file in ("man/man1/somviz.1*", "bash-completion/completions/somviz", "doc/somviz/LGPL-2.1.txt"):
        assert list(Path("root/usr/share").glob(file))
