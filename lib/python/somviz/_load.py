"""Reading models from files."""

import ctypes
import os
from pathlib import Path
from typing import Literal

from ._grid import SOM, ViSOM
from ._hsom import HSOM
from ._library import FilePath, Handle, check, lib, made
from ._polar import PolSOM, PPoSOM
from ._supervised import SOMClassifier, SOMRegressor

MAPS = (PPoSOM, PolSOM, SOM, ViSOM)


def load(
    path: FilePath, part: Literal["map", "clusters"] | None = None
) -> PPoSOM | PolSOM | SOM | ViSOM | HSOM:
    """Reads a model that Python, C or the program saved, or a codebook: SOM_PAK's .cod or ESOM's .wts.

    Of a file that holds both a map and clusters it gives the map, unless `part` is "clusters". A map with a
    target comes as a SOMClassifier or a SOMRegressor.
    """
    name = os.fsencode(path)
    parts = {"map": Handle("map"), "clusters": Handle("hsom")}
    if Path(path).suffix.lower() in (".cod", ".wts"):
        parts["map"] = made("map", lib.sv_map_import, name, None)
    else:
        check(lib.sv_model_load(name, *(ctypes.byref(each._as_parameter_) for each in parts.values())))
    held = [each for each in parts if parts[each]._as_parameter_]
    if part is not None and part not in held:
        raise ValueError(f'"{path}" has no part "{part}", only ' + " and ".join(held))
    if (part or held[0]) == "clusters":
        return HSOM._around(parts["clusters"])
    if lib.sv_map_target(parts["map"]) >= 0:
        estimator = SOMClassifier if lib.sv_map_target_classes(parts["map"]) else SOMRegressor
        return estimator._around(parts["map"])
    algorithm = lib.sv_map_option(parts["map"], "algorithm")
    return next(each for each in MAPS if each._algorithm == algorithm)._around(parts["map"])
