"""What did the log change, and can the model produce it? Both are read from the stored fit."""

from collections import Counter
from collections.abc import Iterator, Sequence

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.status import Status
from paletti_sim.playtests.log import lacks_culprits, named_culprits
from paletti_sim.playtests.seating import (
    company,
    is_family,
    is_mixed,
    kinds_in,
    seats_in,
    watched_seats,
)
from paletti_sim.questions.finding import Finding, Listing, Plot, Point, Quantity, Statement
from paletti_sim.questions.guesses import people_with
from paletti_sim.runner.run import Run
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario
from paletti_sim.scenario.text import show_value
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.searches.calibration.design import MOST_GAMES_A_DRAW, Cohort, FitDesign
from paletti_sim.searches.calibration.fit import Fit
from paletti_sim.searches.calibration.predictive_check import CHECK_LEVEL, Check
from paletti_sim.searches.calibration.priors import PACE, TIMING_KEYS, Prior

_VERDICTS = {
    Status.MET: "Fitted",
    Status.BORDERLINE: "Partly fitted",
    Status.OPEN: "Too little",
    Status.MISSED: "Not to be trusted",
}
# The columns of a log in which each assumption shows.
_SHOWS_IN = {
    "jolt": ("turns", "ending"),
    "slip": ("turns", "ending"),
    "eye_mm": ("top_floor", "aborts"),
    "reaction": ("ending", "aborts"),
    PACE: ("minutes", "turns"),
}
# Each kind of hands is checked on its own, and with fewer games than this almost any passes.
_FEW_GAMES = 10
_MOST_TOLD = 3
_NOTICED_PACE = 0.05
_NO_UNIT = Statement("calibration.unit.none")


def ask_calibration(design: FitDesign, fit: Fit, run: Run) -> Finding:
    log = log_named(design)
    lead = max(design.cohorts, key=lambda c: (_has_a_child(c.hands), len(c.sheet)))
    start = run.manifest.scenarios[lead.assumed]
    # The fitted tables are played after the fit is stored, and may lag behind a top-up.
    is_played = all(
        each.fitted in run.stored.scenarios
        and run.stored.games_of(each.fitted) >= run.manifest.games
        for each in design.cohorts
    )
    has_child = any(is_family(each.hands) for each in design.cohorts)
    changes = _changes(fit, has_child) or [Statement("calibration.as_assumed", log=log)]
    answer = [Statement("calibration.misfit", log=log)] * bool(fit.misfits) + changes[:_MOST_TOLD]
    if fit.status is Status.OPEN:
        answer = [Statement("calibration.too_little", log=log)]
    elif is_played:
        answer += _of_the_child(fit, lead, run.estimates) if has_child else []
        answer.append(_before_and_after(lead, log, run.estimates))
    answer += [Statement("calibration.no_culprit")] * lacks_culprits(design.games)
    steps = list(_next_steps(fit, design, start))
    has_values = any(each.chosen is not None for each in fit.parameters.values())
    use = Statement("calibration.use" if has_values else "calibration.nothing_written")
    return Finding(
        verdict=_VERDICTS[fit.status],
        answer=answer,
        advice=Statement(f"calibration.advice.{fit.status}"),
        trust=_trust(fit),
        details=[*changes[_MOST_TOLD:], *_doubts(fit), *([] if fit.misfits else [*steps, use])],
        method=list(_method(design, start)),
        views=[_games_chart(lead, run.estimates)] if is_played else [],
        listings=[_guesses_table(fit)],
        fields={
            "games": len(design.log),
            "simulated": design.simulated,
            "reproduced": not fit.misfits,
            "parameters": {
                key: each.model_dump(include={"median", "low", "high", "informed", "edge"})
                | {"written": each.written}
                for key, each in fit.parameters.items()
            },
            "confounded": [pair.model_dump(mode="json") for pair in fit.confounded],
        },
        is_finished=is_played,
    )


