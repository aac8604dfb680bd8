"""Can the model produce the log? What was logged, beside what the fitted model predicts."""

import numpy as np

from paletti_sim.report.advice import Advice, open_until
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Datum, Panel, Series
from paletti_sim.report.numbers import Amount
from paletti_sim.report.sections.calibration.parameters import (
    for_this_log,
    log_more,
    logged_games,
    the_log,
)
from paletti_sim.report.wording import counted, sentence
from paletti_sim.searches.calibration.design import Cohort
from paletti_sim.searches.calibration.fit import FEW_GAMES, CheckVerdict, Fit
from paletti_sim.searches.calibration.predictive_check import (
    CHECK_LEVEL,
    CHECKED_FIGURES,
    Pool,
    PredictiveCheck,
)

_FIGURES = {
    "minutes": "mean length in minutes",
    "turns": "mean number of turns",
    "turns_spread": "spread of the turns",
    "top_floor": "mean top floor",
    "red": "share that reach red",
    "collapse": "share that collapse",
    "aborts": "mean number of aborts",
}
_MOST_NAMED = 3


def prediction_section(fit: Fit, _context: Context) -> Answer:
    found = for_this_log(is_firm=fit.is_check_firm)
    text, trust = {
        CheckVerdict.REPRODUCED: ("Keep the model: it can produce the log", found),
        CheckVerdict.MISFIT: ("Check the log, the rules and the players", found),
        CheckVerdict.BARELY_TESTED: ("Log more games", open_until(log_more(fit, fit.parameters))),
    }[fit.check_verdict]
    inside = f"{len(fit.checks) - len(fit.misfits)} of {len(fit.checks)}"
    method = (
        f"The fitted model wrote {len(fit.replicas):,} fresh logs like {the_log(fit.design)}, each "
        f"at one draw of the posterior. The predicted ranges are set so that {CHECK_LEVEL:.0%} of "
        "those logs have every figure inside its range at once. Passing shows that the model can "
        "produce these figures, not that it does so for the right reasons."
    )
    advice = (
        "Look first at the log: a turn is one player's go, blue is floor 1, and minutes include "
        "setting up. Then try the rules that were really played, another policy in --seats, or "
        "measured pieces."
    )
    return Answer(
        verdict=str(fit.check_verdict),
        advice=Advice(text, trust, inside, "figures are as predicted"),
        headline=_headline(fit),
        reason=advice if fit.misfits else "",
        paragraphs=(method,),
        charts=(_chart(fit),) if fit.checks else (),
        tables=(_table(fit),),
    )


def _headline(fit: Fit) -> str:
    log, misfits = the_log(fit.design), fit.misfits
    if not misfits:
        text = sentence(f"{log} lies within the fitted model's predictions, {_on(fit.checks, fit)}")
        games = f"only {logged_games(fit.design)}"
        if len(fit.design.parts) > 1:
            games = f"at most {counted(fit.most_games, 'game')} for each kind of hands"
        weak = f" With {games}, that is a weak test."
        return text + (weak if fit.most_games < FEW_GAMES else "")
    named = [
        f"{_where(each)}, the "
        f"{_FIGURES[each.figure.key]} is {_observed(each).text}, where it predicts "
        f"{_predicted(each).interval}{_predicted(each).unit}."
        for each in misfits[:_MOST_NAMED]
    ]
    return " ".join([f"The model cannot produce {log}: it misses {_on(misfits, fit)}.", *named])


def _where(check: PredictiveCheck) -> str:
    if isinstance(check.cohort, Pool):
        return f"Over all player counts with {check.cohort.hands} hands"
    return f"With {check.cohort.players} players and {check.cohort.hands} hands"


def _on(checks: list[PredictiveCheck], fit: Fit) -> str:
    return f"on {len(checks)} of {counted(len(fit.checks), 'figure')}"


def _amount(check: PredictiveCheck, *values: float) -> Amount:
    value, *ends = (each * (100 if check.figure.is_share else 1) for each in values)
    low, high = ends or (np.nan, np.nan)
    return Amount(value, low, high, "%" if check.figure.is_share else "")


def _observed(check: PredictiveCheck) -> Amount:
    return _amount(check, check.observed)


def _predicted(check: PredictiveCheck) -> Amount:
    return _amount(check, check.predicted, *check.ends)


def _chart(fit: Fit) -> Chart:
    cohorts, panels = dict.fromkeys(each.cohort for each in fit.checks), []
    log = the_log(fit.design).removeprefix("the ").capitalize()
    for figure in CHECKED_FIGURES:
        if own := {each.cohort: each for each in fit.checks if each.figure is figure}:
            blank = Amount(np.nan, unit="%" if figure.is_share else "")
            series = tuple(
                Series(name, tuple(amount(own[c]) if c in own else blank for c in cohorts))
                for name, amount in (("Predicted", _predicted), (log, _observed))
            )
            labels = tuple(map(_label, cohorts))
            tables = [each for each in own.values() if not isinstance(each.cohort, Pool)]
            tables = tables or list(own.values())  # A spread of lone games exists only pooled.
            logged = [_observed(each).value for each in tables]
            average = float(np.average(logged, weights=[each.games for each in tables]))
            panels.append(Panel(_FIGURES[figure.key].capitalize(), "", labels, series, average))
    inside = len(fit.checks) - len(fit.misfits)
    title = f"The predicted range holds {inside} of {counted(len(fit.checks), 'figure')}"
    caption = (
        f"{logged_games(fit.design)}. Lines are {CHECK_LEVEL:.0%} ranges, which hold together."
    )
    return Chart("predictions", "rows", title, caption, tuple(panels), "", f"{log}, on average")


def _table(fit: Fit) -> DataTable:
    rows: tuple[tuple[Datum, ...], ...] = tuple(
        (
            _label(each.cohort),
            _FIGURES[each.figure.key].capitalize(),
            each.games,
            _observed(each),
            _predicted(each),
            "misfit" if each.is_misfit else "within",
        )
        for each in fit.checks
    )
    columns = ("Table", "Figure", "Games", "Logged", "Predicted", "Outcome")
    title = f"Predicted against {the_log(fit.design)}"
    note = "A spread is a standard deviation. Games are those that have the cell filled in."
    return DataTable("predictions", title, columns, rows, note, grouped=True)


def _label(cohort: Cohort | Pool) -> str:
    return f"All player counts, {cohort.hands}" if isinstance(cohort, Pool) else cohort.label
