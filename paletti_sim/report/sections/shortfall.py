"""What a report says first when its folder is unfinished, outdated or in need of repair."""

from dataclasses import replace

from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.precision import widest_points
from paletti_sim.report.advice import Advice, open_until
from paletti_sim.report.content import Answer, Shortfall
from paletti_sim.report.sections.notice import EARLY_NETS
from paletti_sim.report.wording import counted
from paletti_sim.store.ledger import LEDGER_FOLDER
from paletti_sim.store.manifest import MANIFEST_FILE
from paletti_sim.store.parts import GAMES_FOLDER

_MOST_FAULTS = 10


def shortfall(estimates: Estimates, *, has_stages_left: bool = False) -> Shortfall | None:
    """Say what the folder lacks. A run stopped between two stages may lack no stored game."""
    stored = estimates.stored
    extent = _extent(estimates) if stored.is_partial else _imprecision(estimates)
    if extent is None and has_stages_left:
        extent = "It has stages left to play."
    if extent is None and not stored.faults:
        return None
    # That an unfinished run lacks games goes without naming their files.
    unplayed = {f for f in stored.faults if f.kind == "missing" and f.file.startswith(GAMES_FOLDER)}
    faults = [str(fault) for fault in stored.faults if fault not in unplayed]
    if len(faults) > _MOST_FAULTS:
        rest = len(faults) - (_MOST_FAULTS - 1)
        faults[-rest:] = [f"And {rest:,} more, which 'paletti report --json' lists."]
    is_partial = extent is not None
    headline = "This report is partial." if is_partial else "This folder needs repair."
    in_ledger = any(fault.file.startswith(f"{LEDGER_FOLDER}/") for fault in stored.faults)
    harm = "may lack steps of a search" if in_ledger else "other programs may misread the folder"
    if any(fault.file == MANIFEST_FILE for fault in stored.faults):
        harm = "it may not be what its command asked for"
    extent = extent or f"This report has every game, once, but {harm}."
    advice = f"To {'complete' if is_partial else 'repair'} it, run:"
    return Shortfall(headline, extent, tuple(faults), advice, stored, is_partial)


def _imprecision(estimates: Estimates) -> str | None:
    """Say how far a run that was stopped on its way to a precision falls short of it."""
    asked = estimates.stored.manifest.precision_points
    widest = None if asked is None else widest_points(estimates)
    if asked is None or widest is None or widest <= asked:
        return None
    return f"Its shares are known to ±{widest:.3g} percentage points, and ±{asked:g} was asked for."


def _extent(estimates: Estimates) -> str:
    stored, manifest = estimates.stored, estimates.stored.manifest
    used = sum(map(estimates.estimator.games, stored.scenarios))
    extent = f"It rests on {used:,} of the {manifest.total_games:,} games asked for"
    if len(stored.scenarios) > 1:
        paired = "paired" if len(stored.shared) > 1 else "the"
        extent += f": those that {paired} scenarios have in common"
    if left_out := len(manifest.scenarios) - len(stored.scenarios):
        extent += f". It leaves out {counted(left_out, 'scenario')}, for want of games"
    return f"{extent}."


def unfinished_section(headline: str = "This is unfinished.") -> Answer:
    """Stand in for a question that has no result yet."""
    return Answer("Unfinished", headline)


def without_advice(answer: Answer) -> Answer:
    """Keep only the figures of an answer that rests on players who broke the rules."""
    advice = Advice("Play this again, in a new folder", open_until("its players broke a rule"))
    return replace(answer, advice=advice, headline=EARLY_NETS, opening="", reason="", paragraphs=())
