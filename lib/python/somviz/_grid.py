"""Grid maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._frame import is_frame, numbered_names
from ._hsom import HSOM
from ._input import Inputs, own_rows
from ._library import FilePath, Handle, check, lib, made, texts, write_file, written
from ._map import Map
from ._model import documented
from ._progress import watched
from ._rows import Data, Integers, Reals, Rows
from ._schema import Schema

AnyGrid = TypeVar("AnyGrid", bound="GridMap")
Shifted = Literal["odd", "even"]


class SpanningTree(NamedTuple):
    parent: Integers  # the next unit on the way to unit 0, which has -1
    length: Reals  # the scaled distance to it
    x: Reals
    y: Reals


@dataclass(eq=False, repr=False, kw_only=True)
class GridMap(Map):
    grid: tuple[int, int] | str | None = None
    lattice: str | None = None
    neighbourhood: str | None = None
    final_sigma: float | None = None
    target: str | int | None = None

    def fit_from(
        self: AnyGrid,
        weights: Data,
        X: Data,
        row_weights: ArrayLike | None = None,
        *,
        shifted: Shifted = "odd",
    ) -> AnyGrid:
        """As `fit`, but starts from `weights`, which are as for `set_weights`."""
        rows = self._own_rows(X, row_weights)
        handle = self._create(rows)
        schema = rows.schema or Schema.of_numbers(numbered_names(rows.columns))
        start = self._inputs_of(rows).rows(weights, schema, {})
        check(lib.sv_map_set_start(handle, self._in_own_order(start, shifted)))
        self._call(lib.sv_train_batch, handle, rows, rows.weights(row_weights))
        return self._finish(handle, rows)

    def set_weights(self: AnyGrid, weights: Data, *, shifted: Shifted = "odd") -> AnyGrid:
        """Becomes a finished map with weights from elsewhere: a row for each unit, in the data's units.

        It needs `grid`. `shifted` says which rows of a hexagonal grid, from 0, lie half a step to the right.
        They are "even" in kohonen, and in MiniSom if the height is even. Such a grid is mirrored left to
        right, so that every unit keeps its neighbours.
        """
        rows = own_rows(weights, {"kind": "*=number", "missing_codes": False} if is_frame(weights) else {})
        handle = made(
            "map", lib.sv_map_from_weights, rows.options(self._settings()), self._in_own_order(rows, shifted)
        )
        return self._adopt(handle, self._inputs_of(rows))

    def _in_own_order(self, units: Rows, shifted: Shifted) -> Rows:
        if shifted not in ("odd", "even"):
            raise ValueError(f'shifted must be "odd" or "even", not {shifted!r}')
        if shifted == "odd" or self.lattice == "rect":
            return units
        # The library reads `grid`, and checks it against the number of units.
        _, width = SOM(grid=self.grid).set_weights(np.arange(float(units.count))[:, None]).shape_
        grid = units.cells.reshape(-1, width, units.columns)
        return Rows(grid[:, ::-1].reshape(units.cells.shape))

    def _adopt(self: AnyGrid, handle: Handle, inputs: Inputs) -> AnyGrid:
        self._classes: list[Any] = [
            lib.sv_map_class_name(handle, at) for at in range(lib.sv_map_classes(handle))
        ]
        return super()._adopt(handle, inputs)

    def learn_labels(self: AnyGrid, X: Data, labels: ArrayLike | None = None) -> AnyGrid:
        """Gives each unit the majority label of its rows, for `classify`. A model file keeps them as text."""
        rows = self._rows(X, label=labels)
        codes, classes = rows.labels(labels)
        self._call(lib.sv_map_learn_labels, self._handle, rows, codes, texts(classes), len(classes))
        self._classes = classes
        return self

    def classify(self, X: Data) -> NDArray[Any]:
        """The label of each row's nearest labelled unit; None for a row with no cells."""
        rows = self._rows(X)
        return self._labelled(self._read(lib.sv_map_classify, rows.count, np.int64, rows))

    def unit_labels(self) -> NDArray[Any]:
        """Each unit's majority label; None for a unit that won no labelled row."""
        return self._labelled(self._read(lib.sv_map_unit_labels, self.n_units_, np.int64))

    def _labelled(self, codes: NDArray[np.int64]) -> NDArray[Any]:
        choices = [*self._classes, None] if codes.min() < 0 else self._classes
        return np.array(choices, dtype=object if len(set(map(type, choices))) > 1 else None)[codes]

    def metaclusters(self, clusters: HSOM, X: Data | None = None, *, count: int | None = None) -> Integers:
        """Each unit's segment, or its group in the cut of the tree into `count`.

        With X, each row has that of its unit, or -1 if it has no cells.
        """
        _, tree = self._with([clusters])
        groups = self._read(lib.sv_map_metaclusters, self.n_units_, np.int64, tree, count or 0)
        return groups if X is None else np.append(groups, -1)[self.predict(X)]

    def spanning_tree(self) -> SpanningTree:
        """The units' minimum spanning tree, with places at which no two edges cross."""
        tree = SpanningTree(np.empty(self.n_units_, np.int64), *np.empty((3, self.n_units_)))
        self._call(lib.sv_map_spanning_tree, self._fitted, *tree)
        return tree

    def top_terms(self, count: int = 5, names: Sequence[str] | None = None) -> list[list[str]]:
        """For each unit, up to `count` features in which it is furthest above the mean of the training rows.

        `names` replaces `features_`, as with a vectorizer's `get_feature_names_out()`.
        """
        own = self.features_
        if names is not None and len(names) != len(own):
            raise ValueError(f"there are {len(names)} names, and the map has {len(own)} features")
        chosen = own if names is None else list(names)
        features = self._read(lib.sv_map_top_features, (self.n_units_, max(count, 0)), np.int64, count)
        return [[str(chosen[feature]) for feature in unit if feature >= 0] for unit in features]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def export(self, path: FilePath, format: str, X: Data | None = None) -> None:
        """Writes SOM_PAK's "cod", or ESOM's "wts", "umx" or "bm". The last needs the rows to place."""
        rows = None if X is None else self._rows(X)
        with watched(self.progress):
            text = written(lib.sv_map_export, self._fitted, format, rows)
        write_file(path, text)

    @property
    def shape_(self) -> tuple[int, int]:
        """The grid's height and width, so that `hits(X).reshape(shape_)` is laid out as the grid is."""
        return lib.sv_map_height(self._fitted), lib.sv_map_width(self._fitted)

    @property
    def umatrix_(self) -> Reals:
        """Each unit's mean scaled distance to its neighbours, laid out as the grid is."""
        return self._read(lib.sv_map_umatrix, self.shape_, np.float64)


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class SOM(GridMap):
    """Kohonen's self-organizing map."""

    _algorithm = "som"

    topology: str | None = None
    distance: str | None = None
    start: str | None = None


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class ViSOM(GridMap):
    """Yin's visualization-induced SOM, on which distances between units follow those in the data."""

    _algorithm = "visom"
    _default_mode = "online"  # for partial_fit, which leaves batch mode unless that is stated

    lambda_: float | None = None
