"""How the analysis was made, in the words of its report."""

from paletti_sim.experiments.sensitivity.analysis import Analysis
from paletti_sim.experiments.sensitivity.assumptions import Arm, AssumptionSpace
from paletti_sim.experiments.sensitivity.screening import (
    BANDS,
    SCREEN_GAMES,
    Band,
    bands_for,
)
from paletti_sim.methods.robustness import TOLERANCE
from paletti_sim.report.wording import capital, counted, listed, quoted, sentence

_BAND_LABELS = {
    "minutes": "median minutes",
    "turns": "median turns",
    "collapse": "ends in collapse",
    "red_laid": "red is laid",
    "no_winner": "nobody wins",
    "ground_pillars": "median pillars left on the base",
}


def method_paragraphs(analysis: Analysis) -> tuple[str, ...]:
    meaning = (
        "A claim is a verdict of this report, or the direction of a figure in its headline. It "
        f"holds if the games show it to be true at more than {1 - TOLERANCE:.0%} of the sets of "
        "assumptions, "
        "and no replay overturned it. It flips if it is clearly false at some set, when that "
        "is played again on fresh seeds. Otherwise it is undecided, and more games may settle it."
    )
    if analysis.design is None or not analysis.screens:
        return (meaning,)
    space = analysis.design.space
    notes = (_points(analysis), _arms(analysis, space), _moved_bands(analysis))
    return (meaning, *filter(None, notes))


def _points(analysis: Analysis) -> str:
    screen = analysis.screens["assumptions"]
    fitted = sum(span.is_fitted for span in screen.spans)
    ranges = "their declared ranges" + (
        f" ({fitted} of them measured or fitted to a log)" if fitted else ""
    )
    return (
        f"A set gives all {len(screen.spans)} open assumptions new values within {ranges}. It is "
        f"kept if {SCREEN_GAMES} games of the default table stay inside plausible bands, which "
        f"are guesses too: {_kept(analysis, 'assumptions')}. The sets and replays took "
        f"{counted(analysis.games, 'simulated game')}, beside the study's own."
    )


def _kept(analysis: Analysis, arm: Arm) -> str:
    screen = analysis.screens[arm]
    text = f"{len(screen.kept)} of the {screen.drawn:,} drawn were kept"
    is_short = len(screen.kept) < analysis.spec.points
    return f"{text}, and then drawing stopped at its limit" if is_short else text


def _arms(analysis: Analysis, space: AssumptionSpace) -> str:
    clauses = []
    if swaps := analysis.swaps:
        swapped = listed([f"{quoted(new)} in place of {quoted(old)}" for old, new in swaps])
        clauses.append(f"another policy is {swapped}, at the same sets")
    if "learned" in analysis.screens:
        clauses.append("the three trainings of the learned players take turns at those sets too")
    if "hand_model" in analysis.screens:
        model, kept = quoted(space.other_model.word), _kept(analysis, "hand_model")
        clauses.append(f"the other hand model is {model}, at sets of its own: {kept}")
    if any(len(each.attempts) < len(analysis.spec.arms) for each in analysis.tried):
        clauses.append("a claim is not tried in a way that would undo the very thing it is about")
    if space.fixed:
        clauses.append(f"{counted(len(space.fixed), 'assumption')} stayed fixed, as --json lists")
    return " ".join(map(sentence, clauses))


def _moved_bands(analysis: Analysis) -> str:
    own = analysis.screens["assumptions"].own
    moved = [
        f"{_BAND_LABELS[band.key]}: {own[band.key]:.3g}{band.unit}, so {band_text(band)} "
        f"in place of {band_text(declared)}"
        for declared, band in zip(BANDS, bands_for(own), strict=True)
        if band != declared
    ]
    if not moved:
        return ""
    return (
        "At this study's own assumptions the default table misses a band, so sets were asked "
        f"to resemble that table instead. {capital('; '.join(moved))}."
    )


def band_text(band: Band) -> str:
    return f"{band.low:g} to {band.high:g}{band.unit}"
