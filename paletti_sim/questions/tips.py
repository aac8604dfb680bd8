"""What strong players know: how much each training loses when it has to do without something."""

from typing import NamedTuple

from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.contrasts import Contrast
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import (
    MOST_PANELS,
    Document,
    Finding,
    Plot,
    Point,
    Quantity,
    Statement,
    Within,
    estimate_fields,
)
from paletti_sim.questions.lone_players import LonePlayers, wins
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.weights import SHIPPED

_MOST_TIPS = 5
_PILLARS = (Denial.THICK_PILLAR, Denial.HEXAGONAL_PILLAR, Denial.THIN_PILLAR)


class _Worth(NamedTuple):
    """The share of decided games that is lost, on average and by each training."""

    label: str
    lone: LonePlayers
    denial: Denial
    loss: Contrast
    losses: list[Estimate | None]

    @property
    def case(self) -> Within:
        return Within(self.lone.first)

    @property
    def lost(self) -> Quantity:
        return Quantity(self.loss.estimate, "points")

    @property
    def without(self) -> Statement:
        return Statement(f"tips.without.{self.denial.name.lower()}")

    @property
    def is_agreed(self) -> bool:
        """Whether the loss is clear on average, and every training has one."""
        return self.loss.is_positive and all(each and each.value > 0 for each in self.losses)

    @property
    def size(self) -> float:
        """The loss in fair shares, which sets tables of any size side by side."""
        return self.loss.value * self.lone.players


def ask_tips(question: Question, estimates: Estimates) -> Finding:
    family = len(question.cases) // len(SHIPPED) or 1
    tables = [_worths(group, estimates, family) for group in question.groups]
    worths = [worth for own in tables for worth in own]
    paying = [each for each in worths if each.is_agreed and each.denial not in _PILLARS]
    # A habit is told of where most is lost, and ranked by what is lost everywhere.
    most = {each.denial: each for each in sorted(paying, key=lambda each: each.size)}
    order = sorted(most, key=lambda habit: -sum(e.size for e in paying if e.denial is habit))
    tips = [most[habit] for habit in order[:_MOST_TIPS]]
    answer = [
        said
        for tip in tips
        for said in (
            Statement(f"tips.tip.{tip.denial.name.lower()}"),
            Statement("tips.worth", case=tip.case, loss=tip.lost),
        )
    ]
    drawn = (worth for own in tables[:MOST_PANELS] for worth in own)
    points = [Point(each.without, each.lost, each.case, reference=0) for each in drawn]
    title, unit = Statement("tips.chart"), Statement("tips.unit")
    plot = Plot("habits", "rows", title, unit, points, reference=Statement("tips.no_loss"))
    return Finding(
        verdict=f"{len(tips)} tip{'s' * (len(tips) > 1)}" if tips else "Undecided",
        answer=answer or [Statement("tips.none")],
        advice=Statement("tips.advice.tell" if tips else "tips.advice.none"),
        trust=("firm", Statement("tips.firm")) if tips else ("open", Statement("tips.open")),
        method=[Statement("tips.method")],
        views=[plot] if points else [],
        fields={"worths": list(map(_fields, worths))},
    )


def _worths(group: Group, estimates: Estimates, family: int) -> list[_Worth]:
    """Among equals who take every seat in turn, the whole self would win exactly a fair share."""
    lone, worths = LonePlayers(group.variants, estimates, family), []
    denials = {name: t.policies[t.seats[0].policy].without for name, t in lone.tables.items()}
    for denial in filter(None, Denial):
        names = [name for name, own in denials.items() if own is denial]
        if len(names) == len(SHIPPED):
            loss = lone.contrast([wins(name, -1 / len(names)) for name in names], lone.fair_share)
            shares = (lone.share(name).estimate for name in names)
            losses = [share and -share + lone.fair_share for share in shares]
            worths.append(_Worth(group.label, lone, denial, loss, losses))
    return worths


def _fields(worth: _Worth) -> Document:
    return {
        "case": worth.label,
        "players": worth.lone.players,
        "without": worth.denial.word,
        **estimate_fields(worth.loss.estimate, "loss"),
        "trainings": [estimate_fields(loss, "loss") for loss in worth.losses],
    }
