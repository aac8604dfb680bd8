"""The catalogue of metrics. Each is a total over games, divided by another such total."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, partial, reduce
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.outcome import CHANCE_COLUMNS, NULL, Action, Ending
from paletti_sim.estimate.tally import Floats
from paletti_sim.scenario.custom_rules import Then
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.rules import Floor, WinRule
from paletti_sim.scenario.runs import DEFAULT_MARGIN_PERCENT
from paletti_sim.store.columns import Rows, are_weighted

Count = Callable[[Rows], NDArray[Any]]
SHARE, GAP = "share", "seat_gap"
NEUTRAL_PLAYERS = 3


class Family(StrEnum):
    """Something that is shared out. A member's key has its number in place of the braces."""

    SEAT_WINS = "seat_{}_wins"
    PLAYER_WINS = "player_{}_wins"
    NEUTRAL_MOVES = "seat_{}_neutral_moves"
    FIRST_MARKERS = "seat_{}_first_marker"
    TOPPLINGS = "seat_{}_topples"

    def keys(self, players: int) -> list[str]:
        return [self.format(number) for number in range(1, players + 1)]


class Denominator(StrEnum):
    GAMES = "games"
    DECIDED = "decided games"
    NEUTRAL_MOVES = "neutral moves"
    TURNS = "turns"
    OWN_TURNS = "that player's turns"
    MARKED = "games in which the marker was taken"
    TOPPLED = "games that somebody ended"


DENOMINATORS: dict[Denominator, Count] = {
    Denominator.GAMES: lambda rows: rows["players"] > 0,
    Denominator.DECIDED: lambda rows: rows["winner"] != NULL,
    Denominator.NEUTRAL_MOVES: lambda rows: rows["neutral_moves"],
    Denominator.TURNS: lambda rows: rows["turns"],
    Denominator.OWN_TURNS: lambda rows: rows["player_1_turns"],
    Denominator.MARKED: lambda rows: rows["first_holder"] != NULL,
    Denominator.TOPPLED: lambda rows: rows["culprit"] != NULL,
}


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    unit: str  # SHARE for a fraction of the denominator, otherwise what is averaged
    denominator: Denominator
    margin: float  # the smallest change that matters, in that unit
    count: Count = field(repr=False, compare=False)
    family: Family | None = None  # if it is one seat's or one player's share of something
    number: int = 0  # of that seat or player
    leap: float = 1  # of a mean: how far from the rest a game is known to fall, if only rarely
    needs: tuple[str, ...] = ()  # the columns that it reads, and that an older folder may lack

    @property
    def is_share(self) -> bool:
        return self.unit == SHARE

    @property
    def is_wins(self) -> bool:
        """Whether weighted games give it, and its decided games, their chances."""
        return self.family in (Family.SEAT_WINS, Family.PLAYER_WINS)


def _mean(column: str, label: str, unit: str, margin: float, leap: float = 1) -> Metric:
    return Metric(column, label, unit, Denominator.GAMES, margin, lambda r: r[column], leap=leap)


def _share(key: str, label: str, margin: float, count: Count) -> Metric:
    return Metric(key, label, SHARE, Denominator.GAMES, margin, count)


def _floor_laid(floor: Floor) -> Metric:
    key, label = f"{floor.word}_laid", f"{floor.word.capitalize()} floor is laid"
    return _share(key, label, 0.02, lambda rows: rows["top_floor"] >= floor.value)


def _collapse_during(action: Action, doing: str) -> Metric:
    key, label = f"collapse_during_{action.word}", f"Collapse {doing}"
    return _share(key, label, 0.02, lambda rows: rows["collapse_during"] == action.value)


def _is_comeback(rows: Rows) -> NDArray[Any]:
    comeback: NDArray[Any] = (rows["winner"] != NULL) & (rows["winner"] != rows["first_holder"])
    return comeback


