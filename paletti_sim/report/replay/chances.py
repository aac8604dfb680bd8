"""The chances to win through a game, in words and as the lines of a chart."""

from dataclasses import dataclass
from itertools import pairwise

from paletti_sim.questions.finding import Statement
from paletti_sim.report.replay.telling import Turn
from paletti_sim.report.templating import say

CHANCES_NOTE = say(Statement("replay.note.chances"))


@dataclass(frozen=True)
class TurningPoint:
    """The seat whose chance moved the most, and how."""

    turn: int
    cause: str
    seat: int
    before: float
    after: float
    story: str

    @property
    def swing(self) -> str:
        before, after = f"{self.before:.0%}", f"{self.after:.0%}"
        return say(Statement("replay.note.swing", seat=self.seat, before=before, after=after))


@dataclass(frozen=True)
class Chances:
    """`by_turn` has each seat's chance at the end of each turn, from the set-up on."""

    by_turn: list[list[float]]
    turning_points: list[TurningPoint]

    def place(self, turn: int) -> float:
        """Give a turn's distance along a chart, in percent."""
        return round(100 * turn / max(1, len(self.by_turn) - 1), 2)

    @property
    def lines(self) -> list[str]:
        """Each seat's points in a square of 100, as SVG has them."""
        return [
            " ".join(f"{self.place(turn)},{100 * (1 - each):.1f}" for turn, each in enumerate(own))
            for own in zip(*self.by_turn, strict=True)
        ]


def chances_of(turns: list[Turn]) -> Chances | None:
    if "chances" not in turns[0].events[0]:
        return None
    points = []
    for earlier, turn in pairwise(turns):
        last, event = earlier.events[-1], turn.events[-1]
        if cause := event.get("turning_point"):
            moves = list(zip(last["chances"], event["chances"], strict=True))
            seat = max(range(len(moves)), key=lambda seat: abs(moves[seat][1] - moves[seat][0]))
            story = " ".join(line.text for line in turn.lines)
            points.append(TurningPoint(turn.number, cause, seat + 1, *moves[seat], story))
    return Chances([turn.events[-1]["chances"] for turn in turns], points)
