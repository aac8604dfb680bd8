"""A fit for other programs: the scenario file that later commands take, and the JSON document."""

from functools import partial
from pathlib import Path
from typing import Any

from paletti_sim.experiments.fitting.record import Fit
from paletti_sim.runner.play import Run
from paletti_sim.scenario.calibration import calibration_toml
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.text import printable
from paletti_sim.store.handouts import write_handout

FITTED_FILE = "fitted.toml"
_WRITTEN = "fitted-files"


def write_fitted(run: Run, fit: Fit) -> Path:
    return write_handout(run.ledger, _WRITTEN, fit.results.path / FITTED_FILE, partial(_text, fit))


def fit_summary(fit: Fit) -> dict[str, Any]:
    return {
        "games": len(fit.design.log),
        "simulated": fit.design.simulated,
        "reproduced": not fit.misfits,
        "parameters": {
            each.key: dict(zip(("median", "low", "high"), each.estimate, strict=True))
            | {"written": each.written, "informed": each.is_informed, "edge": each.edge}
            for each in fit.parameters
        },
        "confounded": [
            {"keys": [pair.first.key, pair.second.key], "correlation": pair.correlation}
            for pair in fit.pairs
            if pair.is_confounded
        ],
        "checks": [
            {
                "players": each.cohort.players,
                "hands": each.cohort.hands,
                "figure": each.figure.key,
                "games": each.games,
                "observed": each.observed,
                "predicted": each.predicted,
                **dict(zip(("low", "high"), each.ends, strict=True)),
                "misfit": each.is_misfit,
            }
            for each in fit.checks
        ],
    }


def _text(fit: Fit, file_name: str) -> str:
    """The fitted values hold only beside the assumptions that were given, so it has those too."""
    own_hands = tuple(f"hands.{kind}." for kind in fit.start.hands if kind not in HANDS)
    given = {
        setting.key: setting.value
        for setting in list_settings(fit.start)
        if setting.group == "assumptions"
        if setting.value != setting.default or setting.key.startswith(own_hands)
    }
    comments = [
        *(["The model could NOT produce the log. See the report."] if fit.misfits else []),
        printable(f"From: {fit.results.manifest.command}"),
        f'Give it to a command, or start a file beside it with: include = "{file_name}"',
    ]
    heading, _, body = calibration_toml(given | fit.settings, fit.calibration).partition("\n")
    return "\n".join([heading, *(f"# {comment}" for comment in comments), body])
