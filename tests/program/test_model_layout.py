"""A reader written from docs/formats.md alone gets the map that the program exports."""

import io
import struct
import zlib
from pathlib import Path

import pytest
from running import IRIS_COLUMNS, read, run


class Body(io.BytesIO):
    def take(self, code, count):
        return list(struct.unpack(f"<{count}{code}", self.read(count * struct.calcsize(code))))

    def text(self):
        return b"".join(iter(lambda: self.read(1), b"\0")).decode()

    def text_or_end(self):
        return self.text() if self.tell() < len(self.getvalue()) else None


def test_the_documented_layout_of_a_map():
    run("map iris.csv --algorithm som --grid 3x2 --epochs 4 --invert 2 --label 5 --model m --export m.csv")
    file, units = Path("m").read_bytes(), read("m.csv")
    header = (b"\x89SOMVIZ\n", 2, 1, len(file) - 32, zlib.crc32(file[32:]), zlib.crc32(file[:28]))
    assert struct.unpack("<8sIIQII", file[:32]) == header

    whole, sections = Body(file[32:]), {}
    for tag in iter(whole.text_or_end, None):
        assert whole.take("?", 1) == [tag not in ("map.labels", "map.limit")]
        sections[tag] = Body(whole.read(*whole.take("q", 1)))

    body = sections["map.options"]
    options = {name: body.text() for name in iter(body.text, "")}
    assert (options["grid"], options["scale"]) == ("3x2", "auto")

    body = sections["map.schema"]
    assert body.take("q", 1) + body.take("?", 1) == [4, True]
    assert [body.text() for _ in range(4)] == IRIS_COLUMNS
    for _ in range(4):
        assert (body.text(), body.take("q", 1), body.text(), body.text()) == ("number", [0], "linear", "")
        assert (body.take("d", 1), body.text(), body.take("q", 1)) == ([1], "", [0])
    _decimal, _delimiter, _na, _first_index, _compensate = (body.text() for _ in range(5))

    body = sections["map.scaling"]
    assert body.take("d", 2) == [150, 150]
    assert body.take("?", 4) == [False, True, False, False]
    low, high, _mean, offset, span, _shares = (body.take("d", 4) for _ in range(6))
    assert (low[0], high[0]) == (4.3, 7.9)
    assert [body.text() for _ in range(4)] == ["linear"] * 4

    for unit in units:
        scaled = sections["map.weights"].take("d", 4)
        weights = [start + weight * size for start, weight, size in zip(offset, scaled, span, strict=True)]
        assert weights == pytest.approx([float(unit[name]) for name in IRIS_COLUMNS])
    assert sections["map.training"].take("q", 5) == [4, 4, 4, 600, 4]
    assert min(sections["map.training"].take("d", 4)) > 0

    body = sections["map.labels"]
    names = [*(body.text() for _ in range(*body.take("q", 1))), ""]
    assert [names[label] for label in body.take("q", 6)] == [unit["unit_label"] for unit in units]
    assert sections["map.limit"].take("d", 1)[0] > 0
    assert not any(section.read() for section in sections.values())
