"""A pandas frame's columns as Arrow's. Its own stream needs pyarrow, and refuses mixed cells."""

from typing import Any

import numpy as np

from ._arrow import Column, of_array, of_levels, of_texts

# By what pandas calls the cells of a column of objects. Arrow has no format for complex numbers.
_NUMBERS = ("floating", "mixed-integer-float", "decimal", "integer-na")
_UNREADABLE = {"bytes": "z", "complex": "?"}


def is_pandas(data: object) -> bool:
    return hasattr(data, "iloc")


def column_of(series: Any) -> Column:
    """Only the type is translated. What the column is for is the library's to judge."""
    import pandas

    dtype = series.dtype
    if isinstance(dtype, pandas.CategoricalDtype):
        levels = column_of(pandas.Series(dtype.categories))
        return of_levels(series.cat.codes.to_numpy(), levels, bool(dtype.ordered))
    if isinstance(dtype, np.dtype) and dtype.kind in "biufMm":
        return of_array(series.to_numpy())
    if isinstance(dtype, pandas.SparseDtype):
        return column_of(series.sparse.to_dense())
    if isinstance(dtype, pandas.DatetimeTZDtype):
        return column_of(series.dt.tz_convert(None))
    if isinstance(dtype, pandas.PeriodDtype):
        return column_of(series.dt.start_time)
    missing = series.isna().to_numpy()
    if dtype.kind in "biuf":
        return of_array(series.to_numpy(dtype.numpy_dtype, na_value=0), missing)
    cells = series.to_numpy(object)
    filled = cells[~missing]
    held = pandas.api.types.infer_dtype(filled)
    if held in _NUMBERS:
        return of_array(np.where(missing, np.nan, cells).astype(np.float64))
    if held in ("timedelta", "timedelta64"):
        return column_of(pandas.to_timedelta(pandas.Series(cells)))
    if held in _UNREADABLE or (held.startswith("mixed") and any(map(pandas.api.types.is_list_like, filled))):
        return Column(_UNREADABLE.get(held, "+l"), len(cells))
    return of_texts(cells, missing)
