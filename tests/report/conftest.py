from contextlib import contextmanager

import pytest

from paletti_sim.report import figures, write
from tests.experiments.folders import find, stored
from tests.studying import load_study


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The built-in study's folder, with made-up games."""
    return stored(tmp_path_factory.mktemp("study"), load_study(None, {}, 300), 300)


@pytest.fixture(scope="session")
def findings(study):
    return find(study)


@pytest.fixture(scope="session")
def shared_drawings():
    """Within it a chart is drawn only once, since the study has many."""
    drawings = {}

    def draw(chart, width):
        if (chart.slug, width) not in drawings:
            drawings[chart.slug, width] = figures.draw(chart, width)
        return drawings[chart.slug, width]

    @contextmanager
    def sharing():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(write, "draw", draw)
            yield

    return sharing
