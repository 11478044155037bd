"""What the library has to tell: failures, which are also the built-in exception that fits, and notes."""

import re
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """A failure of the library. A field is None if the failure is not about one."""

    option: str | None = None
    """The option's name, as in `somviz.OPTIONS`."""
    row: int | None = None
    """From 0. For a text file it is the line."""
    column: int | None = None
    """From 0."""


class InputError(Error, ValueError):
    """Something is wrong with the data, an option or a model."""


class ReadWriteError(Error, OSError):
    """A file or a stream cannot be read or written."""


class OutOfMemoryError(Error, MemoryError):
    """The job needs more memory than there is."""


class Note(UserWarning):
    """Something that was decided about the data, or that makes a result doubtful."""


def printable(text: str) -> str:
    """With a space for each character that can command a terminal or reorder the text around it."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]", " ", text)


def warn(notes: Iterable[str]) -> None:
    """Each warning points at the caller's own line, however deep in this package or scikit-learn it arose."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("somviz", "sklearn"):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(printable(note), Note, stacklevel=level)