def ask_prediction(design: FitDesign, fit: Fit, run: Run) -> Finding:
    log = log_named(design)
    most_games = max(Counter(company(entry.hands) for entry in design.log).values())
    is_weak = most_games < _FEW_GAMES or len(fit.checks) < 2  # One figure is simply fitted.
    status = Status.MISSED if fit.misfits else Status.OPEN if is_weak else Status.MET
    misses = [
        Statement(
            f"prediction.miss.{each.figure}",
            table=table_named(each.players, each.hands),
            who=_watched(each),
            logged=_logged(each),
            predicted=_predicted(each),
        )
        for each in fit.misfits[:_MOST_TOLD]
    ]
    weak = Statement("prediction.weak", games=most_games, enough=_FEW_GAMES)
    return Finding(
        verdict=status.word("Reproduced", "Not reproduced", "Barely tested"),
        answer=[Statement(f"prediction.{status}", log=log), *misses],
        advice=Statement(f"prediction.advice.{status}"),
        trust=(Confidence.OPEN, weak if most_games < _FEW_GAMES else Statement("prediction.thin"))
        if status is Status.OPEN
        else trust_in("check", is_firm=fit.is_check_firm),
        details=[Statement("prediction.look_first")] * bool(fit.misfits),
        method=[Statement("prediction.method", logs=fit.replicas, level=CHECK_LEVEL)],
        views=[_checks_chart(fit.checks)] if fit.checks else [],
        listings=[_checks_table(fit.checks)],
        fields={
            "checks": [
                c.model_dump(exclude={"distance"}) | {"misfit": c.misfit} for c in fit.checks
            ]
        },
    )


def log_named(design: FitDesign) -> Statement:
    return Statement("calibration.log.simulated" if design.simulated else "calibration.log.real")


def table_named(players: int | None, hands: str) -> Statement:
    if is_mixed(hands):
        return _mixed_table(players, hands)
    facts = {"players": players, "who": people_with(hands)}
    return Statement("calibration.table" if players else "calibration.all_tables", **facts)


def _mixed_table(players: int | None, hands: str) -> Statement:
    if not players:
        return Statement("calibration.mixed.all", who=list(map(people_with, kinds_in(hands))))
    if _has_a_child(hands) and kinds_in(hands)[1:] == [DEFAULT_HANDS]:
        case = "pair" if players == 2 else "family"
        seat = watched_seats(hands)[0]
        return Statement(f"calibration.mixed.{case}", adults=players - 1, seat=seat)
    seats = ["adult" if kind == DEFAULT_HANDS else kind for kind in seats_in(hands)]
    return Statement("calibration.mixed.other", players=players, seats=", ".join(seats))


def _has_a_child(hands: str) -> bool:
    """Whether just one child sits among others."""
    return is_mixed(hands) and seats_in(hands).count(CHILD) == 1


def _watched(check: Check) -> Statement:
    return people_with(kinds_in(check.hands)[0])


def trust_in(answer: str, *, is_firm: bool) -> tuple[Confidence, Statement]:
    if is_firm:
        return Confidence.FIRM, Statement(f"calibration.firm.{answer}")
    return Confidence.OPEN, Statement(f"calibration.close_call.{answer}")


def _guess(prior: Prior) -> Statement:
    return Statement(f"calibration.guess.{prior.name}", who=people_with(prior.hands))


def _changes(fit: Fit, child_leads: bool) -> list[Statement]:
    """Tell of each assumption that the log rules out, and of any pace that players would notice."""
    told = []
    ranked = sorted(fit.parameters.values(), key=lambda each: each.prior.key != PACE)
    for each in sorted(ranked, key=lambda each: child_leads and each.prior.hands != CHILD):
        prior, by = each.prior, round(abs(each.written - 1), 2)
        way = "up" if each.written > prior.assumed else "down"
        if each.informed and not each.low <= prior.assumed <= each.high:
            told.append(
                Statement(f"calibration.{way}.{prior.name}", who=people_with(prior.hands), by=by)
            )
        elif prior.key == PACE and by >= _NOTICED_PACE:
            told.append(Statement(f"calibration.perhaps.{way}", by=by))
    return told


