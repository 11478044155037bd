"""From a caller's array, frame or table to rows: as they come, or with the columns of a model."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ._errors import warn
from ._frame import Frame, is_frame, numbered_names
from ._options import LAYER_OPTIONS, split_reading
from ._pandas import is_pandas
from ._rows import Data, Rows, as_cells
from ._schema import Schema
from ._sparse import is_sparse
from ._summary import warn_of
from ._table import Table, read_stream


def _roles(frame: Frame, values: Mapping[str, object]) -> dict[str, object]:
    """Those of a call's labels, ids and weights that are given as a column's name."""
    named = {role: value for role, value in values.items() if isinstance(value, str)}
    for name in named.values():
        if name not in frame.headings:
            raise ValueError(f'X has no column "{name}"')
    return {role: frame.names[frame.headings.index(name)] for role, name in named.items()}


def _note_id(table: Table) -> None:
    """The library has no note for this guess, since the program's summary has a line for it."""
    ids = (name for name, role in table.roles.items() if role == table.kinds[name] == "id")
    names = (name for name in ids if not name.startswith("__index_level_"))
    warn(f'took the column "{name}" as the id; the keyword kind can make it an attribute' for name in names)


def own_rows(X: Data, reading: Mapping[str, object], least_rows: int = 1, **roles: object) -> Rows:
    """The library judges a frame's columns. `reading` and the `roles` label and weight overrule it."""
    if is_frame(X):
        frame = Frame(X)
        table = read_stream(frame.stream(), {**reading, **_roles(frame, roles)})
        if "id" not in reading and "columns" not in reading:
            _note_id(table)
        return Rows.of(table, frame)
    if stray := [keyword for keyword in reading if keyword not in LAYER_OPTIONS]:
        way = "pass it to read_table" if isinstance(X, Table) else "every column of an array is a number"
        raise ValueError(f"the keyword {stray[0]} applies only to a frame: {way}")
    return Rows.of(X) if isinstance(X, Table) else Rows(as_cells(X, least_rows))


def rows_and_rest(X: Data, keywords: Mapping[str, object], **roles: object) -> tuple[Rows, dict[str, object]]:
    """For a function that has no model: its rows, and the keywords that are not about reading them."""
    reading, rest = split_reading(keywords)
    rows = own_rows(X, reading, 1, **roles)
    if rows.frame:
        warn_of(rows)
    return rows, rest


class Inputs(NamedTuple):
    """The columns that a model was given, of which its attributes may be only some."""

    owner: str
    width: int
    headings: list[str] | None
    places: list[int]
    """Where each attribute stood."""
    target: int = -1
    """The model's column that was given apart from these, as y."""

    @staticmethod
    def named(owner: str, names: list[str]) -> "Inputs":
        unnamed = names == numbered_names(len(names))
        return Inputs(owner, len(names), None if unnamed else names, list(range(len(names))))

    @staticmethod
    def of(owner: str, rows: Rows) -> "Inputs":
        if rows.table is None:
            return Inputs.named(owner, numbered_names(rows.columns))
        names, frame = rows.table._shaping.schema.names, rows.frame
        if frame is None:
            return Inputs(owner, len(names), names, list(range(len(names))))
        places = {name: at for at, name in enumerate(rows.table.roles)}
        return Inputs(
            owner, len(places), frame.headings if frame.is_named else None, [places[n] for n in names]
        )

    def _places_among(self, width: int) -> list[int]:
        """Columns without names are those that the model was given, or else its attributes alone."""
        if width not in (self.width, len(self.places)):
            raise ValueError(
                f"X has {width} features, but {self.owner} is expecting {self.width} features as input."
            )
        return self.places if width == self.width else list(range(width))

    def _names(self, model: Schema) -> list[str]:
        return [name for at, name in enumerate(model.names) if at != self.target]

    def _match(self, frame: Frame, model: Schema) -> Schema:
        """Has the frame's names and the model's agree where they go by number or by position."""
        needed, headings = set(self._names(model)), frame.headings
        if is_pandas(frame.source):
            by_number = [f"x{int(name) + 1}" if name.isdecimal() else name for name in headings]
            for names in (headings, by_number):
                if needed.issubset(names):
                    frame.names = names
                    return model
        if needed.issubset(headings) or (frame.is_named and self.headings is not None):
            return model
        places = self._places_among(len(headings))
        if is_pandas(frame.source):
            names_at = dict(zip(places, self._names(model), strict=True))
            frame.names = [names_at.get(at, "") for at in range(len(headings))]
            return model
        renamed = dict(zip(self._names(model), (headings[at] for at in places), strict=True))
        fields = [each._replace(name=renamed.get(each.name, each.name)) for each in model.fields]
        return Schema.of(fields, model.weighting)

    def _frame_rows(
        self,
        frame: Frame,
        model: Schema,
        reading: Mapping[str, object],
        describing: Iterable[object] | None,
        roles: Mapping[str, object],
    ) -> Rows:
        model = self._match(frame, model)
        # The model's own keywords name columns that only a frame like the first is sure to have.
        is_alike = frame.headings[: self.width] == self.headings
        options = {k: v for k, v in reading.items() if k in ("na", "missing_codes") or is_alike}
        options |= {role: name for role, name in _roles(frame, roles).items() if name not in model.names}
        needed = None
        if describing is not None:
            options["keep"] = [name for name in describing if isinstance(name, str)] or None
        else:
            options["kind"] = "*=number"  # The model overrules this, and other numbers are not read.
            if set(model.names).issubset(frame.names) and not options.keys() & {"label", "id", "weight"}:
                needed = set(model.names)
        return Rows.of(read_stream(frame.stream(needed), options, model), frame)

    def rows(
        self,
        X: Data,
        model: Schema,
        reading: Mapping[str, object],
        describing: Iterable[object] | None = None,
        **roles: object,
    ) -> Rows:
        """Columns go by name, in any order. With `describing`, the categories and those it names come too."""
        if is_frame(X):
            return self._frame_rows(Frame(X), model, reading, describing, roles)
        table = X if isinstance(X, Table) else None
        if table is not None and table._shaping.schema.suits(model):
            return Rows.of(table)
        if table is not None and (self.headings is not None or set(self._names(model)).issubset(table.roles)):
            return Rows.of(table._read_for(model))
        cells = as_cells(X)
        places = self._places_among(cells.shape[1])
        cells = cells if places == list(range(cells.shape[1])) else cells[:, places]
        if self.target >= 0 and is_sparse(cells):
            raise TypeError("a supervised map does not take sparse rows")
        return Rows(cells if self.target < 0 else np.insert(cells, self.target, np.nan, axis=1), table)
