"""One game, or the same game under two variants, as a terminal or a page tells it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.finding import FoundGame
from paletti_sim.replays.stored import Document, StoredGame, replay_stored
from paletti_sim.report.replay.chances import Chances, chances_of
from paletti_sim.report.replay.telling import Turn, tell_ending, tell_turns
from paletti_sim.report.rulebook import unprinted_rules
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, listed, sentence
from paletti_sim.scenario.model import show_seat
from paletti_sim.scenario.text import command_line
from paletti_sim.store.stored_games import StoredGames

RISK_NOTE = say(Statement("replay.note.risk"))
# What an onlooker would not see: two games that differ only in these have the same moves.
_UNSEEN = {
    *("time", "seen_risk", "true_risk", "no_floor", "on_purpose"),
    *("mass", "points", "chances", "turning_point"),
}


@dataclass(frozen=True)
class ToldGame:
    """The game as one scenario plays it."""

    game: StoredGame
    turns: list[Turn]
    ending: str
    label: str = ""  # what a study calls its scenario

    @cached_property
    def chances(self) -> Chances | None:
        return chances_of(self.turns)

    @property
    def name(self) -> str:
        return self.label or str(self.game.row["scenario"])

    @property
    def seats(self) -> list[str]:
        return list(map(show_seat, self.game.seating))

    @property
    def rules(self) -> list[str]:
        return unprinted_rules(self.game.scenario, self.game.row["rotation"])

    @property
    def table(self) -> str:
        seats = self.seats
        if len(set(seats)) == 1:
            return f"{len(seats)} players, each {seats[0]}."
        return sentence(listed([f"seat {n} is {seat}" for n, seat in enumerate(seats, 1)]))


@dataclass(frozen=True)
class Story:
    """A game as it is told. `parts_at` is the first turn in which its two sides differ."""

    title: str
    reason: str
    sides: tuple[ToldGame, ...]
    parts_at: int | None
    parting: str
    command: str

    @property
    def rules(self) -> list[str]:
        """The rules in force that are not printed, each once, and whose if not of both sides."""
        lists = [side.rules for side in self.sides]
        return list(
            dict.fromkeys(
                rule if all(rule in each for each in lists) else f"({side.name} only) {rule}"
                for side, own in zip(self.sides, lists, strict=True)
                for rule in own
            )
        )


def tell_story(
    stored: StoredGames,
    names: Sequence[str],
    game: int,
    rotation: int,
    reason: str = "",
    *,
    chances: bool = False,
    labels: Mapping[str, str] | None = None,
) -> Story:
    games = [
        next(replay_stored(stored, name, range(game, game + 1), rotation, chances=chances))
        for name in names
    ]
    called = [(labels or {}).get(name, name) for name in names]
    sides = tuple(
        ToldGame(each, tell_turns(each), tell_ending(each), label)
        for each, label in zip(games, called, strict=True)
    )
    title, options = f"Game {game}", ["--game", str(game)]
    if len(stored.manifest.scenarios) > 1:
        options += [word for name in names for word in ("--scenario", name)]
        title += f" of {called[0]}" if len(names) == 1 else ", played two ways"
    if any(each.scenario.rotate for each in games):
        title += f", rotation {rotation}"
        options += ["--rotation", str(rotation)]
    if worlds := sorted({world for each in games if (world := each.row.get("world"))}):
        title += f", in world {' and '.join(map(str, worlds))}"
    if any(each.scenario.functions for each in games):
        options += ["--plugin", "FILE"]
    parts_at = _parts_at(*sides) if len(sides) > 1 else None
    parting = say(*_parting(sides[0], sides[1], parts_at)) if len(sides) > 1 else ""
    command = command_line(["paletti", "replay", "DIR", *options, *["--chances"] * chances])
    return Story(title, reason, sides, parts_at, parting, command)


def reason_for(found: FoundGame) -> str:
    """Say why a search chose this game."""
    why, is_pair = found.word.replace("-", "_"), len(found.names) > 1
    if why == "typical" and found.is_changed:
        why = "changed" if is_pair else "own_rule"
    elif why == "typical" and is_pair:
        why = "unchanged"
    facts = {"games": counted(found.among, "game"), "turns": counted(found.median_turns, "turn")}
    by_first = [Statement("replay.chosen.by_first")] * (is_pair and found.word != "typical")
    return say(Statement(f"replay.chosen.{why}", **facts), *by_first)


def _seen(documents: list[Document]) -> list[Document]:
    return [{key: each[key] for key in each.keys() - _UNSEEN} for each in documents]


def _parts_at(first: ToldGame, second: ToldGame) -> int | None:
    if _seen(first.game.pillars) != _seen(second.game.pillars):
        return 0
    for one, other in zip(first.turns, second.turns, strict=False):
        if _seen(one.events) != _seen(other.events):
            return one.number
    return None


def _parting(first: ToldGame, second: ToldGame, turn: int | None) -> Iterator[Statement]:
    if turn is None:
        unlike = (
            key for key in ("winner", "minutes") if first.game.row[key] != second.game.row[key]
        )
        yield Statement(f"replay.parting.{next(unlike, 'never')}")
        return
    when = {0: "at_once", 1: "first"}.get(turn, "later")
    yield Statement(f"replay.parting.{when}", turn=turn)
    one, other = ([line.text for line in side.turns[turn].lines] for side in (first, second))
    if turn and one == other:
        yield Statement("replay.parting.placing")
