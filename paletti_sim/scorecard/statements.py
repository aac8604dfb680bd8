"""What is said of a scorecard: its advice, the facts behind that, and how far to trust it."""

import math
from collections.abc import Iterable, Iterator, Sequence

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
from paletti_sim.scorecard.cell_statements import by_fault, cost_of, fault_of, gain_of, told
from paletti_sim.scorecard.cells import Cell, Effect

# How many facts a card has, and how many follow it.
_ON_A_CARD, _AFTER_IT = 3, 4


def grounds_of(card: Scorecard) -> Grounds:
    why = [*_told(_by_effect(_grounds(card)[:_ON_A_CARD]), card)]
    if card.verdict and not card.shown(Effect.HARMS):
        is_worth_it = card.verdict.advice is Recommendation.PRINT
        quiet = Statement("check.same_game" if card.is_same_game else "check.unnoticed")
        why += [Statement("check.no_cost")] if is_worth_it else [] if why else [quiet]
    return Grounds(why, _subject(card) if card.is_change else None)


def quoted(text: object) -> Statement:
    return Statement("check.quoted", text=text)


def what_to_do(card: Scorecard) -> Statement:
    if not card.is_change:
        return _of_printed(card)
    if card.is_unfired:
        return Statement("check.advice.unfired", rules=[*map(quoted, card.unfired)])
    mended, harmed = card.shown(Effect.MENDS), _harms(card)
    named = [cell for cell in harmed if cell.is_grave] or harmed
    costs = [*map(cost_of, _one_of_each(named)[:_ON_A_CARD])]
    facts = {"gain": mended and gain_of(mended[0].goal), "cost": costs}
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
    if (worlds := card.worlds) is None:
        said = [Statement("check.as_played")]
    elif verdict := card.verdict:
        better = round(verdict.better_in * worlds.count)
        is_overruled = verdict.better_in > 0.5 and verdict.worth_printing is False
        name = "better_but_grave" if is_overruled else "better_in"
        said = [Statement(f"check.{name}", worlds=better, count=worlds.count)]
        said = [] if card.is_same_game else said
    else:
        said = [Statement("check.printed", count=worlds.count)] * (not card.is_change)
    said += [Statement("check.world")] * bool(worlds)
    untried = [n for n in PLAYER_COUNTS if all(c.table.players != n for c in card.cells)]
    keys = changed_rules(card.sides[0], card.sides[-1]) or [""]
    if untried and not all(key.partition(".")[2] in ONLY_WITH for key in keys):
        said.append(Statement("check.untried", players=untried))
    own = (cell.goal for cell in card.with_status(Status.MISSED) if cell.goal in card.aims.own)
    said += (Statement("check.own_missed", goal=goal.name) for goal in dict.fromkeys(own))
    if ignored := [quoted(name.replace("_", " ")) for name in card.aims.ignored]:
        said.append(Statement("check.ignored", goals=ignored))
    return said


def further_facts(card: Scorecard) -> list[Statement]:
    """Tell what the card has no room for. Old faults are not blamed on the change."""
    grounds = _grounds(card)
    first, rest = grounds[:_ON_A_CARD], grounds[_ON_A_CARD:]
    if not card.is_change:
        return [*_told(rest, card)]
    said: list[Statement] = []
    if harms := [cell for cell in rest if cell.effect is Effect.HARMS]:
        said += [Statement("check.also_harms"), *_told(harms[:_AFTER_IT], card)]
    if mends := [cell for cell in rest if cell.effect is Effect.MENDS]:
        is_more = any(cell.effect is Effect.MENDS for cell in first)
        said += [Statement("check.also_mends" if is_more else "check.but_mends")]
        said += _told(mends[:_ON_A_CARD], card)
    faults = (cell for cell in card.with_status(Status.MISSED) if cell.effect is Effect.NONE)
    if old := _one_of_each(
        cell for cell in faults if cell.printed and cell.printed.status is not Status.MET
    ):
        said += [Statement("check.also_faults"), *_told(old[:_ON_A_CARD], card)]
    return said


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


def _by_effect(cells: Sequence[Cell]) -> list[Cell]:
    """Keep gains together, and costs."""
    return sorted(cells, key=lambda cell: cell.effect is not cells[0].effect)


def _harms(card: Scorecard) -> list[Cell]:
    """A trick that pays comes early, since the other figures assume that nobody uses it. Wasted
    turns come late, since nearly any broken rule wastes some.
    """
    cells = sorted(card.shown(Effect.HARMS), key=lambda c: (not c.is_grave, c.goal.name == "flow"))
    return cells[:1] + sorted(cells[1:], key=lambda cell: cell.goal.reading is not Statistic.TRICK)


def _one_of_each(cells: Iterable[Cell]) -> list[Cell]:
    """Keep the first cell of each kind of fault."""
    return [own[0] for own in by_fault(cells)]


def _told(cells: Sequence[Cell], card: Scorecard) -> Iterator[Statement]:
    for cell, before in zip(cells, (*cells[:1], *cells), strict=False):
        if card.is_change and cell.effect is not before.effect:
            yield Statement("check.but_harms" if cell.effect is Effect.HARMS else "check.but_mends")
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
    if not ((verdict := card.verdict) and card.worlds):
        return card.confidence, Statement("check.trust.printed")
    count = card.worlds.count
    # Rounded towards the word, so that the count never seems to contradict it.
    if verdict.is_firm:
        right = max(int(verdict.right_in * count + 0.5), math.ceil(9 * count / 10))
        return card.confidence, Statement("check.trust.right", worlds=right, count=count)
    right, failing = int(verdict.right_in * count), Failing(card.dividers)
    said = Statement("check.trust.depends", worlds=right, count=count, failing=failing)
    return card.confidence, said


def _subject(card: Scorecard) -> RuleChanges:
    """Advice on a change is no advice on any of its rules that never fired."""

    def judged(side: Scenario) -> Scenario:
        rules = {n: rule for n, rule in side.custom_rules.items() if n not in card.unfired}
        return side if card.is_unfired else side.model_copy(update={CUSTOM_RULES: rules})

    is_by_count = card.is_whole and not card.is_unfired
    pairs = card.pairs if is_by_count else [(card.sides[0], card.sides[-1])]
    return RuleChanges([(judged(old), judged(new)) for old, new in pairs])
