"""Wording and panels that the questions of strategy share. Each is asked for each player count."""

from collections.abc import Iterable, Sequence

from paletti_sim.experiments.content import Panel, Series
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.wording import DECIDED, SHARE, listed_cases

NO_WINNER_COLUMN = "Nobody wins (% of all games)"
FAIR_SHARE, MARGIN = "Fair share", "Margin"


def by_count(findings: Iterable[tuple[str, str]]) -> str:
    """One clause from a label and a clause for each count. Counts that agree are named together."""
    labels: dict[str, list[str]] = {}
    for label, clause in findings:
        labels.setdefault(clause, []).append(label)
    return "; ".join(f"with {listed_cases(own)}, {clause}" for clause, own in labels.items())


def caption(question: Question, evidence: Evidence, *notes: str) -> str:
    return " ".join((evidence.games_behind(question.scenario_names), DECIDED, *notes))


def share_panel(
    title: str, players: int, margin: float, labels: Sequence[str], series: Sequence[Series]
) -> Panel:
    fair = 100 / players
    band = (fair - 100 * margin, fair + 100 * margin)
    return Panel(title, SHARE, tuple(labels), tuple(series), fair, band)
