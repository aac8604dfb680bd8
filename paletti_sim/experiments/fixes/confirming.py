from paletti_sim.runner.play import Run
from paletti_sim.store.results import Results


def confirm_fixes(run: Run, results: Results) -> None:
    pass