_BY_A_RULE = _share("ruled", "Ends by a rule", 0.02, lambda r: r["ending"] == Ending.RULE.value)
GAME_METRICS = (
    _mean("turns", "Length in turns", "turns", 2),
    _mean("minutes", "Length in minutes", "minutes", 1),
    _share("no_winner", "Nobody wins", 0.02, lambda rows: rows["winner"] == NULL),
    _share("collapse", "Ends in collapse", 0.02, lambda r: r["ending"] == Ending.COLLAPSE.value),
    _share("blocked", "Ends blocked", 0.02, lambda r: r["ending"] == Ending.BLOCKED.value),
    _BY_A_RULE,
    _floor_laid(Floor.ORANGE),
    _floor_laid(Floor.RED),
    _mean("top_floor", "Highest floor", "floors", 0.1),
    # Nearly every game leaves about three, but a collapse in the first turn leaves all twenty.
    _mean("ground_pillars", "Pillars left on the base", "pillars", 0.25, leap=17),
    _mean("marker_changes", "Times the marker is taken", "times", 0.25),
    Metric(
        "comebacks",
        "Games lost by the marker's first holder",
        SHARE,
        Denominator.DECIDED,
        0.02,
        _is_comeback,
    ),
    _mean("aborts", "Aborts", "aborts", 0.25),
    _mean("challenges", "Challenges", "challenges", 0.25),
    _mean("pillars_removed", "Pillars removed", "pillars", 0.25),
    _share(
        "two_pillar_floor",
        "A floor is laid on two pillars",
        0.02,
        lambda rows: rows["two_pillar_floors"] > 0,
    ),
    _collapse_during(Action.BUILD, "while building"),
    _collapse_during(Action.FLOOR, "while laying a floor"),
    _collapse_during(Action.CHALLENGE, "during a challenge"),
    _collapse_during(Action.FORFEIT, "during a forfeit"),
)

NEUTRAL_METRICS = (
    _collapse_during(Action.NEUTRAL, "during a neutral move"),
    _mean("neutral_moves", "Neutral moves", "moves", 0.25),
)


def seat_margin(players: int, margin_percent: float) -> float:
    """How far from the fair share a seat may be, as a share."""
    return margin_percent / 100 / players


def _wins(rows: Rows, seats: int | NDArray[Any]) -> NDArray[Any]:
    is_weighted = are_weighted(rows.dtype.names)
    wins: NDArray[Any] = (
        np.choose(seats - 1, _chances(rows)) if is_weighted else rows["winner"] == seats
    )
    return wins


def _unwon(rows: Rows) -> NDArray[Any]:
    is_weighted = are_weighted(rows.dtype.names)
    return np.asarray(1 - sum(_chances(rows)) if is_weighted else rows["winner"] == NULL)


# `no_winner` with less noise: like wins, each game counts at its chance.
LIKELY_NO_WINNER = _share("likely_no_winner", "Nobody wins", 0.02, _unwon)


def _chances(rows: Rows) -> list[Floats]:
    return [rows[column.name] for column in CHANCE_COLUMNS]


def _wins_of_player(rows: Rows, player: int) -> NDArray[Any]:
    """Count the wins of whoever has seat `player` in rotation 0, wherever they sit."""
    return _wins(rows, (player - 1 + rows["rotation"]) % rows["players"] + 1)


# Each family's label, what it is a share of, and how to count the part of one seat or player.
_FAMILIES: dict[Family, tuple[str, Denominator, Callable[[Rows, int], NDArray[Any]]]] = {
    Family.SEAT_WINS: ("Seat {} wins", Denominator.DECIDED, _wins),
    Family.PLAYER_WINS: ("Player {} wins", Denominator.DECIDED, _wins_of_player),
    Family.NEUTRAL_MOVES: (
        "Seat {}'s share of neutral moves",
        Denominator.NEUTRAL_MOVES,
        lambda rows, seat: rows[f"neutral_moves_{seat}"],
    ),
    Family.FIRST_MARKERS: (
        "Seat {} takes the marker first",
        Denominator.MARKED,
        lambda rows, seat: rows["first_holder"] == seat,
    ),
    Family.TOPPLINGS: (
        "Seat {} topples the tower",
        Denominator.TOPPLED,
        lambda rows, seat: rows["culprit"] == seat,
    ),
}


def share_of(family: Family, number: int, margin: float) -> Metric:
    """One seat's or one player's share of something."""
    label, denominator, count = _FAMILIES[family]
    return Metric(
        family.format(number),
        label.format(number),
        SHARE,
        denominator,
        margin,
        lambda rows: count(rows, number),
        family,
        number,
    )


def gap_metric(margin: float) -> Metric:
    """The largest distance of a share from a fair one. It follows from the shares alone."""
    return Metric(
        GAP, "Distance from a fair share", SHARE, Denominator.DECIDED, margin, itemgetter(GAP)
    )


def rule_fired(place: int) -> Metric:
    """The games in which a custom rule applied, by its place in the order of their names."""
    return _share(f"rule_{place}", "The rule fires", 0.02, lambda r: r["rules_fired"] >> place & 1)


