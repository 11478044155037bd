"""Supervised maps, as a classifier and a regressor."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from ._frame import is_frame, numbered_names
from ._grid import SOM
from ._input import Inputs, own_rows
from ._library import Handle, check, lib, made, texts
from ._model import Model, documented
from ._options import options_from
from ._pandas import is_pandas
from ._progress import watched
from ._rows import Data, Reals, Rows, encode
from ._schema import Schema
from ._sparse import is_sparse
from ._summary import Summary, summarize, warn_of

AnySupervised = TypeVar("AnySupervised", bound="Supervised")


def _not_offered(model: "Supervised") -> Any:
    raise AttributeError(f"{type(model).__name__} trains on a whole table, with fit(X, y)")


def _as_column(y: Any) -> NDArray[Any]:
    """pandas' missing values become None."""
    if is_pandas(y):
        y = y.astype(object).where(y.notna(), None)
    return np.asarray(column_or_1d(np.asarray(y), warn=True))


@dataclass(eq=False, repr=False, kw_only=True)
class Supervised(SOM):
    """A SOM whose columns are those of X and then y. Its calls that take rows need only X."""

    algorithm: str | None = None
    lambda_: float | None = None

    partial_fit = fit_pieces = fit_from = set_weights = property(_not_offered)

    def _settings(self) -> dict[str, object]:
        return super()._settings() | {"algorithm": self.algorithm}

    def _levels_for(self, y: NDArray[Any]) -> list[Any]:
        """The classes of a new fit; none for values."""
        return []

    def _cells_for(self, y: NDArray[Any], levels: list[Any]) -> Reals:
        return np.asarray(y, np.float64)

    def _keep_levels(self, levels: list[Any]) -> None:
        """Called with those of a fit that has succeeded."""

    def _fitted_levels(self) -> list[Any]:
        return []

    def _target_name(self, y: object, taken: list[str]) -> str:
        name = str(self.target or getattr(y, "name", None) or "target")
        while name in taken:
            name += "_"
        return name

    def _has_target(self, X: Data) -> bool:
        names = getattr(X, "column_names", getattr(X, "columns", ()))
        return is_frame(X) and self.target in names

    def _features(self, X: Data, row_weights: ArrayLike | None) -> Rows:
        reading = {k: v for k, v in self._reading().items() if k not in ("target", "layer_weight")}
        if self._has_target(X):
            reading["ignore"] = [*np.ravel(np.array(reading.get("ignore", []), object)), self.target]
        rows = own_rows(X, {"categories": "few", **reading} if is_frame(X) else reading, weight=row_weights)
        if is_sparse(rows.cells):
            raise TypeError(
                "a supervised map does not take sparse rows: pass dense ones, or use learn_labels"
            )
        return rows

    def fit(
        self: AnySupervised, X: Data, y: Any = None, row_weights: ArrayLike | None = None
    ) -> AnySupervised:
        """Trains a new map. A row whose y is None or NaN still shapes it.

        If `target` names a column of the frame X, that column is no attribute, and is the default for y.
        """
        if y is None and self._has_target(X):
            y = cast(Any, X)[self.target]
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        features = self._features(X, row_weights)
        values = features.each(_as_column(y), None, "y")
        levels = self._levels_for(values)
        rows = Rows(np.column_stack([features.cells, self._cells_for(values, levels)]))

        given = features.schema or Schema.of_numbers(numbered_names(features.columns))
        schema = given.copy()
        name = self._target_name(y, given.names)
        kind = "category" if levels else "number"
        check(lib.sv_schema_add(schema.pointer, name, kind, texts(levels), len(levels)))
        settings = features.keywords(self._settings()) | {"target": name, "layer_weight": self.layer_weight}
        handle = made("map", lib.sv_map_create, options_from(settings, schema))
        self._call(lib.sv_train_batch, handle, rows, features.weights(row_weights))
        self._call(lib.sv_map_calibrate, handle, rows, features.weights(row_weights))
        if features.frame:
            warn_of(features)
        warn_of(rows, handle)
        self._keep_levels(levels)
        return self._adopt(handle, self._inputs_of(features)._replace(target=features.columns))

    def _rows_with(self, X: Data, y: Any, row_weights: ArrayLike | None = None) -> tuple[Rows, Rows]:
        """The rows of X, and a copy of their cells that has y."""
        features = self._rows(X, weight=row_weights)
        cells = np.array(features.cells, np.float64)
        if y is not None:
            values = features.each(_as_column(y), None, "y")
            cells[:, self._inputs.target] = self._cells_for(values, self._fitted_levels())
        return features, Rows(cells)

    def resume(  # type: ignore[override]
        self: AnySupervised, X: Data, y: Any, row_weights: ArrayLike | None = None
    ) -> AnySupervised:
        """Trains on from where `stop_after` or Ctrl-C paused it, or a finished map at its final settings."""
        features, rows = self._rows_with(X, y, row_weights)
        self._call(lib.sv_train_batch, self._handle, rows, features.weights(row_weights))
        self._call(lib.sv_map_calibrate, self._handle, rows, features.weights(row_weights))
        return self

    def fit_predict(self, X: Data, y: Any = None, row_weights: ArrayLike | None = None) -> NDArray[Any]:
        """Trains a new map, and predicts its own rows."""
        return self.fit(X, y, row_weights).predict(X)

    def summary(  # type: ignore[override]
        self, X: Data, y: Any = None, *, others: Iterable[Model] = (), sample: int = 500
    ) -> Summary:
        """Measures the map on the rows of X. With y it scores the predictions too: by cross-validation, if
        these are the training rows. `sample=0` leaves that out, with the other slow measures."""
        labels = y if self._fitted_levels() else None
        with watched(self.progress):
            return summarize(self._rows_with(X, y)[1], self._with(others)[::-1], labels, None, sample)

    def _known(self, X: Data, y: Any, sample_weight: ArrayLike | None) -> dict[str, Any]:
        """The arguments of a metric, for the rows that have a target."""
        values = _as_column(y)
        is_known = encode(values)[0] >= 0
        weights = None if sample_weight is None else np.asarray(sample_weight)[is_known]
        truth = np.array(values[is_known].tolist())
        return {"y_true": truth, "y_pred": self.predict(X)[is_known], "sample_weight": weights}

    def _predicted(self, X: Data) -> Reals:
        rows = self._rows(X)
        predicted = np.empty(rows.count)
        self._call(lib.sv_map_predict, self._handle, rows, predicted, None)
        return predicted

    @classmethod
    def _around(cls: type[AnySupervised], handle: Handle) -> AnySupervised:
        model = super()._around(handle)
        target = lib.sv_map_target(handle)
        names = model.attributes_
        inputs = Inputs.named(cls.__name__, names[:target] + names[target + 1 :])._replace(target=target)
        model._adopt(handle, inputs)._keep_levels(_typed(model._schema.fields[target].levels or ["0", "1"]))
        return model.set_params(target=names[target], algorithm=lib.sv_map_option(handle, "algorithm"))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags


