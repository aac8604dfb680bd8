from paletti_sim.runner.play import Run
from paletti_sim.store.results import Results


def play_sensitivity(run: Run, results: Results) -> None:
    pass
