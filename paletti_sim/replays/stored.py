"""Stored games played again, each checked against its row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.plugins.loading import load, read_source
from paletti_sim.replays.chances import with_chances
from paletti_sim.runner.workers import load_engine, load_nets
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.handicaps import Handicap
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.weights import shipped, weights_of
from paletti_sim.scenario.worlds import of_game
from paletti_sim.store.manifest import MANIFEST_FILE
from paletti_sim.store.parquet import stored_rows
from paletti_sim.store.stored_games import StoredGames

Document = dict[str, Any]


class DifferentGameError(BadInputError):
    """This engine would not play the game that is stored. It is given a reason, and advice."""

    def __str__(self) -> str:
        return " ".join(self.args)


@dataclass(frozen=True)
class StoredGame:
    scenario: Scenario  # as it is in this game's world
    seed: int
    row: Document
    pillars: list[Document]
    events: list[Document]

    @property
    def seating(self) -> tuple[Seat, ...]:
        return self.scenario.seating(self.row["rotation"])

    @cached_property
    def _handicaps(self) -> list[Handicap]:
        return self.scenario.handicaps_by_seat(self.row["rotation"])

    def handicap_of(self, seat: int) -> Handicap:
        return self._handicaps[seat - 1]

    def to_json(self) -> Document:
        return {
            "players": self.scenario.players,
            "rules": self.scenario.rules.model_dump(mode="json"),
            "pieces": self.scenario.pieces.model_dump(mode="json", include=set(PIECE_SET)),
            "handicaps": [self.scenario.handicaps[s.handicap].model_dump() for s in self.seating],
            "hands": [self.scenario.hands[seat.hands].model_dump() for seat in self.seating],
            "effort": self.scenario.effort.model_dump(mode="json"),
            "custom_rules": {
                name: rule.model_dump(mode="json")
                for name, rule in self.scenario.custom_rules.items()
            },
            "base_radius": self.scenario.pieces.base_radius_mm,
            "result": self.row,
            "trace_text": str(self.row["trace"]),  # JavaScript and jq round so large a number
            "pillars": self.pillars,
            "events": self.events,
        }


def check_model(stored: StoredGames) -> None:
    manifest = stored.manifest
    if manifest.model_version != MODEL_VERSION:
        raise DifferentGameError(
            f"These games were played by model version {manifest.model_version}, and this is "
            f"version {MODEL_VERSION}, which would play different ones.",
            f"Play the run again, into another folder: {manifest.command}",
        )


def load_plugin_of(stored: StoredGames, names: Sequence[str], path: Path | None) -> bool:
    """Whether the scenarios need a plugin. It is run from `path`, once that is known to match."""
    needing = [name for name in names if stored.scenario(name).functions]
    if not needing:
        return False
    where = f"The source is stored as each scenario's 'plugin' in {stored.path / MANIFEST_FILE}."
    if path is None:
        raise BadInputError(
            f"'{needing[0]}' was played with a plugin, and code is never run from a results "
            f"folder. Name the plugin's file with --plugin FILE. {where}"
        )
    source = read_source(path)
    for name in needing:
        if (source_then := stored.scenario(name).plugin) != source:
            pairs = zip_longest(source_then.split("\n"), source.split("\n"))
            line = next(number for number, (old, new) in enumerate(pairs, 1) if old != new)
            raise BadInputError(
                f"{path} is not the plugin that '{name}' was played with: they first differ on "
                f"line {line}. {where}"
            )
    load(source, str(path))
    return True


def replay_stored(
    stored: StoredGames, name: str, games: range, rotation: int, *, chances: bool = False
) -> Iterator[StoredGame]:
    """Never yields a game other than the one that is stored."""
    check_model(stored)
    scenario, seed = stored.scenario(name), stored.manifest.batch_of(name).seed
    rows = stored.rows(name, games, rotation)
    check_weights(stored, name)
    for game, row in zip(games, rows, strict=True):
        played = play_again(scenario, name, seed, game, rotation, chances=chances)
        check_row(stored, row, played.row)
        yield replace(played, row=row)


def check_weights(stored: StoredGames, name: str) -> None:
    try:
        for weights_id in stored.scenario(name).nets:
            weights_of(weights_id)
    except BadInputError as error:
        advice = f"To restore the folder's copy, run: {stored.command_to_finish}"
        raise DifferentGameError(str(error), advice) from None


def check_row(stored: StoredGames, row: Document, played: Document) -> None:
    """A replay is of the real game alone, which a row's chances go beyond."""
    if differing := [name for name in row if row[name] != played.get(name, row[name])]:
        raise DifferentGameError(
            f"Game {played['game']} of '{played['scenario']}' does not replay as it is stored.",
            f"Its {', '.join(differing)} would differ: {stored.path} was edited, or played "
            "by a modified engine.",
        )


def play_again(
    scenario: Scenario, name: str, seed: int, game: int, rotation: int, *, chances: bool
) -> StoredGame:
    # Imported late, so that a refusal does not wait for numba.
    from paletti_sim.engine.replay import replay_game

    prepare_engine(with_nets=bool(scenario.nets), chances=chances)
    replay = replay_game(scenario, seed, game, rotation, shipped(LEARNED).id if chances else "")
    (row,), events = stored_rows(name, replay.outcome), replay.events
    scenario = of_game(scenario, game)
    if chances:
        reactions = [scenario.hands[seat.hands].reaction for seat in scenario.seating(rotation)]
        events = with_chances(events, replay.judged, row["winner"], reactions)
    return StoredGame(scenario, seed, row, replay.pillars, events)


@cache
def prepare_engine(*, with_nets: bool, chances: bool) -> None:
    load_engine(progress=True)
    if with_nets or chances:
        load_nets(progress=True)
