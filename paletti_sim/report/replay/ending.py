"""Choosing the sentences that say who won a game, and how it ended."""

from collections.abc import Iterator
from functools import reduce

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.chances import ends_by_rule
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.report.replay.telling import LEVELS
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.rules import WinRule


def tell_ending(game: StoredGame) -> str:
    """Say who won and why, and then how the game ended."""
    row, last, out = game.row, game.events[-1], game.row["culprit"]
    before = reduce(Position.after, game.events[:-1], Position.before_blue(game))
    if ends_by_rule(last):
        how = last["then"]
    elif out is None:
        how = "blocked"
    else:
        how = "on_purpose" if last.get("on_purpose") else last["during"]
    level = level_of_action(last, before) + (how == "floor")
    end = Statement(
        f"replay.end.{how}",
        rule=quoted(last.get("rule", "")),
        seat=out or row["winner"],
        turn=row["turns"],
        minutes=counted(round(row["minutes"]), "minute"),
        level=LEVELS[level],
        place=Statement(
            "replay.place.floor" if level else "replay.place.base", level=LEVELS[level]
        ),
    )
    if how == "win":
        return say(end)
    may_stay = how != "lose" or game.scenario.losers_may_win
    if out and may_stay and game.handicap_of(out).wins_toppling:
        kept_in = Statement("replay.end.kept_in", seat=out)
        return say(*_result(before.after(last), None), end, kept_in)
    return say(*_result(before.after(last), out), end)


def level_of_action(event: Document, before: Position) -> int:
    """Give the level from which a pillar is pulled, or the one on which something is set down."""
    is_pull = event.get("during") == "pull"
    return before.spots[event["pillar"]].level if is_pull else before.top


def _result(end: Position, out: int | None) -> Iterator[Statement]:
    """Explain the result, given who is `out` for toppling or by a rule."""
    game = end.game
    winner, holder = game.row["winner"], game.row["holder"]
    marker = "untaken" if holder is None else "only_holder"
    loser = Statement(f"replay.out.{'lost' if ends_by_rule(game.events[-1]) else 'toppled'}")
    facts = {"winner": winner, "out": out, "loser": loser}
    if game.scenario.rules.win_rule is not WinRule.MARKER:
        yield from _by_builds(end, winner, out, loser)
    elif holder not in (None, out):
        yield Statement("replay.result.holder", **facts)
    elif game.row["previous_holder"]:
        yield Statement("replay.result.previous", **facts)
    elif winner is None and holder is None and end.top < game.scenario.rules.marker_from:
        yield Statement("replay.result.too_low", floor=game.scenario.rules.marker_from.word)
    elif winner is None:
        yield Statement(f"replay.result.{marker}.nobody", **facts)
        if end.totals_count:
            yield Statement("replay.result.no_total")
    elif end.totals_count:
        yield from _by_builds(end, winner, out, loser)
        yield Statement(f"replay.result.{marker}.totals", **facts)
    else:
        yield Statement("replay.result.first_holder", **facts)


def _by_builds(
    end: Position, winner: int | None, out: int | None, loser: Statement
) -> Iterator[Statement]:
    if winner is None:
        how = "no_other_builder" if end.builders else "no_builder"
        yield Statement(f"replay.result.{how}", out=out, loser=loser)
        return
    if not end.totals_count:
        how = "last_but_one" if end.builders[0] == out else "last_builder"
        yield Statement(f"replay.result.{how}", winner=winner, out=out, loser=loser)
        return
    total = end.totals[winner]
    rivals = {seat: end.totals[seat] for seat in end.by_total if seat not in (winner, out)}
    scores = (Statement("replay.score.of_rival", seat=s, total=own) for s, own in rivals.items())
    facts = {"points": counted(total, "point"), "rivals": listed(list(map(say.phrase, scores)))}
    yield Statement(
        f"replay.result.{'highest_total' if rivals else 'total'}", winner=winner, **facts
    )
    if total in rivals.values():
        yield Statement("replay.result.total_first", winner=winner)
    for seat, own in sorted(end.totals.items()):
        if own >= total and seat not in (winner, *rivals):
            why = "is_out" if seat == out else "never_built"
            yield Statement(f"replay.result.{why}", seat=seat, total=own, loser=loser)
