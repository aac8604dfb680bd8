"""A sensitivity analysis for programs. Shares are fractions, as in the other summaries."""

import math

from paletti_sim.experiments.sensitivity.arms import model_of
from paletti_sim.experiments.sensitivity.claims import Claim, Reading
from paletti_sim.experiments.sensitivity.outcomes import Attempt, Tried, analysis_in
from paletti_sim.experiments.sensitivity.phrases import REACH
from paletti_sim.experiments.summaries import Document
from paletti_sim.store.results import Results


def sensitivity_summary(results: Results) -> Document:
    """Nothing, for a folder that asks for no analysis."""
    analysis = analysis_in(results)
    if analysis is None:
        return {}
    design, screening = analysis.design, {}
    for arm, screen in analysis.screens.items() if design else ():
        screening[model_of(arm, analysis.record.design.space).word] = {
            "drawn": screen.drawn,
            "kept": len(screen.kept),
            "rejected": dict(sorted(screen.rejected.items())),
        }
    return {
        "claims": [_claim(each) for each in analysis.judged],
        "ranges": [_range(each) for each in analysis.tried if not each.claim.ways],
        "screening": screening,
        "fixed": list(design.space.fixed) if design else [],
    }


def _claim(tried: Tried) -> Document:
    claim = tried.claim
    under = {
        arm: {"outcome": str(each.outcome), **_movement(claim, each), "flip": _flip(claim, each)}
        for arm, each in tried.attempts.items()
    }
    fate = {"claim": claim.text, "kind": claim.kind, "outcome": str(tried.outcome)}
    return {
        "question": tried.question,
        **fate,
        **_figure(claim, claim.lead, claim.own[claim.lead]),
        "under": under,
    }


def _range(tried: Tried) -> Document:
    claim = tried.claim
    under = {arm: _movement(claim, each) for arm, each in tried.attempts.items()}
    return {"question": tried.question, **_figure(claim, 0, claim.own[0]), "under": under}


def _figure(claim: Claim, index: int, reading: Reading) -> Document:
    value, error = reading or (math.nan, math.nan)
    ends = {"value": value, "low": value - REACH * error, "high": value + REACH * error}
    return {"figure": claim.figures[index].label, **(ends if reading else dict.fromkeys(ends))}


def _movement(claim: Claim, attempt: Attempt) -> Document:
    spread, drivers = attempt.spread(claim.lead), attempt.drivers(claim.lead)
    return {
        "points": len(attempt.points),
        "range": list(spread.usual) if spread and spread.usual else None,
        "spread": spread.between.value if spread else None,
        "sampling_error": spread.sampling if spread else None,
        "drivers": [{"key": span.key, "effect": effect} for span, effect in drivers],
    }


def _flip(claim: Claim, attempt: Attempt) -> Document | None:
    if (flip := attempt.flip) is None:
        return None
    figure = _figure(claim, flip.figure, flip.reading)
    return {**figure, "games": flip.games, "assumptions": flip.draw.values}
