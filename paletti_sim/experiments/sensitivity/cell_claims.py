"""That the cells which advice rests on keep their side, as claims to try at other assumptions."""

from collections.abc import Iterator, Sequence

from paletti_sim.experiments.sensitivity.claim import Claim, Figure, Topic
from paletti_sim.judge.goals import Reading
from paletti_sim.judge.status import Status
from paletti_sim.methods.robustness import Side, past
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect, Mark
from paletti_sim.scorecard.parts import Part


def claims_behind(card: Scorecard) -> list[Claim]:
    """Advice that is still open rests on nothing yet."""
    grounds = card.grounds if card.advice or not card.is_change else ()
    return [claim for cell in grounds for claim in _of_cell(cell, card.label)]


def _of_cell(cell: Cell, variant: str) -> Iterator[Claim]:
    topic = Topic(name="met", variant=variant, goal=cell.goal.name, table=cell.table)
    own, printed, lead = cell.own, cell.printed, cell.lead
    is_move = cell.goal.reading is Reading.MOVE
    if is_move or printed is None:
        yield _side(cell, own, printed if is_move else None, topic)
    elif {own.status, printed.status} == {Status.MET, Status.MISSED}:
        yield _side(cell, own, None, topic)
        yield _side(cell, printed, None, topic.model_copy(update={"is_printed": True}))
    elif lead and cell.shown:
        # It has moved without crossing the bound, so it has only a direction to keep.
        is_better = cell.shown is Effect.MENDS
        ways = past(0, 1 if (lead.scale > 0) != is_better else -1)
        topic = topic.model_copy(update={"name": "better" if is_better else "worse"})
        yield Claim(
            topic=topic, kind="direction", figures=(_figure(lead, own, printed),), ways=ways
        )
    else:
        yield _side(cell, own, None, topic)


def _side(cell: Cell, mark: Mark, less: Mark | None, topic: Topic) -> Claim:
    """To be met, every part must be inside the bound. To be missed, any may be beyond it."""
    keys = list(dict.fromkeys(part.metric.key for part in cell.parts))
    figures = {part.metric.key: _figure(part, mark, less) for part in cell.parts}
    outwards = 1 if mark.status is Status.MISSED else -1
    sides: Sequence[Side] = [
        Side(
            figure=keys.index(part.metric.key),
            threshold=part.centre + cell.limit / part.scale,
            sign=outwards * (1 if part.scale > 0 else -1),
        )
        for part in cell.parts
    ]
    ways = tuple((side,) for side in sides) if outwards > 0 else (tuple(sides),)
    topic = topic.model_copy(update={"name": str(mark.status)})
    return Claim(topic=topic, kind="verdict", figures=tuple(figures.values()), ways=ways)


def _figure(part: Part, mark: Mark, less: Mark | None) -> Figure:
    """Take the mean of the trainings, and perhaps subtract that under the baseline."""
    metric, sides = part.metric, ((mark.names, 1), (less.names if less else (), -1))
    terms = tuple((name, metric.key, sign / len(own)) for own, sign in sides for name in own)
    unit = ("points" if less else "%") if metric.is_share else metric.unit
    return Figure(terms=terms, margin=metric.margin, unit=unit)
