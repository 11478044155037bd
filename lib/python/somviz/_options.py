"""The library's option table, and keywords as sv_options."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral
from typing import NamedTuple

import numpy as np
from sklearn.utils import check_random_state

from ._library import Handle, check, lib, made
from ._progress import CALLBACK
from ._schema import Schema


class Option(NamedTuple):
    """A row of the option table, as sv_option_info() gives it."""

    name: str
    type: str
    range: str
    default: str
    topics: str
    help: str

    def parse(self, text: str) -> int | float | str:
        if text != "auto" and self.type in ("integer", "real"):
            return int(text) if self.type == "integer" else float(text)
        return text

    def spell(self, value: object) -> str:
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if isinstance(value, Mapping):
            return ",".join(f"{name}={self._entry(entry)}" for name, entry in value.items())
        if isinstance(value, Iterable) and not isinstance(value, str):
            return ("x" if self.range == "WxH" else ",").join(map(str, value))
        return str(value)

    def _entry(self, entry: object) -> str:
        """A list as a column's kind is an ordinal's levels."""
        is_order = self.name == "kind" and not isinstance(entry, str)
        return f"ordinal:{self.spell(entry)}" if is_order else self.spell(entry)


_ROWS = [Option(*(lib.sv_option_info(at, f) for f in Option._fields)) for at in range(lib.sv_option_count())]
OPTIONS: Mapping[str, Option] = {row.name: row for row in _ROWS}

LAYER_OPTIONS = ("layer", "layer_weight", "column_weight", "target")
"""These are read with a frame, whose schema then has them. For other rows they go to the model."""


def option_for(keyword: str) -> Option:
    """A keyword is its option's name, with an underscore after one that Python reserves, or random_state."""
    name = "seed" if keyword == "random_state" else keyword.removesuffix("_")
    if name not in OPTIONS:
        hint = "".join(f'; did you mean "{near}"?' for near in get_close_matches(name, OPTIONS, n=1))
        raise TypeError(f'there is no option "{keyword}"{hint}')
    return OPTIONS[name]


def _seed(random_state: object) -> object:
    """As in scikit-learn, a number is the seed, and a generator or None gives a new one each time."""
    if isinstance(random_state, Integral):
        return random_state
    if isinstance(random_state, np.random.Generator):
        return random_state.integers(2**31)
    return check_random_state(random_state).randint(2**31)


def split_reading(keywords: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """The keywords that are given and say how a table is read, and all that are about anything else."""
    reading = {keyword for keyword in keywords if option_for(keyword).topics == "table"}
    return (
        {k: v for k, v in keywords.items() if (k in reading or k in LAYER_OPTIONS) and v is not None},
        {k: v for k, v in keywords.items() if k not in reading},
    )


def options_from(keywords: Mapping[str, object], schema: Schema | None = None) -> Handle:
    """None leaves an option at the library's default. The schema is borrowed."""
    options = made("options", lib.sv_options_create)
    check(lib.sv_options_set_progress(options, CALLBACK, None))
    check(lib.sv_options_set_schema(options, schema and schema.pointer))
    for keyword, value in keywords.items():
        option = option_for(keyword)
        if keyword == "random_state":
            value = _seed(value)
        if value is not None:
            check(lib.sv_options_set(options, option.name, option.spell(value)))
    return options
