"""What does the log tell us? Each assumption before and after it, and what it cannot tell."""

from collections.abc import Sequence

import numpy as np

from paletti_sim.questions.finding import Document
from paletti_sim.report.advice import Advice, Trust, depends, open_until
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Datum, Panel, Series
from paletti_sim.report.numbers import MINUS, Amount
from paletti_sim.report.plain_words import name_of
from paletti_sim.report.wording import counted, listed, quoted, sentence
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.text import show_value
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.searches.calibration.design import MOST_GAMES_A_DRAW, FitDesign
from paletti_sim.searches.calibration.fit import Fit, FitVerdict, Parameter, ParameterPair
from paletti_sim.searches.calibration.posterior import ENDS
from paletti_sim.searches.calibration.priors import PACE, TIMING_KEYS

_MOST_PAIRS = 3
# The columns of a log in which each assumption shows.
_SHOWS_IN = {
    "jolt": ("turns", "ending"),
    "slip": ("turns", "ending"),
    "eye_mm": ("top_floor", "aborts"),
    "reaction": ("ending", "aborts"),
    PACE: ("minutes", "turns"),
}
_PACE_MEANING = "How long every action takes, against what was assumed"
_POSTERIOR_LEGEND = (
    "Ranges in brackets are 95% posterior intervals: where the value probably lies, given the log, "
    "the priors and the model. It takes more logged games to narrow them."
)


def calibration_section(fit: Fit, _context: Context) -> Answer:
    tellers = (_distrust, _found, _loose, _confounded, _edges, _paces)
    text, trust = _advice(fit)
    informed = sum(each.is_informed for each in fit.parameters)
    return Answer(
        verdict=str(fit.verdict),
        advice=Advice(text, trust, f"{informed} of {len(fit.parameters)}", "assumptions narrow"),
        headline=" ".join(filter(None, (tell(fit) for tell in tellers))),
        reason=_what_next(fit),
        paragraphs=tuple(filter(None, (_method(fit), _reading(fit), _left_alone(fit)))),
        charts=(_interval_chart(fit),),
        tables=(_table(fit),),
        legend=_POSTERIOR_LEGEND,
    )


def calibration_fields(fit: Fit, _context: Context) -> Document:
    return {
        "games": len(fit.design.log),
        "simulated": fit.design.simulated,
        "reproduced": not fit.misfits,
        "parameters": {
            each.key: dict(zip(("median", "low", "high"), each.estimate, strict=True))
            | {"written": each.written, "informed": each.is_informed, "edge": each.edge}
            for each in fit.parameters
        },
        "confounded": [
            {"keys": [pair.first.key, pair.second.key], "correlation": pair.correlation}
            for pair in fit.pairs
            if pair.is_confounded
        ],
        "checks": [
            {
                "players": each.cohort.players,
                "hands": each.cohort.hands,
                "figure": each.figure.key,
                "games": each.games,
                "observed": each.observed,
                "predicted": each.predicted,
                **dict(zip(("low", "high"), each.ends, strict=True)),
                "misfit": each.is_misfit,
            }
            for each in fit.checks
        ],
    }


def for_this_log(*, is_firm: bool) -> Trust:
    close_call = open_until("another seed could differ, so log more games or give more --draws")
    return Trust(Confidence.FIRM, "That holds for this log.") if is_firm else close_call


def the_log(design: FitDesign) -> str:
    return "the simulated log" if design.simulated else "the log"


def logged_games(design: FitDesign) -> str:
    games = len(design.log)
    if design.simulated:
        return f"{counted(games, 'game')} of a simulated log"
    return counted(games, "logged game")


def log_more(fit: Fit, wanted: Sequence[Parameter]) -> str:
    """Name the games that would narrow these, and the columns that most of them lack so far."""
    games, columns = fit.design.parsed_log.games, dict[str, None]()
    kinds = {each.key: each.key.removeprefix("hands.").rpartition(".")[0] for each in wanted}
    for key, kind in kinds.items():
        own = [game for game in games if key == PACE or game.hands == kind]
        for column in _SHOWS_IN[key.rpartition(".")[2]]:
            if 2 * sum(getattr(game, column) is None for game in own) >= len(own):
                columns[column.replace("_", " ")] = None
    named = list(dict.fromkeys(filter(None, kinds.values())))
    hands = f" with {listed(named)} hands" if 0 < len(named) < len(fit.design.parts) else ""
    return f"log more games{hands}" + (f", and note their {listed(list(columns))}" * bool(columns))


def _advice(fit: Fit) -> tuple[str, Trust]:
    more, others = (
        open_until(log_more(fit, fit.loose)),
        depends("the model", "other values fit too"),
    )
    return {
        FitVerdict.MISFIT: ("Do not use this fit", for_this_log(is_firm=fit.is_firm)),
        FitVerdict.TOO_LITTLE: ("Log more games", more),
        FitVerdict.PARTLY: ("Use fitted.toml, with care", more if fit.loose else others),
        FitVerdict.FITTED: ("Use fitted.toml", for_this_log(is_firm=fit.is_firm)),
    }[fit.verdict]


def _what_next(fit: Fit) -> str:
    if fit.misfits:
        return ""
    if not fit.settings:
        return "So fitted.toml holds only the assumptions that you gave."
    use = (
        "To use the fit, give this folder's fitted.toml to any command, with your rules and seats: "
        "'paletti study fitted.toml'."
    )
    if pace := [each for each in fit.parameters if each.key == PACE and each.is_informed]:
        is_counted = any(game.minutes and game.turns for game in fit.design.log)
        use += "" if is_counted else f" To tell slow play from long games, {log_more(fit, pace)}."
    return use


