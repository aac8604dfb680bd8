"""Claims and their figures in words and units, for the sentences and tables alike."""

import math

from paletti_sim.estimate.intervals import normal_reach
from paletti_sim.estimate.metrics import catalogue
from paletti_sim.experiments.sensitivity.analysis import Attempt
from paletti_sim.experiments.sensitivity.assumptions import Arm
from paletti_sim.experiments.sensitivity.claim import Claim, Figure, Topic
from paletti_sim.methods.robustness import Reading
from paletti_sim.report.numbers import POINTS, Amount
from paletti_sim.report.wording import quoted
from paletti_sim.scorecard.tables import Table

ARM_NAMES: dict[Arm, str] = {
    "assumptions": "other assumptions",
    "policy": "another policy",
    "hand_model": "the other hand model",
    "learned": "learned players",
}
# Standard errors to either end of one interval on its own.
REACH = normal_reach(1)
_METRIC_LABELS = {key: each.label for key, each in (catalogue(3) | catalogue(4)).items()}
_SKILL_LABELS = {
    **dict.fromkeys(("hands", "choices", "alike"), "Hands minus choices"),
    "hands_buy": "Better hands buy",
    "choices_buy": "Better choices buy",
    "child_wins": "A child wins",
}


def claim_text(claim: Claim, *, is_true: bool = True) -> str:
    """Word a claim, or else what happens where it is false."""
    if (topic := claim.topic) is None:
        return claim.text if is_true else f"it is false that {claim.text}"
    if topic.table:
        return _cell_text(topic, topic.table, is_true=is_true)
    key, variant = claim.figures[0].terms[0][1], quoted(topic.variant)
    wins = _METRIC_LABELS[key].lower()
    is_up = (bool(claim.ways) and claim.ways[0][0].sign > 0) == is_true
    often, no = f"{'more' if is_up else 'less'} often", "" if is_true else "no longer "
    subject = wins.replace(" wins", "'s wins go") if "_wins" in key else f"{quoted(wins)} goes"
    even = "seat order is {}fair" if key.startswith("seat_") else "the players are {}even"
    mattering = (f"{variant} hardly matters", f"{variant} matters")
    text = {
        "even": even.format("un" * (not is_true)),
        "uneven": even.format("un" * is_true),
        "standing": f"{wins.removesuffix(' wins')} is {'ahead' if is_up else 'behind'}",
        "matters": mattering[is_true],
        "negligible": mattering[not is_true],
        "moves": f"{subject} {'up' if is_up else 'down'} under {variant}",
        "range": quoted(wins),
        "smaller_gap": f"{variant} leaves a {'smaller' if is_true else 'larger'} seat gap",
        "hands": f"hands {no}outweigh choices by more than the margin",
        "choices": f"choices {no}outweigh hands by more than the margin",
        "alike": f"hands and choices {no}count alike",
        "hands_buy": f"better hands win {often}",
        "choices_buy": f"better choices win {often}",
        "child_wins": f"a child wins {often}",
    }[topic.name]
    return f"{text} with {topic.case}" if topic.case else text


def _cell_text(topic: Topic, table: Table, *, is_true: bool) -> str:
    state = topic.name if is_true else f"not {topic.name}"
    under = "without" if topic.is_printed else "under"
    return f"{quoted(topic.goal)} is {state} {under} {quoted(topic.variant)} ({table_words(table)})"


def figure_label(claim: Claim, index: int) -> str:
    figure = claim.figures[index]
    if claim.topic is None:
        return figure.label
    labels = [_METRIC_LABELS[key] for _, key, _ in figure.terms]
    if claim.topic.name == "smaller_gap":
        before, after = (label.removesuffix(" wins") for label in labels)
        return f"{before}'s gap, less {after.lower()}'s after"
    return _SKILL_LABELS.get(claim.topic.name, labels[0] + ", change" * _is_change(figure))


def figure_name(claim: Claim, index: int) -> str:
    label, unit = figure_label(claim, index), _unit(claim.figures[index])
    return label if unit in label else f"{label} ({unit})"


def _is_change(figure: Figure) -> bool:
    return any(weight < 0 for _, _, weight in figure.terms)


def _unit(figure: Figure) -> str:
    return POINTS if figure.unit == "points" else figure.unit


def scale_of(figure: Figure) -> int:
    return 100 if figure.unit in ("%", "points") else 1


def amount_of(figure: Figure, reading: Reading) -> Amount:
    unit, is_signed = "" if scale_of(figure) == 1 else _unit(figure), _is_change(figure)
    value, error = (scale_of(figure) * part for part in reading or (math.nan, math.nan))
    low, high = value - REACH * error, value + REACH * error
    if unit == "%" and not is_signed:
        low, high = max(low, 0), min(high, 100)
    return Amount(value, low, high, unit, is_signed)


def usual_range(attempt: Attempt) -> str:
    """Word where the claim's figure lies at nine sets in ten."""
    claim, spread = attempt.claim, attempt.spread(attempt.claim.lead)
    if spread is None or spread.usual is None:
        return "lost in sampling error"
    figure = claim.figures[claim.lead]
    return " to ".join(amount_of(figure, (end, math.nan)).text for end in spread.usual)
