"""What a report says first when its folder is unfinished or in need of repair."""

from paletti_sim.experiments.content import Shortfall
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.precision import widest_points
from paletti_sim.experiments.wording import counted
from paletti_sim.store.ledger import LEDGER_FOLDER

_MOST_FAULTS = 10


def shortfall(evidence: Evidence, *, has_stages_left: bool = False) -> Shortfall | None:
    """A run can be stopped between two stages, with none of its stored games missing."""
    results = evidence.results
    extent = _extent(evidence) if results.is_partial else _imprecision(evidence)
    if extent is None and has_stages_left:
        extent = "It has stages left to play."
    if extent is None and not results.faults:
        return None
    faults = [str(fault) for fault in results.faults]
    if len(faults) > _MOST_FAULTS:
        rest = len(faults) - (_MOST_FAULTS - 1)
        faults[-rest:] = [f"And {rest:,} more, which 'paletti report --json' lists."]
    is_partial = extent is not None
    headline = "This report is partial." if is_partial else "This folder needs repair."
    in_ledger = any(fault.file.startswith(f"{LEDGER_FOLDER}/") for fault in results.faults)
    harm = "may lack steps of a search" if in_ledger else "other programs may misread the folder"
    extent = extent or f"This report has every game, once, but {harm}."
    advice = f"To {'complete' if is_partial else 'repair'} it, run:"
    return Shortfall(headline, extent, tuple(faults), advice, results.command_to_finish, is_partial)


def _imprecision(evidence: Evidence) -> str | None:
    """A run to a precision can be stopped between two stages, with none of its games missing."""
    asked = evidence.results.manifest.precision_points
    widest = None if asked is None else widest_points(evidence)
    if asked is None or widest is None or widest <= asked:
        return None
    return f"Its shares are known to ±{widest:.3g} points, and ±{asked:g} was asked for."


def _extent(evidence: Evidence) -> str:
    results, manifest = evidence.results, evidence.results.manifest
    used = sum(map(evidence.games, results.scenarios))
    extent = f"It rests on {used:,} of the {manifest.total_games:,} games asked for"
    if len(results.scenarios) > 1:
        paired = "paired" if len(results.shared) > 1 else "the"
        extent += f": those that {paired} scenarios have in common"
    if left_out := len(manifest.scenarios) - len(results.scenarios):
        extent += f". It leaves out {counted(left_out, 'scenario')}, for want of games"
    return f"{extent}."
