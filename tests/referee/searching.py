"""Finds games that suit a forgery by what happens in them, whichever seed plays them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tests.referee.checks import Check
from tests.referee.games import documents, moments
from tests.referee.tables import scenario_of

MOST_GAMES = 2000


class UnsuitedError(Exception):
    """This forgery cannot be made here."""


def need(condition):
    if not condition:
        raise UnsuitedError


def one_of(candidates):
    for candidate in candidates:
        return candidate
    raise UnsuitedError


@dataclass(frozen=True)
class Forgery:
    check: Check
    kinds: list[str]
    table: dict
    change: Callable

    def find(self):
        """The first game that suits, as it was played and as forged."""
        scenario = scenario_of(self.table)
        for index in range(MOST_GAMES):
            (game,) = documents(scenario, 0, index, 1)
            for arguments in self._places(game):
                with suppress(UnsuitedError):
                    self.change(game, *arguments)
                    return next(documents(scenario, 0, index, 1)), game
        raise AssertionError(f"None of {MOST_GAMES} games suits this forgery")

    def _places(self, game):
        if not self.kinds:
            yield ()
            return
        for index, first, tower in moments(game):
            events = game["events"][index : index + len(self.kinds)]
            if [each["kind"] for each in events if each["turn"] == first["turn"]] == self.kinds:
                yield tower, *events


def forgery(check, kinds="", **table):
    return lambda change: Forgery(check, kinds.split(), table, change)
