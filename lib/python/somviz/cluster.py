"""The classic ways to cluster, against which to compare HSOM, and a description of any clusters.

Distances are between z-scores, unless `scale` or `standardize=False` says otherwise. Clusters are numbered
from 0 by falling size. With a frame, `kmeans` and `ward` also take the keywords of `read_table`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._input import rows_and_rest
from ._library import check, lib
from ._map import Map
from ._progress import Progress, watched
from ._rows import Data, Integers, Reals

__all__ = ["KMeans", "Profile", "kmeans", "occupied_units", "profile", "ward"]


class KMeans(NamedTuple):
    labels: Integers
    centres: Reals
    """A column for each attribute. A category has the index of its commonest level."""
    inertia: float


class Profile(NamedTuple):
    """Each array has a row for each of `classes`."""

    classes: list[Any]
    sizes: Integers
    means: Reals
    deviations: Reals
    contrasts: Reals
    """How far each mean is above that of all rows, in standard deviations."""


def kmeans(
    X: Data,
    clusters: int,
    *,
    row_weights: ArrayLike | None = None,
    progress: Progress = False,
    **options: object,
) -> KMeans:
    """k-means from k-means++ starts. The other keywords are the options of the topic `cluster`."""
    rows, options = rows_and_rest(X, options, weight=row_weights)
    labels, centres = np.empty(rows.count, np.int64), np.empty((max(clusters, 0), rows.columns))
    weights, inertia = rows.weights(row_weights), np.empty(1)
    with watched(progress):
        check(lib.sv_kmeans(rows, weights, clusters, rows.options(options), labels, centres, inertia))
    return KMeans(labels, centres, inertia.item())


def ward(X: Data, clusters: int, *, progress: Progress = False, **options: object) -> Integers:
    """Ward's hierarchical clustering of at most 20,000 rows, cut at `clusters`."""
    rows, options = rows_and_rest(X, options)
    labels = np.empty(rows.count, np.int64)
    with watched(progress):
        check(lib.sv_ward(rows, clusters, rows.options(options), labels))
    return labels


def occupied_units(model: Map, X: Data) -> Integers:
    """Takes each unit of a trained map that wins a row as one cluster."""
    rows = model._rows(X)
    labels = np.empty(rows.count, np.int64)
    model._call(lib.sv_map_occupied_units, model._fitted, rows, labels, np.empty(1, np.int64))
    return labels


def profile(X: Data, labels: ArrayLike | None = None, row_weights: ArrayLike | None = None) -> Profile:
    """Describes each group of a labelling, in the data's own units, by the attributes that are numbers."""
    rows = rows_and_rest(X, {}, label=labels, weight=row_weights)[0].numbers()
    codes, classes = rows.labels(labels)
    sizes, parts = np.empty(len(classes), np.int64), np.empty((3, len(classes), rows.columns))
    check(lib.sv_profile(rows, rows.weights(row_weights), codes, len(classes), sizes, *parts))
    return Profile(classes, sizes, *parts)
