"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.sections.calibration.fitted_file import fitted_text
from paletti_sim.report.sections.calibration.parameters import (
    calibration_fields,
    calibration_section,
)
from paletti_sim.report.sections.calibration.prediction import prediction_section
from paletti_sim.report.sections.calibration.seat_shares import (
    logged_seats_fields,
    logged_seats_section,
)
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.experiment import calibrate
from paletti_sim.searches.calibration.seat_shares import compare_seats
from paletti_sim.searches.calibration.simulated_logs import fitting_stages
from paletti_sim.studies.kind import Kind, OutputFile

_FITTED_FILE = OutputFile("fitted.toml", "fitted_file", "fitted-files", fitted_text)
KINDS: dict[str, Kind[Any, Any]] = {
    "calibration": Kind(
        FitDesign.read,
        calibrate,
        calibration_section,
        calibration_fields,
        _FITTED_FILE,
        stages=fitting_stages,
    ),
    "prediction": Kind(FitDesign.read, calibrate, prediction_section),
    "logged-seats": Kind(FitDesign.read, compare_seats, logged_seats_section, logged_seats_fields),
}
