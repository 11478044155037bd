"""The library's table reader."""

import ctypes
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _arrow
from ._errors import printable, warn
from ._frame import Frame, is_frame
from ._library import CONSTANTS, FilePath, Handle, Part, lib, listed, made
from ._options import options_from
from ._progress import Progress, watched
from ._schema import Field, Schema
from ._sparse import copy_of, is_sparse


class _Columns(NamedTuple):
    schema: Schema
    cells: NDArray[Any]

    def each(self) -> list[tuple[Field, NDArray[Any]]]:
        if is_sparse(self.cells):
            raise ValueError("the table is sparse: use its `values`, or pass model= to read_table")
        return list(zip(self.schema.fields, self.cells.T, strict=True))


@dataclass(frozen=True, eq=False)
class Table:
    """The columns of a file or a frame. Estimators and pictures take it whole, and use all of its parts."""

    values: NDArray[Any] = field(repr=False)
    """The attributes that are numbers, read-only. NaN is a missing cell. A sparse file gives a CSR matrix."""
    columns: list[str]
    """The names of those."""
    ids: list[str] | None = field(repr=False)
    label_name: str | None
    labels: NDArray[np.object_] | None = field(repr=False)
    """Each row's class as typed, or None where it is missing."""
    classes: list[str]
    row_weights: NDArray[np.float64] | None = field(repr=False)
    skipped: dict[str, str]
    """Each column that `values` lacks, and why."""
    notes: list[str]
    kinds: dict[str, str | None] = field(default_factory=dict)
    """What each column is, in the order of the source; None for one that was not read."""
    roles: dict[str, str] = field(default_factory=dict)
    """Each column's use: attribute, target, description, id, label, weight or skipped."""
    reasons: dict[str, str] = field(default_factory=dict, repr=False)
    """Why a column is skipped or only describes."""

    @property
    def attributes(self) -> dict[str, NDArray[Any]]:
        """The columns that shape a result: numbers, levels as text or None, and dates as datetime64."""
        return {each.name: each.decode(cells) for each, cells in self._shaping.each()}

    @property
    def descriptions(self) -> dict[str, NDArray[Any]]:
        """The columns that only describe a result, in the same form."""
        return {each.name: each.decode(cells) for each, cells in self._describing.each()}

    @property
    def levels(self) -> dict[str, list[str]]:
        """The levels of each category, ordinal and worded flag, in the order of their indices."""
        fields = self._shaping.schema.fields + self._describing.schema.fields
        return {each.name: each.levels for each in fields if each.levels}

    # Reading sets these three. A table that was put together in Python works them out.
    @cached_property
    def _shaping(self) -> _Columns:
        return _Columns(Schema.of_numbers(self.columns), self.values)

    @cached_property
    def _describing(self) -> _Columns:
        return _Columns(Schema.of([]), np.empty((len(self), 0)))

    @cached_property
    def _handle(self) -> Handle:
        return self._read_for(self._shaping.schema)._handle

    @property
    def _has_handle(self) -> bool:
        """The library makes a sparse table only from a file."""
        return "_handle" in vars(self) or not is_sparse(self.values)

    def _serving(self) -> dict[str, tuple[str, Any]]:
        """The name and cells of the column in each role."""
        names = {role: name for name, role in self.roles.items()}
        cells = {"id": self.ids, "label": self.labels, "weight": self.row_weights}
        return {role: (names[role], cells[role]) for role in cells if role in names}

    def _column(self, name: str) -> Any:
        if not is_sparse(self.values):
            for each, cells in self._shaping.each() + self._describing.each():
                if each.name == name:
                    return each.decode(cells)
        elif name in self.columns:
            values: Any = self.values
            return values[:, [self.columns.index(name)]].toarray().ravel()
        for own, cells in self._serving().values():
            if own == name:
                return cells
        if name in self.reasons:
            raise ValueError(f'the column "{name}" was skipped ({self.reasons[name]})')
        raise ValueError(f'X has no column "{name}"')

    def _read_for(self, model: Schema) -> "Table":
        """The same rows with a model's columns and levels."""
        typed = self._shaping.each() + self._describing.each()
        columns = {each.name: each.exported(cells) for each, cells in typed}
        options = {"keep": self._describing.schema.names or None}
        roles = {}
        for role, (name, cells) in self._serving().items():
            columns[name] = _arrow.of_texts("" if cell is None else cell for cell in cells)
            roles[role] = None if name in model.names else name
        lost = [name for name in model.names if name not in columns and self.reasons.get(name) != "empty"]
        if lost and lost[0] in self.reasons:
            raise ValueError(
                f'the model needs the column "{printable(lost[0])}", which this table skipped '
                f"({self.reasons[lost[0]]}): pass model= to read_table"
            )
        empty = (name for name in model.names if self.reasons.get(name) == "empty")
        columns |= dict.fromkeys(empty, _arrow.Column("n", len(self)))
        stream = _arrow.Exported(list(columns), list(columns.values()), len(self))
        return read_stream(stream, options | roles, model)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_handle"}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __len__(self) -> int:
        return int(self.values.shape[0])


class _Cells:
    """Lends a table's numbers to NumPy, which keeps this, and so the table, alive."""

    def __init__(self, table: Handle, matrix: Any) -> None:
        self._table = table
        self.__array_interface__ = {
            "version": 3,
            "data": (matrix.data, True),
            "shape": (matrix.rows, matrix.columns),
            "strides": (matrix.row_stride, matrix.column_stride),
            "typestr": "=f4" if matrix.type == CONSTANTS["FLOAT32"] else "=f8",
        }


def _decoded(pointer: "ctypes._Pointer[ctypes.c_char_p]", count: int) -> list[str]:
    return [text.decode() for text in pointer[:count]] if pointer else []


