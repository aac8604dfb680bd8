"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.sections.training import trained_text, training_fields, training_section
from paletti_sim.report.sections.tuning.gains import policy_text, tuning_fields, tuning_section
from paletti_sim.report.sections.tuning.recheck import recheck_fields, recheck_section
from paletti_sim.searches.training.experiment import read_training, train, training_stages
from paletti_sim.searches.tuning.experiment import Tuning, tune
from paletti_sim.studies.kind import Kind, OutputFile

_POLICY_FILE = OutputFile("policy.toml", "policy_file", "policy-files", policy_text)
_TRAINED_FILE = OutputFile("policy.toml", "policy_file", "policy-files", trained_text)
KINDS: dict[str, Kind[Any, Any]] = {
    "tuning": Kind(
        Tuning.read, tune, tuning_section, tuning_fields, _POLICY_FILE, stages=Tuning.stages
    ),
    "recheck": Kind(Tuning.read, tune, recheck_section, recheck_fields),
    "training": Kind(
        read_training,
        train,
        training_section,
        training_fields,
        _TRAINED_FILE,
        stages=training_stages,
    ),
}
