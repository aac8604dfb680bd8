"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.fitted_file import fitted_text
from paletti_sim.report.presenter import present, present_fields
from paletti_sim.searches.calibration.answers import ask_calibration, ask_prediction
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.search import calibrate
from paletti_sim.searches.calibration.seat_shares import ask_logged_seats
from paletti_sim.searches.calibration.simulated_logs import fitting_stages
from paletti_sim.studies.kind import Kind, OutputFile

KINDS: dict[str, Kind[Any, Any]] = {
    "calibration": Kind(
        FitDesign.read,
        ask_calibration,
        present,
        present_fields,
        OutputFile("fitted.toml", "fitted_file", "fitted-files", fitted_text),
        stages=fitting_stages,
        play=calibrate,
    ),
    "prediction": Kind(FitDesign.read, ask_prediction, present, present_fields),
    "logged-seats": Kind(FitDesign.read, ask_logged_seats, present, present_fields),
}
