"""What is said of a scorecard: its advice, the facts behind that, and how far to trust it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from paletti_sim.judge.goals import Statistic
from paletti_sim.judge.status import Status
from paletti_sim.questions.dividers import Failing
from paletti_sim.questions.finding import Grounds, RuleChanges, Statement
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.idle import ONLY_WITH
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.advice import Recommendation
from paletti_sim.scorecard.card import Doubt, Scorecard
from paletti_sim.scorecard.cell_statements import (
    by_fault,
    cost_of,
    fault_of,
    gain_of,
    told,
    told_as_worst,
)
from paletti_sim.scorecard.cells import Cell, Effect

# How many figures follow the advice, and how many things a sentence may list.
_FIGURES, _LISTED = 2, 3


def grounds_of(card: Scorecard) -> Grounds:
    why = [*_told(_grounds(card)[:_FIGURES], card)]
    if card.verdict and not card.shown(Effect.HARMS):
        if card.verdict.advice is Recommendation.PRINT:
            why.append(Statement("check.no_cost"))
        elif why:
            why.insert(0, Statement("check.slight"))
        else:
            why = [Statement("check.same_game" if card.is_same_game else "check.unnoticed")]
    return Grounds(why, _subject(card) if card.is_change else None)


def highlights_of(card: Scorecard) -> list[Statement]:
    """Tell the game's worst faults, but for its seats, which have a question of their own."""
    missed = [] if card.is_change else card.with_status(Status.MISSED)
    worst: dict[str, Cell] = {}
    for cell in (each for each in missed if each.goal.name != "seats"):
        worst.setdefault(cell.goal.name, cell)
    told_of = (told_as_worst(cell, is_as_printed=card.has_printed_rules) for cell in worst.values())
    return [*chain(*told_of)][:_LISTED]


def quoted(text: object) -> Statement:
    return Statement("check.quoted", text=text)


def what_to_do(card: Scorecard) -> Statement:
    if not card.is_change:
        return _of_printed(card)
    if card.is_unfired:
        return Statement("check.advice.unfired", rules=[*map(quoted, card.unfired)])
    mended, harmed = card.shown(Effect.MENDS), _harms(card)
    named = [cell for cell in harmed if cell.is_grave] or harmed
    costs = [*map(cost_of, _one_of_each(named)[:_LISTED])]
    facts = {"gain": mended and gain_of(mended[0]), "cost": costs}
    if (verdict := card.verdict) is None:
        is_open = any(cell.effect in (Effect.OPEN, None) for cell in card.cells)
        neither = "too_few" if is_open else "neither"
        name = ("both" if harmed else "mends") if mended else "harms" if harmed else neither
        name = "too_few" if card.doubt is Doubt.FEW_GAMES else name
    else:
        name = {
            Recommendation.PRINT: "print",
            Recommendation.TRADE: "accept" if verdict.worth_printing else "unless",
            Recommendation.LEAVE_OUT: "grave" if harmed and harmed[0].is_grave else "leave_out",
            Recommendation.OPTIONAL: "same" if card.is_same_game else "optional",
        }[verdict.advice]
    return Statement(f"check.advice.{name}", **facts)


def scope_of(card: Scorecard) -> list[Statement]:
    """Say what the advice rests on, and what it leaves out."""
    said = [] if card.worlds else [Statement("check.as_played")]
    tried = sorted({cell.table.players for cell in card.cells})
    untried = [players for players in PLAYER_COUNTS if players not in tried]
    keys = changed_rules(card.sides[0], card.sides[-1]) or [""]
    if tried and untried and not all(key.partition(".")[2] in ONLY_WITH for key in keys):
        said.append(Statement("check.untried", players=tried, others=untried))
    elif tried and card.is_whole:
        said.append(Statement("check.tried", players=tried))
    return [*said, *told_of_aims(card)]


def told_of_aims(card: Scorecard) -> list[Statement]:
    """Say which of the designer's own goals are missed, and which of ours they ignore."""
    own = (cell.goal for cell in card.with_status(Status.MISSED) if cell.goal in card.aims.own)
    said = [Statement("check.own_missed", goal=goal.name) for goal in dict.fromkeys(own)]
    if ignored := [quoted(name.replace("_", " ")) for name in card.aims.ignored]:
        said.append(Statement("check.ignored", goals=ignored))
    return said


def further_facts(card: Scorecard) -> list[Statement]:
    """Tell what follows the main figures. Old faults are not blamed on the change."""
    grounds = _grounds(card)
    first, rest = grounds[:_FIGURES], grounds[_FIGURES:]
    if not card.is_change:
        return _further_faults(card, rest)
    grave = [cell for cell in rest if cell.is_grave][:_LISTED]
    said = [*_told(grave, card, after=first)]
    if harms := [cell for cell in rest if cell.effect is Effect.HARMS and cell not in grave]:
        said.append(Statement("check.also_harms", what=[*map(cost_of, harms)]))
    told_of = {cell.goal.name for cell in first if cell.effect is Effect.MENDS}
    mended = {cell.goal.name: cell for cell in rest if cell.effect is Effect.MENDS}
    # A goal has one verdict, and a harm at any of its tables prevails.
    left_out = told_of | {cell.goal.name for cell in card.shown(Effect.HARMS)}
    if gains := [gain_of(cell) for name, cell in mended.items() if name not in left_out]:
        said.append(Statement("check.also_mends" if told_of else "check.but_mends", what=gains))
    if card.verdict and card.verdict.is_better_but_ruled_out:
        said.append(Statement("check.better_but_grave"))
    moved = {cell.goal.name for cell in card.cells if cell.is_moved}
    faults = (cell for cell in card.with_status(Status.MISSED) if cell.goal.name not in moved)
    if old := _one_of_each(c for c in faults if c.printed and c.printed.status is not Status.MET):
        name = "old_faults" if old[1:] else "old_fault"
        said.append(Statement(f"check.{name}", what=[*map(fault_of, old[:_LISTED])]))
    return [*said, *where_wrong(card)]


