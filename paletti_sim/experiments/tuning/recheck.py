"""Do the seat verdicts and the two-pillar comparison hold at a table of the tuned policy?"""

from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import (
    UNDECIDED,
    Answer,
    Cell,
    Chart,
    Panel,
    Series,
    Table,
    Tag,
)
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.pairs import Pair, pair_sentence, pairs_of
from paletti_sim.experiments.plans import Group, Question, Variant
from paletti_sim.experiments.seats import seat_clause
from paletti_sim.experiments.splits import seat_labels, shares, split_panel
from paletti_sim.experiments.tuning import tables
from paletti_sim.experiments.tuning.gains import UNFINISHED
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.experiments.tuning.reversals import effect_reversal, seat_reversal
from paletti_sim.experiments.wording import (
    DECIDED,
    INTERVALS,
    SHARE,
    counted_fates,
    fate_verb,
    points,
    quoted,
)
from paletti_sim.scenario.rules import SupportRule
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness

MOST_SENTENCES = 4
_TABLES = ("Starting table", "Tuned table")
_SEATS, _PILLARS = "Seat order", "Two pillars"


class Outcome(StrEnum):
    CHANGES = "changes"
    UNDECIDED = "undecided"
    HOLDS = "holds"


# From the outcome that prevails to the one that needs every verdict to agree.
_TAGS = {
    Outcome.CHANGES: Tag("Change", "notable"),
    Outcome.UNDECIDED: UNDECIDED,
    Outcome.HOLDS: Tag("Hold", "calm"),
}


@dataclass(frozen=True)
class Check:
    """One verdict, and the figure behind it, at the starting table and at the tuned one."""

    topic: str
    case: str
    verdicts: tuple[Fairness | Effect, ...]
    figures: tuple[Amount, ...]
    sentence: str  # about the tuned table
    reversal: str = ""  # what points the other way there, whatever the verdicts are called

    @property
    def outcome(self) -> Outcome:
        if self.reversal:
            return Outcome.CHANGES
        if {Fairness.UNDECIDED, Effect.UNDECIDED} & set(self.verdicts):
            return Outcome.UNDECIDED
        return Outcome.HOLDS if len(set(self.verdicts)) == 1 else Outcome.CHANGES


class Recheck:
    def __init__(self, record: Record, evidence: Evidence) -> None:
        self.record, self.evidence = record, evidence
        self.counts = tables.player_counts(record.start)
        self.numbers = (tables.START, record.winner.number if record.winner else tables.START)
        self.seats = [self._seat_check(players) for players in self.counts]
        self.pillars = [
            Check(
                _PILLARS,
                after.group.label,
                (before.verdict, after.verdict),
                (before.changed, after.changed),
                pair_sentence(after),
                effect_reversal(before, after),
            )
            for before, after in zip(*map(self._pairs, self.numbers), strict=True)
        ]
        self.checks = [*self.seats, *self.pillars]

    def names(self, players: int) -> list[str]:
        return [tables.own_rules_name(self.record.start, n, players) for n in self.numbers]

    def splits(self, players: int) -> list[Split]:
        together = len(self.numbers) * len(self.counts)
        return [self.evidence.summary(name).seats(together) for name in self.names(players)]

    def _seat_check(self, players: int) -> Check:
        splits = self.splits(players)
        clause = seat_clause(splits[-1], self.evidence.games(self.names(players)[-1]))
        return Check(
            _SEATS,
            f"{players} players",
            tuple(split.verdict for split in splits),
            tuple(points(split.gap) for split in splits),
            f"With {players} players, {clause}.",
            seat_reversal(*splits),
        )

    def _pairs(self, number: int) -> list[Pair]:
        groups = tuple(
            Group(
                label=f"{players} players, support_rule={rule.word}",
                variants=tuple(
                    Variant(label=label, scenario=tables.recheck_name(number, players, rule, count))
                    for label, count in tables.SUPPORTS.items()
                ),
            )
            for players in self.counts
            for rule in SupportRule
        )
        return pairs_of(Question(kind="compare", title=_PILLARS, groups=groups), self.evidence)


