"""What is to be played at every point. All sizes follow from the study's own number of games."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.sensitivity.arms import arms_for
from paletti_sim.experiments.sensitivity.claiming import cases_of
from paletti_sim.experiments.sensitivity.claims import Claim, Readings
from paletti_sim.experiments.sensitivity.judging import FEWEST_POINTS
from paletti_sim.experiments.sensitivity.measuring import measure
from paletti_sim.experiments.sensitivity.space import Space, space_of
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.results import Results

# A study affords one point for this many of its games.
GAMES_FOR_A_POINT = 500
MOST_CASES = 4

# As shares of the study's games: all that one arm may play at a point, and the least and the
# most that one of its scenarios gets.
_POINT_SHARE, _LEAST_SHARE, _MOST_SHARE = 1 / 9, 1 / 500, 1 / 25
_FEWEST_GAMES = 25
# A claim needs no more games than put the study's own table this many standard errors inside it.
_AMPLE = 10


class Design(Section):
    """`untested` has, for each question, the cases with claims beyond the first `MOST_CASES`."""

    space: Space
    claims: tuple[Claim, ...]
    untested: tuple[int, ...]


def points_for(question: Question, games: int) -> int:
    """Too few to decide anything are not worth playing, unless the user asked for so few."""
    asked: int = question.details["points"]
    least: int = question.details.get("least", 0)
    afforded = max(min(asked, games // GAMES_FOR_A_POINT), least)
    return afforded if afforded >= min(asked, FEWEST_POINTS) else 0


def design_of(questions: Sequence[Question], given: Sequence[str], results: Results) -> Design:
    evidence, scenarios = Evidence(results), results.manifest.planned
    space = space_of(list(scenarios.values()), given)
    claims, untested = [], []
    for number, question in enumerate(questions):
        cases = cases_of(question, evidence)
        untested.append(len(cases[MOST_CASES:]))
        for claim in (claim for case in cases[:MOST_CASES] for claim in case):
            names = claim.scenario_names
            blocks = zip(*map(results.paired(*names).blocks, names), strict=True)
            own = measure(claim, scenarios, (dict(zip(names, b, strict=True)) for b in blocks))
            tables = [scenarios[name] for name in names]
            found = {"arms": arms_for(question.kind, tables, space), "idle": space.idle_at(tables)}
            claims.append(claim.model_copy(update={"question": number, "own": own, **found}))
    return Design(space=space, claims=_with_games(claims, results), untested=tuple(untested))


def games_by_scenario(claims: Sequence[Claim]) -> dict[str, int]:
    games: dict[str, int] = {}
    for claim in claims:
        games |= {name: max(claim.games, games.get(name, 0)) for name in claim.scenario_names}
    return games


def cost_of(games: Mapping[str, int], scenarios: Mapping[str, Scenario]) -> int:
    return sum(count * scenarios[name].rotations for name, count in games.items())


def tables_of(claim: Claim, scenarios: Mapping[str, Scenario]) -> int:
    """The games that one game index of a claim stands for."""
    return cost_of(dict.fromkeys(claim.scenario_names, 1), scenarios)


def _with_games(claims: Sequence[Claim], results: Results) -> tuple[Claim, ...]:
    """Each gets what it needs, up to the highest cost for one claim that the budget allows."""
    scenarios, budget = results.manifest.planned, int(_POINT_SHARE * results.manifest.games)
    wanted = [(claim, _needed(claim, results), tables_of(claim, scenarios)) for claim in claims]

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


def _needed(claim: Claim, results: Results) -> int:
    first = claim.scenario_names[0]
    games = results.manifest.games / results.scenario(first).rotations
    score = Readings.of([claim.own], len(claim.figures)).support(claim)[0] if claim.ways else 0
    needed = results.games_of(first) * (_AMPLE / score) ** 2 if score > 0 else games
    return int(min(max(needed, _LEAST_SHARE * games), _MOST_SHARE * games))
