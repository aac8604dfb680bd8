"""Can the model produce the log? What was logged, beside what the fitted model predicts."""

import numpy as np

from paletti_sim.experiments.amounts import UNKNOWN, Amount
from paletti_sim.experiments.content import Answer, Cell, Chart, Panel, Series, Table, Tag
from paletti_sim.experiments.fitting.checks import FIGURES, LEVEL, Check, Pool
from paletti_sim.experiments.fitting.phrases import logged_games, the_log
from paletti_sim.experiments.fitting.record import Fit
from paletti_sim.experiments.fitting.shapes import shape_chart
from paletti_sim.experiments.wording import counted, sentence
from paletti_sim.scenario.text import show_value

_MOST_NAMED = 3
# Each kind of hands is checked on its own, and with fewer games than this almost any passes.
_FEW_GAMES = 10


def answer_prediction(title: str, fit: Fit) -> Answer:
    tag = Tag("Reproduced", "calm")
    if fit.misfits:
        tag = Tag("Not reproduced", "alert")
    elif _most_games(fit) < _FEW_GAMES:
        tag = Tag("Barely tested", "open")
    method = (
        f"The fitted model wrote {len(fit.replicas):,} fresh logs like {the_log(fit.design)}, each "
        f"at one draw of the posterior. The predicted ranges are set so that {LEVEL:.0%} of those "
        "logs have every figure inside its range at once. Passing shows that the model can "
        "produce these figures, not that it does so for the right reasons."
    )
    advice = (
        "Look first at the log: a turn is one player's go, blue is floor 1, and minutes include "
        "setting up. Then try the rules that were really played, another policy in --seats, or "
        "measured pieces."
    )
    return Answer(
        question=title,
        tag=tag,
        headline=_headline(fit),
        paragraphs=(method, *([advice] if fit.misfits else [])),
        charts=(_chart(fit), *shape_chart(fit)),
        tables=(_table(fit), _log_table(fit)),
    )


def _headline(fit: Fit) -> str:
    log, misfits = the_log(fit.design), fit.misfits
    if not misfits:
        text = sentence(f"{log} lies within the fitted model's predictions, {_on(fit.checks, fit)}")
        games = f"only {logged_games(fit.design)}"
        if len(fit.design.parts) > 1:
            games = f"at most {counted(_most_games(fit), 'game')} for each kind of hands"
        weak = f" With {games}, that is a weak test."
        return text + (weak if _most_games(fit) < _FEW_GAMES else "")
    named = [
        f"{_where(each)}, the "
        f"{each.figure.name} is {_observed(each).text}, where it predicts "
        f"{_predicted(each).interval}{_predicted(each).unit}."
        for each in misfits[:_MOST_NAMED]
    ]
    return " ".join([f"The model cannot produce {log}: it misses {_on(misfits, fit)}.", *named])


def _where(check: Check) -> str:
    if isinstance(check.cohort, Pool):
        return f"Over all player counts with {check.cohort.hands} hands"
    return f"With {check.cohort.players} players and {check.cohort.hands} hands"


def _most_games(fit: Fit) -> int:
    return max(sum(len(cohort.sheet) for cohort in part.cohorts) for part in fit.design.parts)


def _on(checks: list[Check], fit: Fit) -> str:
    return f"on {len(checks)} of {counted(len(fit.checks), 'figure')}"


def _amount(check: Check, *values: float) -> Amount:
    value, *ends = (each * (100 if check.figure.is_share else 1) for each in values)
    low, high = ends or (np.nan, np.nan)
    return Amount(value, low, high, "%" if check.figure.is_share else "")


def _observed(check: Check) -> Amount:
    return _amount(check, check.observed)


def _predicted(check: Check) -> Amount:
    return _amount(check, check.predicted, *check.ends)


def _chart(fit: Fit) -> Chart:
    cohorts, panels = dict.fromkeys(each.cohort for each in fit.checks), []
    log = the_log(fit.design).removeprefix("the ").capitalize()
    for figure in FIGURES:
        if own := {each.cohort: each for each in fit.checks if each.figure is figure}:
            blank = Amount(np.nan, unit="%" if figure.is_share else "")
            series = tuple(
                Series(name, tuple(amount(own[c]) if c in own else blank for c in cohorts))
                for name, amount in (("Predicted", _predicted), (log, _observed))
            )
            labels = tuple(cohort.label for cohort in cohorts)
            tables = [each for each in own.values() if not isinstance(each.cohort, Pool)]
            tables = tables or list(own.values())  # A spread of lone games exists only pooled.
            logged = [_observed(each).value for each in tables]
            average = float(np.average(logged, weights=[each.games for each in tables]))
            panels.append(Panel(figure.name.capitalize(), "", labels, series, average))
    inside = len(fit.checks) - len(fit.misfits)
    title = f"The predicted range holds {inside} of {counted(len(fit.checks), 'figure')}"
    caption = f"{logged_games(fit.design)}. Lines are {LEVEL:.0%} ranges, which hold together."
    return Chart("predictions", "rows", title, caption, tuple(panels), "", f"{log}, on average")


def _table(fit: Fit) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            each.cohort.label,
            each.figure.name.capitalize(),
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
    return Table("predictions", title, columns, rows, note, grouped=True)


def _log_table(fit: Fit) -> Table:
    rows = tuple(
        tuple(UNKNOWN if cell is None else show_value(cell) for cell in entry)
        for entry in fit.design.log
    )
    columns = ("Players", "Hands", "Minutes", "Turns", "Top floor", "Ending")
    title = f"{the_log(fit.design).capitalize()}, as it was read"
    return Table("log", title, columns, rows, detail=True)