def answer_recheck(question: Question, evidence: Evidence) -> Answer:
    record = Record(question, evidence.results)
    if record.is_search_over and record.winner is None:
        headline = "No gain was confirmed, so there is no tuned table to check."
        return Answer(question.title, Tag("Not checked", "neutral"), headline, (), (), ())
    if not record.can_recheck:
        return Answer(question.title, UNFINISHED, "The tuned table is not played yet.", (), (), ())

    recheck = Recheck(record, evidence)
    found = {check.outcome for check in recheck.checks}
    sentences = [
        f"{_tally('seat verdict', recheck.seats)}.",
        f"{_tally('two-pillar verdict', recheck.pillars)}.",
        *(_change(check) for check in recheck.checks if check.outcome is Outcome.CHANGES),
    ]
    return Answer(
        question=question.title,
        tag=next(tag for outcome, tag in _TAGS.items() if outcome in found),
        headline=" ".join(sentences[:MOST_SENTENCES]),
        paragraphs=(
            f"Every seat plays the winner, which was tuned only for {record.start.players} players "
            "and the starting rules. A verdict holds if both tables reach it, changes if they "
            "reach different ones or its direction turns round, and is undecided if either reaches "
            "none. At the tuned table:",
            *(check.sentence for check in recheck.checks),
        ),
        charts=(_seat_chart(recheck), _pillar_chart(recheck)),
        tables=(
            _table("seat-verdicts", recheck.seats, "seat gap (points)"),
            _table("two-pillar-verdicts", recheck.pillars, "games changed (%)"),
        ),
    )


def _tally(noun: str, checks: list[Check]) -> str:
    """Such as `Of 3 seat verdicts, 2 hold and 1 is undecided`."""
    found = [check.outcome for check in checks]
    if len(set(found)) > 1:
        return f"Of {len(found)} {noun}s, {counted_fates(found)}"
    every = {1: f"The {noun}", 2: f"Both {noun}s"}.get(len(found), f"All {len(found)} {noun}s")
    return f"{every} {fate_verb(found[0], len(found))}"


def _change(check: Check) -> str:
    if check.reversal:
        return f"With {check.case}, {check.reversal}."
    before, after = (quoted(verdict) for verdict in check.verdicts)
    return f"With {check.case}, the verdict on {check.topic.lower()} goes from {before} to {after}."


def _seat_chart(recheck: Recheck) -> Chart:
    panels = []
    for players in recheck.counts:
        splits = recheck.splits(players)
        series = [Series(*each) for each in zip(_TABLES, map(shares, splits), strict=True)]
        title = f"{players} players"
        panels.append(split_panel(title, SHARE, splits[0], seat_labels(splits[0]), series))
    games = recheck.evidence.games_behind(recheck.names(recheck.counts[0]))
    title, caption = _tally("seat verdict", recheck.seats), f"{games} {DECIDED} {INTERVALS}"
    return Chart("seats", "dots", title, caption, tuple(panels), "", "Fair share", "Margin")


def _pillar_chart(recheck: Recheck) -> Chart:
    checks = recheck.pillars
    by_table = zip(*(check.figures for check in checks), strict=True)
    series = tuple(Series(*each) for each in zip(_TABLES, by_table, strict=True))
    labels = tuple(check.case for check in checks)
    panel = Panel("Games that two pillars change", "Share of all games", labels, series, 0)
    games = recheck.evidence.games_behind(recheck.names(recheck.counts[0]))
    title = _tally("two-pillar verdict", checks)
    return Chart("two-pillars", "rows", title, f"{games} {INTERVALS}", (panel,))


def _table(slug: str, checks: list[Check], figure: str) -> Table:
    columns = ("Case", *_TABLES, "The verdict", f"Starting {figure}", f"Tuned {figure}")
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (check.case, *map(str, check.verdicts), str(check.outcome), *check.figures)
        for check in checks
    )
    return Table(slug, f"{checks[0].topic} at both tables", columns, rows)
