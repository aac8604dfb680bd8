"""The words and units that the sentences, charts and tables of sensitivity share."""

import math

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.sensitivity.claims import Arm, Figure, Reading
from paletti_sim.experiments.sensitivity.drivers import Spread
from paletti_sim.experiments.sensitivity.outcomes import Attempt
from paletti_sim.stats.intervals import normal_reach

ARM_NAMES: dict[Arm, str] = {
    "assumptions": "other assumptions",
    "policy": "another policy",
    "hand_model": "the other hand model",
}
# Standard errors to either end of one interval on its own.
REACH = normal_reach(1)
NO_DRIVER = "none can be named"


def scale_of(figure: Figure) -> int:
    return 100 if figure.unit in ("%", "points") else 1


def amount_of(figure: Figure, reading: Reading) -> Amount:
    unit, is_signed = "" if scale_of(figure) == 1 else figure.unit, len(figure.terms) > 1
    value, error = (scale_of(figure) * part for part in reading or (math.nan, math.nan))
    return Amount(value, value - REACH * error, value + REACH * error, unit, is_signed)


def sizes_of(figure: Figure, spread: Spread | None) -> tuple[Amount, Amount]:
    """The spread between points and the sampling error of one, in the figure's unit."""
    if spread is None:
        return Amount(math.nan), Amount(math.nan, plain=True)
    scale, between = scale_of(figure), spread.between
    return (
        Amount(scale * between.value, scale * between.low, scale * between.high),
        Amount(
            round(scale * spread.sampling, 1 if scale * spread.sampling >= 0.5 else 2), plain=True
        ),
    )


def usual_range(figure: Figure, spread: Spread | None) -> str:
    if spread is None or spread.usual is None:
        return "lost in sampling error"
    return " to ".join(amount_of(figure, (end, math.nan)).text for end in spread.usual)


def figure_name(figure: Figure) -> str:
    return figure.label if figure.unit in figure.label else f"{figure.label} ({figure.unit})"


def drivers_text(attempt: Attempt, figure: Figure, index: int) -> str:
    scale = scale_of(figure)
    named = (
        f"{span.key} ({Amount(scale * effect, signed=True).text})"
        for span, effect in attempt.drivers(index)
    )
    return ", ".join(named) or NO_DRIVER
