"""A fit as the scenario file that later commands take."""

from paletti_sim.experiments.calibration.fit import Fit
from paletti_sim.report.content import Context
from paletti_sim.scenario.calibration import calibration_toml
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.instruments import MEASURED
from paletti_sim.scenario.text import printable


def fitted_text(fit: Fit, context: Context, file_name: str) -> str:
    """Write the fitted values, with the given assumptions that they hold only beside."""
    own_hands = tuple(f"hands.{kind}." for kind in fit.start.hands if kind not in HANDS)
    given = {
        setting.key: setting.value
        for setting in list_settings(fit.start)
        if setting.group == "assumptions" and setting.value is not None
        if setting.origin != "measured"
        if setting.key in fit.design.given
        or setting.value != setting.default
        or setting.key.startswith(own_hands)
    }
    readings = fit.start.measured.readings if fit.start.measured else {}
    given |= {f"{MEASURED}.{name}": list(own) for name, own in readings.items()}
    loose = ", ".join(each.key for each in fit.loose)
    comments = [
        *(["The model could NOT produce the log. See the report."] if fit.misfits else []),
        *([f"The log could not pin down: {loose}"] if loose else []),
        f"From: {context.command}",
        f'Give it to a command, or start a file beside it with: include = "{file_name}"',
    ]
    return calibration_toml(given | fit.settings, fit.calibration, list(map(printable, comments)))
