"""What the estimators share: keywords, column names, model files and pictures."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from inspect import cleandoc
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ._files import Files, Shares, shares_of_files, shares_of_rows
from ._input import Inputs, own_rows
from ._library import FilePath, Handle, check, lib, made
from ._options import option_for, options_from, split_reading
from ._picture import Picture, Scene
from ._progress import Progress, watched
from ._rows import Data, Reals, Rows
from ._schema import UNNAMED_LAYER, Schema
from ._summary import Summary, summarize, warn_of

Columns = Sequence[str | int] | str | None
AnyModel = TypeVar("AnyModel", bound="Model")

# The options that say how calls run. A model file holds none of them.
_RUN_OPTIONS = ("threads", "kernel", "stop_after", "use_layers")


@dataclass(eq=False, repr=False, kw_only=True)
class Model(BaseEstimator):
    """An estimator over an sv_map or an sv_hsom. Its fields are options, and None is an option's default."""

    _noun: ClassVar[str]

    random_state: int | np.random.RandomState | np.random.Generator | None = 0
    threads: int | None = None
    kernel: str | None = None
    progress: Progress = False

    scale: str | None = None
    log: Columns = None
    arcsinh: Columns = None
    robust: Columns = None
    cofactor: float | None = None

    layer: Mapping[str, Iterable[str | int] | str] | str | None = None
    layer_weight: Mapping[str, float] | str | None = None
    column_weight: Mapping[str | int, float] | str | None = None

    # How a frame is read.
    columns: Columns = None
    ignore: Columns = None
    id: str | int | None = None
    label: str | int | None = None
    kind: Mapping[str, str | Sequence[object]] | str | None = None
    categories: str | None = None
    na: Sequence[object] | str | float | None = None
    missing_codes: bool | None = None

    @classmethod
    def _keywords(cls) -> list[str]:
        return [field.name for field in fields(cls) if field.name != "progress"]

    @classmethod
    def _c(cls, verb: str) -> Any:
        return getattr(lib, f"sv_{cls._noun}_{verb}")

    def _settings(self) -> dict[str, object]:
        return split_reading({keyword: getattr(self, keyword) for keyword in self._keywords()})[1]

    def _reading(self) -> dict[str, object]:
        return split_reading({keyword: getattr(self, keyword) for keyword in self._keywords()})[0]

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        with watched(self.progress):
            check(function(*arguments))

    def _own_rows(self, X: Data, row_weights: ArrayLike | None = None, least_rows: int = 1) -> Rows:
        """The rows of a new fit."""
        return own_rows(X, self._reading(), least_rows, weight=row_weights)

    def _create(self, rows: Rows) -> Handle:
        return made(self._noun, self._c("create"), rows.options(self._settings()))

    def _inputs_of(self, rows: Rows) -> Inputs:
        return Inputs.of(type(self).__name__, rows)

    def _finish(self: AnyModel, handle: Handle, rows: Rows) -> AnyModel:
        warn_of(rows, handle)
        return self._adopt(handle, self._inputs_of(rows))

    def _adopt(self: AnyModel, handle: Handle, inputs: Inputs) -> AnyModel:
        """Replaces any earlier fit. It comes last, so a fit that fails or is interrupted loses nothing."""
        self._handle, self._inputs = handle, inputs
        self.n_features_in_ = inputs.width
        self.__dict__.pop("feature_names_in_", None)
        if inputs.headings is not None:
            self.feature_names_in_ = np.array(inputs.headings, dtype=object)
        return self

    @classmethod
    def _around(cls: type[AnyModel], handle: Handle) -> AnyModel:
        """An estimator for a handle that the library made, with its options as the keywords."""
        names = Schema(cls._c("schema")(handle), handle).names
        model = cls()._adopt(handle, Inputs.named(cls.__name__, names))
        options = {k: v for k, v in model.options_.items() if k not in _RUN_OPTIONS}
        return model.set_params(**options | model._layer_keywords())

    def _layer_keywords(self) -> dict[str, Any]:
        names, weighting = self.attributes_, self._schema.weighting
        implied = UNNAMED_LAYER, weighting.layers.get(weighting.target)
        return {
            "layer": {name: own for name, own in self.layers_.items() if name not in implied} or None,
            "layer_weight": weighting.layer_weights or None,
            "column_weight": {names[at]: weight for at, weight in weighting.column_weights.items()} or None,
        }

    def _configure(self) -> None:
        if self.__sklearn_is_fitted__():
            settings = {k: v for k, v in self._settings().items() if k in _RUN_OPTIONS}
            check(self._c("configure")(self._handle, options_from(settings)))

    @property
    def _fitted(self) -> Handle:
        check_is_fitted(self)
        return self._handle

    @property
    def _schema(self) -> Schema:
        return Schema(self._c("schema")(self._fitted), self._handle)

    def _rows(self, X: Data, describing: Iterable[object] | None = None, **roles: object) -> Rows:
        """Rows for the fitted model. Its own `label` and `id` serve in the calls that take those roles."""
        schema, wanted = self._schema, {"na", "missing_codes", *roles}
        wanted |= set() if describing is None else {"kind", "ignore"}
        reading = {k: v for k, v in self._reading().items() if k in wanted}
        rows = self._inputs.rows(X, schema, reading, describing, **roles)
        warn_of(rows, self._handle, new=True)
        return rows

    @property
    def attributes_(self) -> list[str]:
        """The columns that shape the model, in its own order. A frame's id, say, is not among them."""
        return self._schema.names

    @property
    def kinds_(self) -> dict[str, str]:
        """What each attribute is: number, flag, category, ordinal or date."""
        return {each.name: each.kind for each in self._schema.fields}

    @property
    def levels_(self) -> dict[str, list[str]]:
        """The levels of each attribute that has any. In an array, a level is its index here."""
        return {each.name: each.levels for each in self._schema.fields if each.levels}

    @property
    def layers_(self) -> dict[str, list[str]]:
        """The attributes in each layer. Those that are in no other form the layer "rest"."""
        schema, layers = self._schema, dict[str, list[str]]()
        for at, name in enumerate(schema.names):
            layers.setdefault(schema.weighting.layers.get(at, UNNAMED_LAYER), []).append(name)
        return layers

    @property
    def options_(self) -> dict[str, int | float | str]:
        """The value in use for each keyword that applies, with automatic ones resolved."""
        options = {keyword: option_for(keyword) for keyword in self._settings() if keyword != "algorithm"}
        values = {k: self._c("option")(self._fitted, option.name) for k, option in options.items()}
        return {k: options[k].parse(value) for k, value in values.items() if value}

    def set_params(self: AnyModel, **params: Any) -> AnyModel:
        """`threads`, `kernel`, `stop_after`, `use_layers` and `progress` apply at once, the rest at a fit."""
        super().set_params(**params)
        self._configure()
        return self

    def distances(self, X: Data) -> Reals:
        """How far each row is from the model. Over 1 is an outlier, as 1 in 100 usual new rows is."""
        rows = self._rows(X)
        distances = np.empty(rows.count)
        if self._noun == "map":
            self._call(lib.sv_map_distances, self._handle, rows, distances)
        else:
            self._call(lib.sv_hsom_score, self._handle, rows, None, None, None, None, distances)
        return distances

    def score_samples(self, X: Data) -> Reals:
        """Minus `distances`, so that a lower score is a more unusual row."""
        return -self.distances(X)

    def explain(self, X: Data) -> Reals:
        """How much of each row's distance each of `attributes_` makes. A row's shares sum to 1."""
        rows = self._rows(X)
        shares = np.empty((rows.count, rows.columns))
        self._call(self._c("explain"), self._handle, rows, shares)
        return shares

    def save(self, path: FilePath, other: "Model | None" = None) -> None:
        """Writes a model file, which `somviz.load()`, the C library and the program all read.

        With `other`, the file holds both a map and an HSOM's clusters.
        """
        parts = {model._noun: model._fitted for model in (self, other) if model is not None}
        if other is not None and len(parts) == 1:
            raise ValueError("a file holds one map and one HSOM, not two of a kind")
        check(lib.sv_model_save(parts.get("map"), parts.get("hsom"), os.fsencode(path)))

    def _with(self, others: Iterable["Model"]) -> list[Handle]:
        models = [self, *others]
        if len({tuple(each.attributes_) for each in models if hasattr(each, "feature_names_in_")}) > 1:
            raise ValueError("models that are shown together must have the same columns, in the same order")
        return [model._fitted for model in models]

    def summary(
        self,
        X: Data,
        labels: ArrayLike | None = None,
        *,
        clusters: ArrayLike | None = None,
        others: Iterable["Model"] = (),
        sample: int = 500,
    ) -> Summary:
        """Measures the model on the rows of X, and describes their classes and clusters.

        The arguments are as for `plot`. The slowest measures use `sample` rows, and 0 leaves them out.
        """
        rows = self._rows(X, [clusters], label=labels, id=None)
        with watched(self.progress):
            return summarize(rows, self._with(others)[::-1], labels, clusters, sample)

    def shares(self, X: Data, samples: ArrayLike = "sample", *, others: Iterable["Model"] = ()) -> Shares:
        """Counts each group's rows in each sample: in each file of `read_files`, or by the `samples` of X.

        The groups are a grid map's units, an HSOM's segments or, with the other of the two in `others`, the
        metaclusters. `samples` holds a value for each row, or names a column.
        """
        models = {handle.noun: handle for handle in self._with(others)}
        with watched(self.progress):
            if isinstance(X, Files):
                return shares_of_files(models, self._schema, X)
            return shares_of_rows(models, self._rows(X, [samples]), samples)

    def plot(
        self,
        X: Data | None = None,
        labels: ArrayLike | None = None,
        *,
        ids: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
        columns: Mapping[str, ArrayLike] | None = None,
        new_rows: Data | None = None,
        shares: Shares | ArrayLike | None = None,
        others: Iterable["Model"] = (),
        **options: object,
    ) -> Picture:
        """Draws the model, and the rows of X on it.

        `labels`, `ids` and `clusters` hold a value for each row, or name a column of a frame. `ids` default
        to a frame's index, and `ids` and `labels` to a table's own. `colour=` names any column of X, or one
        of `columns`. `new_rows` are drawn over X. `others` are an HSOM whose clusters to draw, or maps for
        `view="compare"`. `shares` are counts for `view="samples"`: what `shares()` gives, or a row for each
        sample, which a frame's index names, and a column for each group. The other keywords are the options
        of the topic `plot`.
        """
        scene = Scene(self._with(others))
        if X is not None:
            columns = {} if columns is None else dict(columns)
            colour = str(options.get("colour") or "auto")
            named = [colour, options.get("by"), clusters, *columns.values()]
            rows = self._rows(X, named, label=labels, id=ids)
            if colour not in {*columns, "auto", "cluster", "label", "none"} and rows.is_spare_text(colour):
                labels, options["colour"] = colour, "label"
            scene.set_rows(rows, ids)
            scene.set_labels(rows, labels)
            if clusters is not None:
                scene.set_clusters(rows, clusters)
            for name, values in columns.items():
                scene.add_column(rows, name, values)
        elif any(part is not None for part in (labels, ids, clusters, columns)):
            raise ValueError("labels, ids, clusters and columns describe rows, so X is needed")
        if new_rows is not None:
            scene.set_new_rows(self._rows(new_rows, (), id=None))
        if shares is not None:
            scene.set_shares(shares)
        return Picture(scene, options)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._configure()

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_handle")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, bool]:
        """What scikit-learn asked for before 1.6."""
        return {"allow_nan": True}


def documented(cls: type[AnyModel]) -> type[AnyModel]:
    """Adds the keywords to a class's help, from the option table."""
    lines = [cleandoc(cls.__doc__ or ""), "", "Parameters", "----------"]
    for keyword in cls._keywords():
        option = option_for(keyword)
        lines += [f"{keyword} : {option.range}, default={option.default or None}", f"    {option.help}"]
    lines += [
        "progress : bool or callable",
        "    True draws a bar; a callable gets the stage and the fraction.",
    ]
    cls.__doc__ = "\n".join(lines)
    return cls
