"""Plans a study from its file, as the library does before it plays."""

from paletti_sim.scenario.layers import read_layers
from paletti_sim.studies.study_file import read_study
from paletti_sim.studies.study_plan import plan_study


def load_study(path, overrides, *arguments):
    study = read_study(path, read_layers(path) if path else ())
    return plan_study(study, [overrides], *arguments)
