"""Finding scenarios by name, and a game by a word, one block of stored rows at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.outcome import NULL
from paletti_sim.experiments.plans import agenda_of
from paletti_sim.experiments.wording import counted, quoted
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parquet import Rows
from paletti_sim.store.results import Results

# Columns by which games are ranked, the weightiest first. The lowest wins.
Ranks = list[NDArray[Any]]


@dataclass(frozen=True)
class Found:
    game: int
    rotation: int
    reason: str


def scenario_names(results: Results, written: Sequence[str]) -> list[str]:
    """Those named, or else the first; in a comparison, the baseline and its first variant."""
    if written:
        names = [_scenario_name(results, name) for name in written]
        results.check_paired(*names)
        return names
    question = agenda_of(results).questions[0]
    if question.kind == "compare":
        pair = [variant.scenario for variant in question.groups[0].variants[:2]]
        return [name for name in pair if name in results.cohort_of(pair[0])]
    return [next(iter(results.scenarios))]


def find_game(results: Results, names: Sequence[str], word: str, rotation: int | None) -> Found:
    """The first scenario is judged. Among equals, a game that the second changes comes first.

    Without a `rotation`, all are searched.
    """
    search = _Search(results, names, rotation)
    of = f" of {quoted(names[0])}" if len(names) > 1 else ""
    if word == "typical":
        return _typical(search, of)
    if word == "no-winner":
        row, _ = search.best(lambda rows, same: [rows["winner"] != NULL, same])
        if row["winner"] != NULL:
            raise BadInputError(
                f"There is no game without a winner: somebody won each of the "
                f"{counted(search.games, 'game')} of '{names[0]}'."
            )
        return _found(row, f"A game{of} that nobody won.")
    sign = -1 if word == "longest" else 1
    row, _ = search.best(lambda rows, same: [sign * rows["turns"], same, sign * rows["minutes"]])
    return _found(row, f"The {word} in turns among {counted(search.games, 'game')}{of}.")


class _Search:
    def __init__(self, results: Results, names: Sequence[str], rotation: int | None) -> None:
        self.results, self.names = results.among(names), names
        if rotation is None:
            self.rotations = range(min(results.scenario(name).rotations for name in names))
        else:
            for name in names:
                results.check_rotation(name, rotation)
            self.rotations = range(rotation, rotation + 1)
        self.games = self.results.games_of(names[0]) * len(self.rotations)

    def blocks(self, name: str) -> Iterator[Rows]:
        for block in self.results.blocks(name):
            yield block[:, self.rotations.start : self.rotations.stop].ravel()

    def best(self, rank: Callable[[Rows, NDArray[np.bool_]], Ranks]) -> tuple[np.void, bool]:
        """The earliest row of the lowest rank, and whether it is the same in every scenario."""
        _, row, same = min(self._best_of_each_block(rank), key=lambda best: best[0])
        return row, same

    def _best_of_each_block(
        self, rank: Callable[[Rows, NDArray[np.bool_]], Ranks]
    ) -> Iterator[tuple[list[float], np.void, bool]]:
        for rows, *others in zip(*map(self.blocks, self.names), strict=True):
            same = np.ones(len(rows), dtype=bool)
            for other in others:
                for column in ("players", "trace", "winner"):
                    same &= other[column] == rows[column]
            ranks = rank(rows, same)
            at = int(np.lexsort(ranks[::-1])[0])
            yield [float(column[at]) for column in ranks], rows[at], bool(same[at])


def _typical(search: _Search, of: str) -> Found:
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
    usual = f"{counted(search.games, 'game')}{of}, with a median of {counted(turns, 'turn')}"
    if not same:
        return _found(row, f"The most typical game that the variant changed, among {usual}.")
    unchanged = " The variant changed none of them." if len(search.names) > 1 else ""
    return _found(row, f"The most typical of {usual}.{unchanged}")


def _median(tally: Counter[int]) -> int:
    values = sorted(tally)
    so_far = accumulate(tally[value] for value in values)
    return next(v for v, seen in zip(values, so_far, strict=True) if 2 * seen >= tally.total())


def _found(row: np.void, reason: str) -> Found:
    return Found(int(row["game"]), int(row["rotation"]), reason)


def _scenario_name(results: Results, written: str) -> str:
    """Letter case and spaces need not be typed exactly."""
    alike = [name for name in results.manifest.scenarios if _squeezed(name) == _squeezed(written)]
    name = alike[0] if len(alike) == 1 else written
    results.scenario(name)  # Refuses an unknown one.
    return name


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
