"""Scores of any labelling of rows. A label may be of any type, and None or NaN leaves its row out.

With a frame, `ccvp` and `silhouette` also take the keywords of `read_table`. A map's own measures are its
methods `errors`, `trustworthiness` and `scd`.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._input import rows_and_rest
from ._library import check, lib
from ._progress import watched
from ._rows import Data, Integers, encode

__all__ = ["Criterion", "Density", "adjusted_rand", "ccvp", "scd_of_radii", "silhouette"]


class Criterion(NamedTuple):
    ccvp: float
    variance: float
    penalty: float


class Density(NamedTuple):
    scd: float
    intra: dict[Any, float]
    """Eq. 4 for each class."""
    inter: dict[tuple[Any, Any], float]
    """Eq. 5 for each pair of classes."""


def _density(
    function: Callable[..., int], layout: tuple[object, ...], codes: Integers, classes: list[Any]
) -> Density:
    count = len(classes)
    scd, intra, inter = np.empty(1), np.empty(count), np.empty(count * (count - 1) // 2)
    with watched():
        check(function(*layout, codes, count, scd, intra, inter))
    return Density(
        scd.item(),
        dict(zip(classes, intra.tolist(), strict=True)),
        dict(zip(combinations(classes, 2), inter.tolist(), strict=True)),
    )


def scd_of_radii(X: Data, radii: ArrayLike, labels: ArrayLike | None = None) -> Density:
    """The synthetical cluster density of any polar layout: Eq. 4-6 of Xu, Xu and Chow. X is used unscaled."""
    rows = rows_and_rest(X, {}, label=labels)[0].numbers()
    return _density(lib.sv_scd_of_radii, (rows, rows.each(radii, np.float64, "radii")), *rows.labels(labels))


def ccvp(X: Data, labels: ArrayLike | None = None, **options: object) -> Criterion:
    """Jun's criterion of variance and penalty, on z-scores, and its two terms. Smaller is better."""
    (rows, options), terms = rows_and_rest(X, options, label=labels), np.empty((3, 1))
    codes, classes = rows.labels(labels)
    check(lib.sv_ccvp_of(rows, rows.options(options), codes, len(classes), *terms))
    return Criterion(*terms.ravel().tolist())


def silhouette(X: Data, labels: ArrayLike | None = None, **options: object) -> float:
    """The mean silhouette, from -1 to 1. Takes `sample`, `random_state`, `threads` and those of scaling."""
    (rows, options), result = rows_and_rest(X, options, label=labels), np.empty(1)
    codes, classes = rows.labels(labels)
    with watched():
        check(lib.sv_silhouette(rows, codes, len(classes), rows.options(options), result))
    return float(result[0])


def adjusted_rand(first: ArrayLike, second: ArrayLike) -> float:
    """How far two labellings agree: 1 wholly, and about 0 by chance."""
    a, b, result = encode(first)[0], encode(second)[0], np.empty(1)
    if len(a) != len(b):
        raise ValueError(f"the labellings have {len(a)} and {len(b)} rows")
    check(lib.sv_adjusted_rand(a, b, len(a), result))
    return float(result[0])
