"""What a report says first when its folder is unfinished or in need of repair."""

from paletti_sim.experiments.content import Shortfall
from paletti_sim.experiments.wording import counted
from paletti_sim.store.results import Results

_MOST_FAULTS = 10


def shortfall(results: Results) -> Shortfall | None:
    if not results.faults:
        return None
    faults = [str(fault) for fault in results.faults]
    if len(faults) > _MOST_FAULTS:
        rest = len(faults) - (_MOST_FAULTS - 1)
        faults[-rest:] = [f"And {rest:,} more, which 'paletti report --json' lists."]
    if results.is_partial:
        headline, extent, aim = "This report is partial.", _extent(results), "complete it"
    else:
        headline, aim = "This folder needs repair.", "repair it"
        extent = "This report has every game, once, but other programs may misread the folder."
    advice = f"To {aim}, run:"
    return Shortfall(headline, extent, tuple(faults), advice, results.command_to_finish)


def _extent(results: Results) -> str:
    manifest = results.manifest
    used = results.games * sum(scenario.rotations for scenario in results.scenarios.values())
    extent = f"It rests on {used:,} of the {manifest.total_games:,} games asked for"
    if len(results.scenarios) > 1:
        extent += ": those that the scenarios have in common"
    if left_out := len(manifest.scenarios) - len(results.scenarios):
        extent += f". It leaves out {counted(left_out, 'scenario')}, for want of games"
    return f"{extent}."
