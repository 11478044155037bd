"""Other tools' hexagonal grids keep their neighbours. Each unit's weights are its place in that tool."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from somviz import SOM


def kohonen(width, height):
    """Rows count from 1, and the odd ones move right."""
    return [(x + 0.5 * (y % 2), y * 0.75**0.5) for y in range(1, height + 1) for x in range(1, width + 1)]


def minisom(width, height):
    """The last row moves left, and so does every second one before it."""
    return [(x - 0.5 * ((height - y) % 2), y * 0.75**0.5) for y in range(height) for x in range(width)]


@pytest.mark.parametrize(
    ("tool", "height", "shifted"),
    [(kohonen, 4, "even"), (kohonen, 5, "even"), (minisom, 4, "even"), (minisom, 5, "odd")],
)
def test_units_that_touched_still_touch(tool, height, shifted):
    places = np.array(tool(6, height))
    first, second = np.nonzero(np.isclose(np.linalg.norm(places[:, None] - places, axis=2), 1))
    between = 0.6 * places[first] + 0.4 * places[second]
    model = SOM(grid=(6, height), scale="none").set_weights(places, shifted=shifted)
    assert model.errors(between).topographic == 0
    assert_allclose(model.umatrix_, 1, rtol=1e-6)

    model.set_weights(places, shifted="odd" if shifted == "even" else "even")
    assert model.errors(between).topographic > 0.25


def test_a_fit_starts_from_the_mirrored_grid():
    places = np.array(kohonen(3, 2))
    model = SOM(grid="3x2", epochs=1)
    started = model.fit_from(places, places, shifted="even").weights_
    assert_allclose(started, model.fit_from(places[[2, 1, 0, 5, 4, 3]], places).weights_)


def test_a_rectangular_grid_is_not_mirrored_and_faults_are_named():
    places = np.array(kohonen(3, 2))
    assert_allclose(SOM(grid=(3, 2), lattice="rect").set_weights(places, shifted="even").weights_, places)
    with pytest.raises(ValueError, match="6 units"):
        SOM(grid=(4, 2)).set_weights(places, shifted="even")
    with pytest.raises(ValueError, match="shifted"):
        SOM(grid=(3, 2)).set_weights(places, shifted="left")
