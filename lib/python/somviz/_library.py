"""libsomviz through ctypes. Signatures come from the headers beside it, so they cannot fall out of step."""

import ctypes
import os
import re
import resource
from collections.abc import Callable, Iterable
from importlib.resources import files
from itertools import count, takewhile
from typing import Any

import numpy as np

from ._errors import InputError, OutOfMemoryError, ReadWriteError

FilePath = str | os.PathLike[str]
ProgressFunction = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_double)

_PACKAGE = files("somviz")
_HEADERS = "".join(
    header.read_text("utf-8") for header in (_PACKAGE / "include").iterdir() if header.name != "mpi.h"
)
_PROTOTYPE = re.compile(r"^SV_API ([^(;]*?)(sv_\w+)\(([^)]*)\);", re.MULTILINE)

CONSTANTS = {name: int(value) for name, value in re.findall(r"#define SV_(\w+) (\d+)\s", _HEADERS)}


class Matrix(ctypes.Structure):
    """sv_matrix."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("rows", ctypes.c_int64),
        ("columns", ctypes.c_int64),
        ("row_stride", ctypes.c_int64),
        ("column_stride", ctypes.c_int64),
        ("type", ctypes.c_int64),
    )


class _Text:
    """A `const char *` argument: text, a path in bytes, or None."""

    @staticmethod
    def from_param(text: str | bytes | None) -> bytes | None:
        return text.encode() if isinstance(text, str) else text


def _array_of(dtype: type) -> type:
    """An argument that is a contiguous array of exactly this type, or None."""
    checked: Any = np.ctypeslib.ndpointer(dtype, flags=("C_CONTIGUOUS", "ALIGNED"))

    class Array:
        @staticmethod
        def from_param(array: object) -> object:
            return None if array is None else checked.from_param(array)

    return Array


_VALUES: dict[str, Any] = {
    "void": None,
    "int32_t": ctypes.c_int32,
    "int64_t": ctypes.c_int64,
    "double": ctypes.c_double,
    "sv_progress_fn": ProgressFunction,
    "sv_matrix*": ctypes.POINTER(Matrix),
    "char**": ctypes.POINTER(ctypes.c_char_p),
}
_RESULTS = _VALUES | {
    "char*": ctypes.c_char_p,
    "double*": ctypes.POINTER(ctypes.c_double),
    "int64_t*": ctypes.POINTER(ctypes.c_int64),
}
_ARGUMENTS = _VALUES | {
    "char*": _Text,
    "double*": _array_of(np.float64),
    "int32_t*": _array_of(np.int32),
    "int64_t*": _array_of(np.int64),
}


def _ctype(spelling: str, known: dict[str, Any]) -> Any:
    name = re.sub(r"\bconst\b|\s", "", spelling)
    return known.get(name, ctypes.c_void_p) if name.endswith("*") else known[name]


def _decode(text: bytes | None, *_: object) -> str | None:
    return None if text is None else text.decode(errors="replace")


def _open() -> ctypes.CDLL:
    """As it loads, OpenBLAS starts a thread for each core, and each tries for ever to reserve 128 MiB."""
    cores = os.sched_getaffinity(0)
    limits = {resource.getrlimit(each)[0] for each in (resource.RLIMIT_AS, resource.RLIMIT_DATA)}
    if limits == {resource.RLIM_INFINITY}:
        return ctypes.CDLL(str(_PACKAGE / "libsomviz.so"))
    os.sched_setaffinity(0, {min(cores)})
    try:
        return ctypes.CDLL(str(_PACKAGE / "libsomviz.so"))
    finally:
        os.sched_setaffinity(0, cores)


def _load() -> ctypes.CDLL:
    library = _open()
    for result, name, parameters in _PROTOTYPE.findall(_HEADERS):
        function = getattr(library, name)
        types = [re.sub(r"\w+$", "", each) for each in parameters.split(",") if each != "void"]
        function.argtypes = [_ctype(each, _ARGUMENTS) for each in types]
        function.restype = _ctype(result, _RESULTS)
        if name == "sv_buffer_data":  # may hold zero bytes
            function.restype = ctypes.c_void_p
        elif function.restype is ctypes.c_char_p:
            function.errcheck = _decode
    return library


lib = _load()


_ERRORS = {CONSTANTS["ERROR_MEMORY"]: OutOfMemoryError, CONSTANTS["ERROR_IO"]: ReadWriteError}


def check(status: int) -> None:
    """Raises a failed call's message and fields."""
    if status != CONSTANTS["OK"]:
        error = _ERRORS.get(status, InputError)(lib.sv_last_error())
        places = lib.sv_last_error_row(), lib.sv_last_error_column()
        error.row, error.column = (None if place < 0 else place for place in places)
        error.option = lib.sv_last_error_option()
        raise error


def texts(items: Iterable[object] | None) -> "ctypes.Array[ctypes.c_char_p] | None":
    """A `const char *const *` argument."""
    if items is None:
        return None
    encoded = [str(item).encode() for item in items]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def listed(getter: Callable[..., str | None], *handle: object) -> list[str]:
    """The texts of a getter that takes an index and gives NULL past the last."""
    return list(map(str, takewhile(lambda text: text is not None, (getter(*handle, at) for at in count()))))


class Handle:
    """Owns an `sv_NOUN`. ctypes passes it as its pointer."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._as_parameter_ = ctypes.c_void_p()
        self._destroy = getattr(lib, f"sv_{noun}_destroy")

    def __del__(self) -> None:
        self._destroy(self._as_parameter_)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.noun not in ("map", "hsom"):
            raise TypeError(f"cannot pickle sv_{self.noun}")
        return _from_bytes, (self.noun, written(getattr(lib, f"sv_{self.noun}_to_bytes"), self))


class Part(Handle):
    """An `sv_NOUN` that belongs to another handle, which it keeps alive."""

    def __init__(self, noun: str, pointer: int, owner: Handle) -> None:
        self.noun, self._as_parameter_, self._owner = noun, ctypes.c_void_p(pointer), owner

    def __del__(self) -> None:
        """Its owner frees it."""


def made(noun: str, maker: Callable[..., int], *arguments: object) -> Handle:
    """The handle that a call writes to its last argument."""
    handle = Handle(noun)
    check(maker(*arguments, ctypes.byref(handle._as_parameter_)))
    return handle


def written(writer: Callable[..., int], *arguments: object) -> bytes:
    """The bytes of the sv_buffer that a call writes to its last argument."""
    buffer = made("buffer", writer, *arguments)
    return ctypes.string_at(lib.sv_buffer_data(buffer), lib.sv_buffer_size(buffer))


def write_file(path: FilePath, contents: bytes) -> None:
    """Writes a file whole or not at all."""
    check(lib.sv_write_file(os.fsencode(path), contents, len(contents)))


def _from_bytes(noun: str, contents: bytes) -> Handle:
    return made(noun, getattr(lib, f"sv_{noun}_from_bytes"), contents, len(contents))
