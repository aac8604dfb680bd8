"""How well did the net learn to play? And the file that defines it as a policy."""

from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import SETTLED, UNFINISHED, Advice, open_until
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Datum, Panel, Series
from paletti_sim.report.numbers import change, level, percent
from paletti_sim.report.sections.policy_file import next_step, policy_file
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NO_WINNER_COLUMN,
    SHARE,
    SHARE_COLUMN,
    counted,
    quoted,
)
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.searches.training.experiment import TrainingResult
from paletti_sim.searches.tuning.duels import Shift
from paletti_sim.stats.findings import Strength
from paletti_sim.store.kept_weights import kept_file

_REPLY = (
    "It practised only against that table, so this is how far the table can be beaten, at the "
    "least: more games may find more."
)
_AT_LARGE = (
    "It practised against itself, and in up to half of its games against earlier selves or the "
    "scripts tactician, tuned and random."
)
_METHOD = (
    "The only reward was winning. It sees what a player may see, with its seat's hands and eyes. "
    "The trial is on seeds that it never practised on, and it takes every seat in turn."
)


def training_section(result: TrainingResult, context: Context) -> Answer:
    spec, trial = result.spec, result.trial
    shares, practised = tuple(map(level, result.curve.values())), tuple(result.curve)
    panel = Panel(
        f"Alone among {spec.table.seats[1].policy}",
        SHARE,
        tuple(f"{games:,}" for games in practised),
        (Series("", shares),),
        100 / spec.table.players,
        positions=tuple(games / 1000 for games in practised),
    )
    caption = f"A short trial of simulated games at each checkpoint. {DECIDED} {INTERVALS}"
    chart = Chart(
        "learning",
        "curve",
        "How it learned",
        caption,
        (panel,),
        "Thousands of games practised",
        FAIR_SHARE,
    )
    verdict, advice, tables = "Unfinished", UNFINISHED, []
    reason = f"{_REPLY if spec.rival else _AT_LARGE} {_METHOD}"
    if trial:
        verdict, advice = str(trial.of_decided.strength), _advice(result, trial.of_decided)
        reason += f" {next_step(spec.name, spec.table.players)}"
        shifts = (trial.of_decided, trial.no_winner)
        lines: tuple[tuple[Datum, ...], ...] = (
            (spec.table.seats[0].policy, *(level(each.before) for each in shifts)),
            (spec.name, *(level(each.after) for each in shifts)),
        )
        heads = ("Player 1", SHARE_COLUMN, NO_WINNER_COLUMN)
        tables.append(DataTable("trial", "The trial", heads, lines, context.games, leads=True))
    charts = (chart,) if practised else ()
    return Answer(verdict, _headline(result), advice, (), charts, tuple(tables), reason)


def training_fields(result: TrainingResult, _context: Context) -> Document:
    spec, shift = result.spec, result.trial and result.trial.of_decided
    return {
        "policy": spec.name,
        "players": spec.table.players,
        "games": spec.games,
        "table": spec.table.seats[1].policy,
        "gain": estimate_fields(shift.after if shift else None, "share"),
        "before": estimate_fields(shift.before if shift else None, "share"),
        "curve": [{"games": n} | estimate_fields(s, "share") for n, s in result.curve.items()],
    }


def trained_text(result: TrainingResult, context: Context, file_name: str) -> str:
    assert result.policy is not None, "only a training that has ended hands over a file"
    weights, players = kept_file(result.policy.weights), result.spec.table.players
    notes = [_headline(result), f"It plays with {players} players, and needs {weights}."]
    return policy_file(
        result.spec.name,
        {"based_on": LEARNED, "weights": str(weights)},
        notes,
        context,
        file_name,
        players,
    )


def _advice(result: TrainingResult, shift: Shift) -> Advice:
    spec = result.spec
    name, rival = quoted(spec.name), quoted(spec.table.seats[0].policy)
    text, trust = {
        Strength.STRONGER: (f"Use {name}: it beats {rival}", SETTLED),
        Strength.WEAKER: (f"Keep {rival}, or train for longer", SETTLED),
        Strength.UNDECIDED: ("No gain is shown yet", open_until("train for longer")),
    }[shift.strength]
    meaning = f"of wins go to it, at a table of {spec.table.players}"
    return Advice(text, trust, level(shift.after).short, meaning)


def _headline(result: TrainingResult) -> str:
    spec, games = result.spec, counted(result.spec.games, "game")
    if result.trial is None:
        return f"It has practised {max(result.curve, default=0):,} of {games}."
    shift = result.trial.of_decided
    first, other = (quoted(seat.policy) for seat in spec.table.seats[:2])
    if shift.after is None or shift.change is None:
        return f"After {games} of practice, nobody won a game of one of the trials."
    return (
        f"After {games} of practice, {quoted(spec.name)} wins {level(shift.after)} of decided "
        f"games alone among {other}, where a fair share is {percent(1 / spec.table.players)}. "
        f"That is {change(shift.change)} against {first} in its place."
    )
