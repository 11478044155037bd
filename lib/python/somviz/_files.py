"""Several files as one table, and each group's share in each sample."""

import ctypes
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._library import CONSTANTS, FilePath, Handle, check, lib, listed, made
from ._progress import Progress
from ._rows import Reals, Rows
from ._schema import Schema
from ._table import Fitted, Table, open_files, table_around, table_of_files


class Files:
    """Files that are read one at a time. Iterating gives each again as a Table, with all of its rows."""

    table: Table
    """The rows of all files, or a draw of them if they are many. The description `sample` is a row's file."""
    samples: list[str]
    """Each file's base name, or as much of its path as tells the files apart."""
    rows: list[int]
    """How many rows each file has."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self.table = table_of_files(handle)
        self.samples = listed(lib.sv_files_sample, handle)
        self.rows = [lib.sv_files_rows(handle, at) for at in range(len(self))]

    def __len__(self) -> int:
        return len(self.samples)

    def __getitem__(self, file: int) -> Table:
        return table_around(made("table", lib.sv_files_piece, self._handle, range(len(self))[file]))

    def __iter__(self) -> Iterator[Table]:
        return (self[file] for file in range(len(self)))

    def __repr__(self) -> str:
        return f"Files({len(self)} samples, {sum(self.rows):,} rows, {len(self.table):,} in the table)"


def read_files(
    paths: Iterable[FilePath], *, model: Fitted | None = None, progress: Progress = False, **options: object
) -> Files:
    """Reads files that together may not fit in memory. Fit on the `table`, then pass the files to `shares`.

    The keywords are those of `read_table`, with `draw` for the most rows in the table and `seed` for which.
    """
    if isinstance(paths, str | os.PathLike):
        raise TypeError(f'read_files takes a list of paths: pass ["{paths}"]')
    return Files(open_files(paths, model, progress, options))


@dataclass(frozen=True, eq=False)
class Shares:
    """How many rows of each sample are in each group."""

    samples: list[str]
    groups: list[str]
    counts: Reals
    """A row for each sample and a column for each group. With row weights, it holds their totals."""

    @property
    def shares(self) -> Reals:
        """The counts over each sample's total; NaN for a sample without any."""
        totals = self.counts.sum(axis=1, keepdims=True)
        return np.asarray(self.counts / np.where(totals > 0, totals, np.nan))


def _blank(models: dict[str, Handle], samples: list[str]) -> Shares:
    count = lib.sv_counted_groups(models.get("map"), models.get("hsom"))
    if count == 0:
        raise ValueError("a polar map has no groups: pass an HSOM in others=")
    groups = [str(unit) for unit in range(count)]
    name = ctypes.create_string_buffer(CONSTANTS["GROUP_NAME_BYTES"])
    for group in range(count if "hsom" in models else 0):
        check(lib.sv_hsom_group_name(models["hsom"], count, group, name))
        groups[group] = name.value.decode()
    return Shares(samples, groups, np.empty((len(samples), count)))


def shares_of_files(models: dict[str, Handle], schema: Schema, files: Files) -> Shares:
    if not files.table._shaping.schema.suits(schema):
        raise ValueError("the files were read with other columns than the model's: pass model= to read_files")
    found = _blank(models, files.samples)
    check(lib.sv_files_count_groups(files._handle, models.get("map"), models.get("hsom"), found.counts))
    return found


def shares_of_rows(models: dict[str, Handle], rows: Rows, samples: ArrayLike) -> Shares:
    codes, names = rows.labels(samples)
    found = _blank(models, [str(name) for name in names])
    weights, count = rows.weights(None), len(names)
    check(
        lib.sv_count_groups(models.get("map"), models.get("hsom"), rows, weights, codes, count, found.counts)
    )
    return found
