"""The spec of a fit: the log, the priors and the effort. It is stored as the run's recipe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, ValidationError

from paletti_sim.design.plan import Question
from paletti_sim.estimate.tally import Floats
from paletti_sim.playtests.log import Log, LoggedGame
from paletti_sim.playtests.seating import (
    company,
    is_family,
    is_mixed,
    kinds_in,
    seats_in,
    watched_seats,
)
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import Setting, list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.layers import Layers, assumptions_set, settings_at
from paletti_sim.scenario.model import Scenario, show_seat
from paletti_sim.scorecard.tables import ADULT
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
    """The logged games of one number of players with the same hands in each seat."""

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


def companies(cohorts: Sequence[Cohort]) -> dict[str, list[int]]:
    """Give the places of the cohorts that have the same kinds of hands, which are pooled."""
    names = [company(cohort.hands) for cohort in cohorts]
    return {name: [at for at, own in enumerate(names) if own == name] for name in names}


@dataclass(frozen=True, eq=False)
class HandsLog:
    """The games that are fitted together: those of one kind of hands, and of any that it meets."""

    kinds: tuple[str, ...]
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
        groups: list[set[str]] = []
        for kinds in (set(kinds_in(hands)) for hands in {entry.hands for entry in self.log}):
            met = [group for group in groups if group & kinds]
            groups = [group for group in groups if group not in met] + [kinds.union(*met)]
        return tuple(map(self._part, sorted(map(sorted, groups))))

    @cached_property
    def has_mixed(self) -> bool:
        return any(is_mixed(entry.hands) for entry in self.log)

    @property
    def cohorts(self) -> list[Cohort]:
        return [cohort for part in self.parts for cohort in part.cohorts]

    @property
    def fitted(self) -> dict[str, Prior]:
        """Every prior once, with the pace, which all kinds of hands share, last."""
        priors = (prior for part in self.parts for prior in part.priors)
        return {prior.key: prior for prior in sorted(priors, key=lambda each: each == PACE_PRIOR)}

    def _part(self, kinds: list[str]) -> HandsLog:
        own = [game for game in self.games if kinds_in(game.hands or "")[0] in kinds]
        share, cohorts = min(MOST_GAMES_A_DRAW / len(own), 1), []
        has_aborts = any(game.aborts is not None for game in self.games)
        tables = {(game.players, game.hands or "") for game in own}
        for players, hands in sorted(tables, key=lambda t: (t[0], watched_seats(t[1]), t[1])):
            games = [game for game in own if (game.players, game.hands) == (players, hands)]
            sheet = sheets.of_log(games, has_aborts=has_aborts, has_mixed=self.has_mixed)
            cohorts.append(Cohort(players, hands, sheet, sheets.thinned(sheet, share)))
        has_pace = self.paced and any(game.minutes is not None for game in own)
        priors = [prior for kind in kinds for prior in self.priors.get(kind, ())]
        return HandsLog(tuple(kinds), (*priors, *[PACE_PRIOR] * bool(has_pace)), tuple(cohorts))


def design_fit(log: Log, layers: Layers, draws: int) -> tuple[FitDesign, dict[str, Scenario]]:
    """Design a fit, and build the logged tables as assumed. What `layers` give stays fixed."""
    if len(seats := set(build_scenario(*layers).seats)) > 1:
        raise BadInputError(
            "Give seats one entry for all, such as tactician. The log's column hands says who sat "
            "where, as in child/adult/adult."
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
    kinds = sorted({kind for entry in entries for kind in kinds_in(entry.hands)})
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
    return design, {c.assumed: _seated(tables[c.players], c.hands) for c in design.cohorts}


def _seated(table: Scenario, hands: str) -> Scenario:
    """Seat these hands. A child among others plays with any help that the settings give."""
    seats = []
    for seat, kind in zip(table.seats, cycle(seats_in(hands))):
        own = CHILD if kind == CHILD else ADULT
        is_helped = is_family(hands) and seat.handicap == NO_HANDICAP and own in table.handicaps
        handicap = own if is_helped else seat.handicap
        seats.append(seat.model_copy(update={"hands": kind, "handicap": handicap}))
    return table.model_copy(update={"seats": tuple(seats)})


def _assumptions(table: Scenario) -> list[Setting]:
    return [setting for setting in list_settings(table) if setting.group == "assumptions"]
