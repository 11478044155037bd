"""Self-organizing maps: polar maps, grid maps and cluster counts, as scikit-learn estimators."""

from . import cluster, metrics
from ._errors import Error, InputError, Note, OutOfMemoryError, ReadWriteError
from ._files import Files, Shares, read_files
from ._grid import SOM, ViSOM
from ._hsom import HSOM
from ._library import lib
from ._load import load
from ._options import OPTIONS
from ._picture import Picture
from ._polar import PolSOM, PPoSOM
from ._suggest import suggest_map
from ._summary import Summary
from ._supervised import SOMClassifier, SOMRegressor
from ._table import Table, read_table

__all__ = [
    "HSOM",
    "OPTIONS",
    "SOM",
    "Error",
    "Files",
    "InputError",
    "Note",
    "OutOfMemoryError",
    "PPoSOM",
    "Picture",
    "PolSOM",
    "ReadWriteError",
    "SOMClassifier",
    "SOMRegressor",
    "Shares",
    "Summary",
    "Table",
    "ViSOM",
    "build_info",
    "cluster",
    "load",
    "metrics",
    "read_files",
    "read_table",
    "suggest_map",
]

__version__: str = lib.sv_version()


def build_info() -> str:
    """One line for bug reports: the version and the kernels in use."""
    return str(lib.sv_build_info())
