"""What a fit to logged games leaves in a scenario, beside the fitted values themselves."""

import re
from collections.abc import Mapping

from pydantic import Field

from paletti_sim.scenario.fields import Range, Section
from paletti_sim.scenario.text import toml_value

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


def calibration_toml(values: Mapping[str, object], calibration: Calibration) -> str:
    """A scenario file that sets these full keys, and records the fit of those with an interval."""
    source = "a simulated log, not real games" if calibration.simulated else "logged games"
    lines = [f"# Assumptions fitted by 'paletti calibrate' to {source}."]
    tables: dict[str, list[str]] = {"": []}
    for key, value in values.items():
        section, _, rest = key.partition(".")
        owner, _, name = rest.rpartition(".")
        table = ".".join(_bare_or_quoted(part) for part in (section, owner) if part and rest)
        remark = "  # hardly narrowed by the log" if key in calibration.uninformed else ""
        tables.setdefault(table, []).append(f"{name or key} = {toml_value(value)}{remark}")
    for table, settings in tables.items():
        lines += ["", f"[{table}]", *settings] if table else settings
    lines += [
        "",
        "# This changes no game. The log is credited with a setting that has its value here.",
        f"[{CALIBRATION}]",
        f"games = {calibration.games}",
        f"simulated = {toml_value(calibration.simulated)}",
        f"reproduced = {toml_value(calibration.reproduced)}",
        *([f"uninformed = {toml_value(calibration.uninformed)}"] if calibration.uninformed else []),
        "",
        f"[{CALIBRATION}.intervals]",
        *(f"{toml_value(key)} = {toml_value(ends)}" for key, ends in calibration.intervals.items()),
        "",
        f"[{CALIBRATION}.values]",
        *(f"{toml_value(key)} = {toml_value(values[key])}" for key in calibration.intervals),
    ]
    return "\n".join(lines) + "\n"


def _bare_or_quoted(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_value(name)
