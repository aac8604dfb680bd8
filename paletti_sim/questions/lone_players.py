"""What the questions about a lone player share: that player's wins at several tables."""

from collections.abc import Iterable, Sequence
from typing import Literal

from paletti_sim.design.plan import Variant
from paletti_sim.estimate.estimator import Term
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.contrasts import Contrast
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.worlds import FEWEST_GAMES, average_of
from paletti_sim.questions.finding import (
    Document,
    Plot,
    Point,
    Statement,
    estimate_fields,
)

_STYLES = ("random", "cautious", "greedy", "saboteur", "tactician", "tuned", "learned")


def style_of(policy: str) -> Statement:
    """Name a built-in policy in plain words. A user's own keeps the name that they gave it."""
    return Statement(f"lone.style.{policy if policy in _STYLES else 'own'}", policy=policy)


def wins(scenario: str | None, weight: float = 1, player: int = 1) -> Term:
    """The lone player is the first. An unfinished folder may lack a table, which is then None."""
    return Term(scenario or "", Family.PLAYER_WINS.format(player), weight)


class LonePlayers:
    """Tables of one size, on the same seeds. The intervals of `family` contrasts hold together."""

    def __init__(self, variants: Iterable[Variant], estimates: Estimates, family: int) -> None:
        self.estimates, self._family = estimates, family
        self.tables = {each.scenario: estimates.scenario(each.scenario) for each in variants}
        self.first = next(iter(self.tables))
        self.players = self.tables[self.first].players
        self.count = Statement("lone.count", players=self.players)
        self.fair_share = 1 / self.players
        self.margin = estimates.estimator.metric(self.first, wins(self.first).key).margin

    def share(self, name: str, player: int = 1) -> Row:
        return self.estimates.level(name, wins(name, player=player).key)

    def contrast(self, terms: Sequence[Term], plus: float = 0) -> Contrast:
        if not terms or any(term.scenario not in self.tables for term in terms):
            return Contrast(None, self.margin)
        among = list(map(wins, self.tables))
        estimate = self.estimates.estimator.contrast(terms, self._family, among)
        games = min(self.estimates.estimator.games(term.scenario) for term in terms)
        is_in_worlds = estimate and self.tables[self.first].worlds and games >= FEWEST_GAMES
        draws = self.estimates.across.contrast(terms) if is_in_worlds else None
        if draws is None:
            return Contrast(estimate and estimate + plus, self.margin)
        return Contrast(average_of(draws + plus), self.margin, draws + plus)

    def fields(self, name: str, figure: Row | Contrast, key: str = "share") -> Document:
        """Give the JSON of a figure, with the games of its table."""
        estimator = self.estimates.estimator
        return {
            "players": self.players,
            **estimate_fields(figure.estimate, key),
            "games": estimator.games(name),
            "no_winner": estimator.count(name, "no_winner"),
            "scenario": name,
        }


def shares_plot(
    slug: str,
    kind: Literal["dots", "rows", "curve"],
    title: Statement,
    points: Sequence[Point],
    across: Statement | None = None,
) -> Plot:
    return Plot(slug, kind, title, Statement("lone.share"), points, across, Statement("lone.fair"))
