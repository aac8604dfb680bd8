"""What steady hands and good choices are worth, to lone players who all sit at the same table."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.design.lone_player import CARELESS, EXPERT
from paletti_sim.design.plan import Group, Question
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.status import Status
from paletti_sim.judge.worlds import HOLDS_IN
from paletti_sim.questions.finding import (
    MOST_PANELS,
    Claim,
    Document,
    Finding,
    Listing,
    Point,
    Statement,
    Within,
    estimate_fields,
    merged,
)
from paletti_sim.questions.lone_players import LonePlayers, shares_plot, wins
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.model import DEFAULT_HANDS, Seat

_WEIGHTIER = ("hands", "choices", "alike")
_VERDICTS = {"hands": "Mostly hands", "choices": "Mostly choices", "alike": "Both alike"}
_COLUMNS = ("case", "policy", "hands", "share")


class _Skills(LonePlayers):
    """Hands buy what an expert's win over a child's, and choices the best over careless ones."""

    def __init__(self, question: Question, group: Group, estimates: Estimates) -> None:
        # The best policy is picked from the games, so any table could have given a gain and a
        # difference of gains. Each child adds its neighbours.
        family = 2 * len(question.cases) + 4 * len(question.groups)
        super().__init__(group.variants, estimates, family)
        usual = self.tables[self.first].seats[-1]
        self.case: Within | Statement = Within(self.first)
        if any(estimates.scenario(name).seats[-1] != usual for name in question.scenario_names):
            self.case = Statement("skill.among", case=self.case, others=usual)
        self.names = {table.seats[0]: name for name, table in self.tables.items()}
        shares = {
            name: self.share(name).value
            for seat, name in self.names.items()
            if seat.hands == usual.hands and seat.policy != CARELESS and self.share(name).estimate
        }
        self.best = max(shares, key=shares.__getitem__, default=None)
        self.child = self.names.get(Seat(policy=usual.policy, hands=CHILD))
        expert = self.names.get(Seat(policy=usual.policy, hands=EXPERT))
        careless = self.names.get(Seat(policy=CARELESS, hands=usual.hands))
        roles = {"expert": expert, "best": self.best, "child": self.child, "careless": careless}
        self.roles = {role: self.shown(name) for role, name in roles.items() if name}
        self.is_among_adults = usual.hands == DEFAULT_HANDS
        self.hands = [wins(expert), wins(self.child, -1)]
        self.choices = [wins(self.best), wins(careless, -1)]
        self.lead = self.contrast([*self.hands, wins(self.best, -1), wins(careless)])
        self.weightier = self.lead.word(_WEIGHTIER)
        self.is_divided = bool(self.lead.worlds) and self.lead.status is Status.BORDERLINE

    def shown(self, name: str) -> Row:
        """A scorecard plays the child's table too, and a page has one figure for it."""
        table, played = self.tables[name], self.estimates.stored.scenarios
        twins = (own for own in played if own != name and self.estimates.scenario(own) == table)
        return self.share(next(twins, name))


