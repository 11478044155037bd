"""Rows as the library takes them, and values that go with each row."""

import ctypes
import os
import re
from collections.abc import Iterable, Mapping
from inspect import signature
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array

from ._frame import Frame
from ._library import CONSTANTS, Handle, Matrix, texts
from ._options import LAYER_OPTIONS, options_from
from ._pandas import is_pandas
from ._schema import Schema
from ._sparse import in_order, is_sparse, lend
from ._table import Table

Data = Any
"""An array, a sparse matrix, a frame or a Table."""
Reals = NDArray[np.float64]
Integers = NDArray[np.int64]

# The library checks the cells. scikit-learn 1.6 renamed the keyword that leaves that to it.
_RENAMED = "ensure_all_finite" in signature(check_array).parameters
_UNCHECKED = {"ensure_all_finite" if _RENAMED else "force_all_finite": False}


# The options that list columns, and that a model or a measure reads.
_LISTS = ("invert", "log", "arcsinh", "robust")


def as_cells(values: Any, least_rows: int = 1) -> NDArray[Any]:
    """The caller's own memory, if that holds aligned float32 or float64, else a copy."""
    if isinstance(values, Table):
        values = values.values
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(values.mask, np.nan, values.data)
    elif isinstance(values, str | os.PathLike):
        raise TypeError(f'X must be rows, not a path: pass somviz.read_table("{values}")')
    elif hasattr(values, "collect"):
        raise TypeError("X must be rows, not a lazy frame: pass X.collect()")
    kinds = [np.float64, np.float32]
    cells: NDArray[Any] = check_array(values, "csr", dtype=kinds, ensure_min_samples=least_rows, **_UNCHECKED)
    return in_order(cells) if is_sparse(cells) else np.require(cells, requirements="A")


def _by_name(entries: object, names: list[str]) -> object:
    """A position counts the caller's columns, of which the library is given only some."""
    if isinstance(entries, str) and not re.fullmatch(r"[\d, ]+", entries):
        return entries
    items = (
        entries if isinstance(entries, Iterable) and not isinstance(entries, str) else str(entries).split(",")
    )
    known = {str(at + 1): name for at, name in enumerate(names)} | {name: name for name in names}
    return [known.get(str(item).strip(), item) for item in items]


