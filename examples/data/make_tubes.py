"""Writes four small FCS files of made-up blood cells, tube1.fcs to tube4.fcs, in the current folder."""

import random
import struct
from pathlib import Path

CELLS, SPILL = 3000, 0.15
MARKERS = {"FITC-A": "CD3", "PE-A": "CD4", "PerCP-A": "CD8", "APC-A": "CD19", "BV421-A": "CD56"}
POPULATIONS = [{"CD3", "CD4"}, {"CD3", "CD8"}, {"CD19"}, {"CD56"}]
SHARES = [(45, 25, 20, 10), (48, 22, 19, 11), (20, 50, 20, 10), (17, 52, 9, 22)]


def event(draw: random.Random, time: int, bright: set[str]) -> bytes:
    light = [draw.gauss(0, 80) + (name in bright) * draw.lognormvariate(9, 0.4) for name in MARKERS.values()]
    light[1] += SPILL * light[0]
    return struct.pack("<8f", time, draw.gauss(9e4, 1e4), draw.gauss(3e4, 5e3), *light)


def fcs_file(data: bytes) -> bytes:
    text = (
        f"/$PAR/8/$TOT/{CELLS}/$MODE/L/$DATATYPE/F/$BYTEORD/1,2,3,4/$SPILLOVER/2,FITC-A,PE-A,1,{SPILL},0,1/"
    )
    for at, detector in enumerate(["Time", "FSC-A", "SSC-A", *MARKERS], 1):
        text += f"$P{at}N/{detector}/$P{at}S/{MARKERS.get(detector, ' ')}/"
        text += f"$P{at}B/32/$P{at}E/0,0/$P{at}R/262144/"
    start = 58 + len(text)
    header = f"FCS3.1    {58:8}{start - 1:8}{start:8}{start + len(data) - 1:8}{0:8}{0:8}"
    return (header + text).encode() + data


for tube, shares in enumerate(SHARES, 1):
    generator = random.Random(tube)
    cells = generator.choices(POPULATIONS, shares, k=CELLS)
    Path(f"tube{tube}.fcs").write_bytes(
        fcs_file(b"".join(event(generator, *each) for each in enumerate(cells)))
    )
