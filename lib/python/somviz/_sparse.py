"""SciPy's sparse matrices as the library's sparse rows, and back."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ._library import CONSTANTS, Matrix

_TYPES = {CONSTANTS[name.upper()]: np.dtype(name) for name in ("float32", "float64", "int32", "int64")}
_CODES = {dtype: code for code, dtype in _TYPES.items()}


class _Csr(ctypes.Structure):
    """sv_csr."""

    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("values", "indices", "starts")),
        *((name, ctypes.c_int64) for name in ("entries", "value_type", "index_type", "start_type")),
    )


def is_sparse(values: object) -> bool:
    return bool(sparse.issparse(values))


def in_order(rows: Any) -> Any:
    """The caller's own CSR matrix, unless its indices need sorting or adding up: then a copy."""
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    return rows


def lend(rows: Any) -> tuple[Matrix, object]:
    """An sv_matrix, and what must outlive it."""
    arrays = [np.require(each, requirements=("C", "A")) for each in (rows.data, rows.indices, rows.indptr)]
    values, indices, starts = arrays
    if len(starts) != rows.shape[0] + 1:
        raise ValueError(f"X has {rows.shape[0]} rows, and an indptr of {len(starts)}")
    entries = min(len(values), len(indices))
    csr = _Csr(*(each.ctypes.data for each in arrays), entries, *(_CODES[each.dtype] for each in arrays))
    return Matrix(ctypes.addressof(csr), *rows.shape, 0, 0, CONSTANTS["SPARSE"]), (csr, arrays)


def copy_of(matrix: Matrix) -> Any:
    """A table's sparse rows. SciPy writes to a matrix's arrays, so it gets its own."""
    csr = _Csr.from_address(matrix.data)

    def array(address: int | None, count: int, code: int) -> NDArray[Any]:
        items = np.empty(count, _TYPES[code])
        ctypes.memmove(items.ctypes.data, address or 0, items.nbytes)
        return items

    values = array(csr.values, csr.entries, csr.value_type)
    indices = array(csr.indices, csr.entries, csr.index_type)
    starts = array(csr.starts, matrix.rows + 1, csr.start_type)
    return sparse.csr_matrix((values, indices, starts), (matrix.rows, matrix.columns))
