"""A fit as the scenario file that later commands take."""

from paletti_sim.experiments.calibration.fit import Fit
from paletti_sim.report.content import Context
from paletti_sim.scenario.calibration import calibration_toml
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.text import printable


def fitted_text(fit: Fit, context: Context, file_name: str) -> str:
    """Write the fitted values, with the given assumptions that they hold only beside."""
    own_hands = tuple(f"hands.{kind}." for kind in fit.start.hands if kind not in HANDS)
    given = {
        setting.key: setting.value
        for setting in list_settings(fit.start)
        if setting.group == "assumptions"
        if setting.value != setting.default or setting.key.startswith(own_hands)
    }
    comments = [
        *(["The model could NOT produce the log. See the report."] if fit.misfits else []),
        printable(f"From: {context.command}"),
        f'Give it to a command, or start a file beside it with: include = "{file_name}"',
    ]
    heading, _, body = calibration_toml(given | fit.settings, fit.calibration).partition("\n")
    return "\n".join([heading, *(f"# {comment}" for comment in comments), body])
