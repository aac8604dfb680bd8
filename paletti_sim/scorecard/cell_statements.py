"""What is said of one cell: a sentence, the name of its fault or gain, and its tile."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.goals import OURS, Statistic
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Statement
from paletti_sim.scenario.policies import TRICKS
from paletti_sim.scorecard.cells import Cell, Effect, Mark
from paletti_sim.scorecard.parts import GoalPart
from paletti_sim.scorecard.tables import Table

# The metrics that have sentences of their own.
_WORDED = (
    *("no_winner", "minutes", "turns", "idle", "player_1_idle", "toppling"),
    *("red_laid", "collapse", "marker_changes", "comebacks", "last_builder_wins"),
)
_SMALLEST_GAIN = 0.005
_SHARES_OF_WINS = ("seat", "child", "adult", "player")


def told(cell: Cell) -> list[Statement]:
    """Say in one sentence what happens in a cell, and what did without the change."""
    if (part := cell.lead) is None or part not in cell.own.levels:
        return []
    table, measure, before = cell.table, _measure(cell, part), _before(cell, part)
    who = Statement("cell.who.child" if table.has_child else "cell.who.player")
    facts = {"metric": part.metric, "players": table.players, "fair": fair_share(table.players)}
    facts |= {"where": where_of(table), "who": who, "level": _level(cell, cell.own, part)}
    if part.trick is not None and not (before and cell.effect is Effect.MENDS):
        measure, before = TRICKS[part.trick].word, None
    elif measure == "adult" and table.players > 2:
        places = {2: "after_child", table.players: "before_child"}
        measure = places.get(part.metric.number, "opposite_child")
    if before:
        return [Statement(f"cell.moves.{measure}", before=_level(cell, before, part), **facts)]
    return [Statement(f"cell.says.{measure}", **facts)]


def told_as_worst(cell: Cell, *, is_as_printed: bool) -> list[Statement]:
    """Name a fault and give its figure, in one sentence that needs no other."""
    kind = _kind_of_fault(cell)
    case = kind if kind in ("no_winner", "child") else "other"
    case = "no_winner_as_printed" if case == "no_winner" and is_as_printed else case
    return [
        Statement(f"cell.worst.{case}", fault=fault_of(cell), figure=figure, **figure.facts)
        for figure in told(cell)
    ]


def fair_share(players: int) -> str:
    return f"{1 / players:.0%}"


def where_of(table: Table) -> Statement:
    adults = Statement(f"cell.adults.{table.players - table.has_child}")
    return Statement(f"cell.where.{table.company}.{table.play}", adults=adults)


def question_of(goal: str) -> Statement | str:
    """A goal of the user's own goes by what they typed."""
    return Statement(f"cell.asks.{goal}") if goal in OURS else goal


def fault_of(cell: Cell) -> Statement:
    return Statement(f"cell.fault.{_kind_of_fault(cell)}", goal=cell.goal.name)


def cost_of(cell: Cell) -> Statement:
    """Name a harm, as a thing that one could accept."""
    return Statement(f"cell.cost.{_kind_of_fault(cell)}", goal=cell.goal.name)


