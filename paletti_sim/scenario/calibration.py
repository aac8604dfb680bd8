"""What a fit to logged games leaves in a scenario, beside the fitted values themselves."""

from pydantic import Field

from paletti_sim.scenario.fields import Range, Section

CALIBRATION = "calibration"


class Calibration(Section):
    """The record of a fit. A built scenario's names only keys that keep their fitted values."""

    games: int = Field(ge=1, description="How many logged games the fit rests on")
    simulated: bool = Field(default=False, description="Whether the log itself was simulated")
    reproduced: bool = Field(default=True, description="Whether the model could produce the log")
    intervals: dict[str, Range] = Field(description="Where each fitted assumption probably lies")
    values: dict[str, float] = Field(default={}, description="The value that the fit gave each")
    uninformed: tuple[str, ...] = Field(default=(), description="Keys that it hardly narrowed")

    def fits(self, key: str, value: object) -> bool:
        """Whether the log is to be credited with this value."""
        return key in self.intervals and self.values.get(key, value) == value
