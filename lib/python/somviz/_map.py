"""What every map can do."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ._frame import numbered_names
from ._library import check, lib, listed, made
from ._model import Columns, Model
from ._rows import Data, Integers, Reals, Rows
from ._schema import Schema
from ._sparse import is_sparse

AnyMap = TypeVar("AnyMap", bound="Map")


class Winners(NamedTuple):
    unit: Integers
    distance: Reals


class Errors(NamedTuple):
    quantization: float
    topographic: float


class Neighbourhoods(NamedTuple):
    trustworthiness: float
    continuity: float


def _is_online(model: "Map") -> bool:
    if (model.mode or model._default_mode) != "online":
        raise AttributeError('partial_fit needs mode="online"; fit_pieces trains a batch map in pieces')
    return True


def _has_rows(piece: Data) -> bool:
    if is_sparse(piece):
        return bool(piece.shape[0] > 0)
    return not isinstance(piece, Sized) or len(piece) > 0


@dataclass(eq=False, repr=False, kw_only=True)
class Map(TransformerMixin, Model):
    """Every method takes raw values, since the map owns its scaling. NaN is a missing cell."""

    _noun = "map"
    _algorithm: ClassVar[str]
    _default_mode: ClassVar[str] = "batch"

    mode: str | None = None
    epochs: int | None = None
    stop_after: int | None = None
    steps: int | None = None
    sample: int | None = None
    range: tuple[float, float] | str | None = None
    invert: Columns = None
    rate: float | None = None
    final_rate: float | None = None
    sigma: float | None = None
    schedule: str | None = None
    use_layers: Sequence[str] | str | None = None

    def _settings(self) -> dict[str, object]:
        return super()._settings() | {"algorithm": self._algorithm}

    def fit(self: AnyMap, X: Data, y: object = None, row_weights: ArrayLike | None = None) -> AnyMap:
        """Trains a new map. `y` is ignored."""
        rows = self._own_rows(X, row_weights)
        handle = self._create(rows)
        self._call(lib.sv_train_batch, handle, rows, rows.weights(row_weights))
        self._call(lib.sv_map_calibrate, handle, rows, rows.weights(row_weights))
        return self._finish(handle, rows)

    def resume(self: AnyMap, X: Data, row_weights: ArrayLike | None = None) -> AnyMap:
        """Trains on from where `stop_after` or Ctrl-C paused it, or a finished map at its final settings."""
        rows = self._rows(X, weight=row_weights)
        self._call(lib.sv_train_batch, self._handle, rows, rows.weights(row_weights))
        self._call(lib.sv_map_calibrate, self._handle, rows, rows.weights(row_weights))
        return self

    def calibrate(self: AnyMap, X: Data) -> AnyMap:
        """Sets the limit for outliers from training rows. A map that was trained in pieces has none."""
        self._call(lib.sv_map_calibrate, self._fitted, self._rows(X), None)
        return self

    @available_if(_is_online)  # type: ignore[untyped-decorator]
    def partial_fit(self: AnyMap, X: Data, y: object = None, row_weights: ArrayLike | None = None) -> AnyMap:
        """Trains on each row once. The first piece sets the scaling, unless `range` states it."""
        if self.__sklearn_is_fitted__():
            rows = self._rows(X, weight=row_weights)
            self._call(lib.sv_train_online, self._handle, rows, rows.weights(row_weights))
            return self
        rows = self._own_rows(X, row_weights)
        handle = self._create(rows)
        self._call(lib.sv_train_online, handle, rows, rows.weights(row_weights))
        return self._finish(handle, rows)

    def fit_pieces(self: AnyMap, pieces: Callable[[], Iterable[Data]]) -> AnyMap:
        """Trains a batch map on rows that do not fit in memory. Each call of `pieces` yields them all."""
        remaining = filter(_has_rows, pieces())
        first = next(remaining, None)
        if first is None:
            raise ValueError("there are no pieces")
        head = self._own_rows(first)
        handle, inputs, totals = self._create(head), self._inputs_of(head), set[int]()
        schema = head.schema or Schema.of_numbers(numbered_names(head.columns))

        def read(rest: Iterable[Data]) -> Iterator[Rows]:
            return (inputs.rows(piece, schema, {}) for piece in filter(_has_rows, rest))

        epoch: Iterable[Rows] = chain([head], read(remaining))
        while not lib.sv_map_is_finished(handle):
            sums, total = made("sums", lib.sv_sums_create, handle, head.columns), 0
            for rows in epoch:
                self._call(lib.sv_sums_add, sums, rows, rows.weights(None))
                total += rows.count
            totals.add(total)
            if len(totals) > 1:
                raise ValueError(f"each call of pieces must yield all {max(totals)} rows, not {min(totals)}")
            self._call(lib.sv_sums_apply, sums, handle)
            epoch = read(pieces())
        return self._finish(handle, head)

    def transform(self, X: Data) -> Reals:
        """Each row's x and y in the picture."""
        rows = self._rows(X)
        places = np.empty((2, rows.count))
        self._call(lib.sv_project, self._handle, rows, *places)
        return places.T

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the columns of `transform`. Any `input_features` must be those of the fit."""
        check_is_fitted(self)
        if input_features is not None:
            given = np.asarray(input_features, dtype=object)
            if not np.array_equal(given, getattr(self, "feature_names_in_", given)):
                raise ValueError("input_features is not equal to feature_names_in_")
            if len(given) != self.n_features_in_:
                raise ValueError(
                    f"input_features should have length equal to number of features ({self.n_features_in_}),"
                    f" got {len(given)}"
                )
        return np.array(["x", "y"], dtype=object)

    def winners(self, X: Data) -> Winners:
        """Each row's nearest unit and its scaled distance; -1 and NaN for a row with no cells."""
        rows = self._rows(X)
        winners = Winners(np.empty(rows.count, np.int64), np.empty(rows.count))
        self._call(lib.sv_map_winners, self._handle, rows, *winners)
        return winners

    def predict(self, X: Data) -> Integers:
        """Each row's nearest unit."""
        return self.winners(X).unit

    def fit_predict(self, X: Data, y: object = None, row_weights: ArrayLike | None = None) -> Integers:
        """Trains a new map, and gives each row's nearest unit."""
        return self.fit(X, row_weights=row_weights).predict(X)

    def hits(self, X: Data) -> Integers:
        """How many rows each unit wins."""
        return self._read(lib.sv_map_hits, self.n_units_, np.int64, self._rows(X))

    def scaled(self, X: Data) -> Reals:
        """The rows as the map scales them, with a column for each of `features_`."""
        rows = self._rows(X)
        return self._read(
            lib.sv_map_encode, (rows.count, lib.sv_map_features(self._handle)), np.float64, rows
        )

    def fill(self, X: Data) -> NDArray[Any]:
        """The `attributes_` of X, with each missing cell taken from the row's winner.

        For a frame or a table with levels or dates among them, these are objects, with levels as text.
        """
        rows = self._rows(X)
        cells = self._read(lib.sv_map_fill, rows.cells.shape, np.float64, rows)
        return cells if rows.table is None else self._schema.decode(cells)

    def errors(self, X: Data) -> Errors:
        """The mean scaled distance to the winner, and the share of rows whose two best units lie apart."""
        errors = np.empty((2, 1))
        self._call(lib.sv_map_errors, self._fitted, self._rows(X), *errors)
        return Errors(*errors.ravel().tolist())

    def score(self, X: Data, y: object = None) -> float:
        """Minus the quantization error, so that greater is better."""
        return -self.errors(X).quantization

    def trustworthiness(self, X: Data, neighbours: int = 5, sample: int = 0) -> Neighbourhoods:
        """Trustworthiness and continuity, from 0 to 1, on at most `sample` rows; 0 means 2,000."""
        scores = np.empty((2, 1))
        self._call(lib.sv_trustworthiness, self._fitted, self._rows(X), neighbours, sample, *scores)
        return Neighbourhoods(*scores.ravel().tolist())

    def torn(self, X: Data, neighbours: int = 5, sample: int = 0) -> float:
        """The share of the rows' nearest neighbours that are drawn far away, on at most `sample` rows."""
        share = np.empty(1)
        rows = self._rows(X)
        self._call(lib.sv_neighbour_measures, self._fitted, rows, neighbours, sample, None, None, share)
        return float(share[0])

    def neighbours(self, unit: int) -> Integers:
        """The units beside a unit."""
        units, count = np.empty(8, np.int64), np.empty(1, np.int64)
        check(lib.sv_map_neighbours(self._fitted, unit, units, count))
        return units[: count[0]]

    def _read(self, function: Any, shape: Any, dtype: type, *arguments: object) -> NDArray[Any]:
        """The array that a call fills as its last argument."""
        result: NDArray[Any] = np.empty(shape, dtype)
        self._call(function, self._fitted, *arguments, result)
        return result

    @property
    def features_(self) -> list[str]:
        """The attributes as distances see them: a category is a feature for each of its levels."""
        return listed(lib.sv_map_feature_name, self._fitted)

    @property
    def n_units_(self) -> int:
        return int(lib.sv_map_units(self._fitted))

    @property
    def n_iter_(self) -> int:
        """The epochs trained so far."""
        return int(lib.sv_map_epochs(self._fitted))

    @property
    def finished_(self) -> bool:
        """Whether training has converged or reached the end of its schedule."""
        return bool(lib.sv_map_is_finished(self._fitted))

    @property
    def costs_(self) -> Reals:
        """Each epoch's cost per row."""
        return self._read(lib.sv_map_costs, self.n_iter_, np.float64)

    @property
    def weights_(self) -> Reals:
        """A row for each unit, and a column for each of `attributes_`, in the data's own units."""
        return self._read(lib.sv_map_weights, (self.n_units_, self._schema.width), np.float64)

    @property
    def positions_(self) -> Reals:
        """Each unit's x and y in the picture."""
        places = np.empty((2, self.n_units_))
        check(lib.sv_map_positions(self._handle, *places))
        return places.T
