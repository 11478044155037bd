import faulthandler
import os
import signal
import sys
import threading

import numpy as np
import pytest

from somviz import HSOM, SOM

ROWS = np.random.default_rng(0).random((3000, 8))


def endless_map(**keywords):
    return SOM(grid=(20, 20), epochs=10_000_000, **keywords)


def test_an_exception_from_the_callback_stops_the_fit():
    def stop(stage, fraction):
        raise LookupError(stage, fraction)

    with pytest.raises(LookupError) as stopped:
        endless_map(progress=stop).fit(ROWS)
    stage, fraction = stopped.value.args
    assert stage
    assert 0 <= fraction < 1


def interrupt(call):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(ROWS)
    finally:
        timer.cancel()
        assert signal.signal(signal.SIGINT, handler) is signal.default_int_handler


@pytest.mark.parametrize("model", [endless_map(), HSOM(experiments=1000)], ids=["map", "hsom"])
def test_ctrl_c_stops_a_fit(model, capfd):
    interrupt(model.fit)
    assert not hasattr(model, "n_features_in_")
    assert capfd.readouterr().err == ""


def test_an_interrupted_resume_keeps_its_epochs_and_draws_a_bar(capfd):
    model = endless_map(stop_after=1).fit(ROWS).set_params(stop_after=None, progress=True)
    interrupt(model.resume)
    assert model.n_iter_ > 1
    bar = capfd.readouterr().err
    assert "0%" in bar
    assert bar.endswith("\n")


@pytest.fixture
def handle():
    """Sets a signal's handler until the test ends."""
    earlier = {}
    yield lambda number, handler: earlier.setdefault(number, signal.signal(number, handler))
    for number, handler in earlier.items():
        signal.signal(number, handler)


def fit_amid(number):
    timer = threading.Timer(0.3, os.kill, (os.getpid(), number))
    timer.start()
    try:
        SOM(grid=(20, 20), epochs=100_000).fit(ROWS)
    finally:
        timer.join()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGALRM, signal.SIGUSR1])
def test_any_handlers_exception_stops_a_fit(number, handle, capfd):
    def leave(*_):
        sys.exit(3)

    handle(number, leave)
    with pytest.raises(SystemExit, match="3"):
        fit_amid(number)
    assert signal.getsignal(number) is leave
    assert capfd.readouterr().err == ""


def test_a_handler_may_set_handlers(handle):
    def leave(*_):
        sys.exit(3)

    def first(*_):
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        signal.signal(signal.SIGUSR2, leave)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGUSR2)).start()

    handle(signal.SIGUSR1, first)
    handle(signal.SIGUSR2, signal.SIG_IGN)
    with pytest.raises(SystemExit):
        fit_amid(signal.SIGUSR1)
    assert (signal.getsignal(signal.SIGUSR1), signal.getsignal(signal.SIGUSR2)) == (signal.SIG_IGN, leave)


def test_a_call_keeps_a_handler_that_was_set_in_c(handle, tmp_path):
    calls = []
    handle(signal.SIGUSR1, lambda *_: calls.append(1))
    with (tmp_path / "trace").open("w") as trace:
        faulthandler.register(signal.SIGUSR1, trace, chain=True)
        SOM(epochs=1).fit(ROWS)
        signal.raise_signal(signal.SIGUSR1)
        faulthandler.unregister(signal.SIGUSR1)
    assert calls == [1]
    assert "most recent call first" in (tmp_path / "trace").read_text()
