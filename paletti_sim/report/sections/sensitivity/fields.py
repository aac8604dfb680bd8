"""A sensitivity analysis in JSON."""

import math

from paletti_sim.experiments.sensitivity.analysis import Analysis, Attempt, Tried
from paletti_sim.experiments.sensitivity.claim import Claim
from paletti_sim.methods.robustness import Reading
from paletti_sim.questions.finding import Document
from paletti_sim.report.content import Context
from paletti_sim.report.sections.sensitivity.claims import REACH, claim_text, figure_label


def sensitivity_fields(analysis: Analysis, _context: Context) -> Document:
    design, screening = analysis.design, {}
    if design:
        for arm, screen in analysis.screens.items():
            screening[design.space.model_of(arm).word] = {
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
    fate = {"claim": claim_text(claim), "kind": claim.kind, "outcome": str(tried.outcome)}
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
    return {"figure": figure_label(claim, index), **(ends if reading else dict.fromkeys(ends))}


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
