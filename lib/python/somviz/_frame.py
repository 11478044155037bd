"""A caller's frame, from any library, as an Arrow stream."""

from collections.abc import Collection
from typing import Any

from . import _arrow
from ._pandas import column_of, is_pandas


def is_frame(data: Any) -> bool:
    return data.ndim == 2 if is_pandas(data) else hasattr(data, "__arrow_c_stream__")


def numbered_names(count: int) -> list[str]:
    """What the library calls columns that have no names."""
    return [f"x{at + 1}" for at in range(count)]


class Frame:
    """It can be read once, since its source may be a query or a stream."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self._stream = None if is_pandas(source) else _arrow.Imported(source)
        self.headings = self._stream.names() if self._stream else [str(name) for name in source.columns]
        self.is_named = self.headings != [str(at) for at in range(len(self.headings))] or bool(self._stream)
        self.names = self.headings if self.is_named else numbered_names(len(self.headings))
        """What the library is told. Only a pandas frame's can be changed."""

    def stream(self, needed: Collection[str] | None = None) -> object:
        """Columns that are not `needed` may come empty."""
        if self._stream:
            return self._stream
        rows = len(self.source)
        columns = [
            column_of(series) if needed is None or name in needed else _arrow.Column("n", rows)
            for name, (_, series) in zip(self.names, self.source.items(), strict=True)
        ]
        return _arrow.Exported(self.names, columns, rows)
