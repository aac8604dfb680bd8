"""The spec of an analysis, and its design: the claims, and the games that each gets at a point.

All sizes follow from the study's own number of games.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from paletti_sim.design.plan import Question, planned_agenda
from paletti_sim.experiments.scorecards import TABLES
from paletti_sim.experiments.sensitivity.assumptions import (
    ARMS,
    SCRIPTED_ARMS,
    Arm,
    AssumptionSpace,
    arms_for,
    space_of,
)
from paletti_sim.experiments.sensitivity.claim import Claim, measure
from paletti_sim.experiments.sensitivity.study_claims import claims_of
from paletti_sim.methods.robustness import FEWEST_POINTS, Readings
from paletti_sim.runner.chunks import GAME_SECONDS, LEARNED_GAME_SECONDS
from paletti_sim.runner.forecast import Stages, Work
from paletti_sim.runner.run import Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.stored_games import StoredGames

# Raise it whenever stored steps would be read differently. The claims are one of those steps.
METHOD_VERSION = 1
# A study affords one point for this many of its games.
GAMES_FOR_A_POINT = 500
MOST_CASES = 4
# As shares of the study's games: all that one arm may play at a point, and the least and the
# most that one of its scenarios gets. With fewer than the least, the floor under a figure's error
# leaves even a child's losses undecided.
_POINT_SHARE, _LEAST_SHARE, _MOST_SHARE = 1 / 9, 1 / 125, 1 / 25
_FEWEST_GAMES = 25
# All replays together may play the study's games this many times, and once more for so many points.
_REPLAY_TIMES, _POINTS_FOR_MORE = 5, 32
# A claim needs no more games than put the study's own table this many standard errors inside it.
_AMPLE = 10


@dataclass(frozen=True)
class Sensitivity:
    """The study's other questions by their place in it, the keys that it sets, and the points."""

    questions: dict[int, Question]
    given: list[str]
    points: int
    arms: tuple[Arm, ...] = SCRIPTED_ARMS

    @classmethod
    def read(cls, question: Question, manifest: Manifest) -> Self:
        agenda = planned_agenda(manifest)
        asked = enumerate(agenda.questions if agenda else ())
        others = {place: each for place, each in asked if each.kind != question.kind}
        given, arms = (
            list(question.details["set"]),
            ARMS if question.details.get("learned") else SCRIPTED_ARMS,
        )
        return cls(others, given, points_for(question, manifest.games), arms)

    def budget(self, manifest: Manifest) -> int:
        """Give the games that its totals follow from. Learned players double the cost of each."""
        return manifest.games // 2 if "learned" in self.arms else manifest.games

    def replay_budget(self, manifest: Manifest) -> int:
        times = _REPLAY_TIMES + self.points // _POINTS_FOR_MORE
        return self.budget(manifest) * times * bool(self.points)

    def stages(self, manifest: Manifest) -> Stages:
        """Few budgets are used up, but some games are learned players', and points are screened."""
        at_a_point = int(_POINT_SHARE * self.budget(manifest)) * len(self.arms)
        games = {"points": self.points * at_a_point, "replays": self.replay_budget(manifest)}
        return {name: Work(n * GAME_SECONDS, n * LEARNED_GAME_SECONDS) for name, n in games.items()}

    def ledger_folder(self, manifest: Manifest) -> str:
        """Name the steps from all that decides the claims. More points add to the same folder."""
        asked = [each.model_dump(mode="json") for each in self.questions.values()]
        deciding = [METHOD_VERSION, manifest.games, manifest.margin_percent, asked, self.given]
        ceilings = {
            n: most for n, most in manifest.ceilings.items() if n not in manifest.follow_ups
        }
        key = digest(deciding + [ceilings] * bool(ceilings))
        return f"claims-{key}"


