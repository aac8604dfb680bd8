"""All that decides a fit: the log, the priors and the effort. It is the recipe of the run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, ValidationError

from paletti_sim.experiments.fitting import tallies
from paletti_sim.experiments.fitting.priors import PACE_PRIOR, Prior
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.stats.moments import Floats
from paletti_sim.store.manifest import Manifest

# Raise it whenever the same log would be fitted differently, so that no folder mixes the two.
METHOD_VERSION = 1
# A draw plays a short log several times over, and no more than about this much of a long one.
MOST_GAMES_A_DRAW = 600
_GAMES_WORTH_A_DRAW = 150
_MOST_REPEATS = 4


class Entry(NamedTuple):
    """A logged game. None is a blank cell."""

    players: int
    hands: str
    minutes: float | None
    turns: int | None
    top_floor: int | None
    ending: Literal["collapse", "blocked"] | None

    @property
    def cells(self) -> tuple[float | None, ...]:
        collapse = None if self.ending is None else self.ending == "collapse"
        return (self.minutes, self.turns, self.top_floor, collapse)


@dataclass(frozen=True, eq=False)
class Cohort:
    """The logged games of one number of players with one kind of hands."""

    players: int
    hands: str
    sheet: Floats
    played: Floats  # the part of the sheet that a simulated log imitates

    @property
    def label(self) -> str:
        return f"{self.players} players, {self.hands}"

    @property
    def assumed(self) -> str:
        return f"{self.label}, assumed"

    @property
    def fitted(self) -> str:
        return f"{self.label}, fitted"


@dataclass(frozen=True, eq=False)
class Part:
    """The games of one kind of hands, which are fitted on their own."""

    priors: tuple[Prior, ...]
    cohorts: tuple[Cohort, ...]

    @property
    def games_played(self) -> int:
        return sum(len(cohort.played) for cohort in self.cohorts)

    @property
    def repeats(self) -> int:
        return min(max(_GAMES_WORTH_A_DRAW // self.games_played, 1), _MOST_REPEATS)

    @cached_property
    def counts(self) -> Floats:
        return np.array([tallies.counts(cohort.sheet) for cohort in self.cohorts])

    @cached_property
    def observed(self) -> Floats:
        return np.array([tallies.means(cohort.sheet) for cohort in self.cohorts])


class Design(Section):
    method: int = METHOD_VERSION
    log: tuple[Entry, ...] = Field(min_length=1)
    simulated: bool
    draws: int = Field(ge=1)
    priors: dict[str, tuple[Prior, ...]] = Field(description="For each kind of hands")
    paced: tuple[str, ...] = Field(description="The timings that the pace scales")

    @classmethod
    def of(cls, manifest: Manifest) -> Self:
        try:
            design = cls.model_validate(manifest.recipe)
        except ValidationError:
            design = None
        if design is None or any(c.assumed not in manifest.scenarios for c in design.cohorts):
            raise BadInputError("The recipe in manifest.json is damaged.")
        return design

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(map(self._part, sorted({entry.hands for entry in self.log})))

    @property
    def cohorts(self) -> list[Cohort]:
        return [cohort for part in self.parts for cohort in part.cohorts]

    @property
    def fitted(self) -> dict[str, Prior]:
        """Every prior once, with the pace, which all kinds of hands share, last."""
        priors = (prior for part in self.parts for prior in part.priors)
        return {prior.key: prior for prior in sorted(priors, key=lambda each: each == PACE_PRIOR)}

    def _part(self, hands: str) -> Part:
        own = [entry for entry in self.log if entry.hands == hands]
        share = min(MOST_GAMES_A_DRAW / len(own), 1)
        cohorts = []
        for players in sorted({entry.players for entry in own}):
            sheet = np.array([each.cells for each in own if each.players == players], dtype=float)
            cohorts.append(Cohort(players, hands, sheet, tallies.thinned(sheet, share)))
        has_pace = self.paced and any(entry.minutes is not None for entry in own)
        priors = (*self.priors.get(hands, ()), *([PACE_PRIOR] if has_pace else []))
        return Part(priors, tuple(cohorts))
