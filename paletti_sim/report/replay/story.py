"""One game, or the same game under two variants, as a terminal or a page tells it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.finding import FoundGame
from paletti_sim.replays.stored import Document, StoredGame, replay_stored
from paletti_sim.report.replay.chances import Chances, chances_of
from paletti_sim.report.replay.ending import tell_ending
from paletti_sim.report.replay.seating import describe_player, describe_table
from paletti_sim.report.replay.telling import Turn, tell_turns
from paletti_sim.report.rulebook import special_rules
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.model import Scenario, show_seat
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
        return list(map(say, self._players))

    @property
    def _players(self) -> list[Statement]:
        return [describe_player(seat, self.game.scenario) for seat in self.game.seating]

    @property
    def rules(self) -> list[str]:
        return special_rules(self.game.scenario, self.game.row["rotation"])

    @property
    def table(self) -> str:
        return say(describe_table(self._players))

    @property
    def source(self) -> str:
        """Say which stored game this is, in the names that commands and files use."""
        row, seating = self.game.row, self.game.seating
        facts = {"game": str(row["game"]), "seed": str(self.game.seed), "name": quoted(self.name)}
        told = [Statement("replay.source.plain", **facts)]
        # Several policies are described alike, so those at one table are also named.
        if len({seat.policy for seat in seating}) > 1:
            told.append(Statement("replay.source.seats", seats=listed([*map(show_seat, seating)])))
        if row.get("world"):
            told.append(Statement("replay.source.world", world=row["world"]))
        return say(*told)


@dataclass(frozen=True)
class Story:
    """A game as it is told. `parts_at` is the first turn in which its two sides differ."""

    reason: str
    sides: tuple[ToldGame, ...]
    parts_at: int | None
    parting: str
    command: str
    tables: tuple[Scenario, ...]  # as they were asked for, before a world moved any guess

    @property
    def title(self) -> str:
        return self._heading("pair_title" if self.sides[1:] else "title")

    @property
    def question(self) -> str:
        return self._heading("pair_question" if self.sides[1:] else "question")

    def _heading(self, kind: str) -> str:
        return say(Statement(f"replay.heading.{kind}", game=str(self.sides[0].game.row["game"])))

    @property
    def table(self) -> str:
        """Who plays, unless the sides differ in that."""
        first, *others = {side.table for side in self.sides}
        return "" if others else first

    @property
    def rules(self) -> list[str]:
        """The special rules that all sides have."""
        first, *others = (side.rules for side in self.sides)
        return [rule for rule in first if all(rule in own for own in others)]

    @property
    def forbids_pillars(self) -> bool:
        turns = (turn for side in self.sides for turn in side.turns)
        return self.any_event_has("barred") or any(turn.after.needed_by_floors for turn in turns)

    def any_event_has(self, field: str) -> bool:
        events = (event for side in self.sides for event in side.game.events)
        return any(event.get(field) not in (None, []) for event in events)

    def own_rules(self, side: ToldGame) -> list[str]:
        shared = self.rules
        return [rule for rule in side.rules if rule not in shared]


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
    options = ["--game", str(game)]
    if len(stored.manifest.scenarios) > 1:
        options += [word for name in names for word in ("--scenario", name)]
    if any(each.scenario.rotate for each in games):
        options += ["--rotation", str(rotation)]
    if any(each.scenario.functions for each in games):
        options += ["--plugin", "FILE"]
    parts_at = _parts_at(*sides) if len(sides) > 1 else None
    parting = say(*_parting(sides[0], sides[1], parts_at)) if len(sides) > 1 else ""
    command = command_line(["paletti", "replay", "DIR", *options, *["--chances"] * chances])
    return Story(reason, sides, parts_at, parting, command, tuple(map(stored.scenario, names)))


def reason_for(found: FoundGame) -> str:
    """Say why a search chose this game."""
    why, is_pair = found.word.replace("-", "_"), len(found.names) > 1
    if why == "typical" and found.is_changed:
        why = "changed" if is_pair else "own_rule"
    elif why == "typical" and is_pair:
        why = "unchanged"
    by_first = [Statement("replay.chosen.by_first")] * (is_pair and found.word != "typical")
    return say(Statement(f"replay.chosen.{why}", games=counted(found.among, "game")), *by_first)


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
