"""The spec of a fit: the log, the priors and the effort. It is stored as the run's recipe."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, ValidationError

from paletti_sim.design.plan import Question
from paletti_sim.estimate.tally import Floats
from paletti_sim.playtests.log import Log, LoggedGame
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import Setting, list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.layers import Layers, assumptions_set, settings_at
from paletti_sim.scenario.model import Scenario, show_seat
from paletti_sim.searches.calibration import sheets
from paletti_sim.searches.calibration.priors import PACE_PRIOR, TIMING_KEYS, Prior, hand_priors
from paletti_sim.store.manifest import Manifest

# Raise it whenever the same log would be fitted differently, so that no folder mixes the two.
METHOD_VERSION = 3
# A draw plays a short log several times over, and no more than about this much of a long one.
MOST_GAMES_A_DRAW = 600
_GAMES_WORTH_A_DRAW = 150
_MOST_REPEATS = 4


class LogEntry(NamedTuple):
    """A logged game. None is a blank cell."""

    players: int
    hands: str
    minutes: float | None
    turns: int | None
    top_floor: int | None
    ending: Literal["collapse", "blocked"] | None


class LoggedResult(NamedTuple):
    winner: int | None
    culprit: int | None
    aborts: int | None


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
class HandsLog:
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
        return np.array([sheets.counts(cohort.sheet) for cohort in self.cohorts])

    @cached_property
    def observed(self) -> Floats:
        return np.array([sheets.means(cohort.sheet) for cohort in self.cohorts])


class FitDesign(Section):
    method: int = METHOD_VERSION
    log: tuple[LogEntry, ...] = Field(min_length=1)
    outcomes: tuple[LoggedResult, ...] = Field((), description="For each game, if any has one")
    simulated: bool
    draws: int = Field(ge=1)
    priors: dict[str, tuple[Prior, ...]] = Field(description="For each kind of hands")
    paced: tuple[str, ...] = Field(description="The timings that the pace scales")
    given: tuple[str, ...] = Field((), description="The assumptions that the user set")
    evenings: tuple[int, ...] = Field((), description="The timed games of each date, or of none")

    @classmethod
    def read(cls, _question: Question, manifest: Manifest) -> Self:
        try:
            design = cls.model_validate(manifest.recipe)
        except ValidationError:
            design = None
        if design is None or any(c.assumed not in manifest.scenarios for c in design.cohorts):
            raise BadInputError("The recipe in manifest.json is damaged.")
        return design

    @property
    def recipe(self) -> dict[str, Any]:
        unused = {name for name in ("outcomes", "given", "evenings") if not getattr(self, name)}
        return self.model_dump(mode="json", exclude=unused)

    @cached_property
    def games(self) -> list[LoggedGame]:
        outcomes = self.outcomes or [LoggedResult(None, None, None)] * len(self.log)
        return [
            LoggedGame(0, **entry._asdict(), **outcome._asdict())
            for entry, outcome in zip(self.log, outcomes, strict=False)
        ]

    def seat_counts(self, cohort: Cohort, role: str) -> list[int]:
        """Count the games in which each seat was the `winner`, or the `culprit`."""
        own = (g for g in self.games if (g.players, g.hands) == (cohort.players, cohort.hands))
        seats = Counter(getattr(game, role) for game in own)
        return [seats[seat] for seat in range(1, cohort.players + 1)]

    @cached_property
    def parts(self) -> tuple[HandsLog, ...]:
        return tuple(map(self._part, sorted({entry.hands for entry in self.log})))

    @property
    def cohorts(self) -> list[Cohort]:
        return [cohort for part in self.parts for cohort in part.cohorts]

    @property
    def fitted(self) -> dict[str, Prior]:
        """Every prior once, with the pace, which all kinds of hands share, last."""
        priors = (prior for part in self.parts for prior in part.priors)
        return {prior.key: prior for prior in sorted(priors, key=lambda each: each == PACE_PRIOR)}

    def _part(self, hands: str) -> HandsLog:
        own = [game for game in self.games if game.hands == hands]
        share, cohorts = min(MOST_GAMES_A_DRAW / len(own), 1), []
        has_aborts = any(game.aborts is not None for game in self.games)
        for players in sorted({game.players for game in own}):
            sheet = sheets.of_log([g for g in own if g.players == players], has_aborts=has_aborts)
            cohorts.append(Cohort(players, hands, sheet, sheets.thinned(sheet, share)))
        has_pace = self.paced and any(game.minutes is not None for game in own)
        priors = (*self.priors.get(hands, ()), *([PACE_PRIOR] if has_pace else []))
        return HandsLog(priors, tuple(cohorts))


def design_fit(log: Log, layers: Layers, draws: int) -> tuple[FitDesign, dict[str, Scenario]]:
    """Design a fit, and build the logged tables as assumed. What `layers` give stays fixed."""
    if len(seats := set(build_scenario(*layers).seats)) > 1:
        raise BadInputError(
            "A log does not say who sat where. Give seats one entry for all, such as tactician."
        )
    (seat,) = seats
    alike = {"seats": show_seat(seat), "rotate": False}
    counts = sorted({game.players for game in log.games})
    tables = {count: build_scenario(*layers, alike | {"players": count}) for count in counts}
    start = tables[counts[0]]
    if any(_assumptions(table) != _assumptions(start) for table in tables.values()):
        raise BadInputError(
            "One fit serves every number of players in the log, so a clause may change only rules."
        )
    if start.calibration:
        raise BadInputError(
            "These settings were fitted already. Put all the games in one log, and fit that with "
            "only what you measured."
        )
    entries = tuple(
        LogEntry(g.players, g.hands or seat.hands, g.minutes, g.turns, g.top_floor, g.ending)
        for g in log.games
    )
    fixed = assumptions_set(settings_at(layers, start.players)) | start.measured_ranges.keys()
    kinds = sorted({entry.hands for entry in entries})
    outcomes = tuple(LoggedResult(g.winner, g.culprit, g.aborts) for g in log.games)
    design = FitDesign(
        log=entries,
        outcomes=outcomes if any(cell is not None for each in outcomes for cell in each) else (),
        simulated=log.is_simulated,
        draws=draws,
        priors={kind: hand_priors(start, kind, fixed) for kind in kinds},
        paced=tuple(key for key in TIMING_KEYS if key not in fixed),
        given=tuple(
            s.key for s in list_settings(start) if s.group == "assumptions" and s.key in fixed
        ),
        evenings=tuple(Counter(g.date or None for g in log.games if g.minutes).values()),
    )
    if not design.fitted:
        raise BadInputError(
            "Nothing is left to fit: the settings fix every assumption that this log could inform."
        )
    scenarios = {
        cohort.assumed: tables[cohort.players].model_copy(
            update={"seats": (seat.model_copy(update={"hands": cohort.hands}),) * cohort.players}
        )
        for cohort in design.cohorts
    }
    return design, scenarios


def _assumptions(table: Scenario) -> list[Setting]:
    return [setting for setting in list_settings(table) if setting.group == "assumptions"]
