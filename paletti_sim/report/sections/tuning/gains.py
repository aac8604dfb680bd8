"""Can this table be beaten? What each reply gained, and which of its weights did it."""

from dataclasses import asdict, replace

from paletti_sim.questions.finding import Document
from paletti_sim.report.advice import SETTLED, UNFINISHED, Advice, open_until
from paletti_sim.report.content import Answer, Context
from paletti_sim.report.numbers import change, level
from paletti_sim.report.sections.policy_file import next_step, policy_file
from paletti_sim.report.sections.shortfall import unfinished_section
from paletti_sim.report.sections.tuning.exhibits import (
    gain_chart,
    gain_table,
    table_words,
    weight_table,
)
from paletti_sim.report.wording import counted
from paletti_sim.scenario.model import DEFAULT_POLICY
from paletti_sim.scenario.policies import WEIGHTS
from paletti_sim.scenario.runs import DEFAULT_TUNED_NAME
from paletti_sim.searches.tuning.duels import Duel
from paletti_sim.searches.tuning.experiment import TuningResult

_METHOD = (
    "One player changes its weights while the others keep theirs, and takes every seat in turn. "
    "A search flatters whatever it finds, so each reply then plays games that the search never "
    "saw, beside the unchanged table on the same seeds. Its gain is confirmed if it is shown "
    "to win more of all games and of the decided ones. The search is local and tries only these "
    "weights: it can show that a table can be beaten, never that it cannot. Replies can go in "
    "circles, so the last winner also plays the starting table."
)


def tuning_section(result: TuningResult, context: Context) -> Answer:
    if not result.rounds:
        return unfinished_section(_unfinished(result))

    headline = (
        _winner_sentence(result),
        _next_reply(result),
        _unfinished(result),
    )
    has_worths, (verdict, advice) = bool(result.worths), _advice(result)
    share = (result.against_start or result.rounds[0].duel).of_decided
    meaning = f"of wins go to the reply, against {level(share.before).short}"
    return Answer(
        verdict=verdict,
        advice=replace(advice, number=level(share.after).short, meaning=meaning),
        headline=" ".join(filter(None, headline)),
        reason=_handed_over(result, context),
        paragraphs=(_METHOD,),
        charts=(gain_chart(result),),
        tables=(gain_table(result), *([weight_table(result)] if has_worths else [])),
    )


def tuning_fields(result: TuningResult, context: Context) -> Document:
    return {
        "policy": context.option("--name") or DEFAULT_TUNED_NAME,
        "confirmed": result.winner is not None,
        "weights": {name: getattr(result.policy, name) for name in WEIGHTS},
        "rounds": [
            {
                "round": each.number,
                "confirmed": each.is_confirmed,
                "adopted": each.is_adopted,
                **asdict(each.duel),
            }
            for each in result.rounds
        ],
        "against_start": result.against_start and asdict(result.against_start),
        "moved": [
            {
                "weight": name,
                "start": result.moved[name][0],
                "winner": result.moved[name][1],
                "worth": found.of_decided.change and asdict(found.of_decided.change),
            }
            for name, found in result.worths.items()
        ],
    }


def policy_text(result: TuningResult, context: Context, file_name: str) -> str:
    name = context.option("--name") or DEFAULT_TUNED_NAME
    verdict = _winner_sentence(result)
    if result.winner is None:
        verdict += " These are the weights that the search started from."
    needs = ["It needs the --plugin that it was tuned with."] if result.policy.function else []
    values = {
        "based_on": DEFAULT_POLICY,
        **result.policy.model_dump(exclude={"weights", "without"}),
    }
    return policy_file(name, values, [verdict, *needs], context, file_name)


def _handed_over(result: TuningResult, context: Context) -> str:
    if not result.is_finished:
        return ""
    if result.winner is None:
        return "In the results folder, policy.toml holds the weights that the search started from."
    name = context.option("--name") or DEFAULT_TUNED_NAME
    return next_step(name, result.start.players, has_plugin=bool(result.policy.function))


def _unfinished(result: TuningResult) -> str:
    if result.is_finished:
        return ""
    if result.is_search_over:
        return "The search is over, but the checks on its winner are unfinished."
    return f"The search is unfinished: round {len(result.rounds) + 1} has no result yet."


def _winner_sentence(result: TuningResult) -> str:
    table = table_words(result.start)
    if result.winner is None:
        found = result.rounds[0].duel
        if found.of_decided.change is None:
            return f"No gain was confirmed against {table}: too few games had a winner to compare."
        return f"No gain was confirmed against {table}: the best reply found {_figures(found)}."
    if result.against_start is None:
        return f"A gain was confirmed in {counted(result.winner.number, 'round')}."
    who = "the best reply found"
    if result.winner.number > 1:
        who = f"the winner of {result.winner.number} rounds"
    return f"Against {table}, {who} {_figures(result.against_start)}."


def _figures(found: Duel) -> str:
    decided, every = found.of_decided, found.of_all
    return (
        f"wins {level(decided.after).text} of decided games, a change of {change(decided.change)}, "
        f"and {level(every.after).text} of all games, a change of {change(every.change)}"
    )


def _advice(result: TuningResult) -> tuple[str, Advice]:
    if not result.is_finished:
        return "Unfinished", UNFINISHED
    if result.winner is None:
        longer = open_until("give more --search-games and --games")
        return "No gain confirmed", Advice("Keep these players: no better one was found", longer)
    return "Beaten", Advice("Try your rules on the reply too: it beats this table", SETTLED)


def _next_reply(result: TuningResult) -> str:
    if result.winner is None or not result.is_search_over:
        return ""
    last = result.rounds[-1]
    gain = change(last.duel.of_decided.change)
    if last.is_confirmed:
        return f"At a table of that winner, the next reply still gains {gain}."
    return f"At a table of that winner, no further gain was confirmed: the next reply made {gain}."
