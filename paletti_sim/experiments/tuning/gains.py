"""Can this table be beaten? What each reply gained, and which of its weights did it."""

from paletti_sim.experiments.content import Answer, Tag
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.tuning.duels import Duel
from paletti_sim.experiments.tuning.exhibits import (
    gain_chart,
    gain_table,
    ranked_worths,
    table_words,
    weight_table,
    worth_chart,
)
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.experiments.wording import change, counted, level, listed
from paletti_sim.scenario.text import show_value

MOST_NAMED = 3
UNFINISHED = Tag("Unfinished", "open")
_METHOD = (
    "One player changes its weights while the others keep theirs, and takes every seat in turn. "
    "A search flatters whatever it finds, so each reply then plays games that the search never "
    "saw, beside the unchanged table on the same seeds. Its gain is confirmed if the whole "
    "interval lies above zero, however small it is. The search is local and tries only these "
    "weights: it can show that a table can be beaten, never that it cannot."
)


def answer_tuning(question: Question, evidence: Evidence) -> Answer:
    record = Record(question, evidence.results)
    if not record.rounds:
        return Answer(question.title, UNFINISHED, _unfinished(record), (_METHOD,), (), ())

    headline = (
        winner_sentence(record),
        _spoiling(record),
        _next_reply(record),
        _unfinished(record),
    )
    paragraphs = (_METHOD, _circling(record), _weights(record))
    has_worths = bool(record.worths)
    return Answer(
        question=question.title,
        tag=_tag(record),
        headline=" ".join(filter(None, headline)),
        paragraphs=tuple(filter(None, paragraphs)),
        charts=(gain_chart(record), *([worth_chart(record)] if has_worths else [])),
        tables=(gain_table(record), *([weight_table(record)] if has_worths else [])),
    )


def _unfinished(record: Record) -> str:
    if record.is_finished:
        return ""
    state = f"The search is unfinished: round {len(record.rounds) + 1} has no result yet."
    if record.is_search_over:
        state = "The search is over, but the checks on its winner are unfinished."
    return f"{state} To go on, run: {record.results.command_to_finish}"


def winner_sentence(record: Record) -> str:
    table = table_words(record.start)
    if record.winner is None:
        found = record.rounds[0].duel
        if found.of_decided.change is None:
            return f"No gain was confirmed against {table}: too few games had a winner to compare."
        return f"No gain was confirmed against {table}: the best reply found {_figures(found)}."
    if record.against_start is None:
        return f"A gain was confirmed in {counted(record.winner.number, 'round')}."
    who = "the best reply found"
    if record.winner.number > 1:
        who = f"the winner of {record.winner.number} rounds"
    return f"Against {table}, {who} {_figures(record.against_start)}."


def _figures(found: Duel) -> str:
    decided, every = found.of_decided, found.of_all
    return (
        f"wins {level(decided.after).text} of decided games, a change of {change(decided.change)}, "
        f"and {level(every.after).text} of all games, a change of {change(every.change)}"
    )


def _tag(record: Record) -> Tag:
    if not record.is_finished:
        return UNFINISHED
    if record.winner is None:
        return Tag("No gain confirmed", "open")
    is_spoiling = record.rounds[0].duel.only_spoils
    return Tag("Perhaps only spoilt", "open") if is_spoiling else Tag("Beaten", "notable")


def _spoiling(record: Record) -> str:
    spoilt = [r for r in record.rounds if r.is_confirmed and r.duel.only_spoils]
    if not spoilt:
        return ""
    return (
        f"The gain in {'round' if len(spoilt) == 1 else 'rounds'} "
        f"{listed([str(each.number) for each in spoilt])} may come only from making nobody win: "
        "more games end without a winner, and the reply is not shown to win more of all games."
    )


def _next_reply(record: Record) -> str:
    if record.winner is None or not record.is_search_over:
        return ""
    last = record.rounds[-1]
    gain = change(last.duel.of_decided.change)
    if last.is_confirmed:
        return f"At a table of that winner, the next reply still gains {gain}."
    return f"At a table of that winner, no further gain was confirmed: the next reply made {gain}."


def _circling(record: Record) -> str:
    if record.winner is None or record.winner.number == 1 or record.against_start is None:
        return ""
    shift, first = record.against_start.of_decided, record.rounds[0].duel.of_decided
    outcome = "is not shown to beat it"
    if shift.rises or shift.falls:
        outcome = "still beats it" if shift.rises else "loses to it"
    return (
        "Replies can go in circles, each beating only the last, so the winner also played the "
        f"starting table, and {outcome}: {change(shift.change)}, where the first reply made "
        f"{change(first.change)}."
    )


def _weights(record: Record) -> str:
    if not record.worths:
        return ""
    ranked = ranked_worths(record)
    helping = [_worth(record, name, found) for name, found in ranked if found.of_decided.rises]
    hurting = [_worth(record, name, found) for name, found in ranked if found.of_decided.falls]
    text = f"The winner differs from the start in {counted(len(record.moved), 'weight')}"
    if helping:
        text += (
            f", of which {len(helping)} can be shown to help at the starting table. "
            f"Most of all: {'; '.join(helping[:MOST_NAMED])}."
        )
    else:
        text += ", and these games show no single one to help alone at the starting table."
    if hurting:
        text += (
            f" There it would do better without {counted(len(hurting), 'change')}. "
            f"Most of all: {'; '.join(hurting[::-1][:MOST_NAMED])}."
        )
    return text


def _worth(record: Record, name: str, found: Duel) -> str:
    moved = " to ".join(map(show_value, record.moved[name]))
    return f"{name} from {moved}, worth {change(found.of_decided.change)}"
