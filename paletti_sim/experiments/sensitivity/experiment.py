"""A sensitivity analysis: draw plausible points, measure every claim at each, replay it where it
seems to fail, and judge it.
"""

from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from paletti_sim.experiments.sensitivity.analysis import Analysis, Attempt, Flip, Tried
from paletti_sim.experiments.sensitivity.assumptions import (
    ARMS,
    Arm,
    AssumptionSpace,
    at_point,
    policies_of,
)
from paletti_sim.experiments.sensitivity.claim import Claim, measure
from paletti_sim.experiments.sensitivity.design import (
    ClaimsDesign,
    Sensitivity,
    cost_of,
    design_of,
    games_an_index,
    games_by_scenario,
)
from paletti_sim.experiments.sensitivity.screening import Draw, Screen, screen_points
from paletti_sim.methods.drivers import affordable, suspects_of
from paletti_sim.methods.robustness import (
    FEWEST_POINTS,
    Fate,
    Reading,
    Readings,
    judge_claim,
    overturns,
)
from paletti_sim.runner.run import Job, NotPlayedError, Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.manifest import Batch, Manifest

# One replay has at most this share of the study's games, and no more than fit easily in memory.
_REPLAY_SHARE, _MOST_REPLAY_GAMES = 1 / 8, 200_000


class PointReadings(Section):
    """The readings of each claim that was played, by its index."""

    games: int
    readings: dict[int, tuple[Reading, ...]]


class Replay(Section):
    """A claim, by its index, to be played again at one point."""

    claim: int
    arm: Arm
    draw: int
    games: int


class Replays(Section):
    replays: tuple[Replay, ...]


@dataclass(frozen=True)
class _Visit:
    """Some claims, by index, to be measured at one point."""

    arm: Arm
    draw: Draw
    claims: dict[int, Claim]
    seed: int

    @property
    def games(self) -> dict[str, int]:
        return games_by_scenario(list(self.claims.values()))

    def counts_wins(self, name: str) -> bool:
        figures = (figure for claim in self.claims.values() for figure in claim.figures)
        return any(
            own == name and key.endswith("_wins") for f in figures for own, key, _ in f.terms
        )


@dataclass(frozen=True)
class _Played:
    screens: dict[Arm, Screen] = field(default_factory=dict)
    points: dict[Arm, list[PointReadings]] = field(default_factory=dict)
    replays: dict[Replay, PointReadings] = field(default_factory=dict)


def try_claims(spec: Sensitivity, run: Run) -> Analysis:
    folder, design, played = spec.ledger_folder(run.manifest), None, None
    with suppress(NotPlayedError):
        work = partial(design_of, spec, run)
        design = run.step(f"{folder}/design", ClaimsDesign, work)
        played = _play(design, spec, folder, run) if spec.points else None
    if design is None:
        return Analysis(spec)
    return _judge(spec, design, played, run.manifest.scenarios)


def _play(design: ClaimsDesign, spec: Sensitivity, folder: str, run: Run) -> _Played:
    space, claims, wanted = design.space, dict(enumerate(design.claims)), spec.points
    arms = [arm for arm in ARMS if any(arm in claim.arms for claim in design.claims)]
    models = dict.fromkeys(map(space.model_of, arms))
    by_model = {model: screen_points(space, model, wanted, run) for model in models}
    screens = {arm: by_model[space.model_of(arm)] for arm in arms}

    def name(arm: Arm, draw: int) -> str:
        return f"{folder}/{arm}-{draw}"

    # Arms that share a point follow each other, while its pieces are still laid out.
    places = [(arm, draw) for arm in arms for draw in screens[arm].kept]
    places.sort(key=lambda place: (place[0] == "hand_model", place[1].number))
    visits = {}
    for arm, draw in places:
        own = {index: claim for index, claim in claims.items() if arm in claim.arms}
        seed = run.fresh_seed("point", arm, draw.number)
        visits[name(arm, draw.number)] = _Visit(arm, draw, own, seed)
    run.begin("points")
    found = run.steps(visits, PointReadings, partial(_visit, space, run, "Playing the points"))
    points = {arm: [found[name(arm, draw.number)] for draw in screens[arm].kept] for arm in arms}

    run.begin("replays")
    choose = partial(_choose_replays, design, _Played(screens, points), spec, run.manifest)
    replays, again = run.step(f"{folder}/replays-{wanted}", Replays, choose).replays, {}
    for each in replays:
        first = name(each.arm, each.draw)
        own = {each.claim: claims[each.claim].model_copy(update={"games": each.games})}
        seed = run.fresh_seed("replay", each.arm, each.draw, each.claim)
        again[f"{first}-claim-{each.claim}-{each.games}"] = replace(
            visits[first], claims=own, seed=seed
        )
    found = run.steps(again, PointReadings, partial(_visit, space, run, "Replaying on fresh seeds"))
    return _Played(screens, points, dict(zip(replays, found.values(), strict=True)))


