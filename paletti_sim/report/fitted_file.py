"""A fit as the scenario file that later commands take."""

from paletti_sim.questions.finding import Finding
from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import assumption_settings, fit_record, toml_text
from paletti_sim.scenario.calibration import CALIBRATION
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.searches.calibration.design import FitDesign


def fitted_text(finding: Finding, context: Context, file_name: str) -> str:
    """Write the fitted values, with the given assumptions that they hold only beside."""
    design = FitDesign.read(context.question, context.manifest)
    start = context.manifest.scenarios[design.cohorts[0].assumed]
    record = context.manifest.scenarios[design.cohorts[0].fitted].calibration
    assert record
    settings = {k: v for k, v in assumption_settings(start).items() if k[-1] not in PIECE_SET}
    # A value that the user gave stays given, even where it is the usual one.
    given = (each for each in list_settings(start) if each.key in design.given)
    settings |= {full_key(each.key): each.value for each in given if each.value is not None}
    settings |= {full_key(key): value for key, value in record.values.items()}
    settings[CALIBRATION,] = fit_record(record)
    source = "a simulated log, not real games" if design.simulated else "logged games"
    parameters = finding.fields["parameters"]
    loose = ", ".join(key for key in parameters if not parameters[key]["informed"])
    comments = [
        f"Assumptions fitted by 'paletti calibrate' to {source}.",
        *([] if record.reproduced else ["The model could NOT produce the log. See the report."]),
        *([f"The log could not pin down: {loose}"] if loose else []),
        f"From: {context.command}",
        f'Give it to a command, or start a file beside it with: include = "{file_name}"',
    ]
    return toml_text(comments, settings)