class ClaimsDesign(Section):
    """The claims to try. `untested` counts each question's cases beyond `MOST_CASES`."""

    space: AssumptionSpace
    claims: tuple[Claim, ...]
    untested: tuple[int, ...]


def points_for(question: Question, games: int) -> int:
    """Count the points that the games afford. Too few to decide are played only if asked for."""
    asked: int = question.details["points"]
    least: int = question.details.get("least", 0)
    afforded = max(min(asked, games // GAMES_FOR_A_POINT), least)
    return afforded if afforded >= min(asked, FEWEST_POINTS) else 0


def design_of(spec: Sensitivity, run: Run) -> ClaimsDesign:
    stored, scenarios = run.stored, run.manifest.scenarios
    space = space_of(list(run.manifest.planned.values()), spec.given)
    claims, untested = [], []
    for number, question in enumerate(spec.questions.values()):
        cases = claims_of(question, run)
        most = len(cases) if TABLES in question.details else MOST_CASES  # Advice is always tried.
        untested.append(len(cases[most:]))
        for claim in (claim for case in cases[:most] for claim in case):
            names = claim.scenario_names
            blocks = zip(*map(stored.paired(*names).blocks, names), strict=True)
            own = measure(claim, scenarios, (dict(zip(names, b, strict=True)) for b in blocks))
            tables = [scenarios[name] for name in names]
            # A scorecard has other players at tables of their own.
            arms = spec.arms[:1] if claim.topic and claim.topic.goal else spec.arms
            found = {
                "arms": arms_for(question.kind, tables, space, arms),
                "idle": space.idle_at(tables),
            }
            claims.append(claim.model_copy(update={"question": number, "own": own, **found}))
    sized = _with_games(claims, stored, int(_POINT_SHARE * spec.budget(stored.manifest)))
    return ClaimsDesign(space=space, claims=sized, untested=tuple(untested))


def games_by_scenario(claims: Sequence[Claim]) -> dict[str, int]:
    games: dict[str, int] = {}
    for claim in claims:
        games |= {name: max(claim.games, games.get(name, 0)) for name in claim.scenario_names}
    return games


def cost_of(games: Mapping[str, int], scenarios: Mapping[str, Scenario]) -> int:
    return sum(count * scenarios[name].rotations for name, count in games.items())


def games_an_index(claim: Claim, scenarios: Mapping[str, Scenario]) -> int:
    """Count the games that one game index of a claim stands for."""
    return cost_of(dict.fromkeys(claim.scenario_names, 1), scenarios)


def _with_games(claims: Sequence[Claim], stored: StoredGames, budget: int) -> tuple[Claim, ...]:
    """Give each claim the games it needs, up to the highest cost for one that the budget allows."""
    scenarios = stored.manifest.scenarios
    wanted = [(claim, _needed(claim, stored), games_an_index(claim, scenarios)) for claim in claims]

    def sized(ceiling: int) -> list[Claim]:
        return [
            claim.model_copy(update={"games": max(_FEWEST_GAMES, min(needed, ceiling // tables))})
            for claim, needed, tables in wanted
        ]

    def cost(ceiling: int) -> int:
        return cost_of(games_by_scenario(sized(ceiling)), scenarios)

    claims = sized(bisect_right(range(budget + 1), budget, key=cost) - 1)
    # A claim has the use of whatever games others need of its scenarios.
    played = games_by_scenario(claims)
    return tuple(
        claim.model_copy(update={"games": min(played[name] for name in claim.scenario_names)})
        for claim in claims
    )


def _needed(claim: Claim, stored: StoredGames) -> int:
    first = claim.scenario_names[0]
    games = stored.manifest.games / stored.scenario(first).rotations
    score = Readings.of([claim.own], len(claim.figures)).support(claim.ways)[0] if claim.ways else 0
    needed = stored.games_of(first) * (_AMPLE / score) ** 2 if score > 0 else games
    return int(min(max(needed, _LEAST_SHARE * games), _MOST_SHARE * games))
