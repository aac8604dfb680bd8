"""What a fit to logged games leaves in a scenario, beside the fitted values themselves."""

from pydantic import Field

from paletti_sim.scenario.fields import Range, Section


class Calibration(Section):
    games: int = Field(ge=1, description="How many logged games the fit rests on")
    simulated: bool = Field(default=False, description="Whether the log itself was simulated")
    reproduced: bool = Field(default=True, description="Whether the model could produce the log")
    intervals: dict[str, Range] = Field(description="Where each fitted assumption probably lies")
