"""What rankings and their confirmations come to, in words."""

import math

from paletti_sim.experiments.fix_ranking import Candidate, FixTrial, Ranking
from paletti_sim.experiments.fixes import Confirmation, FreshVerdict
from paletti_sim.report.numbers import level, points
from paletti_sim.report.sections.comparison.pairs import effect_clause
from paletti_sim.report.wording import listed, quoted, sentence
from paletti_sim.stats.verdicts import Effect, Fairness

MOST_NAMED = 3
_TOPICS = {"minutes": "length", "no_winner": "how often nobody wins"}
# For a fall and for a rise: a side effect may well be welcome.
_DIRECTIONS = {"minutes": ("shorter", "longer"), "no_winner": ("fewer unwon", "more unwon")}


def name_of(entry: Candidate) -> str:
    return quoted(entry.variant.label) if entry.trial else "the baseline"


def in_full(ranking: Ranking, confirmations: list[Confirmation]) -> str:
    if not confirmations:
        return " ".join([_placed(ranking, _unbeaten(ranking)), *_doubts(ranking.rivals)])
    best, *clean = confirmations
    first = f"{name_of(best.entry)} leaves the smallest gap"
    if ranking.baseline.is_fair:
        first = f"the baseline is already fair, though {first}"
    # Fresh games may have settled what the first ones left in doubt.
    is_better = best.trial is not None and best.trial.is_smaller
    rivals = [rival for rival in ranking.rivals if rival.trial or not is_better]
    told = [_placed(ranking, first), *_doubts(rivals), confirmation_sentences(best)]
    for other in clean:
        told.append(f"The best with no proven drawback is {name_of(other.entry)}.")
        told.append(confirmation_sentences(other))
    if not clean and best.entry.trial and best.entry.trial.has_drawback:
        others = "No candidate without a drawback ranks above the baseline."
        told += [others] * (len(ranking.entries) > 2)
    return " ".join(told)


def confirmation_sentences(confirmation: Confirmation) -> str:
    told = [f"{name_of(confirmation.entry)} {_outcome(confirmation)}.", *_welcome(confirmation)]
    if confirmation.warning:
        told.append(_drawbacks(confirmation.warning))
    elif confirmation.trial and confirmation.outcome is not FreshVerdict.NOT_CONFIRMED:
        topics = listed([_TOPICS[key] for key in confirmation.trial.judged(Effect.UNDECIDED)])
        doubt = f"Its effect on {topics} is undecided."
        other = "other " if confirmation.trial.decides_more else ""
        told.append(doubt if topics else f"It has no {other}side effect that matters.")
    return " ".join(told)


def side_effect_words(trial: FixTrial) -> str:
    """Name the side effects, for a table's cell."""
    words = {
        key: _DIRECTIONS[key][change.value > 0]
        for key in trial.judged(Effect.MATTERS)
        if (change := trial.side_effects[key].change)
    }
    if trial.decides_few:
        words["no_winner"] = "few decided"
    return ", ".join(words.values()) or ("undecided" if trial.judged(Effect.UNDECIDED) else "none")


def _placed(ranking: Ranking, clause: str) -> str:
    return sentence(f"with {ranking.group.label}, {clause}" if ranking.group.label else clause)


def _unbeaten(ranking: Ranking) -> str:
    seats = ranking.baseline.seats
    if seats.gap is None:
        return "nobody won a game, so there is no gap to rank"
    state = {
        Fairness.FAIR: "is already fair",
        Fairness.UNFAIR: "is unfair",
        Fairness.UNDECIDED: "may or may not be fair",
    }[seats.verdict]
    return (
        f"no candidate ranks above the baseline, which {state}, with a gap of {points(seats.gap)}"
    )


def _doubts(rivals: list[Candidate]) -> list[str]:
    rivals = [rival for rival in rivals if rival.seats.gap]
    if not rivals:
        return []
    names = f"{len(rivals)} others" if len(rivals) > MOST_NAMED else listed([*map(name_of, rivals)])
    return [f"The first games cannot tell it from {names}."]


