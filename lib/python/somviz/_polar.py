"""Polar maps: radius is how large a row is, and angle is which attribute it leans to."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._library import check, lib
from ._map import Map
from ._model import documented
from ._rows import Data, Integers, Reals
from .metrics import Density, _density


class PolarPlaces(NamedTuple):
    radius: Reals
    """In rings."""
    angle: Reals
    """In radians, anticlockwise from the x axis."""
    sector: Integers
    """The one of `attributes_` whose sector holds the row."""
    top_attribute: Integers
    """The attribute in which the row's own scaled value is largest."""


class Arc(NamedTuple):
    """A sector's stretch of the rim, in radians. One that crosses the x axis starts below 0."""

    name: str
    """The one of `features_` that stands out most in its rows."""
    second: str | None
    """Another that is nearly as strong."""
    start: float
    end: float
    middle: float
    """Where its rows lie."""


@dataclass(eq=False, repr=False, kw_only=True)
class PolarMap(Map):
    layout: str | None = None
    rings: int | None = None
    order: str | None = None
    beta: float | None = None
    sharpness: int | None = None

    def project(self, X: Data) -> PolarPlaces:
        """Places rows in polar coordinates; NaN and -1 for a row with no cells."""
        rows = self._rows(X)
        places = PolarPlaces(*np.empty((2, rows.count)), *np.empty((2, rows.count), np.int64))
        self._call(lib.sv_project_polar, self._handle, rows, *places)
        return places

    def scd(self, X: Data, labels: ArrayLike | None = None) -> Density:
        """The synthetical cluster density of labelled rows, and its parts."""
        rows = self._rows(X, label=labels)
        return _density(lib.sv_scd, (self._handle, rows), *rows.labels(labels))

    @property
    def sectors_(self) -> Integers:
        """The attribute at each of as many even directions as there are attributes, from the x axis."""
        return self._read(lib.sv_map_sectors, lib.sv_map_columns(self._fitted), np.int64)

    @property
    def arcs_(self) -> list[Arc]:
        """The sectors, anticlockwise. On a fitted map a feature may name several, or none."""
        count, names = lib.sv_map_arc_count(self._fitted), self.features_
        starts, ends, middles = angles = np.empty((3, count))
        firsts, seconds = np.empty((2, count), np.int64)
        check(lib.sv_map_arcs(self._handle, starts, ends, firsts))
        check(lib.sv_map_arc_details(self._handle, middles, seconds))
        return [
            Arc(names[first], names[second] if second >= 0 else None, *where)
            for first, second, where in zip(firsts, seconds, angles.T.tolist(), strict=True)
        ]

    @property
    def is_fan_(self) -> bool:
        """Whether the map is the scatter of one or two columns, which `arcs_` names: x, and then y."""
        return bool(lib.sv_map_is_fan(self._fitted))

    def radius_of(self, level: float) -> float:
        """The radius of a row whose scaled numbers all equal `level`, as for the rings of a picture."""
        return float(lib.sv_map_radius_of(self._fitted, level))


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class PPoSOM(PolarMap):
    """The probabilistic polar map of Xu, Xu and Chow, "PPoSOM"."""

    _algorithm = "pposom"

    rule: str | None = None
    tolerance: float | None = None
    anchor: float | None = None

    def probabilities(self, X: Data) -> Reals:
        """Each row's noised probability of each unit: the paper's Eq. 7."""
        rows = self._rows(X)
        return self._read(lib.sv_noised_probabilities, (rows.count, self.n_units_), np.float64, rows)


@documented
@dataclass(eq=False, repr=False, kw_only=True)
class PolSOM(PolarMap):
    """The polar map with one winner for each row, on which PPoSOM builds."""

    _algorithm = "polsom"
    _default_mode = "online"