def _visit(
    space: AssumptionSpace, run: Run, label: str, visits: list[_Visit]
) -> Generator[PointReadings, None, None]:
    """Play each visit's scenarios at its point, and measure its claims there."""
    scenarios = run.manifest.scenarios
    jobs = (
        Job(scenario, Batch(visit.seed, games[name]), counts_wins=visit.counts_wins(name))
        for visit, games in ((visit, visit.games) for visit in visits)
        for name, scenario in at_point(
            {name: scenarios[name] for name in games},
            visit.draw.number,
            visit.draw.values,
            visit.arm,
            space,
        ).items()
    )
    with run.counting(sum(cost_of(visit.games, scenarios) for visit in visits), label):
        played = run.trials(jobs)
        for visit in visits:
            rows = {name: next(played) for name in visit.games}
            readings = {
                index: measure(
                    claim, scenarios, [{n: rows[n][: claim.games] for n in claim.scenario_names}]
                )
                for index, claim in visit.claims.items()
            }
            yield PointReadings(games=cost_of(visit.games, scenarios), readings=readings)


def _choose_replays(
    design: ClaimsDesign, played: _Played, spec: Sensitivity, manifest: Manifest
) -> Replays:
    """Choose where each claim is likeliest to be false, as far as the budget for replays goes."""
    games_at_most = min(int(_REPLAY_SHARE * manifest.games), _MOST_REPLAY_GAMES)
    suspects, replays, tables = [], [], []
    for arm, screen in played.screens.items():
        if len(screen.kept) < FEWEST_POINTS:
            continue
        tallies, places = played.points[arm], screen.places
        for index, claim in enumerate(design.claims):
            if not claim.ways or arm not in claim.arms:
                continue
            points = Readings.of([each.readings[index] for each in tallies], len(claim.figures))
            most = games_at_most // manifest.scenarios[claim.scenario_names[0]].rotations
            for suspect in suspects_of(claim.ways, points, places, claim.games, most):
                draw = screen.kept[suspect.point].number
                suspects.append(suspect)
                replays.append(Replay(claim=index, arm=arm, draw=draw, games=suspect.games))
                tables.append(games_an_index(claim, manifest.scenarios))
    budget = spec.replay_budget(manifest)
    return Replays(replays=tuple(replays[i] for i in affordable(suspects, tables, budget)))


def _judge(
    spec: Sensitivity,
    design: ClaimsDesign,
    played: _Played | None,
    scenarios: Mapping[str, Scenario],
) -> Analysis:
    found, titles = played or _Played(), [each.title for each in spec.questions.values()]
    tests = sum(len(claim.arms) for claim in design.claims if claim.ways)
    tried = tuple(
        Tried(
            claim,
            titles[claim.question],
            {arm: _attempt(index, claim, arm, found, tests) for arm in claim.arms},
        )
        for index, claim in enumerate(design.claims)
    )
    swapped = (name for c in design.claims if "policy" in c.arms for name in c.scenario_names)
    swaps = tuple(dict.fromkeys(policies_of(scenarios[name]) for name in swapped))
    games = sum(
        each.games for own in (*found.points.values(), found.replays.values()) for each in own
    )
    return Analysis(spec, design, tried, found.screens, swaps, games, is_played=played is not None)


def _attempt(index: int, claim: Claim, arm: Arm, played: _Played, tests: int) -> Attempt:
    screen = played.screens.get(arm, Screen([], {}))
    readings = [each.readings[index] for each in played.points.get(arm, [])]
    points = Readings.of(readings, len(claim.figures))
    own = {
        replay: tallies.readings[index]
        for replay, tallies in played.replays.items()
        if (replay.claim, replay.arm) == (index, arm)
    }
    flip = _flip(claim, screen, own, len(played.replays))
    outcome = Fate.UNDECIDED
    if claim.ways:
        outcome = judge_claim(claim.ways, points, is_overturned=flip is not None, tests=tests)
    return Attempt(claim, outcome, screen, points, len(own), flip)


def _flip(
    claim: Claim, screen: Screen, replays: Mapping[Replay, tuple[Reading, ...]], among: int
) -> Flip | None:
    for replay, readings in replays.items():
        if overturns(claim.ways, readings, among):
            # Where several figures had to turn, that of the study's own verdict is the one to show.
            side = claim.deciding_side(readings if len(claim.ways) == 1 else claim.own)
            if Readings.of([readings], len(claim.figures)).scores((side,))[0] >= 0:
                side = claim.deciding_side(readings)
            draw = next(draw for draw in screen.kept if draw.number == replay.draw)
            return Flip(draw, replay.games, side.figure, side.threshold, readings[side.figure])
    return None