def _distrust(fit: Fit) -> str:
    warning = f"The model cannot produce {the_log(fit.design)}, so do not rely on these values."
    return warning if fit.misfits else ""


def _found(fit: Fit) -> str:
    found = [f"{_short(each)} is {_after(each)}" for each in fit.parameters if each.is_informed]
    games = logged_games(fit.design)
    return f"From {games}, {listed(found)}." if found else f"Little can be learnt from {games}."


def _loose(fit: Fit) -> str:
    if not fit.loose:
        return ""
    text = f"{the_log(fit.design)} cannot pin down {listed(list(map(_short, fit.loose)))}"
    is_kept = all(each.key not in fit.posterior.chosen for each in fit.loose)
    return sentence(text + ", which the fit leaves as assumed" * is_kept)


def _confounded(fit: Fit) -> str:
    pairs = [
        f"{_short(pair.first)} from {_short(pair.second)} (correlation {_correlation(pair)})"
        for pair in fit.pairs
        if pair.is_confounded
    ]
    if len(pairs) > _MOST_PAIRS:
        pairs[_MOST_PAIRS:] = [counted(len(pairs) - _MOST_PAIRS, "more pair")]
    return f"It cannot tell apart {listed(pairs)}: one can make up for the other." if pairs else ""


def _edges(fit: Fit) -> str:
    edges = [
        f"the {each.edge} edge for {_short(each)} "
        f"({show_value(each.prior.low if each.edge == 'lower' else each.prior.high)})"
        for each in fit.parameters
        if each.edge
    ]
    warning = f"The fit presses on {listed(edges)}, so the truth may lie beyond what was tried."
    return warning if edges else ""


def _paces(fit: Fit) -> str:
    warning = "The kinds of hands play at different paces, and the one pace is a compromise."
    return warning if fit.posterior.paces_differ else ""


def _method(fit: Fit) -> str:
    design = fit.design
    games = sum(design.draws * part.repeats * part.games_played for part in design.parts)
    text = (
        f"For each kind of hands, {design.draws:,} sets of values were drawn from the priors: the "
        "plausible ranges, widened. Each played logs with the same numbers of games and players, "
        f"and the same blank cells, as {the_log(design)}: {games:,} games in all. The values whose "
        "logs came nearest, corrected for what still differed, are the posterior. This is "
        "approximate Bayesian computation."
    )
    if any(part.games_played < sum(len(c.sheet) for c in part.cohorts) for part in design.parts):
        text += (
            f" The imitations stop at about {MOST_GAMES_A_DRAW} games for each kind of hands, so "
            "the intervals are wider than so long a log deserves."
        )
    return text


def _reading(fit: Fit) -> str:
    return (
        "Each interval holds 95% of one posterior, taken alone. The values written are plausible "
        "together, and beside those left as assumed, so they may differ from the medians. All "
        f"of it supposes that everybody played as {quoted(fit.start.seats[0].policy)}, with the "
        "rules, pieces and efforts listed below. "
        "An error in those is absorbed by the fitted values: they make the model behave like the "
        "logged table, and do not measure anybody's hands."
    )


def _left_alone(fit: Fit) -> str:
    design = fit.design
    if PACE not in design.fitted:
        cause = f"{the_log(design)} has no minutes" if design.paced else "every timing was set"
        return f"The pace is not fitted, as {cause}."
    kept = [key for key in TIMING_KEYS if key not in design.paced]
    return (
        f"The pace scales every timing but {listed(list(map(name_of, kept)))}, as set."
        if kept
        else ""
    )


def _before(parameter: Parameter) -> Amount:
    median, low, high = parameter.prior.value_at(np.array((0.5, *ENDS))).tolist()
    return Amount(median, low, high, fine=True)


def _after(parameter: Parameter) -> Amount:
    median, low, high = parameter.estimate
    return Amount(median, low, high, fine=True)


def _correlation(pair: ParameterPair) -> str:
    return f"{pair.correlation:+.2f}".replace("-", MINUS)


def _short(parameter: Parameter) -> str:
    return "pace" if parameter.key == PACE else name_of(parameter.key)


def _interval_chart(fit: Fit) -> Chart:
    units = {setting.key: setting.unit for setting in list_settings(fit.start)}
    panels = tuple(
        Panel(
            _short(each),
            units.get(each.key, "times the assumed seconds"),
            ("Before the log", "After it"),
            (Series("", (_before(each), _after(each))),),
            reference=each.prior.assumed,
        )
        for each in fit.parameters
    )
    informed = sum(each.is_informed for each in fit.parameters)
    title = f"{the_log(fit.design)} narrows {informed} of {counted(len(panels), 'assumption')}"
    caption = f"Medians and 95% intervals, before and after {logged_games(fit.design)}."
    return Chart("posteriors", "rows", title.capitalize(), caption, panels, "", "Assumed so far")


def _table(fit: Fit) -> DataTable:
    meanings = {setting.key: setting.meaning for setting in list_settings(fit.start)}
    rows: tuple[tuple[Datum, ...], ...] = tuple(
        (
            each.key,
            show_value(each.prior.assumed),
            f"{show_value(each.prior.low)} to {show_value(each.prior.high)}",
            _after(each),
            show_value(each.written),
            f"{each.width:.0%}",
            meanings.get(each.key, _PACE_MEANING),
        )
        for each in fit.parameters
    )
    columns = ("Assumption", "Assumed", "Prior", "Posterior", "Written", "Width left", "Meaning")
    note = (
        "The width left is that of the posterior's interval, as a share of the prior's. Both are "
        "measured in quantiles of the prior, not in the assumption's own unit."
    )
    return DataTable("parameters", "The fitted assumptions", columns, rows, note)