class Rows:
    """An sv_matrix, and the table and the frame that its cells came from, if any."""

    def __init__(self, cells: NDArray[Any], table: Table | None = None, frame: Frame | None = None) -> None:
        self.cells, self.table, self.frame = cells, table, frame
        self.count, self.columns = cells.shape
        if is_sparse(cells):
            matrix, self._lent = lend(cells)
        else:
            kind = CONSTANTS["FLOAT32" if cells.dtype == np.float32 else "FLOAT64"]
            matrix = Matrix(cells.ctypes.data, self.count, self.columns, *cells.strides, kind)
        self._as_parameter_ = ctypes.pointer(matrix)

    @staticmethod
    def of(table: Table, frame: Frame | None = None) -> "Rows":
        return Rows(as_cells(table._shaping.cells), table, frame)

    @property
    def schema(self) -> Schema | None:
        return None if self.table is None else self.table._shaping.schema

    @property
    def has_table_cells(self) -> bool:
        """Not so where a table's numbers go to a model by position, without its categories."""
        table = self.table
        return table is not None and table._has_handle and table._shaping.schema.width == self.columns

    def numbers(self) -> "Rows":
        """Without categories and dates."""
        if self.table is None:
            return self
        if not self.table.columns:
            raise ValueError("X has no column of numbers")
        return Rows(as_cells(self.table.values), self.table, self.frame)

    def keywords(self, keywords: Mapping[str, object]) -> dict[str, object]:
        """As a call that takes these rows and their schema needs them."""
        if self.table is None:
            return dict(keywords)
        names = list(self.table.roles) if self.frame else self.table.columns
        lists = {k: _by_name(keywords[k], names) for k in _LISTS if keywords.get(k) is not None}
        return {**keywords, **lists, **dict.fromkeys(LAYER_OPTIONS if self.frame else ())}

    def options(self, keywords: Mapping[str, object]) -> Handle:
        """For a call that takes these rows."""
        return options_from(self.keywords(keywords), self.schema)

    def is_spare_text(self, name: str) -> bool:
        """Whether a frame has a column that the library has neither as an attribute nor as a description."""
        if self.table is None or self.frame is None or name not in self.frame.headings:
            return False
        return name not in self.table._shaping.schema.names + self.table._describing.schema.names

    def column(self, name: str) -> Any:
        """A column of the caller's frame or table, whether the model uses it or not."""
        if self.table is None or (self.frame and name not in self.frame.headings):
            raise ValueError(f'X has no column "{name}"')
        if self.frame is None:
            return self.table._column(name)
        source, at = self.frame.source, self.frame.headings.index(name)
        if is_pandas(source):
            return source.iloc[:, at]
        own = list(self.table.roles)[at]
        if hasattr(source, "__array__"):  # Numbers then keep their type, where the library's labels are text.
            cells = np.asarray(source[name])
            if cells.dtype.kind in "biuf" or self.table.roles[own] == "skipped":
                return cells
        return self.table._column(own)

    def each(self, values: Any, dtype: Any, what: str) -> NDArray[Any]:
        """One value for each row, given as such or as a column's name. The library trusts their count."""
        if isinstance(values, str):
            values = self.column(values)
        if is_pandas(values) and dtype is np.float64:
            values = values.astype(object).where(values.notna(), np.nan)
        array: NDArray[Any] = np.require(np.asarray(values, dtype), requirements=("C", "A"))
        if array.shape != (self.count,):
            raise ValueError(f"{what} must hold one value for each of {self.count} rows, not {array.shape}")
        return array

    def weights(self, row_weights: ArrayLike | None) -> Reals | None:
        """The weights given, else a table's own."""
        if row_weights is None and self.table is not None:
            row_weights = self.table.row_weights
        return None if row_weights is None else self.each(row_weights, np.float64, "row_weights")

    def labels(self, labels: ArrayLike | None) -> tuple[Integers, list[Any]]:
        """The codes and classes of the labels given, else of a table's own."""
        if labels is not None:
            return encode(self.each(labels, object, "labels"))
        if self.table is not None and self.table.labels is not None:
            return encode(self.table.labels, self.table.classes)
        raise ValueError("labels are needed: pass them, or read the table with label=")

    def titled_labels(self, labels: ArrayLike | None) -> tuple[object, ...]:
        """The last arguments of a call that sets labels, or none if there are no labels."""
        if labels is not None:
            title = labels if isinstance(labels, str) else getattr(labels, "name", None)
        elif self.table is not None and self.table.classes:
            title = self.table.label_name
        else:
            return ()
        codes, classes = self.labels(labels)
        return codes, texts(classes), len(classes), None if title is None else str(title).encode()

    def clusters(self, clusters: ArrayLike) -> tuple[Integers, int]:
        """Each row's cluster, and how many there are."""
        numbers = np.nan_to_num(self.each(clusters, np.float64, "clusters"), nan=-1)
        codes = numbers.astype(np.int64)
        if (codes != numbers).any():
            raise ValueError("clusters must be whole numbers; other groups can be the labels")
        return codes, int(codes.max()) + 1


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas.NA has no truth value
        return True


def encode(labels: ArrayLike, classes: list[Any] | None = None) -> tuple[Integers, list[Any]]:
    """Numbers classes as the table reader does: by value if all are numbers, else as they first appear.

    None and NaN become -1.
    """
    items = np.asarray(labels, dtype=object).tolist()
    if classes is None:
        classes = [label for label in dict.fromkeys(items) if not _is_missing(label)]
        if all(isinstance(label, Real) for label in classes):
            classes.sort()
    codes = {label: code for code, label in enumerate(classes)}
    return np.array([codes.get(label, -1) for label in items], dtype=np.int64), classes
