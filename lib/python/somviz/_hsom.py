"""HSOM: how many clusters there are, how sure that is, and which rows are in each."""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from ._input import rows_and_rest
from ._library import CONSTANTS, check, lib, made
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

    It takes raw values, and NaN is a missing cell. After `fit`, `labels_` holds each row's cluster,
    and `segments_` its segment.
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
        handle, (labels, segments) = self._create(rows), np.empty((2, rows.count), np.int64)
        self._call(lib.sv_hsom_fit, handle, rows, rows.weights(row_weights))
        self._call(lib.sv_hsom_score, handle, rows, labels, None, None, segments, None)
        self._finish(handle, rows)
        self.labels_, self.segments_ = labels, segments
        return self

    @classmethod
    def from_labels(
        cls, X: Data, labels: ArrayLike, row_weights: ArrayLike | None = None, **options: object
    ) -> "HSOM":
        """A model of the labels of `cluster.kmeans` or `cluster.ward`; give it the same options.

        It can be saved, drawn and used on new rows, which go to the cluster with the nearest mean.
        """
        rows, options = rows_and_rest(X, options, weight=row_weights)
        weights, model = rows.weights(row_weights), cls()
        handle = made(
            "hsom", lib.sv_hsom_from_labels, rows, weights, *rows.clusters(labels), rows.options(options)
        )
        return model._adopt(handle, model._inputs_of(rows))

    def segments(self, X: Data, count: int | None = None) -> Integers:
        """Each row's segment, or its group in the cut of the tree into `count`, up to `n_leaves_`."""
        rows = self._rows(X)
        groups = np.empty(rows.count, np.int64)
        self._call(lib.sv_hsom_cut, self._handle, rows, self._count(count), groups)
        return groups

    def names(self, count: int | None = None) -> list[str]:
        """The name of each segment, or of each group in the cut into `count`."""
        check(lib.sv_hsom_tree(self._fitted, self._count(count), None, None))
        return [self._name(self._count(count), group) for group in range(self._count(count))]

    def rename(self, names: Mapping[int, str | None], count: int | None = None) -> "HSOM":
        """Names segments, or groups of the cut into `count`, by number. None brings back the made name."""
        for group, name in names.items():
            check(lib.sv_hsom_set_group_name(self._fitted, self._count(count), group, name))
        return self

    def _count(self, count: int | None) -> int:
        return self.n_segments_ if count is None else count

    def _name(self, count: int, group: int) -> str:
        name = ctypes.create_string_buffer(CONSTANTS["GROUP_NAME_BYTES"])
        check(lib.sv_hsom_group_name(self._handle, count, group, name))
        return name.value.decode()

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
    def n_segments_(self) -> int:
        """The number of groups that is easiest to use: 2 to 12, unless more are clearly separate."""
        return int(lib.sv_hsom_segments(self._fitted))

    @property
    def n_leaves_(self) -> int:
        """The most groups that the tree can be cut into."""
        return int(lib.sv_hsom_leaves(self._fitted))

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
