"""A Monte Carlo balance toolkit for Villa Paletti. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.4.0"

__all__ = [
    "BadInputError",
    "Results",
    "Scenario",
    "__version__",
    "balance",
    "calibrate",
    "check",
    "compare",
    "events",
    "load",
    "open_results",
    "replay",
    "seat_shares",
    "sensitivity",
    "simulate",
    "study",
    "tournament",
    "train",
    "tune",
]

if TYPE_CHECKING:
    from paletti_sim.library.calibrating import calibrate
    from paletti_sim.library.commands import (
        balance,
        check,
        sensitivity,
        study,
        tournament,
        train,
        tune,
    )
    from paletti_sim.library.event_rows import events
    from paletti_sim.library.playing import compare, seat_shares, simulate
    from paletti_sim.library.reading import load, replay
    from paletti_sim.library.results import Results, open_results
    from paletti_sim.library.scenarios import Scenario
    from paletti_sim.scenario.errors import BadInputError
else:
    # Each name is loaded on first use, so that `paletti --help` never waits for pandas.
    _HOMES = {
        "BadInputError": "scenario.errors",
        "Results": "library.results",
        "open_results": "library.results",
        **dict.fromkeys(
            ("balance", "check", "sensitivity", "study", "tournament", "train", "tune"),
            "library.commands",
        ),
        "Scenario": "library.scenarios",
        "calibrate": "library.calibrating",
        "compare": "library.playing",
        "events": "library.event_rows",
        "load": "library.reading",
        "replay": "library.reading",
        "seat_shares": "library.playing",
        "simulate": "library.playing",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