def metrics_for(scenario: Scenario, margin_percent: float) -> dict[str, Metric]:
    """List by key every metric that means something at this table."""
    seats = range(1, scenario.players + 1)
    margin = seat_margin(scenario.players, margin_percent)
    # What a house rule takes out of the game would otherwise seem to be its largest effect.
    is_moot = {
        "ruled": all(r.then not in (Then.LOSE, Then.WIN) for r in scenario.live_rules.values()),
        "orange_laid": scenario.pieces.floors < Floor.ORANGE,
        "red_laid": scenario.pieces.floors < Floor.RED,
        "comebacks": scenario.rules.win_rule is not WinRule.MARKER,
    }
    metrics = [each for each in GAME_METRICS if not is_moot.get(each.key)]
    if scenario.players == NEUTRAL_PLAYERS:
        metrics += [
            *NEUTRAL_METRICS,
            *(share_of(Family.NEUTRAL_MOVES, seat, margin) for seat in seats),
        ]
    metrics += [share_of(Family.SEAT_WINS, seat, margin) for seat in seats]
    if scenario.rotate:
        metrics += [share_of(Family.PLAYER_WINS, player, margin) for player in seats]
    return {each.key: each for each in metrics}


@cache
def catalogue(players: int, may_topple: tuple[int, ...] = ()) -> dict[str, Metric]:
    """List every metric that a goal can name, with the usual margins. None is ever moot."""

    def is_toppled(rows: Rows) -> NDArray[Any]:
        player = (rows["winner"] - 1 - rows["rotation"]) % players
        is_culprit = (rows["winner"] == rows["culprit"]) & (rows["winner"] != NULL)
        # A handicap excuses accidents only. Older folders do not say which falls were meant.
        is_meant = rows["on_purpose"] > 0 if "on_purpose" in (rows.dtype.names or ()) else False
        toppled: NDArray[Any] = is_culprit & (is_meant | ~np.isin(player, may_topple))
        return toppled

    def is_last_builder(rows: Rows) -> NDArray[Any]:
        won: NDArray[Any] = (rows["winner"] == rows["last_builder"]) & (rows["winner"] != NULL)
        return won

    share = partial(Metric, unit=SHARE, denominator=Denominator.DECIDED, margin=0.02)
    table = Scenario(players=players, seats=(Seat(),) * players, rotate=True)
    more = (
        _BY_A_RULE,
        share("toppling", "Won by toppling", count=is_toppled),
        share(
            "last_builder_wins",
            "Won by the last to build",
            count=is_last_builder,
            needs=("last_builder",),
        ),
        share(
            "idle",
            "Idle turns",
            count=itemgetter("idle_turns"),
            denominator=Denominator.TURNS,
            needs=("idle_turns",),
        ),
        share(
            "player_1_idle",
            "Player 1's idle turns",
            count=itemgetter("player_1_idle_turns"),
            denominator=Denominator.OWN_TURNS,
            needs=("player_1_idle_turns",),
        ),
    )
    return metrics_for(table, DEFAULT_MARGIN_PERCENT) | {each.key: each for each in more}


def every_metric(
    scenario: Scenario, margin_percent: float, missing_columns: Collection[str] = ()
) -> dict[str, Metric]:
    """List the metrics of `metrics_for`, and then those that serve a goal or explain a finding."""
    known, seats = catalogue(scenario.players, scenario.may_topple), range(1, scenario.players + 1)
    margin, roles = seat_margin(scenario.players, margin_percent), [Family.TOPPLINGS]
    roles += [Family.FIRST_MARKERS] * (scenario.rules.win_rule is WinRule.MARKER)
    metrics = [
        *metrics_for(scenario, margin_percent).values(),
        *(known[key] for key in ("idle", "toppling", "last_builder_wins")),
        *map(_floor_laid, (Floor.GREEN, Floor.YELLOW)),
        *(share_of(role, seat, margin) for role in roles for seat in seats),
    ]
    return {each.key: each for each in metrics if set(each.needs).isdisjoint(missing_columns)}


def unit_counts(rows: Rows, metrics: Iterable[Metric]) -> Iterator[Floats]:
    """Count, for each metric, the `a` and the `b` of every unit in a block, for a tally."""

    @cache
    def over(kind: Denominator, is_wins: bool) -> Floats:
        if is_wins and kind is Denominator.DECIDED and are_weighted(rows.dtype.names):
            return _by_unit(reduce(np.add, _chances(rows)))
        return _by_unit(DENOMINATORS[kind](rows))

    for metric in metrics:
        yield np.array([_by_unit(metric.count(rows)), over(metric.denominator, metric.is_wins)])


def _by_unit(counts: NDArray[Any]) -> Floats:
    # Rotations first: NumPy is slow to sum many short rows.
    totals: Floats = np.ascontiguousarray(counts.T, dtype=np.float64).sum(axis=0)
    return totals
