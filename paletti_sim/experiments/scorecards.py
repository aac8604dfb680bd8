"""A question's scorecards, and which of its scenarios need more games to settle it.

A question whose details hold tables has whole scorecards. Any other is judged where it was asked.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.skill import measure_skill
from paletti_sim.experiments.training.adapting import as_adapted
from paletti_sim.judge.firing import unfired as unfired_in
from paletti_sim.judge.goals import Aims, Goal, Reading, our_goals
from paletti_sim.runner.run import Run
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.idle import why_alike
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.scorecard.cells import Cell
from paletti_sim.scorecard.judging import Allowance, Judge
from paletti_sim.scorecard.pooling import Pool
from paletti_sim.scorecard.tables import Table
from paletti_sim.store.manifest import Manifest

# In a question's details: the tables of each of its scenarios, and what its author is after.
TABLES, AIMS = "tables", "aims"
OF_ONE_RULEBOOK = ("check", "balance")
# The cells of our goals in a whole scorecard, and the most at one table.
_ALL_CELLS, _CELLS_OF_A_TABLE = 69, 8
_TABLES = TypeAdapter(dict[str, tuple[Table, ...]], config={"defer_build": True})


class Entry(NamedTuple):
    """A table, the same under the rules that it is set beside, and what a question calls it."""

    table: Table
    printed: Table | None = None
    case: str = ""

    @property
    def sides(self) -> Sequence[Table]:
        return (self.printed, self.table) if self.printed else (self.table,)

    def as_played(self, manifest: Manifest) -> "Entry":
        *printed, table = as_adapted(self.sides, manifest)
        return Entry(table, next(iter(printed), None), self.case)


@dataclass(frozen=True)
class Checked(Result):
    """All that a check finds is in its scorecard."""


def check(_question: Question, _run: Run) -> Checked:
    return Checked()


def tables_in(question: Question) -> dict[str, tuple[Table, ...]]:
    try:
        return _TABLES.validate_python(question.details.get(TABLES, {}))
    except ValidationError:
        raise damaged_plan() from None


def details_of(tables: Mapping[str, Sequence[Table]], aims: Aims) -> dict[str, Any]:
    stored = {name: [each.model_dump(mode="json") for each in own] for name, own in tables.items()}
    details = {TABLES: stored, AIMS: aims.model_dump(mode="json", exclude_defaults=True)}
    return {key: value for key, value in details.items() if value}


def aims_of(question: Question) -> Aims:
    try:
        return Aims.model_validate(question.details.get(AIMS, {}))
    except ValidationError:
        raise damaged_plan() from None


def goals_of(aims: Aims, manifest: Manifest) -> list[Goal]:
    seats = manifest.margin_percent
    return aims.goals(our_goals(seats, manifest.player_margin_percent or seats))


def of_cases(watched: Collection[str], question: Question, run: Run) -> list[Scorecard]:
    """Judge each of a question's tables by the goals that its kind watches, and the author's."""
    aims = aims_of(question)
    goals = goals_of(aims, run.manifest)
    wanted = [g for g in goals if g.name in watched or (g in aims.own and "length" in watched)]
    entries = [
        Entry(Table.as_given(run.stored.scenario(case.scenario), case.scenario), case=case.label)
        for case in question.cases
    ]
    card = scorecard("", (), entries, wanted, run, is_whole=False)
    (name,) = (card.lead or entries[0]).table.scenarios
    return [replace(card, sides=(run.stored.scenario(name),), aims=aims)]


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


def rulebooks_of(
    question: Question, scenarios: Mapping[str, Scenario]
) -> dict[str, tuple[list[tuple[str, ...]], list[Entry]]]:
    """Give each rulebook's scenario in every group, after its baseline's, and all its tables."""
    tables = tables_in(question)
    found: dict[str, tuple[list[tuple[str, ...]], list[Entry]]] = {}

    def tables_of(name: str) -> Sequence[Table]:
        return tables.get(name) or [Table.as_given(scenarios[name], name)]

    for group in question.groups:
        first, *variants = group.variants
        if not variants:
            sides, entries = found.setdefault(first.label, ([], []))
            sides.append((first.scenario,))
            entries += (Entry(table) for table in tables_of(first.scenario))
        for variant in variants:
            names = (first.scenario, variant.scenario)
            if question.kind in OF_ONE_RULEBOOK or is_change_of_rule(
                *map(scenarios.__getitem__, names)
            ):
                sides, entries = found.setdefault(variant.label, ([], []))
                sides.append(names)
                beside = zip(tables_of(variant.scenario), tables_of(first.scenario), strict=True)
                entries += (Entry(*each, group.label) for each in beside)
    return found


def is_change_of_rule(baseline: Scenario, variant: Scenario) -> bool:
    return bool(changed_rules(baseline, variant)) and not why_alike(baseline, variant)


def scorecard(
    label: str,
    sides: Sequence[str],
    entries: Sequence[Entry],
    goals: Sequence[Goal],
    run: Run,
    *,
    is_whole: bool,
) -> Scorecard:
    evidence, pool = run.evidence, Pool(run.evidence)
    planned, entries = entries, [entry.as_played(run.manifest) for entry in entries]
    # Practice changes a net's games too, so only the planned tables show whether a rule deters.
    both = (*planned, *entries)
    beside = (zip(e.printed.names, e.table.names, strict=True) for e in both if e.printed)
    has_rules = any(run.manifest.scenarios[e.table.scenarios[0]].custom_rules for e in entries)
    unfired, is_all = unfired_in(
        run.estimates.estimator, [*chain.from_iterable(beside)] if has_rules else ()
    )
    if is_all:  # Only practice could then set the strong tables apart.
        entries = [entry._replace(table=entry.printed or entry.table) for entry in entries]
    # Whole scorecards have one allowance, so that the printed game's cells are alike in all.
    tables = 1 if is_whole else len(entries) * evidence.tables
    cells = _ALL_CELLS if is_whole else _CELLS_OF_A_TABLE
    allowance = Allowance(evidence.looks * tables, evidence.looks * tables * cells)
    if not is_whole and entries[0].printed is None:
        goals = [goal for goal in goals if goal.reading is not Reading.MOVE]
    judge, again = Judge(pool, goals, allowance), partial(scorecard, label, sides)

    def cells_of(entry: Entry) -> list[Cell]:
        """At most looks, most tables have no new games."""
        names = [name for table in entry.sides for name in table.names]
        asked = (entry, *goals, allowance, *map(run.stored.games_of, names))
        return evidence.kept(asked, names, lambda: list(judge.cells(*entry)))

    def by_training() -> list[Scorecard]:
        alone = ([_alone(entry, number) for entry in entries] for number in range(len(SHIPPED)))
        return [again(each, goals, run, is_whole=is_whole) for each in alone]

    stored = run.stored.scenario
    pairs = [(e.printed.scenarios, e.table.scenarios) for e in entries if e.printed]
    return Scorecard(
        label=label,
        sides=tuple(run.manifest.scenarios[name] for name in sides),
        cells=[cell for entry in entries for cell in cells_of(entry)],
        is_whole=is_whole,
        is_played=not run.stored.is_partial,
        is_same_game=bool(pairs) and all(pool.is_same(*pair) for pair in pairs),
        pairs=[(stored(old[0]), stored(new[0])) for old, new in pairs if len(new) == 1],
        unfired=tuple(unfired),
        is_unfired=is_all,
        by_training=by_training,
    )


def unsettled(
    question: Question, cards: Sequence[Scorecard], run: Run
) -> Iterator[Collection[str]]:
    """Name the scenarios whose cells or verdicts are open. Those side by side stay together."""
    is_check, is_whole = question.kind == "check", TABLES in question.details
    lacking = [names for card in cards for names in card.unsettled(every_cell=is_check)]
    yield from lacking if is_whole else ()
    if question.kind == "skill":
        counts = zip(question.groups, measure_skill(question, run).counts, strict=True)
        yield from ([v.scenario for v in g.variants] for g, own in counts if own.wants_games)
    if question.kind in ("check", "skill"):
        return
    for group in () if is_whole else question.groups:
        names = question.model_copy(update={"groups": (group,)}).scenario_names
        if question.kind == "ladder":  # Learned rungs are too slow to keep up with the others.
            yield from (own for own in lacking if set(own) <= set(names))
        elif any(set(own) <= set(names) for own in lacking):
            yield names


def _alone(entry: Entry, training: int) -> Entry:
    def narrowed(table: Table) -> Table:
        return table.model_copy(
            update={"scenarios": table.scenarios[training:][:1] or table.scenarios}
        )

    return Entry(narrowed(entry.table), entry.printed and narrowed(entry.printed), entry.case)
