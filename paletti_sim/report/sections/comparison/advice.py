"""Which variant to print, under the rules as printed, and what that depends on."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from paletti_sim.experiments.comparison import Pair, by_variant, prevailing
from paletti_sim.experiments.learned_variants import RetriedComparison
from paletti_sim.report.advice import (
    AT_ANY_SKILL,
    TOO_FEW,
    VERDICT,
    Advice,
    Judged,
    Trust,
    depends,
    open_for,
)
from paletti_sim.report.numbers import level
from paletti_sim.report.sections.comparison.pairs import card_figure, of_one_count
from paletti_sim.report.wording import listed, quoted
from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.plain_words import phrase_of
from paletti_sim.scenario.text import show_value
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.verdicts import Effect, Fairness, judge_fairness, seat_gap


class Stance(IntEnum):
    """What a variant comes to, from the one that a designer should hear of first."""

    BETTER = auto()
    MIXED = auto()
    WORSE = auto()
    DIFFERENT = auto()
    UNKNOWN = auto()
    SAME = auto()


class Merit(NamedTuple):
    is_welcome: bool
    drawback: str  # what it is called if it is not
    pair: Pair
    difference: Difference


# In margins, and as a share of a game's length.
_SLIGHT, _MUCH = 2, 0.25
_OUTCOMES = {
    Stance.BETTER: "helps",
    Stance.MIXED: "helps and harms",
    Stance.WORSE: "does harm",
    Stance.DIFFERENT: "matters",
    Stance.SAME: "hardly matters",
}
_BY_VERDICT = {
    Effect.MATTERS: Stance.DIFFERENT,
    Effect.UNDECIDED: Stance.UNKNOWN,
    Effect.NEGLIGIBLE: Stance.SAME,
}


def advise(result: RetriedComparison, games: int) -> tuple[Advice, tuple[Trust, ...]]:
    """Give the advice, and how it fares under other readings and among learned players."""
    printed = list(filter(result.is_printed, result.pairs))
    of_rules = [pair for pair in printed if _is_of_rules(pair, result)]
    variants = by_variant(of_rules or of_one_count(printed))
    own = min(variants, key=lambda own: (stance_of(own), -max(pair.largest for pair in own)))
    stance, name, baseline = (
        stance_of(own),
        quoted(own[0].variant.label),
        quoted(own[0].baseline.label),
    )
    drawbacks = listed(_drawbacks(own))
    text = {
        Stance.BETTER: f"Print {name}",
        Stance.MIXED: f"Print {name}; expect {drawbacks}",
        Stance.WORSE: f"Leave out {name}" if not variants[1:] else f"Keep {baseline}; drop {name}",
        Stance.DIFFERENT: f"Print {name} as an option",
        Stance.UNKNOWN: TOO_FEW,
        Stance.SAME: f"{'Print any' if variants[1:] else 'Optional'}: it hardly matters",
    }[Stance.MIXED if drawbacks and stance is Stance.BETTER else stance]
    if not of_rules and stance is not Stance.UNKNOWN:
        text = "It hardly matters" if stance is Stance.SAME else f"Expect another game with {name}"
    rests_on = [pair for each in variants for pair in each] if stance >= Stance.UNKNOWN else own
    about = {name for pair in rests_on for name in pair.scenarios}
    about |= {each.metric.key for _, each in _grounds(own)}
    advice = Advice(text, about=frozenset(about | ({VERDICT} if stance > Stance.WORSE else set())))
    doubts = _unsettled(own, lambda each: each.metric.key == "no_winner")
    if stance is Stance.UNKNOWN:
        advice = replace(advice, trust=open_for(games, _unsettled(rests_on)))
    elif stance is Stance.DIFFERENT and of_rules and doubts:
        advice = replace(advice, trust=open_for(games, doubts))
    number, meaning = _figure(rests_on)
    if baseline in text:  # Then "it" could be either.
        meaning = meaning.replace("with it,", f"with {name},")
    trials = (*_other_readings(result, own), *_among_learned(result, own, games))
    return replace(advice, number=number, meaning=meaning), trials


def stance_of(own: list[Pair]) -> Stance:
    """Judge one variant over all its cases."""
    if kinds := {merit.is_welcome for merit in _merits(own)}:
        return Stance.MIXED if len(kinds) > 1 else Stance.BETTER if kinds.pop() else Stance.WORSE
    stance = _BY_VERDICT[prevailing(pair.verdict for pair in own)]
    # On either side of its margin, a slight change that is a matter of taste decides nothing.
    is_slight = not _unsettled(own, _is_merit) and all(
        change and max(-change.low, change.high) < _SLIGHT * margin
        for change, margin in _unsettled(own)
    )
    return Stance.SAME if stance is Stance.UNKNOWN and is_slight else stance


def _is_merit(difference: Difference) -> bool:
    return difference.metric.is_wins or difference.metric.key == "no_winner"


def _drawbacks(own: list[Pair]) -> list[str]:
    """Name the harm that a variant does, and any large change of length that comes with it."""
    found = [merit.drawback for merit in _merits(own) if not merit.is_welcome]
    for length in (pair.differences["minutes"] for pair in own):
        change, usual = length.change, length.baseline
        if change and usual and max(change.low, -change.high) > _MUCH * usual.value:
            found.append(f"{'longer' if change.value > 0 else 'shorter'} games")
    return list(dict.fromkeys(found))


def _merits(own: list[Pair]) -> Iterator[Merit]:
    """Find what is no matter of taste: games that nobody wins, and the fairness of the seats."""
    for pair in own:
        unwon = pair.differences["no_winner"]
        if unwon.verdict is Effect.MATTERS and unwon.change:
            yield Merit(unwon.change.value < 0, "more winnerless games", pair, unwon)
        if not (pair.gap and pair.gap.change):
            continue
        seats = [d for d in pair.judged if d.metric.key.startswith("seat_")]
        sides = [d.baseline for d in seats if d.baseline], [d.variant for d in seats if d.variant]
        verdicts = {judge_fairness(seat_gap(side), pair.gap.margin) for side in sides}
        if pair.gap.verdict is Effect.MATTERS or verdicts == {Fairness.FAIR, Fairness.UNFAIR}:
            moved = max(seats, key=lambda each: round(each.size, 9))
            yield Merit(pair.gap.change.value < 0, "less even seats", pair, moved)


def _grounds(own: list[Pair]) -> list[tuple[Pair, Difference]]:
    """Find the changes that a stance rests on."""
    is_welcome = stance_of(own) < Stance.WORSE
    found = [(m.pair, m.difference) for m in _merits(own) if m.is_welcome == is_welcome]
    return found or [(pair, effect) for pair in own for effect in pair.effects]


def _figure(own: list[Pair]) -> tuple[str, str]:
    found = _grounds(own)
    if not found:
        return level(
            max((p.changed for p in own), key=lambda e: e.value)
        ).short, "of games differ at all"
    pair, difference = max(found, key=lambda each: each[1].size)
    number, meaning = card_figure(difference)
    players = {each.comparison.players for each in own}
    return number, meaning + f" ({pair.comparison.players} players)" * (len(players - {None}) > 1)


def _unsettled(pairs: list[Pair], wanted: Callable[[Difference], bool] = bool) -> list[Judged]:
    judged = (each for pair in pairs for each in pair.judged if wanted(each))
    return [(d.change, d.metric.margin) for d in judged if d.verdict is Effect.UNDECIDED]


def _is_of_rules(pair: Pair, result: RetriedComparison) -> bool:
    changes = differences(*(result.cases[name].scenario for name in pair.scenarios))
    return all(key.startswith("rules.") for key in changes)


def _reading_of(pair: Pair, result: RetriedComparison) -> str:
    rules = result.readings.get(pair.group.label, {})
    return listed([phrase_of(key, show_value(value)) for key, value in rules.items()])


def _contradicts(other: Stance, own: Stance) -> bool:
    """To be merely different contradicts only sameness: a merit may just not have shown."""
    if other is Stance.DIFFERENT:
        return own is Stance.SAME
    return other not in (own, Stance.UNKNOWN)


def _other_readings(result: RetriedComparison, own: list[Pair]) -> Iterator[Trust]:
    readings: dict[str, list[Pair]] = {}
    for pair in result.pairs:
        if pair.variant.label == own[0].variant.label and not result.is_printed(pair):
            readings.setdefault(_reading_of(pair, result), []).append(pair)
    for reading, pairs in readings.items():
        if _contradicts(stance := stance_of(pairs), stance_of(own)):
            yield depends("an unprinted rule", f"{_OUTCOMES[stance]} with {reading}")


def _among_learned(result: RetriedComparison, own: list[Pair], games: int) -> Iterator[Trust]:
    retried = [each.trainings.values() for each in result.retried if each.own in own]
    trainings = list(map(list, zip(*retried, strict=True)))
    stances, usual = list(map(stance_of, trainings)), stance_of(own)
    if against := [stance for stance in stances if _contradicts(stance, usual)]:
        some = "some " * (against.count(against[0]) < len(stances))
        yield depends("skill", f"it {_OUTCOMES[against[0]]} among {some}strong players")
    elif set(stances) == {usual}:
        yield AT_ANY_SKILL
    elif stances:
        # Only what the advice turns on has to show among them.
        grounds = {(pair.group, each.metric.key) for pair, each in _grounds(own)}
        figures = [
            (other.differences[key].change, other.differences[key].metric.margin)
            for pairs in trainings
            if stance_of(pairs) is not usual
            for pair, other in zip(own, pairs, strict=True)
            for key in (each.metric.key for each in pair.judged)
            if (pair.group, key) in grounds or not grounds
            if other.differences[key].verdict is Effect.UNDECIDED
        ]
        yield open_for(games, figures, "among strong players")
