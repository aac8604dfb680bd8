"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.presenter import present, present_fields
from paletti_sim.report.sections.policy_file import policy_file
from paletti_sim.searches.training.experiment import ask_training
from paletti_sim.searches.training.search import read_training, train, training_stages
from paletti_sim.searches.tuning.experiment import ask_tuned_table, ask_tuning
from paletti_sim.searches.tuning.search import Tuning, tune
from paletti_sim.studies.kind import Kind, OutputFile

_POLICY: OutputFile[Any] = OutputFile("policy.toml", "policy_file", "policy-files", policy_file)
_SHOWN = present, present_fields
KINDS: dict[str, Kind[Any, Any]] = {
    "tuning": Kind(Tuning.read, ask_tuning, *_SHOWN, _POLICY, stages=Tuning.stages, play=tune),
    "recheck": Kind(Tuning.read, ask_tuned_table, *_SHOWN),
    "training": Kind(
        read_training, ask_training, *_SHOWN, _POLICY, stages=training_stages, play=train
    ),
}
