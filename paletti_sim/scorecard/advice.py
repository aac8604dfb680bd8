"""From a rulebook's cells to what it mends and harms, what to do, and how sure that is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from paletti_sim.judge.goals import Aims, Reading
from paletti_sim.judge.status import Status
from paletti_sim.methods.robustness import Fate
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.cells import Cell, Effect, Mark
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.summary import Split


class Recommendation(StrEnum):
    PRINT = "print"
    TRADE = "trade"
    LEAVE_OUT = "leave-out"
    OPTIONAL = "optional"


class Confidence(StrEnum):
    FIRM = "firm"
    DEPENDS = "depends"
    OPEN = "open"


class Doubt(StrEnum):
    """Why advice is not firm."""

    UNPLAYED = "unplayed"
    UNFIRED = "unfired"
    FEW_TABLES = "few tables"
    FEW_GAMES = "few games"
    TRAININGS = "trainings"
    UNTRIED = "untried"  # at other assumptions
    FLIPS = "flips"  # there
    MAY_FLIP = "may flip"


# By whether a change mends and harms, from the one that a designer should hear of first.
_ADVICE = {
    (True, False): Recommendation.PRINT,
    (True, True): Recommendation.TRADE,
    (False, True): Recommendation.LEAVE_OUT,
    (False, False): Recommendation.OPTIONAL,
}
# Even where it cannot change the advice, a large effect is worth this many games to name.
_GAMES_FOR_ANY_EFFECT = 8_000
_BOTH = (Effect.MENDS, Effect.HARMS)


@dataclass(frozen=True, eq=False)
class Scorecard:
    """A rulebook's cells. It `is_whole` if they are of all its tables, and not only of those asked.

    `sides` has a scenario of the rulebook, and before it one of the rules that it is set beside.
    `by_training` judges it again with each training alone. `fates` are those of its `grounds`.
    """

    label: str
    sides: tuple[Scenario, ...]
    cells: Sequence[Cell]
    is_whole: bool
    is_played: bool
    is_same_game: bool = False
    pairs: Sequence[tuple[Scenario, Scenario]] = ()  # `sides`, at each careful table
    unfired: tuple[
        str, ...
    ] = ()  # the custom rules that it changes, and that neither fired nor deterred
    is_unfired: bool = False  # whether it changes nothing else
    has_clauses: bool = False  # whether its sides may not be its rules at every count
    aims: Aims = field(default_factory=Aims)
    by_training: Callable[[], Sequence["Scorecard"]] = field(default=tuple, repr=False)
    fates: Collection[Fate] = ()
    to_measure: str = ""  # the assumption that most moves those that do not hold

    @property
    def is_change(self) -> bool:
        return len(self.sides) > 1

    def about(self, *goals: str) -> Self:
        return replace(self, cells=[cell for cell in self.cells if cell.goal.name in goals])

    def shown(self, effect: Effect) -> list[Cell]:
        """List the cells that it mends, or harms, from the clearest."""
        return sorted((cell for cell in self.cells if cell.shown is effect), key=_clarity)[::-1]

    def with_status(self, status: Status) -> list[Cell]:
        """List cells from the furthest beyond their bound, or the nearest to it."""
        cells = (cell for cell in self.cells if cell.own.status is status)
        return sorted(cells, key=lambda cell: _excess(cell, cell.own))[::-1]

    def may(self, effect: Effect) -> bool:
        return any(cell.shown is effect or effect in cell.possible for cell in self.cells)

    @property
    def advice(self) -> Recommendation | None:
        """None for the printed rules, and while more games or tables could change it."""
        mends, harms = (bool(self.shown(effect)) for effect in _BOTH)
        is_known = self.is_played and (mends, harms) == tuple(map(self.may, _BOTH))
        is_judged = self.is_change and self.is_whole and not self.is_unfired
        return _ADVICE[mends, harms] if is_judged and is_known else None

    @property
    def grounds(self) -> list[Cell]:
        """The cells that the advice rests on: its clearest mend, and its clearest harm or else
        the nearest thing to one. For the printed rules, the worst miss of each goal, or likewise.
        """
        met = self.with_status(Status.MET)
        if not self.is_change:
            missed = reversed(self.with_status(Status.MISSED))
            nearest = [cell for cell in met if cell.goal.reading is not Reading.MOVE][:1]
            return list({cell.goal.name: cell for cell in missed}.values())[::-1] or nearest
        mends, harms = (self.shown(effect)[:1] for effect in _BOTH)
        felt = [cell for cell in met if cell.printed and cell.printed.names != cell.own.names]
        # Its own moves come first, since other assumptions may break any rulebook's bounds.
        felt.sort(key=lambda cell: cell.goal.reading is not Reading.MOVE)
        return mends + (harms or [cell for cell in felt if cell not in mends][:1])

    @property
    def lead(self) -> Cell | None:
        """The cell to quote: what the advice rests on, or else where an effect is likeliest."""
        is_shown = any(cell.shown for cell in self.cells)
        likely = sorted((c for c in self.cells if c.possible and not is_shown), key=_clarity)
        return next(iter([*likely[-1:], *self.grounds, *self.cells]), None)

    @property
    def is_free(self) -> bool:
        """Whether it mends something, and no goal of ours could still be harmed."""
        is_complete = self.is_whole and self.is_played and not self.aims.ignored
        return is_complete and bool(self.shown(Effect.MENDS)) and not self.may(Effect.HARMS)

    def unsettled(self, *, every_cell: bool = True) -> Iterator[tuple[str, ...]]:
        """Name the scenarios that need more games together: for the advice, or for any status.

        A change has no advice to settle unless its scorecard is whole.
        """
        wanted = {effect for effect in _BOTH if self.is_whole and not self.shown(effect)}
        for cell in self.cells:
            marks = list(filter(None, (cell.own, cell.printed)))
            if not all(mark.badness for mark in marks):
                continue  # More games of a table that nobody wins would settle nothing.
            is_paired = cell.goal.reading is Reading.MOVE
            lacking = [mark.names for mark in marks if mark.status is Status.OPEN]
            is_early = min(mark.games for mark in marks) < _GAMES_FOR_ANY_EFFECT
            effects = cell.possible if is_early else cell.possible & wanted
            if self.is_change and not (every_cell or is_early or effects):
                continue
            if (is_paired and lacking) or (not lacking and effects):
                lacking = [tuple(name for mark in marks for name in mark.names)]
            yield from lacking

    @cached_property
    def doubt(self) -> Doubt | None:
        if not self.is_played:
            return Doubt.UNPLAYED
        if self.is_unfired:
            return Doubt.UNFIRED
        if not self.is_whole:
            return Doubt.FEW_TABLES
        if self.advice is None if self.is_change else self.with_status(Status.OPEN):
            return Doubt.FEW_GAMES
        if any(map(self._is_gainsaid_by, self.by_training())):
            return Doubt.TRAININGS
        if Fate.FLIPS in self.fates:
            return Doubt.FLIPS
        if not self.fates:
            return Doubt.UNTRIED
        return None if set(self.fates) == {Fate.HOLDS} else Doubt.MAY_FLIP

    @property
    def confidence(self) -> Confidence:
        if self.doubt in (Doubt.TRAININGS, Doubt.FLIPS, Doubt.MAY_FLIP):
            return Confidence.DEPENDS
        return Confidence.OPEN if self.doubt else Confidence.FIRM

    def _is_gainsaid_by(self, other: "Scorecard") -> bool:
        if self.is_change:
            pairs = ((self, other), (other, self))
            return any(a.shown(effect) and not b.may(effect) for a, b in pairs for effect in _BOTH)
        marks = ((a.own, b.own) for a, b in zip(self.cells, other.cells, strict=True))
        return any({a.status, b.status} == {Status.MET, Status.MISSED} for a, b in marks)


def as_judged(split: Split, name: str, cards: Sequence[Scorecard]) -> Split:
    """Give a scenario's shares the bound and the status of their cell, which a page goes by."""
    for cell in (cell for card in cards for cell in card.cells):
        if cell.goal.reading is Reading.GAP and cell.own.names == (name,):
            verdict = {Status.MET: Fairness.FAIR, Status.MISSED: Fairness.UNFAIR}
            own = verdict.get(cell.own.status, Fairness.UNDECIDED)
            return replace(split, margin=cell.limit, verdict=own)
    return split


def leading(cards: Sequence[Scorecard]) -> Scorecard:
    """Choose the variant that a designer should hear of first."""
    order = list(_ADVICE)

    def rank(card: Scorecard) -> tuple[int, bool, int]:
        mends, harms = (card.shown(effect) for effect in _BOTH)
        return order.index((bool(mends), bool(harms))), card.is_same_game, -len(mends or harms)

    return min(cards, key=rank)


def _excess(cell: Cell, mark: Mark | None) -> float:
    """Measure by how many of its interval's widths a mark is beyond the bound."""
    if not (mark and mark.badness):
        return 0.0
    width = max(mark.badness.high - mark.badness.low, cell.margin)
    return (mark.badness.value - cell.limit) / width


def _clarity(cell: Cell) -> tuple[bool, bool, float]:
    """Rank cells: a change of character last, and one that changes sides before one that moves."""
    sides = {cell.own.status, cell.printed and cell.printed.status}
    moved = abs(_excess(cell, cell.own) - _excess(cell, cell.printed))
    return cell.goal.reading is not Reading.MOVE, sides == {Status.MET, Status.MISSED}, moved