def _typed(levels: list[str]) -> list[Any]:
    """A model file has classes as text. They become numbers or booleans if those are written just so."""
    for kind in (int, float, {"False": False, "True": True}.__getitem__):
        try:
            values = [kind(level) for level in levels]
        except (ValueError, KeyError):
            continue
        if list(map(str, values)) == levels:
            return values
    return levels


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class SOMClassifier(ClassifierMixin, Supervised):
    """A supervised SOM that predicts classes and their probabilities."""

    def _levels_for(self, y: NDArray[Any]) -> list[Any]:
        levels = encode(y)[1]
        if not levels:
            raise ValueError("y has no classes to learn: every value is missing")
        check_classification_targets(np.array(levels))
        return sorted(levels)

    def _cells_for(self, y: NDArray[Any], levels: list[Any]) -> Reals:
        codes = encode(y, levels)[0]
        return np.where(codes < 0, np.nan, codes)

    def _keep_levels(self, levels: list[Any]) -> None:
        self._levels = np.array(levels)
        self.classes_ = np.sort(self._levels)

    def _fitted_levels(self) -> list[Any]:
        return list(self._levels.tolist())

    def predict(self, X: Data) -> NDArray[Any]:
        """Each row's likeliest class."""
        codes = self._predicted(X).astype(np.int64)
        return self._levels[codes]

    def predict_proba(self, X: Data) -> Reals:
        """Each row's probability of each of `classes_`."""
        rows = self._rows(X)
        probabilities = np.empty((rows.count, len(self.classes_)))
        self._call(lib.sv_map_predict, self._handle, rows, None, probabilities)
        return probabilities[:, np.argsort(self._levels)]

    def score(self, X: Data, y: Any, sample_weight: ArrayLike | None = None) -> float:  # type: ignore[override]
        """The accuracy on the rows that have a class."""
        return float(accuracy_score(**self._known(X, y, sample_weight)))


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class SOMRegressor(RegressorMixin, Supervised):
    """A supervised SOM that predicts a number."""

    def predict(self, X: Data) -> Reals:  # type: ignore[override]
        """Each row's expected value."""
        return self._predicted(X)

    def score(self, X: Data, y: Any, sample_weight: ArrayLike | None = None) -> float:  # type: ignore[override]
        """R squared, on the rows that have a value."""
        return float(r2_score(**self._known(X, y, sample_weight)))