def ask_skill(question: Question, estimates: Estimates) -> Finding:
    counts = [_Skills(question, group, estimates) for group in question.groups]
    found, last = {each.weightier for each in counts}, counts[-1]
    weightier = "undecided" if "undecided" in found else last.weightier
    if len(found - {"undecided"}) > 1:
        verdict, advice = "It varies", "varies"
    else:
        is_divided = all(each.is_divided for each in counts if each.weightier == "undecided")
        advice = "divided" if weightier == "undecided" and is_divided else weightier
        verdict = _VERDICTS.get(weightier, "Undecided")
    sureness = _sureness(counts)
    answer, details = list(map(_verdict, counts[:MOST_PANELS])), list[Statement]()
    if len(found) == 1 and not any(each.is_divided for each in counts):
        if sureness[0] == "depends":
            answer = [Statement(f"skill.mostly.{weightier}")]
        elif counts[1:]:
            answer = [Statement(f"skill.everywhere.{weightier}")]
    if last.lead.estimate:
        shares = Statement("skill.shares", case=last.case, **last.roles)
        (details if answer[1:] else answer).append(shares)
    among = "adults" if all(each.is_among_adults for each in counts) else "others"
    points = [
        Point(Statement(f"skill.{among}.{role}"), share, each.case, reference=each.fair_share)
        for each in counts[:MOST_PANELS]
        for role, share in each.roles.items()
    ]
    plot = shares_plot("skill", "rows", Statement(f"skill.{among}.chart"), points)
    plot = replace(plot, caption=Statement(f"skill.{among}.caption"), from_zero=True)
    rows = [
        (each.case, seat.policy, seat.hands, each.shown(name))
        for each in counts
        for seat, name in each.names.items()
    ]
    columns = [Statement(f"skill.columns.{name}") for name in _COLUMNS]
    return Finding(
        verdict=verdict,
        answer=answer,
        advice=Statement(f"skill.advice.{advice}"),
        trust=sureness,
        details=details,
        method=[Statement("skill.method")],
        views=[plot] if points else [],
        listings=[
            Listing("lone-players", Statement("skill.table"), columns, rows, is_grouped=True)
        ],
        claims=[claim for each in counts for claim in _claims(each)],
        unsettled=[list(each.tables) for each in counts if each.lead.wants_games],
        fields=merged(map(_fields, counts)),
    )


def _sureness(counts: Sequence[_Skills]) -> tuple[str, Statement]:
    if not all(each.tables[each.first].worlds for each in counts):
        return "open", Statement("skill.trust.untried")
    if any(each.lead.status is Status.OPEN or not each.lead.worlds for each in counts):
        return "open", Statement("skill.trust.open")
    case, worlds = min(
        ((each.case, each.lead.worlds) for each in counts if each.lead.worlds),
        key=lambda own: own[1].standing.met_in,
    )
    if worlds.standing.met_in >= HOLDS_IN:
        return "firm", Statement("skill.trust.firm")
    return "depends", Statement("skill.trust.depends", case=case, worlds=worlds)


def _verdict(skills: _Skills) -> Statement:
    if skills.is_divided:
        leaning = _WEIGHTIER[skills.lead.place]
        return Statement(f"skill.divided.{leaning}", case=skills.case, worlds=skills.lead.worlds)
    if skills.weightier == "undecided":
        return Statement("skill.undecided", case=skills.case)
    return Statement(f"claims.skill.{skills.weightier}", case=skills.case)


def _claims(skills: _Skills) -> list[Claim]:
    """Claim what most worlds show, unless the games leave that open."""
    lead = skills.lead
    if lead.draws is None or lead.worlds is None or lead.status is Status.OPEN:
        return []
    said = Statement(f"claims.skill.{_WEIGHTIER[lead.place]}", case=skills.case)
    figure = "What hands gain over choices"
    return [Claim(said, "verdict", skills.first, figure, lead.draws, -lead.worlds.excess)]


def _fields(skills: _Skills) -> Document:
    count, child = {"players": skills.players}, skills.child
    first, *rest = adults = range(2, skills.players + 1)
    after_child = [wins(child, 1, first), *(wins(child, -1 / len(rest), n) for n in rest)]
    gains = {
        "hands": skills.contrast(skills.hands),
        "choices": skills.contrast(skills.choices),
        "hands_over_choices": skills.lead,
        "sitting_after_child": skills.contrast(after_child if rest else []),
    }
    best = skills.best and skills.tables[skills.best].seats[0].policy
    return {
        "lone_players": [
            {"policy": seat.policy, "hands": seat.hands} | skills.fields(name, skills.share(name))
            for seat, name in skills.names.items()
        ],
        "gains": [
            count
            | {"best_policy": best, "weightier": skills.weightier}
            | {key: estimate_fields(gain.estimate, "difference") for key, gain in gains.items()}
        ],
        "child_policies": [
            count
            | {"policy": seat.policy}
            | estimate_fields(skills.contrast([wins(name), wins(child, -1)]).estimate, "difference")
            for seat, name in skills.names.items()
            if seat.hands == CHILD and name != child
        ],
        "after_child": [
            count | {"position": n - 1} | estimate_fields(skills.share(child, n).estimate, "share")
            for n in adults
            if child
        ],
    }
