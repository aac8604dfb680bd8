"""The JSON document of `paletti tournament`: flat lists, with shares from 0 to 1."""

from collections.abc import Iterator

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question, agenda_of
from paletti_sim.experiments.strategy.lookahead import strengths_of
from paletti_sim.experiments.strategy.payoffs import Stability, leagues_of
from paletti_sim.experiments.strategy.skills import skills_of
from paletti_sim.experiments.strategy.trials import trials_of
from paletti_sim.experiments.strategy.worth import weightier
from paletti_sim.experiments.summaries import Document, estimate_fields, provenance
from paletti_sim.stats.intervals import Estimate
from paletti_sim.store.results import Results

# The name of a list, and one of its entries.
Entries = Iterator[tuple[str, Document]]

_LISTS = (
    "payoffs", "ranking", "tables", "unbeaten", "lone_players", "gains", "child_policies",
    "after_child", "restrictions", "tricks", "lookahead",
)  # fmt: skip


def tournament_summary(results: Results) -> Document:
    evidence = Evidence(results)
    readers = {
        "tournament": _leagues,
        "hands": _skills,
        "restricted": _trials,
        "tricks": _trials,
        "lookahead": _strengths,
    }
    lists: dict[str, list[Document]] = {name: [] for name in _LISTS}
    for question in agenda_of(results).questions:
        for name, entry in readers[question.kind](question, evidence):
            lists[name].append(entry)
    return {"games": results.games, **lists, **provenance(results)}


def _table(scenario: str, share: Estimate | None, evidence: Evidence) -> Document:
    summary = evidence.summary(scenario)
    counts = {"games": summary.games, "no_winner": summary.count("no_winner")}
    return estimate_fields(share, "share") | counts | {"scenario": scenario}


def _leagues(question: Question, evidence: Evidence) -> Entries:
    for league in leagues_of(question, evidence):
        count: Document = {"players": league.players}
        for (deviator, table), payoff in league.payoffs.items():
            pair = count | {"deviator": deviator, "table": table}
            yield "payoffs", pair | _table(payoff.scenario, payoff.share, evidence)
        for each in league.ranking:
            mean = count | {"policy": each.policy} | estimate_fields(each.mean_share, "share")
            yield "ranking", mean | {"best_place": each.best_place, "worst_place": each.worst_place}
        for defence in league.defences:
            best = count | {"table": defence.table, "best_deviator": defence.deviator}
            best |= estimate_fields(defence.share, "share")
            yield "tables", best | {"verdict": str(defence.verdict)}
            if defence.verdict is Stability.UNBEATEN:
                yield "unbeaten", count | {"table": defence.table}


def _skills(question: Question, evidence: Evidence) -> Entries:
    for skills in skills_of(question, evidence):
        count: Document = {"players": skills.players}
        for seat, each in skills.contenders.items():
            who = count | {"policy": seat.policy, "hands": seat.hands}
            yield "lone_players", who | _table(each.scenario, each.share, evidence)
        gains = {
            "hands": skills.hands,
            "choices": skills.choices,
            "hands_over_choices": skills.hands_over_choices,
            "sitting_after_child": skills.next_seat_gain,
        }
        verdicts = {"best_policy": skills.best_policy, "weightier": weightier(skills)}
        yield (
            "gains",
            count | verdicts | {k: estimate_fields(v, "difference") for k, v in gains.items()},
        )
        for policy, gain in skills.child_gains.items():
            yield "child_policies", count | {"policy": policy} | estimate_fields(gain, "difference")
        for position, share in enumerate(skills.after_child, 1):
            yield "after_child", count | {"position": position} | estimate_fields(share, "share")


def _trials(question: Question, evidence: Evidence) -> Entries:
    for trial in trials_of(question, evidence):
        summary = evidence.summary(trial.scenario)
        entry = {
            "players": trial.players,
            "name": trial.habit.key,
            **estimate_fields(trial.change, "difference"),
            "verdict": str(trial.outcome),
            "share_changed": trial.games_changed.value,
            "games": summary.games,
            "no_winner": summary.count("no_winner"),
            "scenario": trial.scenario,
        }
        yield ("tricks" if question.kind == "tricks" else "restrictions"), entry


def _strengths(question: Question, evidence: Evidence) -> Entries:
    for each in strengths_of(question, evidence):
        who = {"players": each.players, "policy": each.policy, "table": each.table}
        budget = {"playouts": each.playouts}
        yield "lookahead", who | budget | _table(each.scenario, each.share, evidence)
