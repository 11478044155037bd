"""The map that suits a table."""

import ctypes
from typing import Any

from numpy.typing import ArrayLike

from ._errors import warn
from ._grid import SOM, ViSOM
from ._library import check, lib
from ._polar import PPoSOM
from ._rows import Data


def suggest_map(X: Data, row_weights: ArrayLike | None = None, **keywords: Any) -> PPoSOM | SOM | ViSOM:
    """The unfitted map that the program would choose for X, with these keywords.

    It is a SOM, with a note, where a polar map would not suit and no keyword asks for one.
    A keyword that only a grid map takes chooses one.
    """
    if not keywords.keys() <= PPoSOM().get_params().keys():
        return SOM(**keywords) if keywords.keys() <= SOM().get_params().keys() else ViSOM(**keywords)
    polar = PPoSOM(**keywords)
    rows = polar._own_rows(X, row_weights)
    options = rows.options(polar._settings() | {"algorithm": None})
    algorithm, advice = ctypes.c_char_p(), ctypes.c_char_p()
    check(lib.sv_suggest_algorithm(rows, rows.weights(row_weights), options, algorithm, advice))
    warn([advice.value.decode()] if advice.value else [])
    if algorithm.value != b"som":
        return polar
    shared = SOM().get_params()
    return SOM(**{keyword: value for keyword, value in keywords.items() if keyword in shared})
