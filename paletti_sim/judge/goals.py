"""Each goal once, as data. The bounds are our judgement, as the metrics' margins are."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from paletti_sim.estimate.metrics import catalogue
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.runs import DEFAULT_MARGIN_PERCENT, MIXED_MARGIN_PERCENT
from paletti_sim.scenario.text import fold

MAX_OWN_GOALS = 16
_TYPED = re.compile(r"(\w+) *(<=|>=) *(\d+\.?\d*|\.\d+) *(%?)")


class PlayerGroup(StrEnum):
    ADULTS = "adults"
    FAMILY = "family"  # one child among adults, rotated


class Statistic(StrEnum):
    """What a goal sets against its bound. Of several metrics, the worst counts."""

    LEVEL = "level"
    GAP = "gap"  # from a fair share; the bound is a part of that share
    LONE = "lone"  # of a careful player among careless ones; the bound is in fair shares
    EACH = "each"  # a level whose bound is for each player
    TRICK = "trick"  # what the best cheap trick gains its player; the bound is in fair shares
    MOVE = "move"  # from the printed rules, either way and in margins


class Goal(Section):
    """A bound. Those with one name are one goal. In a key, {} stands for each seat or player."""

    name: str
    metrics: tuple[str, ...]
    bound: float
    at: tuple[PlayerGroup, ...] = (PlayerGroup.ADULTS,)
    reading: Statistic = Statistic.LEVEL
    is_floor: bool = False

    def keys_at(self, players: int) -> list[str]:
        keys = (key.format(number + 1) for key in self.metrics for number in range(players))
        return list(dict.fromkeys(keys))

    def bound_at(self, players: int) -> float:
        if self.reading in (Statistic.GAP, Statistic.LONE, Statistic.TRICK):
            return self.bound / players
        return self.bound * (players if self.reading is Statistic.EACH else 1)

    def limit_at(self, players: int) -> float:
        """Turn the bound so that more is worse."""
        return self.bound_at(players) * (-1 if self.is_floor else 1)


_ALL, _FAMILIES = tuple(PlayerGroup), (PlayerGroup.FAMILY,)
_SEATS, _PLAYERS = ("seat_{}_wins",), ("player_{}_wins",)
_CHARACTER = ("red_laid", "collapse", "marker_changes", "comebacks", "last_builder_wins")


def our_goals(
    seats_percent: float = DEFAULT_MARGIN_PERCENT, family_percent: float = MIXED_MARGIN_PERCENT
) -> tuple[Goal, ...]:
    seats, family = seats_percent / 100, family_percent / 100
    return (
        Goal(name="seats", metrics=_SEATS, bound=seats, reading=Statistic.GAP),
        Goal(name="seats", metrics=_SEATS, bound=family, reading=Statistic.GAP, at=_FAMILIES),
        Goal(name="players", metrics=_PLAYERS, bound=family, reading=Statistic.GAP, at=_FAMILIES),
        Goal(name="winner", metrics=("no_winner",), bound=0.1, at=_ALL),
        Goal(name="length", metrics=("minutes",), bound=30, at=_ALL),  # the box's upper figure
        Goal(
            name="length",
            metrics=("turns",),
            bound=3,
            at=_ALL,
            reading=Statistic.EACH,
            is_floor=True,
        ),
        Goal(name="flow", metrics=("idle",), bound=0.2, at=_ALL),
        Goal(name="flow", metrics=("player_1_idle",), bound=1 / 3, at=_FAMILIES),
        Goal(
            name="skill",
            metrics=("player_1_wins",),
            bound=1.25,
            reading=Statistic.LONE,
            is_floor=True,
        ),
        Goal(name="toppling", metrics=("toppling",), bound=0.05, at=_ALL),
        Goal(
            name="tricks", metrics=("player_1_wins",), bound=0.2, at=_ALL, reading=Statistic.TRICK
        ),
        Goal(name="same_game", metrics=_CHARACTER, bound=5, reading=Statistic.MOVE),
    )


OURS = tuple(dict.fromkeys(goal.name for goal in our_goals()))


class Aims(Section):
    """What a designer is after: goals of their own, and those of ours that they ignore."""

    own: tuple[Goal, ...] = ()
    ignored: tuple[str, ...] = ()

    def goals(self, ours: Iterable[Goal]) -> list[Goal]:
        return [*(goal for goal in ours if goal.name not in self.ignored), *self.own]

    @property
    def options(self) -> list[str]:
        own = (word for goal in self.own for word in ("--goal", goal.name))
        return [*own, *(word for name in self.ignored for word in ("--ignore", name))]


def read_aims(typed: Sequence[str], ignore: Sequence[str], counts: Sequence[int]) -> Aims:
    """Refuse any goal that no rulebook for these numbers of players could meet."""
    ignored = tuple(dict.fromkeys(fold(name).replace("-", "_") for name in ignore))
    for name in set(ignored).difference(OURS):
        raise BadInputError(f"There is no goal '{name[:60]}' to ignore. {suggest(name, OURS)}")
    if len(typed) > MAX_OWN_GOALS:
        raise BadInputError(f"At most {MAX_OWN_GOALS} goals may be added, not {len(typed)}.")
    aims = Aims(own=tuple(_read(text, counts) for text in dict.fromkeys(typed)), ignored=ignored)
    goals = aims.goals(our_goals())
    if not goals:
        raise BadInputError("Every goal is ignored. Keep one, or add one such as 'minutes<=15'.")
    for players in counts:
        _refuse_contradictions(goals, players)
    return aims


def _read(text: str, counts: Sequence[int]) -> Goal:
    if not (found := _TYPED.fullmatch(fold(text))):
        raise BadInputError(
            "A goal is a metric, <= or >= and a number, such as 'minutes<=15' or "
            f"'red_laid>=0.2', not '{text[:60]}'. In a shell, put it in quotes."
        )
    key, sign, number, percent = found.groups()
    known = {name: each for players in counts for name, each in catalogue(players).items()}
    if key not in known:
        raise BadInputError(
            f"The goal '{text[:60]}' names no metric of these tables. {suggest(key, known)}"
        )
    bound, is_share = float(number) / (100 if percent else 1), known[key].is_share
    if percent and not is_share:
        raise BadInputError(f"In the goal '{text[:60]}', {key} is no share, so it takes no %.")
    if not 0 < bound < (1 if is_share else math.inf):
        limits = "between 0 and 1, such as 0.2 or 20%" if is_share else "above 0"
        raise BadInputError(f"The goal '{text[:60]}' needs a bound {limits}.")
    return Goal(name=text.strip(), metrics=(key,), bound=bound, is_floor=sign == ">=")


def _refuse_contradictions(goals: Sequence[Goal], players: int) -> None:
    limits = [limit for goal in goals for limit in _limits(goal, players)]
    for key, is_floor, least, one in limits:
        for same, other_is_floor, most, other in limits:
            if same == key and is_floor and not other_is_floor and least >= most:
                ours = next((name for name in (one, other) if name in OURS), None)
                advice = f"Change yours, or ignore '{ours}'." if ours else "Change one."
                raise BadInputError(
                    f"The goals '{one}' and '{other}' contradict each other: {key} cannot be at "
                    f"least {least:.3g} and at most {most:.3g}. {advice}"
                )
    for is_floor, sign, unsaid in ((True, 1, 0.0), (False, -1, 1.0)):
        seats = (
            max([sign * unsaid, *(sign * n for k, f, n, _ in limits if (k, f) == (key, is_floor))])
            for key in map(_SEATS[0].format, range(1, players + 1))
        )
        if sum(seats) >= sign:
            raise BadInputError(
                f"The goals contradict each other: the shares of {players} seats add up to 1."
            )


def _limits(goal: Goal, players: int) -> Iterator[tuple[str, bool, float, str]]:
    """Give each floor or ceiling that a goal puts on a metric at the adults' table."""
    bound = goal.bound_at(players)
    for key in goal.keys_at(players) if PlayerGroup.ADULTS in goal.at else ():
        if goal.reading in (Statistic.LEVEL, Statistic.EACH):
            yield key, goal.is_floor, bound, goal.name
        elif goal.reading is Statistic.GAP:
            yield key, True, 1 / players - bound, goal.name
            yield key, False, 1 / players + bound, goal.name
