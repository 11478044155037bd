"""HSOM: how many clusters there are, how sure that is, and which rows are in each."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from ._library import check, lib
from ._model import Model, documented
from ._rows import Data, Integers, Reals


class Assignment(NamedTuple):
    cluster: Integers
    subgroup: Integers
    probability: Reals
    """That the row belongs to its cluster."""


class Subgroup(NamedTuple):
    """One node's posterior, in the data's own units."""

    cluster: int
    share: float
    mean: Reals
    error: Reals
    covariance: Reals


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class HSOM(ClusterMixin, Model):
    """Finds the number of clusters, after Jun, "An Optimal Clustering using Hybrid Self Organizing Map".

    It takes raw values, and NaN is a missing cell. After `fit`, `labels_` holds each row's cluster.
    """

    _noun = "hsom"

    clusters: int | None = None
    experiments: int | None = None
    rule: str | None = None
    grid: tuple[int, int] | str | None = None
    epochs: int | None = None
    tolerance: float | None = None
    sample: int | None = None
    prior_mean: float | None = None
    prior_variance: float | None = None
    data_variance: float | None = None

    def fit(self, X: Data, y: object = None, row_weights: ArrayLike | None = None) -> "HSOM":
        """Finds the clusters. `y` is ignored."""
        rows = self._own_rows(X, row_weights, least_rows=2)
        handle, labels = self._create(rows), np.empty(rows.count, np.int64)
        self._call(lib.sv_hsom_fit, handle, rows, rows.weights(row_weights))
        self._call(lib.sv_hsom_assign, handle, rows, labels, None, None)
        self._finish(handle, rows)
        self.labels_ = labels
        return self

    def assign(self, X: Data) -> Assignment:
        """Each row's cluster, subgroup and probability; -1, -1 and NaN for a row with no cells."""
        rows = self._rows(X)
        cluster, subgroup = np.empty((2, rows.count), np.int64)
        assignment = Assignment(cluster, subgroup, np.empty(rows.count))
        self._call(lib.sv_hsom_assign, self._handle, rows, *assignment)
        return assignment

    def predict(self, X: Data) -> Integers:
        """Each row's cluster. They are numbered from 0 by falling size."""
        return self.assign(X).cluster

    @property
    def n_clusters_(self) -> int:
        """1 means that no separated groups were found."""
        return int(lib.sv_hsom_clusters(self._fitted))

    @property
    def membership_(self) -> dict[int, float]:
        """The share of the experiments that found each count of clusters."""
        counts = range(1, lib.sv_hsom_largest_count(self._fitted) + 1)
        return {count: share for count in counts if (share := lib.sv_hsom_membership(self._handle, count))}

    @property
    def subgroups_(self) -> list[Subgroup]:
        """The normal clouds of which the clusters are made."""
        return [self._subgroup(at) for at in range(lib.sv_hsom_subgroups(self._fitted))]

    def _subgroup(self, at: int) -> Subgroup:
        d = self._schema.width
        share, mean, error, covariance = np.empty(1), np.empty(d), np.empty(d), np.empty((d, d))
        check(lib.sv_hsom_node(self._handle, at, share, mean, error, covariance))
        return Subgroup(lib.sv_hsom_subgroup_cluster(self._handle, at), share.item(), mean, error, covariance)