def by_fault(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Group the cells whose faults have the same name."""
    found: dict[tuple[str, str], list[Cell]] = {}
    for cell in cells:
        own_goal = "" if cell.goal.name in OURS else cell.goal.name
        found.setdefault((_kind_of_fault(cell), own_goal), []).append(cell)
    return list(found.values())


def _kind_of_fault(cell: Cell) -> str:
    part = cell.lead or cell.parts[0]
    if cell.goal.name not in OURS or part.goal.reading is Statistic.MOVE:
        return "same_game" if cell.goal.name in OURS else "own"
    measure = _measure(cell, part)
    sides = {("child", 1): "child_ahead", ("adult", -1): "adult_behind"}
    return sides.get((measure, int(part.scale)), measure)


def gain_of(cell: Cell) -> Statement:
    name = cell.goal.name if cell.goal.name in OURS else "own"
    was_short = name == "length" and cell.lead and cell.lead.goal.is_floor
    return Statement(f"cell.gain.{'length_floor' if was_short else name}", goal=cell.goal.name)


def aim_of(goal: str) -> Statement:
    """Name what a table has if it meets a goal."""
    return Statement(f"cell.aim.{goal if goal in OURS else 'own'}", goal=goal)


def entry_of(cell: Cell) -> Statement:
    """Answer a cell's question, or say that the change makes it better or worse."""
    figure, *before = tile_of(cell)
    status = cell.own.status
    if cell.is_moved:
        both = Statement("cell.moved", figure=figure, before=before[0]) if before else figure
        is_spread = cell.own.spans and any(each.template == "cell.tile.was" for each in before)
        case = "at_times" if is_spread else status
        if cell.effect is Effect.MENDS:
            return Statement(f"cell.mends.{case}", figure=both)
        case = "different" if cell.goal.reading is Statistic.MOVE else case
        return Statement(f"cell.harms.{case}", figure=both)
    is_old = status is Status.MISSED and cell.printed and cell.printed.status is status
    return Statement(f"cell.answer.{'still_missed' if is_old else status}", figure=figure)


def tile_of(cell: Cell) -> list[Statement]:
    """Give a few words and a figure, and then the figure that the change has moved."""
    if (part := cell.lead) is None or part not in cell.own.levels:
        return [Statement("cell.tile.unknown")]
    if cell.own.status is Status.MET and not cell.is_moved and part.goal != cell.goal:
        part = cell.parts[0]  # A second bound is shown only where it tells.
    if (left := _fault_left(cell, part)) is not None:
        # The share that was mended is fair now, and would not explain the tile's colour.
        return tile_of(replace(cell, lead=left, effect=Effect.NONE))
    measure, now = _measure(cell, part), cell.own.levels[part]
    level, before = _level(cell, cell.own, part, is_short=True), _before(cell, part)
    if measure == "trick" and now < _SMALLEST_GAIN and not before:
        measure = "no_trick"
    if part.goal.reading is Statistic.MOVE and cell.own.status is Status.MET and not before:
        measure = "same_game"
    # Without the word, a fall in somebody's wins could be taken for a cure.
    is_fault = cell.effect is Effect.HARMS or not (before or cell.own.status is Status.MET)
    is_behind = measure in _SHARES_OF_WINS and now < part.centre and isinstance(level, str)
    figure = Statement("cell.tile.only", level=level) if is_fault and is_behind else level
    lines = [Statement(f"cell.tile.{measure}", level=figure, metric=part.metric)]
    if before:
        earlier = _level(cell, before, part, is_short=True)
        is_plain = isinstance(level, str) and isinstance(earlier, str) and level != earlier
        has_risen = _as_told(part, now) > _as_told(part, before.levels[part])
        way = ("up" if has_risen else "down") if is_plain else "was"
        lines.append(Statement(f"cell.tile.{way}", level=earlier))
    return lines


def _fault_left(cell: Cell, mended: GoalPart) -> GoalPart | None:
    """Find the share that is still unfair, where a change has mended another."""
    is_partly = cell.effect is Effect.MENDS and cell.own.status is Status.MISSED
    if not is_partly or cell.own.excesses[mended] > 0 or cell.own.excess <= 0:
        return None
    return cell.own.worst if mended.goal.reading is Statistic.GAP else None


def _measure(cell: Cell, part: GoalPart) -> str:
    reading, metric = part.goal.reading, part.metric
    if reading in (Statistic.LONE, Statistic.TRICK):
        return "lone" if reading is Statistic.LONE else "trick"
    if _is_turned_round(part):
        return "first_holder"
    if reading is not Statistic.GAP:
        return metric.key if metric.key in _WORDED else "other"
    if metric.family is Family.SEAT_WINS:
        return "seat"
    if not cell.table.has_child:
        return "player"
    return "child" if metric.number == 1 else "adult"


def _before(cell: Cell, part: GoalPart) -> Mark | None:
    """The baseline is told of only where the change moves the cell."""
    return cell.printed if cell.is_moved and cell.printed and part in cell.printed.levels else None


def _level(cell: Cell, mark: Mark, part: GoalPart, *, is_short: bool = False) -> Statement | str:
    """Give the average over the worlds, or their range if that hides a fault or a move."""
    unit = "%" * (part.metric.is_share and part.trick is None)

    def digits(level: float) -> str:
        size = max(_as_told(part, level), 0.0) * (100 if part.metric.is_share else 1)
        return f"{size:.{int(size < 9.95 and not part.metric.is_share)}f}"

    if before := _before(cell, part):
        better, worse = (before, cell.own) if cell.effect is Effect.HARMS else (cell.own, before)
        is_hidden = digits(better.levels[part]) == digits(worse.levels[part])
        is_hidden |= part.loss(better.levels[part]) > part.loss(worse.levels[part])
        is_hidden |= part.goal.reading is Statistic.GAP and _hides_a_fault(worse, part)
    else:
        is_hidden = _hides_a_fault(mark, part) or (is_short and mark.status is Status.BORDERLINE)
    low, high = map(digits, sorted(mark.spans.get(part, (0, 0)), key=partial(_as_told, part)))
    if low == high or not is_hidden:
        return digits(mark.levels[part]) + unit
    return Statement("cell.tile.span" if is_short else "cell.span", low=low, high=high, unit=unit)


def _as_told(part: GoalPart, level: float) -> float:
    """Comebacks are easier to follow as the wins that are left to the marker's first holder."""
    return 1 - level if _is_turned_round(part) else level


def _is_turned_round(part: GoalPart) -> bool:
    """A designer's own goal keeps the figure that its bound is on."""
    return part.metric.key == "comebacks" and part.goal.name in OURS


def _hides_a_fault(mark: Mark, part: GoalPart) -> bool:
    """Whether the average keeps the bound, though many worlds do not."""
    if mark.status is Status.MET or part not in mark.spans:
        return False
    return mark.excesses[part] <= 0 < max(map(part.excess, mark.spans[part]))
