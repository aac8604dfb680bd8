"""Can this table be beaten? What each reply gained, and which of the winner's weights did it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import starmap, takewhile

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Document, Finding, Listing, Quantity, Statement
from paletti_sim.questions.new_player import WINS, Duel, NewPlayer, how_to_seat
from paletti_sim.questions.recheck import ask_recheck
from paletti_sim.runner.run import Run
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.scenario.text import show_value
from paletti_sim.searches.tuning.search import Tuning, TuningFindings
from paletti_sim.searches.tuning.tables import replier

_GAINS = ("reply", "wins", "change", "change_of_all", "outcome")
_WEIGHTS = ("weight", "start", "winner", "worth", "meaning")


def ask_tuning(spec: Tuning, stored: TuningFindings, run: Run) -> NewPlayer:
    found, estimates, first = _played(stored, run), run.estimates, replier(spec.start)
    winner, back = found.winner, found.against_start
    policy = replier(estimates.scenario(winner.duel.after)) if winner else first
    worths = {w: d.change(estimates, WINS, len(found.worths)) for w, d in found.worths.items()}
    outcome = "unfinished" if not found.is_finished else "beaten" if winner else "unbeaten"
    saved = how_to_seat(spec.name, spec.start.players, has_plugin=bool(policy.function))
    gains = [_gains(found, estimates)] if found.rounds else []
    return NewPlayer(
        verdict={"beaten": "Beaten", "unbeaten": "No gain confirmed"}.get(outcome, "Unfinished"),
        answer=_answer(found, estimates),
        advice=Statement(f"tuning.advice.{outcome}"),
        trust=("firm" if winner else "open", Statement(f"tuning.trust.{outcome}")),
        details=[saved if winner else Statement("tuning.unchanged")] * found.is_finished,
        method=[Statement("tuning.method")],
        listings=[*gains, _weights(worths, first, policy)] if worths else gains,
        fields={
            "policy": spec.name,
            "confirmed": winner is not None,
            "weights": {name: getattr(policy, name) for name in WEIGHTS},
            "rounds": [
                {"round": each.number, "confirmed": each.is_confirmed, "adopted": each.is_adopted}
                | _fields(each.duel, estimates)
                for each in found.rounds
            ],
            "against_start": back and _fields(back, estimates),
            "moved": [
                {"weight": name, "start": getattr(first, name), "winner": getattr(policy, name)}
                | {"worth": worth and asdict(worth)}
                for name, worth in worths.items()
            ],
        },
        is_finished=found.is_finished,
        subjects=[each.duel.after for each in ([winner] if winner else found.rounds[:1])],
        name=spec.name,
        policy=policy,
        players=spec.start.players,
    )


def ask_tuned_table(spec: Tuning, stored: TuningFindings, run: Run) -> Finding:
    found = _played(stored, run)
    if found.twins:
        return ask_recheck(found.twins, spec.start.rules, run.estimates)
    case = "no_gain" if found.is_finished else "unfinished"
    return Finding(
        verdict="Not checked" if found.is_finished else "Unfinished",
        answer=[Statement(f"recheck.{case}")],
        advice=Statement(f"recheck.advice.{case}"),
        fields={"recheck": []},
        is_finished=found.is_finished,
    )


def _played(found: TuningFindings, run: Run) -> TuningFindings:
    """Leave out any stage that has lost games or is being given more."""
    rounds = tuple(takewhile(lambda each: each.duel.is_played(run.estimates), found.rounds))
    checks: dict[str, Iterable[Duel]] = {
        "against_start": filter(None, [found.against_start]),
        "worths": found.worths.values(),
        "twins": starmap(Duel, found.twins.items()),
    }
    kept = {
        name: getattr(found, name)
        for name, duels in checks.items()
        if rounds == found.rounds and all(duel.is_played(run.estimates) for duel in duels)
    }
    is_finished = found.is_finished and len(kept) == len(checks)
    return TuningFindings(asked=found.asked, rounds=rounds, is_finished=is_finished, **kept)


def _answer(found: TuningFindings, estimates: Estimates) -> list[Statement]:
    def told(case: str, duel: Duel) -> Statement:
        wins = duel.shift(estimates)
        before, after = Quantity(wins.before), Quantity(wins.after)
        return Statement(f"tuning.{case if wins.change else 'no_wins'}", before=before, after=after)

    if not found.rounds or found.rounds[-1].is_adopted:
        return [Statement("tuning.searching", round=len(found.rounds) + 1)]
    last = found.rounds[-1]
    if found.winner is None:
        return [told("unbeaten", last.duel)]
    unfinished = [Statement("tuning.checking")] * (not found.is_finished)
    if found.against_start is None:
        return unfinished
    is_ahead = (gain := found.against_start.change(estimates)) and gain.low > 0
    return [
        told("beaten" if is_ahead else "circle", found.against_start),
        told("more" if last.is_confirmed else "no_more", last.duel),
        *unfinished,
    ]


def _gains(found: TuningFindings, estimates: Estimates) -> Listing:
    """List what each round's reply gained. The answer tells of the winner's other duel."""
    rows = []
    for each in found.rounds:
        wins, of_all = each.duel.shift(estimates), each.duel.shift_of_all(estimates)
        rival = each.number - 1
        label = Statement("tuning.later" if rival else "tuning.first", way=each.number, rival=rival)
        changes = Quantity(wins.change, "change"), Quantity(of_all.change, "change")
        outcome = "adopted" if each.is_adopted else "spare" if each.is_confirmed else "dropped"
        rows.append((label, Quantity(wins.after), *changes, Statement(f"tuning.outcome.{outcome}")))
    note = Statement("tuning.note", games=estimates.estimator.games(found.rounds[0].duel.after))
    return Listing("gains", Statement("tuning.gains"), _columns(_GAINS), rows, note, leads=True)


def _weights(worths: Mapping[str, Estimate | None], first: Policy, winner: Policy) -> Listing:
    rows = []
    for name, worth in sorted(worths.items(), key=lambda each: -each[1].value if each[1] else 0):
        values = (show_value(getattr(policy, name)) for policy in (first, winner))
        meaning = Policy.model_fields[name].description
        rows.append((name, *values, Quantity(worth, "change"), meaning))
    title, note = Statement("tuning.weights"), Statement("tuning.worth")
    return Listing("weights", title, _columns(_WEIGHTS), rows, note)


def _fields(duel: Duel, estimates: Estimates) -> Document:
    return {
        "games": estimates.estimator.games(duel.after),
        "of_decided": asdict(duel.shift(estimates)),
        "of_all": asdict(duel.shift_of_all(estimates)),
        "no_winner": asdict(duel.shift(estimates, "no_winner")),
    }


def _columns(keys: Iterable[str]) -> list[Statement]:
    return [Statement(f"tuning.columns.{key}") for key in keys]
