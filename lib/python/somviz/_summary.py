"""The library's summary of rows and models: its notes as warnings, and its values."""

import json
from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from ._errors import printable, warn
from ._library import Handle, check, lib, listed, made, written
from ._options import options_from
from ._rows import Rows


class Summary(dict[str, Any]):
    """The named values that the program's `--json` writes. One that is undefined is None."""

    def traits(self, grouping: str | None = None) -> dict[str, list[str]]:
        """What sets each group apart, strongest first.

        `grouping` is "cluster", "segment", "subgroup" or "class"; by default clusters if there are any.
        """
        key = f"{grouping or ('cluster' if 'cluster_profiles' in self else 'class')}_profiles"
        if grouping and key not in self:
            raise ValueError(f'the summary has no groups of the kind "{grouping}"')
        return {each["name"]: [trait["words"] for trait in each["traits"]] for each in self.get(key, ())}

    def __str__(self) -> str:
        measures = [each for each in self["measures"].values() if each.get("verdict")]
        lines = [f"{each['title']}: {each['shown']}. {each['verdict']}" for each in measures]
        lines += [f"{name}: {'; '.join(words[:3])}" for name, words in self.traits().items() if words]
        if self.get("segments") != self.get("clusters") and "segment_profiles" in self:
            lines += [
                f'segment {name} "{each["title"]}": {"; ".join(words[:3])}'
                for each, (name, words) in zip(
                    self["segment_profiles"], self.traits("segment").items(), strict=True
                )
            ]
        return "\n".join(map(printable, lines))


def _review(rows: Rows, models: Iterable[Handle], *, whole: bool, new: bool = False) -> Handle:
    summary = made("summary", lib.sv_summary_create)
    if whole and rows.has_table_cells and rows.table is not None:
        check(lib.sv_summary_set_table(summary, rows.table._handle))
    else:
        check(lib.sv_summary_set_rows(summary, rows, None, None, None))
    for model in models:
        check(getattr(lib, f"sv_summary_set_{model.noun}")(summary, model))
    check(lib.sv_summary_set_new(summary, new))
    return summary


_UNTOLD = ("table", "missing", "prediction")


def _warn(summary: Handle) -> None:
    """A table's own notes were given when it was read, and a missing cell or a score is no news."""
    codes, notes = (listed(lambda at, f=f: lib.sv_summary_note(summary, at, f)) for f in ("code", "text"))
    warn(note for code, note in zip(codes, notes, strict=True) if code not in _UNTOLD)


def warn_of(rows: Rows, *models: Handle, new: bool = False) -> None:
    """Only a frame has guesses about its columns that the caller has no other way to see."""
    summary = _review(rows, models, whole=rows.frame is not None and not new, new=new)
    check(lib.sv_summary_check(summary))
    _warn(summary)


def summarize(
    rows: Rows, models: list[Handle], labels: ArrayLike | None, clusters: ArrayLike | None, sample: int
) -> Summary:
    summary = _review(rows, models, whole=True)
    if labelling := rows.titled_labels(labels):
        check(lib.sv_summary_set_labels(summary, *labelling))
    if clustering := () if clusters is None else rows.clusters(clusters):
        check(lib.sv_summary_set_clusters(summary, *clustering, None))
    check(lib.sv_summary_measure(summary, sample, options_from({})))
    return Summary(json.loads(written(lib.sv_summary_json, summary)))
