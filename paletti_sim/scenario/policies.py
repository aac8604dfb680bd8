"""Policies: named weights that put a value on every option. A player takes the best one."""

from typing import Any

from paletti_sim.scenario.fields import Section, setting


def _weight(meaning: str) -> Any:
    return setting(0.0, meaning, limits=(-1000, 1000), unit="value")


class Policy(Section):
    """Declining to object, to interrupt or to take a forfeit is worth 0."""

    whim: float = setting(
        0.0, "Largest random value added to or taken from an option", limits=(0, 1000), unit="value"
    )

    risk: float = _weight("Cost of an action that looks certain to slip")
    holder_risk: float = _weight("Further cost of that while holding the marker")
    trust: float = setting(
        0.5, "Highest seen risk at which a piece is still let go", limits=(0, 1), unit="chance"
    )
    danger: float = _weight("Making the next player's slip certain")
    holder_danger: float = _weight("Further value of that when it leaves one holding the marker")

    points: float = _weight("Each point built onto the top floor")
    marker: float = _weight("Taking the marker")
    lead: float = _weight("Each point built while holding the marker")

    propose: float = _weight("Proposing while able to build")
    holder_propose: float = _weight("Further value of that while holding the marker")
    fresh_floor: float = _weight("Each point behind the holder that a new floor would wipe out")
    exposure: float = _weight("Cost of each point that an objector could safely knock out")
    abort: float = _weight("Aborting on purpose")
    lock: float = _weight("Cost of each of one's own movable points that an abort locks")

    objection: float = _weight("Objecting to a proposal")
    forfeit: float = _weight("Taking the forfeit from an objector who aborted")
    knock_out: float = _weight("Each point that an objection or a forfeit removes")
    duty: float = _weight("Doing the neutral duty rather than aborting it")
    interrupt: float = _weight("Taking over another player's aborted duty")

    spot_room: float = _weight("Standing a pillar a floor's radius clear of others and the edge")
    spot_inner: float = _weight("Standing one's own pillar in the middle rather than at the rim")

    trap: float = _weight("Each point of others' that a new floor cannot spare")
    keep_free: float = _weight("Cost of each of one's own points that a new floor cannot spare")

    draft_free: float = _weight("Each pillar of a colour that blue does not cover")
    draft_inner: float = _weight("Each covered pillar of a colour that is near the middle")


POLICIES = {
    "random": Policy(whim=1.0, trust=0.95, propose=-0.3, abort=-0.8, duty=0.3),
    "cautious": Policy(
        risk=40.0,
        trust=0.3,
        points=0.05,
        propose=-1.5,
        abort=-3.0,
        objection=0.2,
        forfeit=0.2,
        duty=2.0,
        interrupt=0.1,
        keep_free=0.05,
        draft_free=1.0,
    ),
    "greedy": Policy(
        risk=6.0,
        trust=0.85,
        points=1.0,
        propose=-1.5,
        exposure=0.5,
        abort=-4.0,
        knock_out=0.4,
        duty=2.0,
        interrupt=1.0,
        spot_inner=-0.2,
        keep_free=0.1,
        draft_free=1.0,
    ),
    "saboteur": Policy(
        risk=12.0,
        trust=0.8,
        danger=10.0,
        points=0.4,
        marker=1.0,
        propose=-1.0,
        exposure=0.3,
        abort=-4.0,
        objection=2.5,
        forfeit=2.5,
        knock_out=0.8,
        duty=2.0,
        interrupt=2.0,
        trap=0.5,
        keep_free=0.2,
        draft_free=1.0,
    ),
    "tactician": Policy(
        risk=12.0,
        holder_risk=18.0,
        trust=0.85,
        holder_danger=6.0,
        points=1.3,
        marker=4.5,
        lead=0.7,
        propose=-1.3,
        holder_propose=-0.7,
        fresh_floor=0.05,
        exposure=0.6,
        abort=-1.9,
        lock=0.8,
        objection=0.1,
        forfeit=0.2,
        knock_out=0.3,
        duty=2.5,
        interrupt=1.0,
        spot_room=-0.2,
        spot_inner=-0.7,
        trap=0.1,
        keep_free=0.1,
        draft_free=1.0,
        draft_inner=0.6,
    ),
}

POLICY_SUMMARIES = {
    "random": "Chooses by whim, and refuses only a floor that is plainly going to fall",
    "cautious": "Takes the safest option, and proposes early",
    "greedy": "Moves the pillar worth most, and accepts high risks to do so",
    "saboteur": "Traps others' pillars, leaves a delicate tower and objects readily",
    "tactician": "Plays for the marker, and takes fewer risks while holding it",
}