def _outcome(confirmation: Confirmation) -> str:
    trial = confirmation.trial
    if trial is None:
        gap = points(confirmation.entry.seats.gap)
        return f"leaves a gap of {gap}, which may flatter it: its confirmation is not played yet"
    if trial.seats.gap is None:
        return "is not confirmed: on a fresh seed nobody won"
    verdict = str(confirmation.outcome)
    if confirmation.outcome is FreshVerdict.SMALLER:
        is_unfair = trial.seats.verdict is Fairness.UNFAIR
        lack = "not fair" if is_unfair else "not shown to be fair"
        verdict = f"confirmed to leave a smaller gap, but is {lack}"
    elif confirmation.outcome is FreshVerdict.NOT_CONFIRMED:
        verdict += " as better"
    return (
        f"is {verdict}: on a fresh seed its gap is {points(trial.seats.gap)}, against the "
        f"baseline's {points(trial.baseline_seats.gap).text}"
    )


def _welcome(confirmation: Confirmation) -> list[str]:
    trial = confirmation.trial or confirmation.entry.trial
    if trial is None or not trial.decides_more:
        return []
    return [f"It has a welcome side effect: {effect_clause(trial.side_effects['no_winner'])}."]


def _drawbacks(trial: FixTrial) -> str:
    effects = [effect_clause(trial.side_effects[key]) for key in trial.drawbacks]
    told = [f"It has a drawback: {'; '.join(effects)}."] if effects else []
    if trial.decides_few:
        unwon = level(trial.side_effects["no_winner"].variant).text
        which = "Few games are decided" if effects else f"Nobody wins {unwon} of games"
        told.append(f"{which}, and the gap counts only those with a winner, so it is no real fix.")
    return " ".join(told)


def one_for_all(rankings: list[Ranking]) -> str:
    """Say whether one change serves every group. The intervals hold though it was picked."""
    cases = "both cases" if len(rankings) == 2 else f"all {len(rankings)} cases"
    if all(ranking.baseline.is_fair for ranking in rankings):
        return f"The baseline is fair in {cases}."
    changes = sorted(_changes(rankings), key=lambda own: (_count_drawbacks(own) > 0, _worst(own)))
    if not changes:
        return f"No change was tried in {cases}."
    changes = [own for own in changes if not any(e.trial and e.trial.decides_few for e in own)]
    if fair := next((own for own in changes if all(each.is_fair for each in own)), None):
        return f"One change serves {cases}: {_name(fair)} is fair in each{_price(fair)}."
    if all(any(entry.seats.verdict is Fairness.UNFAIR for entry in own) for own in changes):
        verdict = f"No one change serves {cases}."
    else:
        verdict = f"Whether one change serves {cases} is undecided."
    if helpful := next((own for own in changes if all(map(_helps, own))), None):
        verdict += f" {_name(helpful)} is fair or narrows the gap in each{_price(helpful)}."
    return verdict


def _changes(rankings: list[Ranking]) -> list[list[Candidate]]:
    """Each candidate that all the rankings have, with its entry in each."""
    found = [{e.variant.label: e for e in ranking.entries if e.trial} for ranking in rankings]
    everywhere = [label for label in found[0] if all(label in own for own in found)]
    return [[own[label] for own in found] for label in everywhere]


def _helps(entry: Candidate) -> bool:
    return entry.is_fair or (entry.trial is not None and entry.trial.is_smaller)


def _worst(own: list[Candidate]) -> float:
    """Find the largest gap in margins, since a point is worth more among more players."""
    return max(e.seats.gap.value / e.seats.margin if e.seats.gap else math.inf for e in own)


def _count_drawbacks(own: list[Candidate]) -> int:
    return sum(entry.trial is not None and entry.trial.has_drawback for entry in own)


def _name(own: list[Candidate]) -> str:
    return quoted(own[0].variant.label)


def _price(own: list[Candidate]) -> str:
    count = _count_drawbacks(own)
    return f", but has a drawback in {count} of them" if count else ""
