"""Playing a plan, and then the later stages that its questions call for."""

from typing import TYPE_CHECKING

from paletti_sim.cli.options import Request
from paletti_sim.cli.running import open_plan

if TYPE_CHECKING:
    from paletti_sim.experiments.plans import Plan
    from paletti_sim.store.results import Results


def play_stages(plan: "Plan", request: Request, command: str, *own_options: str) -> "Results":
    from paletti_sim.experiments.fixes.confirming import confirm_fixes
    from paletti_sim.experiments.sensitivity.playing import play_sensitivity

    with open_plan(plan, request, command, *own_options) as run:
        results = run.play()
        confirm_fixes(run, results)
        play_sensitivity(run, results)
    return results
