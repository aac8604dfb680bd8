"""Finding scenarios by name, and a game by a word, one block of stored rows at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.outcome import NULL
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.variants import short_numbers
from paletti_sim.store.columns import Rows
from paletti_sim.store.stored_games import StoredGames

# Columns by which games are ranked, the weightiest first. The lowest wins.
Ranks = list[NDArray[Any]]


@dataclass(frozen=True)
class FoundGame:
    """The game that a word chose `among` those of some scenarios."""

    game: int
    rotation: int
    word: str
    names: Sequence[str]
    among: int
    is_changed: bool  # whether the scenarios play it differently, or a variant's own rule applies


def scenario_names(stored: StoredGames, written: Sequence[str]) -> list[str]:
    """Find scenarios that share a seed, by their names as a user typed them."""
    names = [_scenario_name(stored, name) for name in written]
    stored.check_paired(*names)
    return names


def find_game(
    stored: StoredGames, names: Sequence[str], word: str, rotation: int | None
) -> FoundGame:
    """Find the first scenario's typical, longest, shortest or unwon game.

    Among equals, a game that shows the second scenario's rule comes first, then any it changes.
    Without a `rotation`, all are searched.
    """
    search = _Search(stored, names, rotation)
    if word == "typical":
        return _typical(search)
    if word == "no-winner":
        row, same = search.best(lambda rows, same: [rows["winner"] != NULL, same])
        if row["winner"] != NULL:
            raise BadInputError(
                f"There is no game without a winner: somebody won each game of '{names[0]}' "
                f"({search.games:,} in all)."
            )
        return search.found(word, row, same)
    sign = -1 if word == "longest" else 1
    row, same = search.best(lambda rows, same: [sign * rows["turns"], same, sign * rows["minutes"]])
    return search.found(word, row, same)


def own_rules(variant: Scenario, baseline: Scenario) -> int:
    """Give the bits of `rules_fired` for the custom rules that the baseline lacks."""
    known = [rule.substance for rule in baseline.live_rules.values()]
    own = {name for name, rule in variant.live_rules.items() if rule.substance not in known}
    return sum(1 << bit for bit, name in enumerate(variant.custom_rules) if name in own)


class _Search:
    def __init__(self, stored: StoredGames, names: Sequence[str], rotation: int | None) -> None:
        self.stored, self.names = stored.among(names), names
        # Each of a pair is set against the other, and one alone against the folder's first.
        against = names[::-1] if names[1:] else list(stored.manifest.scenarios)[:1]
        self.own_rules = [
            own_rules(stored.scenario(name), stored.scenario(other))
            for name, other in zip(names, against, strict=True)
        ]
        if rotation is None:
            self.rotations = range(min(stored.scenario(name).rotations for name in names))
        else:
            for name in names:
                stored.check_rotation(name, rotation)
            self.rotations = range(rotation, rotation + 1)
        self.games = self.stored.games_of(names[0]) * len(self.rotations)

    def found(self, word: str, row: np.void, is_same: bool) -> FoundGame:
        game, rotation = int(row["game"]), int(row["rotation"])
        return FoundGame(game, rotation, word, self.names, self.games, is_changed=not is_same)

    def blocks(self, name: str) -> Iterator[Rows]:
        for block in self.stored.blocks(name):
            yield block[:, self.rotations.start : self.rotations.stop].ravel()

    def best(self, rank: Callable[[Rows, NDArray[np.int64]], Ranks]) -> tuple[np.void, bool]:
        """The earliest row of the lowest rank, and whether it is the same in every scenario."""
        _, row, same = min(self._best_of_each_block(rank), key=lambda best: best[0])
        return row, same

    def _best_of_each_block(
        self, rank: Callable[[Rows, NDArray[np.int64]], Ranks]
    ) -> Iterator[tuple[list[float], np.void, bool]]:
        for rows, *others in zip(*map(self.blocks, self.names), strict=True):
            # 0 where a rule of one side only is at work, 1 if changed, 2 if not.
            likeness = np.full(len(rows), 2)
            for other in others:
                for column in ("players", "trace", "winner"):
                    likeness[other[column] != rows[column]] = 1
                if len({self.stored.scenario(n).rules.upper_supports for n in self.names}) > 1:
                    likeness[other["two_pillar_floors"] != rows["two_pillar_floors"]] = 0
            for side, bits in zip((rows, *others), self.own_rules, strict=True):
                if bits:  # Folders from before custom rules lack the column.
                    likeness[side["rules_fired"] & bits != 0] = 0
            ranks = rank(rows, likeness)
            at = int(np.lexsort(ranks[::-1])[0])
            yield [float(column[at]) for column in ranks], rows[at], bool(likeness[at] == 2)


def _typical(search: _Search) -> FoundGame:
    tallies: dict[str, Counter[int]] = {
        key: Counter() for key in ("ending", "winner", "turns", "top_floor")
    }
    for rows in search.blocks(search.names[0]):
        for key, tally in tallies.items():
            tally.update(rows[key].tolist())
    ((ending, _),) = tallies["ending"].most_common(1)
    is_usually_won = 2 * tallies["winner"][NULL] <= search.games
    turns, top_floor = _median(tallies["turns"]), _median(tallies["top_floor"])
    row, same = search.best(
        lambda rows, same: [
            same,
            rows["ending"] != ending,
            (rows["winner"] != NULL) != is_usually_won,
            np.abs(rows["turns"] - turns),
            np.abs(rows["top_floor"] - top_floor),
        ]
    )
    return search.found("typical", row, same)


def _median(tally: Counter[int]) -> int:
    values = sorted(tally)
    so_far = accumulate(tally[value] for value in values)
    return next(v for v, seen in zip(values, so_far, strict=True) if 2 * seen >= tally.total())


def _scenario_name(stored: StoredGames, written: str) -> str:
    """Find a scenario by its name, whatever the letter case and spaces."""
    alike = [name for name in stored.manifest.scenarios if squeezed(name) == squeezed(written)]
    name = alike[0] if len(alike) == 1 else written
    stored.scenario(name)  # Refuses an unknown one.
    return name


def squeezed(name: str) -> str:
    return short_numbers(name).replace(" ", "").lower()
