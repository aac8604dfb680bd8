"""Do the verdicts on the seats and on two pillars hold at a table of a tuned policy?"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from paletti_sim.design.plan import group_of_names
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.pairs import Pair, pairs_in
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import Finding, Listing, Statement, effect_word, fairness_word
from paletti_sim.scenario.rules import Rules


class Verdicts(NamedTuple):
    """One verdict at both tables, as JSON has it, and whether it is the same."""

    topic: Statement
    case: str
    start: str
    tuned: str
    sameness: Status
    label: Statement  # the case, for a page

    @property
    def outcome(self) -> str:
        return self.sameness.word("holds", "changes", "undecided")


def ask_recheck(twins: Mapping[str, str], rules: Rules, estimates: Estimates) -> Finding:
    """`twins` has each starting scenario's tuned one. The seats are judged under these `rules`."""
    own = [both for both in twins.items() if estimates.scenario(both[0]).rules == rules]
    rows = [*(_on_seats(both, estimates) for both in own), *_on_pillars(twins, estimates)]
    status = prevailing(row.sameness for row in rows)
    keys = ("topic", "case", "start", "tuned", "outcome")
    return Finding(
        verdict=status.word("Hold", "Change", "Undecided"),
        answer=[Statement(f"recheck.{status}")],
        advice=Statement(f"recheck.advice.{status}"),
        method=[Statement("recheck.method")],
        listings=[
            Listing(
                "verdicts",
                Statement("recheck.table"),
                [Statement(f"recheck.columns.{key}") for key in keys],
                [(row.topic, row.label, row.start, row.tuned, row.outcome) for row in rows],
                leads=True,
                is_grouped=True,
            )
        ],
        fields={"recheck": [{key: getattr(row, key) for key in keys} for row in rows]},
    )


def sameness(start: Status, tuned: Status, *, is_reversed: bool) -> Status:
    """Two verdicts can be alike for opposite reasons, which is a change too."""
    statuses = {start, tuned}
    if is_reversed or statuses == {Status.MET, Status.MISSED}:
        return Status.MISSED
    return Status.MET if statuses < {Status.MET, Status.MISSED} else Status.OPEN


def _on_seats(both: tuple[str, str], estimates: Estimates) -> Verdicts:
    start, tuned = map(estimates.split, both)
    players = len(start.shares)
    return Verdicts(
        Statement("recheck.seats"),
        f"{players} players",
        fairness_word(start.status),
        fairness_word(tuned.status),
        sameness(start.status, tuned.status, is_reversed=start.is_reversed_in(tuned)),
        Statement("recheck.players", players=players),
    )


def _on_pillars(twins: Mapping[str, str], estimates: Estimates) -> Iterator[Verdicts]:
    cases: dict[tuple[int, str], list[str]] = {}
    for name in twins:
        table = estimates.scenario(name)
        cases.setdefault((table.players, table.rules.support_rule.word), []).append(name)
    for (players, rule), names in cases.items():
        groups = group_of_names(names), group_of_names(twins[name] for name in names)
        start, tuned = pairs_in(groups, estimates)
        yield Verdicts(
            Statement("recheck.pillars"),
            f"{players} players, support_rule={rule}",
            effect_word(start.status),
            effect_word(tuned.status),
            sameness(start.status, tuned.status, is_reversed=_is_reversed(start, tuned)),
            Statement(f"recheck.support.{rule}", players=players),
        )


def _is_reversed(start: Pair, tuned: Pair) -> bool:
    """Whether a change that matters at one table clearly goes the other way at the other."""
    keys = (row.metric.key for row in (*start.judged, *tuned.judged) if row.status is Status.MISSED)
    changes = ([pair.differences[key].estimate for pair in (start, tuned)] for key in keys)
    return any(a and b and (a.high < 0 < b.low or b.high < 0 < a.low) for a, b in changes)
