"""The Arrow C stream interface: taking another library's stream, and offering NumPy's columns as one."""

import ctypes
from collections.abc import Iterable, Sequence
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_void_p
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_ORDERED, _NULLABLE = 1, 2


class _Schema(ctypes.Structure):
    """struct ArrowSchema."""


class _Array(ctypes.Structure):
    """struct ArrowArray."""


_ReleaseSchema, _ReleaseArray = CFUNCTYPE(None, POINTER(_Schema)), CFUNCTYPE(None, POINTER(_Array))
_GetSchema = CFUNCTYPE(c_int, c_void_p, POINTER(_Schema))
_GetNext = CFUNCTYPE(c_int, c_void_p, POINTER(_Array))
_ReleaseStream = CFUNCTYPE(None, c_void_p)

_Schema._fields_ = (
    *((name, c_char_p) for name in ("format", "name", "metadata")),
    *((name, c_int64) for name in ("flags", "n_children")),
    ("children", POINTER(POINTER(_Schema))),
    ("dictionary", POINTER(_Schema)),
    ("release", _ReleaseSchema),
    ("private_data", c_void_p),
)
_Array._fields_ = (
    *((name, c_int64) for name in ("length", "null_count", "offset", "n_buffers", "n_children")),
    ("buffers", POINTER(c_void_p)),
    ("children", POINTER(POINTER(_Array))),
    ("dictionary", POINTER(_Array)),
    ("release", _ReleaseArray),
    ("private_data", c_void_p),
)


class _Stream(ctypes.Structure):
    """struct ArrowArrayStream."""

    _fields_ = (
        ("get_schema", _GetSchema),
        ("get_next", _GetNext),
        ("get_last_error", c_void_p),
        ("release", _ReleaseStream),
        ("private_data", c_void_p),
    )


_capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Imported:
    """The stream of anything with `__arrow_c_stream__`. It can be read once."""

    def __init__(self, frame: Any) -> None:
        self._capsule = frame.__arrow_c_stream__()
        self._as_parameter_ = c_void_p(_capsule_pointer(self._capsule, b"arrow_array_stream"))

    def names(self) -> list[str]:
        """The columns' names. A stream that fails here has none, and reading it says why."""
        schema, stream = _Schema(), ctypes.cast(self._as_parameter_, POINTER(_Stream)).contents
        if not stream.release or stream.get_schema(self._as_parameter_, schema):
            return []
        names = [schema.children[at].contents.name or b"" for at in range(schema.n_children)]
        schema.release(schema)
        return [name.decode(errors="replace") for name in names]


class Column(NamedTuple):
    format: str
    length: int
    buffers: Sequence[NDArray[Any]] = ()
    missing: NDArray[np.bool_] | None = None
    levels: "Column | None" = None
    ordered: bool = False


_NUMBER_FORMATS = {np.dtype(name): letter for name, letter in zip("bBhHiIqQefd", "cCsSiIlLefg", strict=True)}


def _bits(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.packbits(flags, bitorder="little")


def of_array(values: NDArray[Any], missing: NDArray[np.bool_] | None = None) -> Column:
    """Numbers, booleans, datetime64 or timedelta64."""
    dtype = values.dtype.newbyteorder("=")
    if dtype.kind == "b":
        return Column("b", len(values), [_bits(values)], missing)
    if dtype.kind in "Mm":
        unit = np.datetime_data(dtype)[0][0]
        spelling = f"ts{unit}:" if dtype.kind == "M" else f"tD{unit}"
        return Column(spelling, len(values), [np.require(values, dtype, ("C", "A"))], np.isnat(values))
    dtype = dtype if dtype in _NUMBER_FORMATS else np.dtype(np.float64)
    return Column(_NUMBER_FORMATS[dtype], len(values), [np.require(values, dtype, ("C", "A"))], missing)


def of_texts(cells: Iterable[object], missing: NDArray[np.bool_] | None = None) -> Column:
    """A lone surrogate is passed on, for the library to refuse with its row and column."""
    texts = [str(cell).encode(errors="surrogatepass") for cell in cells]
    offsets = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    return Column("U", len(texts), [offsets, np.frombuffer(b"".join(texts), np.uint8)], missing)


def of_levels(codes: NDArray[Any], levels: Column, ordered: bool) -> Column:
    """A code of -1 is a missing cell."""
    return of_array(codes, codes < 0)._replace(levels=levels, ordered=ordered)


def _mark_released(pointer: Any) -> None:
    pointer.contents.release = type(pointer.contents.release)()


_RELEASE_SCHEMA, _RELEASE_ARRAY = _ReleaseSchema(_mark_released), _ReleaseArray(_mark_released)
_RELEASE_STREAM = _ReleaseStream(lambda _: None)


def _pointers(items: Sequence[Any], kind: Any) -> Any:
    return (POINTER(kind) * len(items))(*map(ctypes.pointer, items))


def _schema(column: Column, name: str = "", children: Sequence[_Schema] = ()) -> _Schema:
    return _Schema(
        format=column.format.encode(),
        name=name.encode(errors="surrogatepass"),
        flags=_NULLABLE | _ORDERED * column.ordered,
        n_children=len(children),
        children=_pointers(children, _Schema),
        dictionary=column.levels and ctypes.pointer(_schema(column.levels)),
        release=_RELEASE_SCHEMA,
    )


class Exported:
    """A stream of one batch, for one call of the library. Its memory lasts as long as this object."""

    def __init__(self, names: Sequence[str], columns: Sequence[Column], rows: int) -> None:
        self._buffers: list[object] = []
        whole = Column("+s", rows)
        schema = _schema(whole, "", [_schema(*each) for each in zip(columns, names, strict=True)])
        batches = [self._array(whole, [self._array(column) for column in columns]), _Array()]
        remaining = iter(batches)

        def give(out: Any, value: ctypes.Structure) -> int:
            ctypes.memmove(out, ctypes.byref(value), ctypes.sizeof(value))
            return 0

        get_schema = _GetSchema(lambda _, out: give(out, schema))
        get_next = _GetNext(lambda _, out: give(out, next(remaining)))
        self._buffers.append(batches)
        self._as_parameter_ = ctypes.pointer(_Stream(get_schema, get_next, None, _RELEASE_STREAM))

    def _array(self, column: Column, children: Sequence[_Array] = ()) -> _Array:
        gaps = 0 if column.missing is None else int(column.missing.sum())
        buffers = [_bits(~column.missing) if gaps and column.missing is not None else None, *column.buffers]
        self._buffers.append(buffers)
        addresses = [None if buffer is None else buffer.ctypes.data for buffer in buffers]
        return _Array(
            length=column.length,
            null_count=gaps,
            n_buffers=len(buffers),
            n_children=len(children),
            buffers=(c_void_p * len(buffers))(*addresses),
            children=_pointers(children, _Array),
            dictionary=column.levels and ctypes.pointer(self._array(column.levels)),
            release=_RELEASE_ARRAY,
        )
