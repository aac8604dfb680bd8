"""What a fit to logged games leaves in a scenario, beside the fitted values themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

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


def calibration_toml(
    values: Mapping[str, object], calibration: Calibration, comments: Sequence[str] = ()
) -> str:
    """A scenario file that sets these full keys, and records the fit of those with an interval."""
    import tomlkit  # Imported late, as every command loads this module.

    tables: dict[str, Any] = {}
    for key, value in values.items():
        section, _, rest = key.partition(".")
        owner, _, name = rest.rpartition(".")  # An owner's name may have dots in it.
        table = tables.setdefault(section, {})
        (table.setdefault(owner, {}) if owner else table)[name] = value
    record = calibration.model_dump(exclude=set() if calibration.uninformed else {"uninformed"})
    record["values"] = {key: values[key] for key in calibration.intervals}
    source = "a simulated log, not real games" if calibration.simulated else "logged games"
    heading = [f"Assumptions fitted by 'paletti calibrate' to {source}.", *comments]
    parts = (
        "".join(f"# {line}\n" for line in heading),
        tomlkit.dumps(tables),
        "# This changes no game. The log is credited with a setting that has its value here.\n"
        + tomlkit.dumps({CALIBRATION: record}),
    )
    return "\n".join(filter(None, parts))
