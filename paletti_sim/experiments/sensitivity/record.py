"""What the ledger holds of a sensitivity analysis, and under which names.

Screening depends on neither the claims nor the study's size, and a point's games do not depend on
how many points there are. So a folder can be extended without playing anything twice.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
from pydantic import ValidationError

from paletti_sim.experiments.plans import Question, agenda_of
from paletti_sim.experiments.sensitivity.arms import model_of
from paletti_sim.experiments.sensitivity.bands import Band, bands_for
from paletti_sim.experiments.sensitivity.claims import ARMS, Arm, Reading
from paletti_sim.experiments.sensitivity.design import Design, points_for
from paletti_sim.experiments.sensitivity.space import Span
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Section
from paletti_sim.stats.moments import Floats
from paletti_sim.store.identity import digest
from paletti_sim.store.results import Results

# Raise it whenever the same study would be tried differently, so that no folder mixes the two.
METHOD_VERSION = 1
DRAWS_IN_A_BATCH = 16
MOST_DRAWS_FOR_A_POINT = 40
# Why a point can be rejected unplayed.
MISORDERED, UNBUILDABLE = "order_of_hands", "pieces"
OWN_TABLE = f"sensitivity-{METHOD_VERSION}/own-table"

Entry = TypeVar("Entry", bound=Section)


class Draw(Section):
    """`figures` are those of the default table, unless the point has a `fault`."""

    number: int
    values: dict[str, float]
    figures: dict[str, float]
    fault: str = ""


class Draws(Section):
    draws: tuple[Draw, ...]


class Tallies(Section):
    """The readings of each claim that was played, by its index."""

    games: int
    readings: dict[int, tuple[Reading, ...]]


class Replay(Section):
    claim: int
    arm: Arm
    draw: int
    games: int


class Replays(Section):
    replays: tuple[Replay, ...]


@dataclass
class Screen:
    """The draws under one hand model, up to the last that was needed."""

    spans: list[Span]
    drawn: int = 0
    kept: list[Draw] = field(default_factory=list)
    rejected: Counter[str] = field(default_factory=Counter)
    is_finished: bool = False

    def take(self, batch: Draws, bands: tuple[Band, ...], wanted: int) -> None:
        for draw in batch.draws:
            self.drawn += 1
            outside = (band.key for band in bands if not band.admits(draw.figures[band.key]))
            missed = [draw.fault] if draw.fault else list(outside)
            self.rejected.update(missed)
            self.kept += [] if missed else [draw]
            if len(self.kept) == wanted or self.drawn == MOST_DRAWS_FOR_A_POINT * wanted:
                self.is_finished = True
                return

    @cached_property
    def places(self) -> Floats:
        """Where each kept point lies in each span. To be asked for once the screen is finished."""
        rows = [[span.place_of(draw.values[span.key]) for span in self.spans] for draw in self.kept]
        return np.array(rows).reshape(len(self.kept), len(self.spans))


class Record:
    """A folder's sensitivity question, and as much as has been played for it."""

    def __init__(self, question: Question, results: Results) -> None:
        manifest = results.manifest
        self.results, self.given = results, list(question.details["set"])
        self.questions = [q for q in agenda_of(results).questions if q.kind != "sensitivity"]
        self.points = points_for(question, manifest.games)
        asked = [each.model_dump(mode="json") for each in self.questions]
        key = digest([METHOD_VERSION, manifest.games, manifest.margin_percent, asked, self.given])
        self._folder = f"claims-{key}"
        self.design_name = f"{self._folder}/design"
        self.replays_name = f"{self._folder}/replays-{self.points}"

    def read(self, name: str, kind: type[Entry]) -> Entry | None:
        try:
            return kind.model_validate(self.results.ledger.read(name))
        except ValidationError:
            return None

    @cached_property
    def design(self) -> Design:
        """To be asked for only once it is stored."""
        return Design.model_validate(self.results.ledger.read(self.design_name))

    @property
    def arms(self) -> list[Arm]:
        return [arm for arm in ARMS if any(arm in claim.arms for claim in self.design.claims)]

    @property
    def models(self) -> list[HandModel]:
        return list(dict.fromkeys(model_of(arm, self.design.space) for arm in self.arms))

    def draws_name(self, model: HandModel, first: int) -> str:
        spans = [span.model_dump() for span in self.design.space.spans_under(model)]
        return f"screen-{model.word}-{digest([METHOD_VERSION, spans])}/from-{first}"

    def point_name(self, arm: Arm, draw: int) -> str:
        return f"{self._folder}/{arm}-{draw}"

    def replay_name(self, replay: Replay) -> str:
        return f"{self.point_name(replay.arm, replay.draw)}-claim-{replay.claim}-{replay.games}"

    def own_figures(self) -> dict[str, float] | None:
        """Those of the default table at the study's own assumptions."""
        return self.results.ledger.read(OWN_TABLE)

    def screen(self, model: HandModel) -> Screen:
        screen, own = Screen(self.design.space.spans_under(model)), self.own_figures()
        while own and not screen.is_finished:
            batch = self.read(self.draws_name(model, screen.drawn), Draws)
            if batch is None:
                break
            screen.take(batch, bands_for(own), self.points)
        return screen

    def tallies(self, arm: Arm, screen: Screen) -> list[Tallies]:
        """Of those kept points that have been played."""
        found = (self.read(self.point_name(arm, draw.number), Tallies) for draw in screen.kept)
        return [each for each in found if each is not None]


def sensitivity_question(results: Results) -> Question | None:
    return next((q for q in agenda_of(results).questions if q.kind == "sensitivity"), None)
