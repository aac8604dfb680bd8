"""A fit as the scenario file that later commands take."""

from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import assumption_settings, fit_record, toml_text
from paletti_sim.scenario.calibration import CALIBRATION
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.searches.calibration.fit import Fit


def fitted_text(fit: Fit, context: Context, file_name: str) -> str:
    """Write the fitted values, with the given assumptions that they hold only beside."""
    settings = {k: v for k, v in assumption_settings(fit.start).items() if k[-1] not in PIECE_SET}
    # A value that the user gave stays given, even where it is the usual one.
    given = (each for each in list_settings(fit.start) if each.key in fit.design.given)
    settings |= {full_key(each.key): each.value for each in given if each.value is not None}
    settings |= {full_key(key): value for key, value in fit.settings.items()}
    settings[CALIBRATION,] = fit_record(fit.calibration)
    source = "a simulated log, not real games" if fit.design.simulated else "logged games"
    loose = ", ".join(each.key for each in fit.loose)
    comments = [
        f"Assumptions fitted by 'paletti calibrate' to {source}.",
        *(["The model could NOT produce the log. See the report."] if fit.misfits else []),
        *([f"The log could not pin down: {loose}"] if loose else []),
        f"From: {context.command}",
        f'Give it to a command, or start a file beside it with: include = "{file_name}"',
    ]
    return toml_text(comments, settings)
