"""How far a tuning has got, and what it found, from its stored games alone."""

from dataclasses import dataclass
from functools import cached_property

from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.tuning import tables
from paletti_sim.experiments.tuning.duels import Duel, duel
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.store.results import Results

MAX_ROUNDS = 20
# Each weight that moved is tried on this share of a confirmation's games.
WORTH_SHARE = 4


@dataclass(frozen=True)
class Round:
    number: int
    policy: Policy
    duel: Duel
    is_spare: bool  # the one after the last, which only shows how much is left to gain

    @property
    def is_confirmed(self) -> bool:
        return self.duel.of_decided.rises

    @property
    def is_adopted(self) -> bool:
        return self.is_confirmed and not self.is_spare


class Record:
    """A stage counts only once all its games are stored, so that no verdict rests on a peek."""

    def __init__(self, question: Question, results: Results) -> None:
        table, rounds = question.details.get("table"), question.details.get("rounds")
        if str(table) not in results.manifest.scenarios or rounds not in range(1, MAX_ROUNDS + 1):
            raise BadInputError("The plan in manifest.json is damaged.")
        self.results = results
        self.start: Scenario = results.manifest.scenarios[str(table)]
        self.rounds_asked: int = question.details["rounds"]

    @cached_property
    def rounds(self) -> list[Round]:
        """Up to the first that is not adopted. Any later ones in the folder led from elsewhere."""
        rounds: list[Round] = []
        while not rounds or rounds[-1].is_adopted:
            number = len(rounds) + 1
            table, reply = tables.confirmation_names(number)
            if not self.has(table, reply):
                break
            policy = tables.replier(self.results.scenario(reply))
            found = duel(self.results, table, reply)
            rounds.append(Round(number, policy, found, number > self.rounds_asked))
        return rounds

    @property
    def is_search_over(self) -> bool:
        return bool(self.rounds) and not self.rounds[-1].is_adopted

    @property
    def winner(self) -> Round | None:
        return next((each for each in reversed(self.rounds) if each.is_adopted), None)

    @property
    def policy(self) -> Policy:
        return self.winner.policy if self.winner else tables.replier(self.start)

    @property
    def moved(self) -> dict[str, tuple[float, float]]:
        first, last = tables.replier(self.start), self.policy
        values = {name: (getattr(first, name), getattr(last, name)) for name in WEIGHTS}
        return {name: (old, new) for name, (old, new) in values.items() if old != new}

    @cached_property
    def against_start(self) -> Duel | None:
        if self.winner is None:
            return None
        names = tables.return_names(self.winner.number)
        return duel(self.results, *names) if self.has(*names) else None

    @property
    def worth_games(self) -> int:
        return max(1, self.results.manifest.games // WORTH_SHARE)

    @cached_property
    def worths(self) -> dict[str, Duel]:
        """What each new value gains over the old at the starting table, the rest being new."""
        if self.winner is None:
            return {}
        whole = tables.worth_name(self.winner.number, None)
        names = {weight: tables.worth_name(self.winner.number, weight) for weight in self.moved}
        if not self.has(whole, *names.values(), games=self.worth_games):
            return {}
        return {key: duel(self.results, name, whole, len(names)) for key, name in names.items()}

    @property
    def can_recheck(self) -> bool:
        if not self.is_search_over or self.winner is None:
            return False
        counts = tables.player_counts(self.start)
        both = (tables.START, self.winner.number)
        return all(self.has(*tables.recheck_scenarios(self.start, n, counts)) for n in both)

    @property
    def is_finished(self) -> bool:
        if self.winner is None:
            return self.is_search_over
        return self.can_recheck and self.against_start is not None and bool(self.worths)

    def has(self, *names: str, games: int | None = None) -> bool:
        results, wanted = self.results, games or self.results.manifest.games
        if not all(name in results.scenarios for name in names):
            return False
        counts = {results.games_of(name) for name in names}
        return len(counts) == 1 and min(counts) >= wanted
