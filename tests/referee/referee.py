"""A second reading of the rules, which shares no code with the simulator.

To judge stored games: paletti replay DIR --game 0:200 --json | python -m tests.referee.referee

Lengths and margins have a tolerance of 0.02 mm. A player may miss a tight spot but not an open
floor, so between the two it follows the log. It cannot check whether a slip was deserved, the times
of events, their risks unless the hand model is constant, whether a floor was lifted, choices that
leave no event, whether a floor really looked hopeless, or that the rules page describes the game.
"""

import json
import sys

from tests.referee.actions import check_slips
from tests.referee.checks import FoulError
from tests.referee.row import check_row
from tests.referee.set_up import check_set_up
from tests.referee.turns import Reading


def review(game):
    """Raises FoulError at the first fault in a game, given as `paletti replay --json` prints it."""
    reading = Reading(game)
    check_set_up(reading.tower, reading.players, game["pieces"]["pillars"])
    try:
        reading.read_game()
    except FoulError as foul:
        foul.add_note(f"At event {reading.read}: {game['events'][reading.read : reading.read + 1]}")
        raise
    check_slips(game)
    check_row(game["result"], reading)


def main():
    document = json.load(sys.stdin)
    games = document if isinstance(document, list) else [document]
    fouls = 0
    for game in games:
        try:
            review(game)
        except FoulError as foul:
            fouls += 1
            print(f"Game {game['result']['game']}. {foul}", *getattr(foul, "__notes__", []))
    print(f"Games: {len(games)}. With a foul: {fouls}.")
    return 1 if fouls else 0


if __name__ == "__main__":
    sys.exit(main())
