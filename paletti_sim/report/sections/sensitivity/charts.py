"""Where a claim flips: its figure at every point, against the assumption that moves it most."""

from paletti_sim.experiments.sensitivity.analysis import Analysis, Tried
from paletti_sim.experiments.sensitivity.assumptions import Arm
from paletti_sim.methods.robustness import Fate
from paletti_sim.report.content import Chart, Panel, Series
from paletti_sim.report.numbers import Amount
from paletti_sim.report.sections.sensitivity.claims import (
    ARM_NAMES,
    amount_of,
    claim_text,
    figure_label,
    figure_name,
    scale_of,
)
from paletti_sim.report.wording import capital, counted, listed
from paletti_sim.scenario.plain_words import name_of
from paletti_sim.stats.intervals import CONFIDENCE

MOST_CHARTS = 5
_FEWEST_CHARTS = 2
# The intervals of more points than this would hide the points.
_MOST_INTERVALS = 80


def claim_charts(analysis: Analysis) -> tuple[Chart, ...]:
    """Draw the claims that flip, or failing those others. Like figures come once a question."""
    drawable = sorted(
        (each for each in analysis.judged if _drawn_arms(each)),
        key=lambda each: (not each.flips, each.claim.kind != "direction"),
    )
    unlike: dict[tuple[int, str], Tried] = {}
    for each in drawable:
        unlike.setdefault((each.claim.question, figure_label(each.claim, each.claim.lead)), each)
    flipping = sum(bool(each.flips) for each in unlike.values())
    chosen = list(unlike.values())[: min(max(flipping, _FEWEST_CHARTS), MOST_CHARTS)]
    return tuple(_chart(each, number) for number, each in enumerate(chosen, 1))


def _drawn_arms(tried: Tried) -> list[Arm]:
    return [arm for arm, each in tried.attempts.items() if len(each.points) and each.screen.spans]


def _chart(tried: Tried, number: int) -> Chart:
    claim = tried.claim
    title = (
        f"{capital(claim_text(claim))}: this is {'firm' if tried.outcome is Fate.HOLDS else 'open'}"
    )
    if arms := listed([ARM_NAMES[arm] for arm in tried.flips]):
        title = f"With {arms}, at some assumptions {claim_text(claim, is_true=False)}"
    caption = (
        f"Each small mark is a set of assumptions, with {counted(claim.games, 'simulated game')} "
        "of each scenario and rotation, against the assumption that moves it most, or is likeliest "
        f"to. Lines are {CONFIDENCE:.0%} intervals, each on its own."
    )
    if len(claim.ways) > 1:
        caption += (
            " The claim can also be true by figures that are not drawn, such as another seat's, "
            "so a mark beyond the line need not be against it."
        )
    panels = tuple(_panel(tried, arm) for arm in _drawn_arms(tried))
    return Chart(f"claim-{number}", "scatter", title, caption, panels, "", "Where it turns")


def _panel(tried: Tried, arm: Arm) -> Panel:
    claim, attempt = tried.claim, tried.attempts[arm]
    side = attempt.flip or next(iter(tried.flips.values()), claim.deciding_side(claim.own))
    figure, fit = claim.figures[side.figure], attempt.fit(side.figure)
    span = attempt.screen.spans[fit.drivers[0].column if fit.drivers else fit.closest]
    columns = attempt.points.values[:, side.figure], attempt.points.errors[:, side.figure]
    amounts = [
        amount_of(figure, (value, error) if error < float("inf") else None)
        for value, error in zip(*(column.tolist() for column in columns), strict=True)
    ]
    if len(amounts) > _MOST_INTERVALS:
        amounts = [Amount(each.value, unit=each.unit, signed=each.signed) for each in amounts]
    places = tuple(draw.values[span.key] for draw in attempt.screen.kept)
    flips = [attempt.flip] if attempt.flip else []
    series = (
        Series("Sets of assumptions", tuple(amounts), places),
        Series(
            "Flip, on fresh seeds" if tried.flips else "",
            tuple(amount_of(figure, flip.reading) for flip in flips),
            tuple(flip.draw.values[span.key] for flip in flips),
        ),
        Series("The study's own table", (amount_of(figure, claim.own[side.figure]),), (span.own,)),
    )
    return Panel(
        f"{capital(ARM_NAMES[arm])}: {attempt.outcome}",
        figure_name(claim, side.figure),
        (),
        series,
        scale_of(figure) * side.threshold,
        across=capital(name_of(span.key)) + ", though no driver" * (not fit.drivers),
    )
