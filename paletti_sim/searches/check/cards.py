"""A question's scorecards, and which of its scenarios need more games to settle it.

A question whose details hold tables has whole scorecards. Any other is judged where it was asked.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from paletti_sim.design.plan import Question, stored_study
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.firing import unfired as unfired_in
from paletti_sim.judge.goals import Goal, Statistic
from paletti_sim.runner.run import Run
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scorecard.asked import TABLES, aims_of, entries_of, goals_of, rulebooks_of
from paletti_sim.scorecard.by_interval import cells_by_interval
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Mark
from paletti_sim.scorecard.in_worlds import cells_in_worlds
from paletti_sim.scorecard.parts import parts_by_goal
from paletti_sim.scorecard.tables import Entry, Play, Table
from paletti_sim.searches.training.adapting import as_adapted
from paletti_sim.store.manifest import Manifest


def asked_scenarios(manifest: Manifest) -> Collection[str]:
    """Name the scenarios that a report is about. A check's folder also keeps earlier rulebooks."""
    agenda = stored_study(manifest)
    if agenda is None or manifest.recipe or any(TABLES not in q.details for q in agenda.questions):
        return manifest.scenarios
    planned = [e for question in agenda.questions for e in entries_of(question, manifest.scenarios)]
    entries = (*planned, *(as_adapted(entry, manifest) for entry in planned))
    names = {name for entry in entries for table in entry.sides for name in table.names}
    return names.union(*(question.scenario_names for question in agenda.questions))


def of_cases(watched: Collection[str], question: Question, run: Run) -> list[Scorecard]:
    """Judge each of a question's tables by the goals that its kind watches, and the author's."""
    aims = aims_of(question)
    goals = goals_of(aims, run.manifest)
    wanted = [g for g in goals if g.name in watched or (g in aims.own and "length" in watched)]
    entries = [
        Entry(Table.as_given(run.stored.scenario(case.scenario), case.scenario), case=case.label)
        for case in question.cases
    ]
    card = scorecard("", [question.cases[0].scenario], entries, wanted, run, is_whole=False)
    return [replace(card, aims=aims)]


def of_variants(question: Question, run: Run) -> list[Scorecard]:
    """Judge each change of rule beside its baseline, in all the groups that have it.

    A check of the printed rules has no variant, and they are judged alone.
    """
    aims, scenarios = aims_of(question), run.manifest.scenarios
    goals, is_whole = goals_of(aims, run.manifest), TABLES in question.details

    def extent(names: tuple[str, ...]) -> int:
        return len(changed_rules(scenarios[names[0]], scenarios[names[-1]]) or {})

    cards = (
        scorecard(label, max(sides, key=extent), entries, goals, run, is_whole=is_whole)
        for label, (sides, entries) in rulebooks_of(question, scenarios).items()
    )
    return [replace(card, aims=aims) for card in cards]


def scorecard(
    label: str,
    sides: Sequence[str],
    entries: Sequence[Entry],
    goals: Sequence[Goal],
    run: Run,
    *,
    is_whole: bool,
) -> Scorecard:
    planned, entries = entries, [as_adapted(entry, run.manifest) for entry in entries]
    estimator, stored = run.estimates.estimator, run.stored
    # Practice changes a net's games too, so only the planned tables show whether a rule deters.
    compared = ((e.printed.names, e.table.names) for e in (*planned, *entries) if e.printed)
    beside = [*chain.from_iterable(zip(*sides, strict=True) for sides in compared)]
    has_rules = any(stored.scenario(entry.table.scenario).custom_rules for entry in entries)
    unfired, is_all = unfired_in(estimator, beside if has_rules else ())
    if is_all:  # Only practice could then set the strong tables apart.
        entries = [entry._replace(table=entry.printed or entry.table) for entry in entries]
    if not is_whole and entries[0].printed is None:
        goals = [goal for goal in goals if goal.reading is not Statistic.MOVE]

    def cells_of(entry: Entry) -> list[Cell]:
        """At most looks, most tables have no new games."""
        names = [name for table in entry.sides for name in table.names]
        # An interval widens when a later stage adds scenarios that it must hold together with.
        among = None if stored.scenario(entry.table.scenario).worlds else len(stored.scenarios)
        work = partial(_cells, entry, goals, run.estimates)
        return estimator.kept((entry, among, *goals), names, work)

    pairs = {e.table: (e.printed.scenario, e.table.scenario) for e in entries if e.printed}
    is_stored = stored.scenarios.keys() >= {*chain.from_iterable(pairs.values())}
    careful = (own for table, own in pairs.items() if table.play is Play.CAREFUL or not is_whole)
    return Scorecard(
        label=label,
        sides=tuple(map(stored.scenario, sides)),
        cells=[cell for entry in entries for cell in cells_of(entry)],
        is_whole=is_whole,
        is_played=not stored.is_partial,
        is_same_game=bool(pairs)
        and is_stored
        and all(estimator.is_same_game(*p) for p in pairs.values()),
        pairs=[(stored.scenario(old), stored.scenario(new)) for old, new in careful],
        unfired=tuple(unfired),
        is_unfired=is_all,
        worlds=stored.scenario(entries[0].table.scenario).worlds,
    )


def _cells(entry: Entry, goals: Sequence[Goal], estimates: Estimates) -> list[Cell]:
    table, stored = entry.table, estimates.stored
    own, printed = (stored.scenario(each.scenario) for each in (table, entry.printed or table))
    asked = [goal for goal in goals if table.asks(goal)]
    parts = [*parts_by_goal(asked, table.company, own, printed, stored.manifest.missing_columns)]
    if not all(name in stored.scenarios for each in entry.sides for name in each.names):
        return [Cell(table, entry.case, each, Mark(table.names, 0)) for each in parts]
    if own.worlds:
        return list(cells_in_worlds(entry, parts, estimates))
    return list(cells_by_interval(entry, parts, estimates.estimator))


def unsettled(
    question: Question, cards: Sequence[Scorecard], *, keeps_pace: bool
) -> Iterator[Collection[str]]:
    """Name the scenarios whose cells are open. A group that `keeps_pace` goes on together."""
    lacking = [names for card in cards for names in card.unsettled()]
    if TABLES in question.details or not keeps_pace:
        yield from lacking
        return
    for group in question.groups:
        names = question.model_copy(update={"groups": (group,)}).scenario_names
        if any(set(own) <= set(names) for own in lacking):
            yield names
