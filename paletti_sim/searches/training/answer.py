"""How well did the net learn to play?"""

from paletti_sim.judge.status import status_of
from paletti_sim.questions.finding import Plot, Point, Quantity, Statement, estimate_fields
from paletti_sim.questions.lone_players import style_of
from paletti_sim.questions.new_player import NewPlayer, Shift, how_to_seat
from paletti_sim.runner.run import Run
from paletti_sim.searches.training.lessons import Training
from paletti_sim.searches.training.search import TrainingFindings
from paletti_sim.searches.tuning.tables import replier


def ask_training(spec: Training, found: TrainingFindings, run: Run) -> NewPlayer:
    estimates = run.estimates
    trial = found.trial if found.trial and found.trial.is_played(estimates) else None
    wins = trial.shift(estimates) if trial else Shift(None, None, None)
    (first, others), players = (seat.policy for seat in spec.table.seats[:2]), spec.table.players
    verdict = status_of(wins.change, 0, 0).word("weaker", "stronger", "undecided")
    verdict = verdict if trial else "unfinished"
    confidence = "firm" if verdict in ("weaker", "stronger") else "open"
    facts = {
        "name": spec.name,
        "first": style_of(first),
        "others": style_of(others),
        "games": spec.games,
        "practised": max(found.curve, default=0),
        "before": Quantity(wins.before),
        "after": Quantity(wins.after),
        "fair": 1 / players,
    }
    case = "no_wins" if trial and not wins.change else verdict
    practice = Statement("training.reply" if spec.rival else "training.at_large")
    return NewPlayer(
        verdict=verdict.capitalize(),
        answer=[Statement(f"training.{case}", **facts)],
        advice=Statement(f"training.advice.{verdict}", **facts),
        trust=(confidence, Statement(f"training.trust.{confidence}")),
        details=[how_to_seat(spec.name, players)] * bool(trial),
        method=[practice, Statement("training.method")],
        views=[_curve(found, others, players)] if found.curve else [],
        fields={
            "policy": spec.name,
            "players": players,
            "games": spec.games,
            "table": others,
            "gain": estimate_fields(wins.after, "share"),
            "before": estimate_fields(wins.before, "share"),
            "curve": [{"games": n} | estimate_fields(s, "share") for n, s in found.curve.items()],
        },
        is_finished=bool(trial),
        subjects=[trial.after] if trial else [],
        name=spec.name,
        policy=replier(estimates.scenario(trial.after) if trial else spec.table),
        players=players,
    )


def _curve(found: TrainingFindings, others: str, players: int) -> Plot:
    panel = Statement("training.among", others=style_of(others))
    points = [
        Point(games, Quantity(share), panel, position=games / 1000, reference=1 / players)
        for games, share in found.curve.items()
    ]
    return Plot(
        "learning",
        "curve",
        Statement("training.chart"),
        Statement("training.unit"),
        points,
        across=Statement("training.across"),
        reference=Statement("lone.fair"),
        caption=Statement("training.caption"),
    )
