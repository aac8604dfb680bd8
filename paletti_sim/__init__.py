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
    from paletti_sim.library.commands import (
        balance,
        calibrate,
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
    # Those that are not listed here are in library.commands.
    _HOMES = {
        "BadInputError": "scenario.errors",
        "Results": "library.results",
        "open_results": "library.results",
        "Scenario": "library.scenarios",
        "compare": "library.playing",
        "events": "library.event_rows",
        "load": "library.reading",
        "replay": "library.reading",
        "seat_shares": "library.playing",
        "simulate": "library.playing",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        home = _HOMES.get(name, "library.commands")
        return getattr(import_module(f"{__name__}.{home}"), name)

    def __dir__() -> list[str]:
        return __all__