def _of_the_child(fit: Fit, cohort: Cohort, estimates: Estimates) -> Iterator[Statement]:
    """Tell of the child's steadiness even if it is unchanged, and of who now topples the tower."""
    for each in fit.parameters.values():
        if each.prior.hands == CHILD and each.prior.name in ("jolt", "slip"):
            if not each.informed:
                # It keeps its assumed value, so the fitted tables say nothing of this child.
                yield Statement("calibration.child.open")
                return
            if each.low <= each.prior.assumed <= each.high:
                yield Statement("calibration.child.as_assumed")
    if _has_a_child(cohort.hands):
        key = Family.TOPPLINGS.format(*watched_seats(cohort.hands))
        old, new = (estimates.level(name, key) for name in (cohort.assumed, cohort.fitted))
        if old.estimate and new.estimate:
            case = "moved" if abs(new.value - old.value) >= new.metric.margin else "same"
            table = table_named(cohort.players, cohort.hands)
            yield Statement(f"calibration.child.{case}", table=table, share=new, old_share=old)


def _before_and_after(cohort: Cohort, log: Statement, estimates: Estimates) -> Statement:
    """Give only the figures that players would notice a change in."""
    facts, moved = dict[str, object](), []
    for key in ("minutes", "collapse"):
        old, new = (estimates.level(name, key) for name in (cohort.assumed, cohort.fitted))
        facts |= {f"old_{key}": old, key: new}
        moved += [key] * (abs(new.value - old.value) >= new.metric.margin)
    case = "both" if moved[1:] else next(iter(moved), "neither")
    table = table_named(cohort.players, cohort.hands)
    said = [Statement(f"calibration.after_log.{case}", log=log, table=table, **facts)]
    old, new = (estimates.level(name, "turns") for name in (cohort.assumed, cohort.fitted))
    if abs(new.value - old.value) >= new.metric.margin:
        said.append(Statement("calibration.after_log.turns", turns=new, old_turns=old))
    return Statement("calibration.sentences", said=said)


def _next_steps(fit: Fit, design: FitDesign, start: Scenario) -> Iterator[Statement]:
    """Say what to log or measure next, from the most useful step on. There is always one."""

    def is_lacking(column: str, hands: str) -> bool:
        own = [game for game in design.games if hands in ("", *kinds_in(game.hands or ""))]
        return 2 * sum(getattr(game, column) is None for game in own) >= len(own)

    named = named_culprits(design.games)
    if 0 < sum(named) <= len(named) / 2:
        yield Statement("calibration.note.culprit")
    # Without the turns, even a narrow pace may stand for longer games.
    wanted = [p.prior for key, p in fit.parameters.items() if not p.informed or key == PACE]
    lacking = Counter(c for p in wanted for c in _SHOWS_IN[p.name] if is_lacking(c, p.hands))
    yield from (Statement(f"calibration.note.{column}") for column, _ in lacking.most_common())
    if loose := Counter(each.prior.hands for each in fit.loose if each.prior.hands):
        hands = loose.most_common()[0][0]
        if design.has_mixed and any(p.hands == CHILD for p in wanted):
            hands = next((company(c.hands) for c in design.cohorts if _has_a_child(c.hands)), hands)
        who = _mixed_table(None, hands) if is_mixed(hands) else people_with(hands)
        yield Statement("calibration.log_more", who=who)
    yield Statement("calibration.keep_logging" if start.measured else "calibration.measure")


def _trust(fit: Fit) -> tuple[Confidence, Statement]:
    if fit.loose and not fit.misfits:
        counts = {"loose": len(fit.loose), "guesses": len(fit.parameters)}
        return Confidence.OPEN, Statement("calibration.loose", **counts)
    if fit.status is Status.BORDERLINE:
        return Confidence.DEPENDS, Statement("calibration.others_fit")
    return trust_in("fit", is_firm=fit.is_firm)


def _doubts(fit: Fit) -> Iterator[Statement]:
    for pair in fit.confounded[:_MOST_TOLD]:
        one, other = (_guess(fit.parameters[key].prior) for key in pair.keys)
        yield Statement("calibration.confounded", one=one, other=other)
    for each in fit.parameters.values():
        if each.edge:
            yield Statement(f"calibration.edge.{each.edge}", guess=_guess(each.prior))
    if fit.paces_differ:
        yield Statement("calibration.paces_differ")


