"""What one ranking and its confirmations come to, in words."""

from paletti_sim.experiments.fixes.confirmation import Confirmation, Outcome
from paletti_sim.experiments.fixes.ranking import Entry, Ranking
from paletti_sim.experiments.fixes.trials import Trial
from paletti_sim.experiments.pairs import effect_clause
from paletti_sim.experiments.wording import level, listed, points, quoted, sentence
from paletti_sim.stats.verdicts import Effect, Fairness

MOST_NAMED = 3
_NO_REAL_FIX = "It leaves most games without a winner, so it is no real fix."
_TOPICS = {"minutes": "length", "no_winner": "how often nobody wins"}
# For a fall and for a rise: a side effect may well be welcome.
_DIRECTIONS = {"minutes": ("shorter", "longer"), "no_winner": ("fewer unwon", "more unwon")}


def name_of(entry: Entry) -> str:
    return quoted(entry.variant.label) if entry.trial else "the baseline"


def brief(ranking: Ranking, confirmations: list[Confirmation]) -> str:
    """For a headline that has several rankings to tell."""
    if not confirmations:
        return _placed(ranking, _unbeaten(ranking))
    best, *clean = confirmations
    clause = f"{name_of(best.entry)} {_outcome(best)}"
    if is_needless(ranking):
        clause = f"the baseline is already fair; {clause}"
    told = [_placed(ranking, clause)]
    if trial := best.warning:
        told.append(_NO_REAL_FIX if trial.decides_few else _drawbacks(trial))
    for other in clean:
        if other.outcome is not Outcome.NOT_CONFIRMED and not other.warning:
            told.append(f"With no proven drawback, {name_of(other.entry)} {_outcome(other)}.")
    return " ".join(told)


def in_full(ranking: Ranking, confirmations: list[Confirmation]) -> str:
    if not confirmations:
        return " ".join([_placed(ranking, _unbeaten(ranking)), *_doubts(ranking)])
    best, *clean = confirmations
    first = f"{name_of(best.entry)} leaves the smallest gap"
    if is_needless(ranking):
        first = f"the baseline is already fair, though {first}"
    told = [_placed(ranking, first), *_doubts(ranking), confirmation_sentences(best)]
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
    elif confirmation.trial and confirmation.outcome is not Outcome.NOT_CONFIRMED:
        topics = listed([_TOPICS[key] for key in confirmation.trial.judged(Effect.UNDECIDED)])
        doubt = f"Its effect on {topics} is undecided."
        other = "other " if confirmation.trial.decides_more else ""
        told.append(doubt if topics else f"It has no {other}side effect that matters.")
    return " ".join(told)


def side_effect_words(trial: Trial) -> str:
    """For a table's cell."""
    words = {
        key: _DIRECTIONS[key][change.value > 0]
        for key in trial.judged(Effect.MATTERS)
        if (change := trial.side_effects[key].change)
    }
    if trial.decides_few:
        words["no_winner"] = "few decided"
    return ", ".join(words.values()) or ("undecided" if trial.judged(Effect.UNDECIDED) else "none")


def is_needless(ranking: Ranking) -> bool:
    return ranking.baseline.seats.verdict is Fairness.FAIR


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


def _doubts(ranking: Ranking) -> list[str]:
    rivals = [rival for rival in ranking.rivals if rival.seats.gap]
    if not rivals:
        return []
    names = f"{len(rivals)} others" if len(rivals) > MOST_NAMED else listed([*map(name_of, rivals)])
    return [f"The intervals cannot tell it from {names}."]


def _outcome(confirmation: Confirmation) -> str:
    trial = confirmation.trial
    if trial is None:
        gap = points(confirmation.entry.seats.gap)
        return f"leaves a gap of {gap}, which may flatter it: its confirmation is not played yet"
    if trial.seats.gap is None:
        return "is not confirmed: on a fresh seed nobody won"
    verdict = str(confirmation.outcome)
    if confirmation.outcome is Outcome.SMALLER:
        is_unfair = trial.seats.verdict is Fairness.UNFAIR
        lack = "not fair" if is_unfair else "not shown to be fair"
        verdict = f"confirmed to leave a smaller gap, but is {lack}"
    elif confirmation.outcome is Outcome.NOT_CONFIRMED:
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


def _drawbacks(trial: Trial) -> str:
    effects = [effect_clause(trial.side_effects[key]) for key in trial.drawbacks]
    told = [f"It has a drawback: {'; '.join(effects)}."] if effects else []
    if trial.decides_few:
        unwon = level(trial.side_effects["no_winner"].variant).text
        which = "Few games are decided" if effects else f"Nobody wins {unwon} of games"
        told.append(f"{which}, and the gap counts only those with a winner, so it is no real fix.")
    return " ".join(told)
