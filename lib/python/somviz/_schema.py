"""What columns are, and their cells as people read them."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import count, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrow
from ._library import Handle, check, lib, listed, made, texts

_MICROSECONDS_A_DAY = 86400e6
UNNAMED_LAYER = "rest"


class Field(NamedTuple):
    name: str
    kind: str
    levels: list[str]

    @property
    def is_number(self) -> bool:
        return not self.levels and self.kind != "date"

    def decode(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Levels as text or None, dates as datetime64, and numbers as they are."""
        if self.levels:
            return np.array([*self.levels, None], dtype=object)[_codes(cells)]
        if self.kind == "date":
            return np.asarray(np.round(cells * _MICROSECONDS_A_DAY), "datetime64[us]")
        return cells

    def exported(self, cells: NDArray[Any]) -> _arrow.Column:
        if not self.levels:
            return _arrow.of_array(self.decode(cells))
        return _arrow.of_levels(_codes(cells), _arrow.of_texts(self.levels), self.kind == "ordinal")


def _codes(cells: NDArray[Any]) -> NDArray[np.int64]:
    return np.asarray(np.nan_to_num(cells, nan=-1), np.int64)


class Weighting(NamedTuple):
    layers: dict[int, str]
    """Of the columns that are in a named one."""
    layer_weights: dict[str, float]
    column_weights: dict[int, float]
    """These two have only the weights that are not 1."""
    target: int


class Schema:
    """An sv_schema, and the handle that owns it."""

    def __init__(self, pointer: int | None, owner: Handle) -> None:
        self.owner = owner
        self.pointer = pointer
        self.width: int = lib.sv_schema_columns(pointer)

    @staticmethod
    def of(fields: Sequence[Field], weighting: Weighting | None = None) -> "Schema":
        handle = made("schema", lib.sv_schema_create)
        for name, kind, levels in fields:
            check(lib.sv_schema_add(handle, name, kind, texts(levels), len(levels)))
        if weighting is not None:
            for at, layer in weighting.layers.items():
                check(lib.sv_schema_set_layer(handle, at, layer))
            for at, weight in weighting.column_weights.items():
                check(lib.sv_schema_set_weight(handle, at, weight))
            for layer, weight in weighting.layer_weights.items():
                check(lib.sv_schema_set_layer_weight(handle, layer, weight))
            if weighting.target >= 0:
                check(lib.sv_schema_set_target(handle, weighting.target))
        return Schema(handle._as_parameter_.value, handle)

    def copy(self) -> "Schema":
        handle = made("schema", lib.sv_schema_copy, self.pointer)
        return Schema(handle._as_parameter_.value, handle)

    @staticmethod
    def of_numbers(names: Sequence[str]) -> "Schema":
        return Schema.of([Field(name, "number", []) for name in names])

    @cached_property
    def names(self) -> list[str]:
        return listed(lib.sv_schema_name, self.pointer)

    @cached_property
    def fields(self) -> list[Field]:
        return [
            Field(name, lib.sv_schema_kind(self.pointer, at), listed(lib.sv_schema_level, self.pointer, at))
            for at, name in enumerate(self.names)
        ]

    @cached_property
    def weighting(self) -> Weighting:
        layers = {at: lib.sv_schema_layer(self.pointer, at) for at in range(self.width)}
        names = dict.fromkeys(layer or UNNAMED_LAYER for layer in layers.values())
        of_layers = {name: lib.sv_schema_layer_weight(self.pointer, name) for name in names}
        of_columns = {at: lib.sv_schema_weight(self.pointer, at) for at in layers}
        return Weighting(
            {at: layer for at, layer in layers.items() if layer},
            {name: weight for name, weight in of_layers.items() if weight != 1},
            {at: weight for at, weight in of_columns.items() if weight != 1},
            lib.sv_schema_target(self.pointer),
        )

    def _missing_codes(self, column: int) -> set[float]:
        codes = (lib.sv_schema_missing_code(self.pointer, column, at) for at in count())
        return set(takewhile(math.isfinite, codes))

    def suits(self, model: "Schema") -> bool:
        """Whether cells that were read with this schema are what the model's would have given."""
        return self.names == model.names and all(
            (own.levels, own.is_number) == (other.levels, other.is_number)
            and self._missing_codes(at) >= model._missing_codes(at)
            for at, (own, other) in enumerate(zip(self.fields, model.fields, strict=True))
        )

    def decode(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The cells themselves if all are numbers, and else objects."""
        if all(field.is_number for field in self.fields):
            return cells
        objects = np.empty(cells.shape, object)
        for at, field in enumerate(self.fields):
            objects[:, at] = field.decode(cells[:, at]).astype(object)
        return objects

    def __reduce__(self) -> tuple[Any, ...]:
        getters = lib.sv_schema_scale, lib.sv_schema_cofactor
        curves = [[getter(self.pointer, at) for getter in getters] for at in range(self.width)]
        return Schema.of, (self.fields, self.weighting), curves

    def __setstate__(self, curves: list[tuple[str | None, float]]) -> None:
        for at, (scale, cofactor) in enumerate(curves):
            check(lib.sv_schema_set_scale(self.pointer, at, scale))
            check(lib.sv_schema_set_cofactor(self.pointer, at, cofactor))
