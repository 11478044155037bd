"""Pictures, for notebooks and files."""

import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._files import Shares
from ._library import FilePath, Handle, check, lib, listed, made, texts, write_file, written
from ._options import options_from
from ._pandas import is_pandas
from ._progress import watched
from ._rows import Rows


def _index(rows: Rows) -> Any:
    """A pandas frame's index, unless that merely counts the rows."""
    if rows.frame is None or not is_pandas(rows.frame.source):
        return None
    index = rows.frame.source.index
    return None if index.name is None and index.dtype.kind in "iu" else index


class Scene:
    """An sv_plot, and all that it borrows."""

    def __init__(self, models: Iterable[Handle]) -> None:
        self.handle = made("plot", lib.sv_plot_create)
        self._borrowed: list[object] = []
        for model in models:
            self._lend("add_map" if model.noun == "map" else "set_hsom", model)

    def _lend(self, call: str, *arguments: object) -> None:
        self._borrowed += arguments
        check(getattr(lib, f"sv_plot_{call}")(self.handle, *arguments))

    @staticmethod
    def _names(rows: Rows, ids: ArrayLike | None) -> object:
        ids = rows.table.ids if ids is None and rows.table is not None else ids
        return None if ids is None else texts(rows.each(ids, object, "ids"))

    def set_rows(self, rows: Rows, ids: ArrayLike | None) -> None:
        table, ids = rows.table, _index(rows) if ids is None else ids
        if table is not None and rows.has_table_cells:
            self._lend("set_table", table._handle)
            if ids is None:
                return
        self._lend("set_rows", rows, self._names(rows, ids))
        if table is not None and table.row_weights is not None:
            self._lend("set_row_weights", table.row_weights)
        if table is not None and table._describing.schema.width:
            self._borrowed.append(table)
            self._lend("set_descriptions", table._describing.schema.pointer, Rows(table._describing.cells))

    def set_new_rows(self, rows: Rows) -> None:
        self._lend("set_new_rows", rows, self._names(rows, _index(rows)))

    def set_labels(self, rows: Rows, labels: ArrayLike | None) -> None:
        if labelling := rows.titled_labels(labels):
            self._lend("set_labels", *labelling)

    def set_clusters(self, rows: Rows, clusters: ArrayLike) -> None:
        self._lend("set_clusters", *rows.clusters(clusters))

    def set_shares(self, shares: Any) -> None:
        names = shares.index if is_pandas(shares) else None
        if isinstance(shares, Shares):
            names, shares = shares.samples, shares.counts
        counts = np.array(shares, np.float64, order="C")
        if counts.ndim != 2:
            raise ValueError("shares must have a row for each sample and a column for each group")
        self._lend("set_shares", counts, texts(names), *counts.shape)

    def add_column(self, rows: Rows, name: str, values: ArrayLike) -> None:
        self._lend("add_column", name.encode(), rows.each(values, np.float64, name))


class Picture:
    """One view, from an estimator's `plot()`. A notebook shows it."""

    def __init__(self, scene: Scene, options: Mapping[str, object]) -> None:
        self._scene = scene
        self._options = options_from(options)
        self.svg = self._render(lib.sv_plot_svg)

    def _render(self, renderer: Any) -> str:
        with watched():
            return written(renderer, self._scene.handle, self._options).decode()

    def _repr_svg_(self) -> str:
        return self.svg

    @property
    def views(self) -> list[str]:
        """What the option `view` may be, for the same models and rows."""
        return listed(lib.sv_plot_view, self._scene.handle)

    def html(self) -> str:
        """The interactive report. It reads the models and rows as they are now."""
        return self._render(lib.sv_plot_html)

    def save(self, path: FilePath) -> None:
        """Writes .svg, or .html for the report. Writing .png and .pdf needs the program rsvg-convert."""
        kind = Path(path).suffix.lower().removeprefix(".")
        if kind in ("svg", "html"):
            write_file(path, (self.svg if kind == "svg" else self.html()).encode())
        elif kind in ("png", "pdf"):
            write_file(path, self._converted(kind))
        else:
            raise ValueError(f'"{path}" must end in .svg, .html, .png or .pdf')

    def _converted(self, kind: str) -> bytes:
        if not shutil.which("rsvg-convert"):
            raise OSError(f".{kind} needs rsvg-convert, from the package librsvg2-bin; .svg needs nothing")
        command = ["rsvg-convert", "--format", kind, "--zoom", "2" if kind == "png" else "1"]
        return subprocess.run(command, input=self.svg.encode(), stdout=subprocess.PIPE, check=True).stdout
