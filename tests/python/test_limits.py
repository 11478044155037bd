"""A limit on the address space, or a file that is rewritten, ends no Python process."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import somviz

# NumPy and SciPy load first, since their own copies of OpenBLAS would hang too.
LIMITED = """
import resource, warnings
import numpy, scipy.linalg, sklearn.base, sklearn.utils.metaestimators

def leave(mebibytes):
    taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + (mebibytes << 20), resource.RLIM_INFINITY))

warnings.simplefilter("ignore")
rows = numpy.random.default_rng(0).normal(size=(3000, 150))
rows[:1000] += 5
leave(100)
import somviz
for mebibytes in (1, 2, 4, 8, 16, 64, 300):
    leave(mebibytes)
    try:
        somviz.SOM(grid=(9, 9), epochs=2, kernel="blas", threads=4).fit(rows)
        print(len(set(somviz.HSOM(experiments=2).fit_predict(rows))))
    except MemoryError:
        print("none")
"""


def test_a_fit_gives_its_result_or_a_memory_error():
    done = subprocess.run(
        [sys.executable, "-c", LIMITED], capture_output=True, text=True, timeout=120, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    outcomes = done.stdout.split()
    assert set(outcomes) == {"none", "2"}
    assert outcomes[-2:] == ["2", "2"]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_table_outlasts_its_npy_file(dtype, tmp_path):
    rows = np.random.default_rng(0).random((5000, 8)).astype(dtype)
    np.save(tmp_path / "rows.npy", rows)
    table = somviz.read_table(tmp_path / "rows.npy")
    np.save(tmp_path / "rows.npy", rows[:1])
    assert_array_equal(somviz.SOM(epochs=1).fit(table).weights_, somviz.SOM(epochs=1).fit(rows).weights_)