def where_wrong(card: Scorecard) -> list[Statement]:
    """Say in which worlds advice fails, unless it is firm."""
    is_firm = not card.verdict or card.verdict.is_firm
    return [] if is_firm else [Statement("check.wrong_at_times", failing=Failing(card.dividers))]


def _further_faults(card: Scorecard, cells: Sequence[Cell]) -> list[Statement]:
    said = [*_told([cell for cell in cells if cell.own.status is Status.MISSED], card)]
    if lesser := [fault_of(cell) for cell in cells if cell.own.status is not Status.MISSED]:
        said.append(Statement("check.lesser_faults", what=lesser))
    return said + [Statement("check.search")] * bool(card.with_status(Status.MISSED))


def _grounds(card: Scorecard) -> list[Cell]:
    """List the cells behind the advice, from the one that a designer should hear of first."""
    if not card.is_change:
        return _one_of_each(
            [*card.with_status(Status.MISSED), *card.with_status(Status.BORDERLINE)]
        )
    if card.is_unfired:
        return []
    mends, harms = _one_of_each(card.shown(Effect.MENDS)), _one_of_each(_harms(card))
    if card.advice is Recommendation.LEAVE_OUT:
        return [*harms, *mends]
    first, then = (mends, harms) if card.is_worth_printing else (harms, mends)
    return [*first[:1], *then[:1], *first[1:], *then[1:]]


def _harms(card: Scorecard) -> list[Cell]:
    """A trick that pays comes early, since the other figures assume that nobody uses it. Wasted
    turns come late, since nearly any broken rule wastes some.
    """
    cells = sorted(card.shown(Effect.HARMS), key=lambda c: (not c.is_grave, c.goal.name == "flow"))
    return cells[:1] + sorted(cells[1:], key=lambda cell: cell.goal.reading is not Statistic.TRICK)


def _one_of_each(cells: Iterable[Cell]) -> list[Cell]:
    """Keep the first cell of each kind of fault."""
    return [own[0] for own in by_fault(cells)]


def _told(
    cells: Sequence[Cell], card: Scorecard, after: Sequence[Cell] = ()
) -> Iterator[Statement]:
    """Call each figure a gain or a cost, but for the first if the advice has just named it."""
    is_named = card.advice is Recommendation.LEAVE_OUT or len({c.effect for c in cells}) == 1
    for place, cell in enumerate(cells):
        earlier = [*after, *cells[:place]]
        order = "next" if any(each.effect is cell.effect for each in earlier) else "first"
        if cell.is_moved and (earlier or not is_named):
            if cell.effect is Effect.HARMS:
                yield Statement(f"check.{order}_cost", what=cost_of(cell))
            else:
                yield Statement(f"check.{order}_gain", what=gain_of(cell))
        yield from told(cell)
        is_occasional = not card.is_change and cell.own.status is Status.BORDERLINE
        if is_occasional and card.worlds and cell.own.met_in is not None:
            missed = round((1 - cell.own.met_in) * card.worlds.count)
            yield Statement("cell.sometimes", worlds=missed, count=card.worlds.count)


def _of_printed(card: Scorecard) -> Statement:
    if missed := card.with_status(Status.MISSED):
        return Statement("check.advice.faults", fault=fault_of(missed[0]))
    if not card.cells or card.with_status(Status.OPEN):
        return Statement("check.advice.too_few")
    if doubtful := card.with_status(Status.BORDERLINE):
        return Statement("check.advice.sometimes", fault=fault_of(doubtful[0]))
    return Statement("check.advice.sound")


def trust_of(card: Scorecard) -> tuple[str, Statement]:
    if card.doubt:
        return card.confidence, Statement(f"check.trust.{card.doubt}")
    count = card.worlds.count if card.worlds else 0
    if not (verdict := card.verdict):
        return card.confidence, Statement("check.trust.printed", count=count)
    right = int(verdict.right_in * count)
    if verdict.is_firm:  # Rounded towards the word, so that the count never seems to contradict it.
        right = max(int(verdict.right_in * count + 0.5), math.ceil(9 * count / 10))
    return card.confidence, Statement(f"check.trust.{card.confidence}", worlds=right, count=count)


def _subject(card: Scorecard) -> RuleChanges:
    """Advice on a change is no advice on any of its rules that never fired."""

    def judged(side: Scenario) -> Scenario:
        rules = {n: rule for n, rule in side.custom_rules.items() if n not in card.unfired}
        return side if card.is_unfired else side.model_copy(update={CUSTOM_RULES: rules})

    is_by_count = card.is_whole and not card.is_unfired
    pairs = card.pairs if is_by_count else [(card.sides[0], card.sides[-1])]
    return RuleChanges([(judged(old), judged(new)) for old, new in pairs])
