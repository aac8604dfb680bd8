import gc
import tarfile
from pathlib import Path

import pytest

from paletti_sim.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from tests.browsers import browser, visit  # noqa: F401 (fixtures)

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the program does.

if not hasattr(tarfile, "data_filter"):
    # Before 3.11.4 there are no filters. The only archives that tests open are the project's own.
    _unfiltered = tarfile.TarFile.extractall

    def _extract_all(archive, *arguments, filter=None, **options):
        _unfiltered(archive, *arguments, **options)

    tarfile.TarFile.extractall = _extract_all

# What `make test-quick` leaves out: real processes, browsers, figures and long simulations.
SLOW = (
    "calibration/test_recovery.py",
    "cli/test_balance.py",
    "cli/test_calibrate.py",
    "cli/test_defaults.py",
    "cli/test_events.py",
    "cli/test_killing.py",
    "cli/test_partial.py",
    "cli/test_playing.py",
    "cli/test_precision.py",
    "cli/test_replay.py",
    "cli/test_sensitivity.py",
    "cli/test_start_up.py",
    "cli/test_tournament.py",
    "cli/test_train.py",
    "cli/test_tune.py",
    "cli/test_weighted.py",
    "cluster/",
    "docs/test_tutorial.py",
    "engine/test_compiling.py",
    "engine/test_every_setting.py",
    "engine/test_lookahead.py",
    "engine/test_machine_code.py",
    "engine/test_risks.py",
    "fixes/",
    "installed/",
    "learned/test_strength.py",
    "library/test_results.py",
    "library/test_tidy.py",
    "plugins/",
    "referee/",
    "released/",
    "replays/test_page.py",
    "report/",
    "scorecard/test_cases.py",
    "scorecard/test_check.py",
    "scorecard/test_past_advice.py",
    "scorecard/test_rulebooks.py",
    "stats/test_resampled_games.py",
    "stats/test_verdict_rates.py",
    "stats/test_weighting.py",
    "tuning/test_search.py",
    "validation/",
)


# Only these look at a figure's other layouts, or at the summary page.
DRAW_IN_FULL = ("report/", "installed/", "cli/test_matches.py", "docs/test_tutorial.py")


@pytest.fixture(scope="module", autouse=True)
def _each_chart_is_drawn_once(request):
    """Its other layouts, and the summary page, would take much of all the tests' time."""

    def draw(chart, width):
        with figures.house_style():
            return figures.Drawing(*[figures.Sheet(chart, width).titled_svg()] * 3)

    with pytest.MonkeyPatch.context() as patch:
        name = request.path.relative_to(Path(__file__).parent).as_posix()
        if not name.startswith((*DRAW_IN_FULL, "engine/", "rules/")):
            from paletti_sim.report import figures, write

            patch.setattr(write, "draw", draw)
            patch.setattr(write, "summary_files", lambda _findings: {})
        yield


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # The libraries and the tests stay to the end, and need not be searched again.
