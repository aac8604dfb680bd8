"""The plan of a fit. It holds the logged tables as assumed: the fitted ones follow."""

from collections.abc import Mapping, Sequence
from typing import Any

from paletti_sim.experiments.fitting.design import Design, Entry
from paletti_sim.experiments.fitting.priors import TIMING_KEYS, hand_priors
from paletti_sim.experiments.plans import Agenda, Group, Plan, Question, Variant
from paletti_sim.experiments.wording import counted
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import flatten
from paletti_sim.scenario.playtests import Log


def plan_fit(log: Log, layers: Sequence[Mapping[str, Any]], draws: int, games: int) -> Plan:
    """Whatever the `layers` of settings give is taken as known, and stays fixed."""
    start = build_scenario(*layers)
    if len(set(start.seats)) > 1:
        raise BadInputError(
            "A log does not say who sat where. Give seats one entry for all, such as tactician."
        )
    if start.calibration:
        raise BadInputError(
            "These settings were fitted already. Put all the games in one log, and fit that with "
            "only what you measured."
        )
    seat = start.seats[0]
    entries = tuple(
        Entry(g.players, g.hands or seat.hands, g.minutes, g.turns, g.top_floor, g.ending)
        for g in log.games
    )
    fixed = {".".join(key) for layer in layers for key in flatten(layer)}
    kinds = sorted({entry.hands for entry in entries})
    design = Design(
        log=entries,
        simulated=log.is_simulated,
        draws=draws,
        priors={kind: hand_priors(start, kind, fixed) for kind in kinds},
        paced=tuple(key for key in TIMING_KEYS if key not in fixed),
    )
    if not design.fitted:
        raise BadInputError(
            "Nothing is left to fit: the settings fix every assumption that this log could inform."
        )
    scenarios = {
        cohort.assumed: start.model_copy(
            update={
                "players": cohort.players,
                "seats": (seat.model_copy(update={"hands": cohort.hands}),) * cohort.players,
                "rotate": False,
            }
        )
        for cohort in design.cohorts
    }
    groups = (Group(variants=tuple(Variant(label=name, scenario=name) for name in scenarios)),)
    questions = (
        Question(kind="calibration", title="What does the log tell us?", groups=groups),
        Question(kind="prediction", title="Can the model produce the log?", groups=groups),
    )
    source = counted(len(entries), "game")
    source = f"a simulated log of {source}" if log.is_simulated else f"a log of {source}"
    agenda = Agenda(title=f"The assumptions, fitted to {source}", questions=questions)
    return Plan(scenarios, agenda, games=games, recipe=design.model_dump(mode="json"))