def _method(design: FitDesign, start: Scenario) -> Iterator[Statement]:
    games = sum(design.draws * part.repeats * part.games_played for part in design.parts)
    yield Statement("calibration.method.draws", draws=design.draws, games=games)
    if design.has_mixed:
        yield Statement("calibration.method.together")
    if any(len(each.played) < len(each.sheet) for each in design.cohorts):
        yield Statement("calibration.method.long_log", most=MOST_GAMES_A_DRAW)
    yield Statement("calibration.method.supposes", policy=start.seats[0].policy)
    if design.paced != TIMING_KEYS:
        yield Statement("calibration.method.timings_set")
    if design.paced and PACE not in design.fitted:
        yield Statement("calibration.method.no_minutes")


def _games_chart(cohort: Cohort, estimates: Estimates) -> Plot:
    points = [
        Point(
            Statement(f"calibration.{when}"),
            # The luck of these games is tiny beside the doubt that the log leaves.
            Quantity(
                round(estimates.level(name, key).value, 3 if key == "collapse" else 0),
                "share" if key == "collapse" else "number",
            ),
            Statement(f"calibration.of.{key}"),
            unit=Statement(f"calibration.unit.{key}"),
        )
        for key in ("minutes", "turns", "collapse")
        for when, name in (("before", cohort.assumed), ("after", cohort.fitted))
    ]
    title = Statement("calibration.games_chart", table=table_named(cohort.players, cohort.hands))
    caption = Statement("calibration.games_caption")
    return Plot("before-and-after", "bars", title, _NO_UNIT, points, caption=caption)


def _guesses_table(fit: Fit) -> Listing:
    columns = ("guess", "key", "assumed", "written", "median", "low", "high", "width", "informed")
    rows = [
        (
            _guess(each.prior),
            key,
            *(show_value(value) for value in (each.prior.assumed, each.written)),
            *(Quantity(value, "setting") for value in (each.median, each.low, each.high)),
            Quantity(each.width),
            Statement("calibration.yes" if each.informed else "calibration.no"),
        )
        for key, each in fit.parameters.items()
    ]
    headings = [Statement(f"calibration.column.{name}") for name in columns]
    title, note = Statement("calibration.guesses"), Statement("calibration.guesses_note")
    return Listing("parameters", title, headings, rows, note)


def _checks_chart(checks: Sequence[Check]) -> Plot:
    points = []
    panels: dict[tuple[str, str], dict[tuple[int | None, str], Check]] = {}
    for each in checks:
        watched = kinds_in(each.hands)[0] if each.figure == "culprit" else ""
        panels.setdefault((each.figure, watched), {})[each.players, each.hands] = each
    for own in panels.values():
        # A pool repeats the games of its tables, but a spread of lone games exists only pooled.
        apart = [each for each in own.values() if each.players] or [*own.values()]
        panel, blank = _figure(apart[0]), Quantity(None, apart[0].unit)
        # The panels share their labels, so each has a place for every table.
        for table in dict.fromkeys((each.players, each.hands) for each in checks):
            for name, shown in (("predicted", _predicted), ("logged", _logged)):
                mark = shown(own[table]) if table in own else blank
                series = Statement(f"prediction.{name}")
                points.append(Point(table_named(*table), mark, panel, series))
    title, caption = Statement("prediction.title"), Statement("prediction.note", level=CHECK_LEVEL)
    luck = Statement("prediction.luck")
    return Plot("predictions", "rows", title, _NO_UNIT, points, line=luck, caption=caption)


def _checks_table(checks: Sequence[Check]) -> Listing:
    columns = ("table", "what", "games", "logged", "predicted", "low", "high", "within")
    rows = [
        (
            table_named(each.players, each.hands),
            _figure(each),
            each.games,
            *(Quantity(v, each.unit) for v in (each.observed, each.predicted, each.low, each.high)),
            Statement("calibration.no" if each.misfit else "calibration.yes"),
        )
        for each in checks
    ]
    headings = [Statement(f"prediction.{name}") for name in columns]
    title, note = Statement("prediction.title"), Statement("prediction.note", level=CHECK_LEVEL)
    return Listing("predictions", title, headings, rows, note, is_grouped=True)


def _figure(check: Check) -> Statement:
    return Statement(f"prediction.figure.{check.figure}", who=_watched(check))


def _logged(check: Check) -> Quantity:
    return Quantity(check.observed, check.unit)


def _predicted(check: Check) -> Quantity:
    return Quantity(Estimate(check.predicted, check.low, check.high), check.unit)
