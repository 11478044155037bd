"""Writes made-up spectra to calibration.csv and batch.csv: three overlapping peaks on a drifting baseline."""

import math
import random
from pathlib import Path

WAVELENGTHS = range(1100, 1500, 2)
PEAKS = [1250, 1290, 1340]  # the first is sugar's
HEADER = ",".join([*(f"nm{each}" for each in WAVELENGTHS), "sugar"])


def sample(*, is_measured: bool) -> str:
    amounts = {peak: random.uniform(1, 10) for peak in PEAKS}
    baseline = random.gauss(0, 2)
    spectrum = (
        random.gauss(baseline, 0.05)
        + sum(amount * math.exp(-(((each - peak) / 50) ** 2)) for peak, amount in amounts.items())
        for each in WAVELENGTHS
    )
    return ",".join(
        [*(f"{value:.4f}" for value in spectrum), f"{amounts[PEAKS[0]]:.2f}" if is_measured else ""]
    )


def write(path: str, lines: list[str]) -> None:
    Path(path).write_text("\n".join([HEADER, *lines, ""]), "utf-8")


random.seed(1)
write("calibration.csv", [sample(is_measured=number < 100) for number in range(150)])
write("batch.csv", [sample(is_measured=True) for _ in range(50)])
