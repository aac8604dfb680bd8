"""What the first screen asserts about hands and choices."""

from collections.abc import Iterator, Mapping

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.sensitivity.claims import Claim, Figure, past, within
from paletti_sim.experiments.strategy.seating import CARELESS, EXPERT
from paletti_sim.experiments.strategy.skills import Skills, skills_of
from paletti_sim.experiments.strategy.worth import weightier
from paletti_sim.scenario.model import Seat

Terms = tuple[tuple[Seat, int], ...]


def skill_claims(question: Question, evidence: Evidence) -> Iterator[list[Claim]]:
    """The headline has the verdict at every count, and the figures of the last."""
    *others, last = skills_of(question, evidence)
    yield [*_verdict(last), *_directions(last)]
    yield from map(_verdict, reversed(others))


def _gains(skills: Skills) -> Mapping[str, Terms]:
    usual = skills.usual
    best = Seat(policy=skills.best_policy or usual.policy, hands=usual.hands)
    return {
        "hands": ((Seat(policy=usual.policy, hands=EXPERT), 1), (skills.child, -1)),
        "choices": ((best, 1), (Seat(policy=CARELESS, hands=usual.hands), -1)),
    }


def _figure(skills: Skills, label: str, terms: Terms, unit: str = "points") -> Figure:
    wins = tuple((skills.contenders[seat].scenario, "player_1_wins", sign) for seat, sign in terms)
    return Figure(label=label, terms=wins, margin=skills.margin, unit=unit)


def _verdict(skills: Skills) -> list[Claim]:
    found, gains = weightier(skills), _gains(skills)
    if found == "undecided":
        return []
    terms = (*gains["hands"], *((seat, -sign) for seat, sign in gains["choices"]))
    figures = (_figure(skills, "Hands minus choices", terms),)
    text, ways = {
        "hands": ("hands outweigh choices by more than the margin", past(skills.margin, 1)),
        "choices": ("choices outweigh hands by more than the margin", past(-skills.margin, -1)),
        "alike": ("hands and choices count alike", within(figures)),
    }[found]
    return [Claim(text=f"{text} with {skills.label}", kind="verdict", figures=figures, ways=ways)]


def _directions(skills: Skills) -> Iterator[Claim]:
    gains, fair = _gains(skills), 1 / skills.players
    headlined = (
        (skills.hands, 0.0, gains["hands"], "Better hands buy", "better hands win"),
        (skills.choices, 0.0, gains["choices"], "Better choices buy", "better choices win"),
        (skills.share(skills.child), fair, ((skills.child, 1),), "A child wins", "a child wins"),
    )
    for estimate, threshold, terms, label, subject in headlined:
        if estimate and not estimate.low <= threshold <= estimate.high:
            word, sign = ("more", 1) if estimate.value > threshold else ("less", -1)
            yield Claim(
                text=f"{subject} {word} often with {skills.label}",
                kind="direction",
                figures=(_figure(skills, label, terms, "%" if threshold else "points"),),
                ways=past(threshold, sign),
            )
