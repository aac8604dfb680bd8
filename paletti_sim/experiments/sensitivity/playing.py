"""Playing the claims at the kept points, and then again where they seem to fail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paletti_sim.experiments.sensitivity.arms import at_point, model_of
from paletti_sim.experiments.sensitivity.claims import Arm, Claim, Readings
from paletti_sim.experiments.sensitivity.design import (
    Design,
    cost_of,
    design_of,
    games_by_scenario,
    tables_of,
)
from paletti_sim.experiments.sensitivity.judging import FEWEST_POINTS
from paletti_sim.experiments.sensitivity.measuring import measure
from paletti_sim.experiments.sensitivity.record import (
    Draw,
    Record,
    Replay,
    Replays,
    Screen,
    Tallies,
    sensitivity_question,
)
from paletti_sim.experiments.sensitivity.screening import screen_points
from paletti_sim.experiments.sensitivity.suspects import affordable, suspects_of
from paletti_sim.runner.play import Run
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.store.manifest import Batch
from paletti_sim.store.results import Results

# All replays together may play the study's games this many times, and once more for so many points.
_REPLAY_TIMES, _POINTS_FOR_MORE = 5, 32
# One replay has at most this share of the study's games, and no more than fit easily in memory.
_REPLAY_SHARE, _MOST_REPLAY_GAMES = 1 / 8, 200_000


@dataclass(frozen=True)
class _Step:
    """One entry of the ledger: some claims, by index, at one point."""

    name: str
    arm: Arm
    draw: Draw
    claims: dict[int, Claim]
    seed: int

    @property
    def games(self) -> dict[str, int]:
        return games_by_scenario(list(self.claims.values()))


def play_sensitivity(run: Run, results: Results) -> None:
    question = sensitivity_question(results)
    if question is None:
        return
    record = Record(question, results)
    if record.read(record.design_name, Design) is None:
        design = design_of(record.questions, record.given, results)
        run.ledger.write(record.design_name, design.model_dump(mode="json"))
    if not record.points:
        return
    by_model = {model: screen_points(run, record, model) for model in record.models}
    screens = {arm: by_model[model_of(arm, record.design.space)] for arm in record.arms}
    steps = [_point(record, arm, draw) for arm, screen in screens.items() for draw in screen.kept]
    # Arms that share a point follow each other, while its pieces are still laid out.
    steps.sort(key=lambda step: (step.arm == "hand_model", step.draw.number))
    _play(run, record, steps, "Playing the points")

    chosen = record.read(record.replays_name, Replays) or _choose_replays(record, screens)
    run.ledger.write(record.replays_name, chosen.model_dump(mode="json"))
    steps = [_replay(record, replay, screens[replay.arm]) for replay in chosen.replays]
    _play(run, record, steps, "Replaying on fresh seeds")


def _point(record: Record, arm: Arm, draw: Draw) -> _Step:
    claims = {i: claim for i, claim in enumerate(record.design.claims) if arm in claim.arms}
    seed = fresh_seed(record.results.manifest.seed, "point", arm, draw.number)
    return _Step(record.point_name(arm, draw.number), arm, draw, claims, seed)


def _replay(record: Record, replay: Replay, screen: Screen) -> _Step:
    draw = next(draw for draw in screen.kept if draw.number == replay.draw)
    claim = record.design.claims[replay.claim].model_copy(update={"games": replay.games})
    seed = fresh_seed(record.results.manifest.seed, "replay", replay.arm, replay.draw, replay.claim)
    return _Step(record.replay_name(replay), replay.arm, draw, {replay.claim: claim}, seed)


def _play(run: Run, record: Record, steps: Sequence[_Step], label: str) -> None:
    scenarios, space = run.manifest.planned, record.design.space
    left = [step for step in steps if record.read(step.name, Tallies) is None]
    jobs = (
        (scenario, Batch(step.seed, games[name]))
        for step, games in ((step, step.games) for step in left)
        for name, scenario in at_point(
            {name: scenarios[name] for name in games}, step.draw.values, step.arm, space
        ).items()
    )
    total = sum(cost_of(step.games, scenarios) for step in left)
    with run.counting(total, label):
        played = run.rows(jobs)
        for step in left:
            rows = {name: next(played) for name in step.games}
            readings = {
                index: measure(
                    claim, scenarios, [{n: rows[n][: claim.games] for n in claim.scenario_names}]
                )
                for index, claim in step.claims.items()
            }
            tallies = Tallies(games=cost_of(step.games, scenarios), readings=readings)
            run.ledger.write(step.name, tallies.model_dump(mode="json"))


def _choose_replays(record: Record, screens: Mapping[Arm, Screen]) -> Replays:
    manifest = record.results.manifest
    most_games = min(int(_REPLAY_SHARE * manifest.games), _MOST_REPLAY_GAMES)
    suspects, replays, tables = [], [], []
    for arm, screen in screens.items():
        if len(screen.kept) < FEWEST_POINTS:
            continue
        tallies, places = record.tallies(arm, screen), screen.places
        for index, claim in enumerate(record.design.claims):
            if not claim.ways or arm not in claim.arms:
                continue
            points = Readings.of([each.readings[index] for each in tallies], len(claim.figures))
            rotations = manifest.scenarios[claim.scenario_names[0]].rotations
            for suspect in suspects_of(claim, points, places, most_games // rotations):
                draw = screen.kept[suspect.point].number
                suspects.append(suspect)
                replays.append(Replay(claim=index, arm=arm, draw=draw, games=suspect.games))
                tables.append(tables_of(claim, manifest.scenarios))
    budget = manifest.games * (_REPLAY_TIMES + record.points // _POINTS_FOR_MORE)
    return Replays(replays=tuple(replays[i] for i in affordable(suspects, tables, budget)))
