"""Progress and signals. All handles share one C callback, which reports to the calling thread's watcher."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from ._library import ProgressFunction

Progress = bool | Callable[[str, float], object]

_BAR_WIDTH = 24
_SIGNALS = tuple(map(int, signal.valid_signals()))
_SIGACTION_BYTES = 256  # more than struct sigaction has anywhere
_sigaction = ctypes.CDLL(None).sigaction
_current = threading.local()


class _Watcher:
    """Holds an exception until the library has returned, because ctypes drops one raised in a callback."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.error: BaseException | None = None
        self.drawn = False
        self.held: set[int] = set()

    def guard(self, function: Callable[..., object], *arguments: object) -> None:
        try:
            function(*arguments)
        except BaseException as error:
            if self.error is None:
                self.error = error

    def hold_signals(self) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in _SIGNALS:
                handler = signal.getsignal(number)
                if callable(handler) and not isinstance(handler, _Held):
                    self.held.add(number)
                    _swap(number, _Held(handler))

    def release_signals(self) -> None:
        for number in self.held:
            if isinstance(held := signal.getsignal(number), _Held):
                _swap(number, held.handler)

    def report(self, stage: str, fraction: float) -> None:
        if callable(self.progress):
            self.progress(stage, fraction)
        elif self.progress:
            bar = "#" * round(fraction * _BAR_WIDTH)
            print(f"\r[{bar:{_BAR_WIDTH}}] {fraction:4.0%} {stage:32}", end="", file=sys.stderr, flush=True)
            self.drawn = True


def _on_progress(_user: int | None, stage: bytes, fraction: float) -> bool:
    watcher: _Watcher | None = getattr(_current, "watcher", None)
    if watcher is None:
        return False
    if watcher.error is None:
        watcher.guard(watcher.report, stage.decode(), fraction)
    return watcher.error is not None


CALLBACK = ProgressFunction(_on_progress)


@dataclass
class _Held:
    """A signal's handler, whose exception goes to the watcher. Python runs it within the next callback."""

    handler: Callable[[int, FrameType | None], object]

    def __call__(self, number: int, frame: FrameType | None) -> None:
        watcher: _Watcher | None = getattr(_current, "watcher", None)
        if watcher is None:
            self.handler(number, frame)
        else:
            watcher.guard(self.handler, number, frame)
            watcher.hold_signals()  # The handler may have set others.


def _swap(number: int, handler: Callable[[int, FrameType | None], object]) -> None:
    """signal.signal also resets what the system holds, which asyncio or faulthandler may have changed."""
    action = ctypes.create_string_buffer(_SIGACTION_BYTES)
    _sigaction(number, None, action)
    signal.signal(number, handler)
    _sigaction(number, action, None)


@contextmanager
def watched(progress: Progress = False) -> Iterator[None]:
    """Within this, an exception from `progress` or a signal's handler cancels the call and is then raised."""
    watcher, outer = _Watcher(progress), getattr(_current, "watcher", None)
    _current.watcher = watcher
    try:
        watcher.hold_signals()
        yield
    finally:
        _current.watcher = outer
        watcher.release_signals()
        if watcher.drawn:
            print(file=sys.stderr)
        if watcher.error is not None:
            raise watcher.error from None