def _copied(pointer: "ctypes._Pointer[Any]", count: int) -> NDArray[Any] | None:
    return np.ctypeslib.as_array(pointer, (count,)).copy() if pointer else None


def _cells(table: Handle, getter: Any) -> NDArray[Any]:
    matrix = getter(table).contents
    if matrix.type == CONSTANTS["SPARSE"]:
        rows: NDArray[Any] = copy_of(matrix)
        return rows
    return np.asarray(_Cells(table, matrix)) if matrix.columns else np.empty((matrix.rows, 0))


def _told(table: Handle, what: str) -> list[Any]:
    return [lib.sv_table_column_info(table, at, what) for at in range(lib.sv_table_width(table))]


def table_around(table: Handle) -> Table:
    values = _cells(table, lib.sv_table_matrix)
    rows, columns = values.shape
    classes = _decoded(lib.sv_table_class_names(table), lib.sv_table_classes(table))
    codes = _copied(lib.sv_table_labels(table), rows)
    skipped = listed(lib.sv_table_skipped_name, table)
    names = _told(table, "name")
    result = Table(
        values=values,
        columns=_decoded(lib.sv_table_column_names(table), columns),
        ids=_decoded(lib.sv_table_ids(table), rows) or None,
        label_name=lib.sv_table_label_name(table),
        labels=None if codes is None else np.array([*classes, None], dtype=object)[codes],
        classes=classes,
        row_weights=_copied(lib.sv_table_row_weights(table), rows),
        skipped=dict(zip(skipped, listed(lib.sv_table_skipped_reason, table), strict=True)),
        notes=listed(lib.sv_table_note, table),
        kinds=dict(zip(names, _told(table, "kind"), strict=True)),
        roles=dict(zip(names, _told(table, "role"), strict=True)),
        reasons={name: why for name, why in zip(names, _told(table, "reason"), strict=True) if why},
    )
    cells = values if is_sparse(values) else _cells(table, lib.sv_table_attributes)
    shaping = _Columns(Schema(lib.sv_table_schema(table), table), cells)
    vars(result).update(_handle=table, _shaping=shaping)
    if described := lib.sv_table_description_schema(table):
        cells = _cells(table, lib.sv_table_descriptions)
        vars(result).update(_describing=_Columns(Schema(described, table), cells))
    levels = listed(lib.sv_table_note_level, table)
    warn(note for note, level in zip(result.notes, levels, strict=True) if level == "warning")
    return result


def read_stream(
    stream: object, options: Mapping[str, object], model: Schema | None = None, progress: Progress = False
) -> Table:
    with watched(progress):
        table = made("table", lib.sv_table_from_arrow, stream, options_from(options, model))
    return table_around(table)


class Fitted(Protocol):
    @property
    def _schema(self) -> Schema: ...


def open_files(
    paths: Iterable[FilePath], model: Fitted | None, progress: Progress, options: Mapping[str, object]
) -> Handle:
    encoded = [os.fsencode(path) for path in paths]
    given = options_from(options, None if model is None else model._schema)
    with watched(progress):
        return made(
            "files", lib.sv_files_read, (ctypes.c_char_p * len(encoded))(*encoded), len(encoded), given
        )


def table_of_files(files: Handle) -> Table:
    return table_around(Part("table", lib.sv_files_table(files), files))


def _named_rows(rows: Any, options: Mapping[str, Any], model: Fitted | None) -> Table:
    if (
        set(options) != {"vocabulary"}
        or model is not None
        or isinstance(options["vocabulary"], str | os.PathLike)
    ):
        raise TypeError("with a sparse matrix, read_table takes only vocabulary=, a name for each column")
    names = [str(name) for name in options["vocabulary"]]
    if len(names) != rows.shape[1]:
        raise ValueError(f"the vocabulary has {len(names)} names, and the matrix {rows.shape[1]} columns")
    kinds: dict[str, str | None] = dict.fromkeys(names, "number")
    if len(kinds) < len(names):
        raise ValueError("the vocabulary has a name twice")
    return Table(
        rows.tocsr(), names, None, None, None, [], None, {}, [], kinds, dict.fromkeys(names, "attribute")
    )


def read_table(
    source: Any, *, model: Fitted | None = None, progress: Progress = False, **options: object
) -> Table:
    """Reads a frame, or a path or binary file of CSV, .xlsx, ARFF, LAS, FCS, .npy, SOM_PAK or ESOM.

    A list of paths gives all their rows, with each row's file as the description `sample`. A SciPy sparse
    matrix takes `vocabulary`, a name for each column.

    With a fitted `model`, it reads that model's columns in the way that its training rows were read. The
    other keywords are the options of the topic `table`, such as `label="species"` and `ignore=["year"]`.
    """
    if isinstance(source, list | tuple) and all(isinstance(path, str | os.PathLike) for path in source):
        return table_of_files(open_files(source, model, progress, {"draw": 0, **options}))
    if is_sparse(source):
        return _named_rows(source, options, model)
    schema = None if model is None else model._schema
    if is_frame(source):
        return read_stream(Frame(source).stream(), options, schema, progress)
    with watched(progress):
        if isinstance(source, str | os.PathLike):
            table = made("table", lib.sv_table_read, os.fsencode(source), options_from(options, schema))
        elif hasattr(source, "read"):
            contents = source.read()
            if not isinstance(contents, bytes):
                raise TypeError('the file must be open in binary mode, "rb"')
            table = made("table", lib.sv_table_parse, contents, len(contents), options_from(options, schema))
        else:
            raise TypeError(f"read_table takes a path, a binary file or a frame, not {type(source).__name__}")
    return table_around(table)
