"""The plan of a check: a rulebook's tables, beside those of its preset as printed."""

from collections.abc import Sequence
from functools import partial

from paletti_sim.design.plan import Agenda, Group, Plan, Question, Variant
from paletti_sim.experiments.scorecards import details_of
from paletti_sim.judge.goals import Aims, Company, Reading, our_goals, read_aims
from paletti_sim.report import titles
from paletti_sim.scenario.building import DEFAULT_PRESET, build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.handicaps import HANDICAPS, NO_HANDICAP
from paletti_sim.scenario.idle import why_alike
from paletti_sim.scenario.keys import PLAYER_COUNTS, PRESET
from paletti_sim.scenario.layers import Layers, assumptions_set, settings_at, stated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import PIECE_SET, Pieces
from paletti_sim.scenario.runs import CHECK_GAMES, CHECK_POINTS
from paletti_sim.scenario.seats import parse_seats
from paletti_sim.scorecard.tables import AS_PRINTED, CHILD, Enrol, Table, beside, tables_of
from paletti_sim.studies.command_plans import ask
from paletti_sim.studies.stopping import until_known

PRINTED, RULEBOOK = "As printed", "The rulebook"


def plan_check(
    layers: Layers,
    goals: Sequence[str],
    ignore: Sequence[str],
    most_games: int | None,
    *,
    is_start: bool = False,
) -> Plan:
    """At the start of a search, every table keeps the rules that are waiting to be tried."""
    counts = [each.players for each in _rulebooks(layers, None)]
    aims = read_aims(goals, ignore, counts)
    scenarios: dict[str, Scenario] = {}

    def enrol(scenario: Scenario, name: str) -> str:
        known = (known for known, each in scenarios.items() if each == scenario)
        scenarios.setdefault(name := next(known, name), scenario)
        return name

    question = ask_check(titles.QUESTIONS["check"], layers, None, aims, enrol, is_start=is_start)
    given = {key for players in counts for key in assumptions_set(settings_at(layers, players))}
    first = Group(variants=question.groups[0].variants[:1])
    questions = (question, ask("sensitivity", first, points=CHECK_POINTS, set=sorted(given)))
    agenda = Agenda(title=titles.CHECK, questions=questions)
    plan = Plan(scenarios, agenda, games=CHECK_GAMES, outline=aims.model_dump(mode="json"))
    return until_known(plan, most_games)


def _rulebooks(layers: Layers, counts: Sequence[object] | None) -> list[Scenario]:
    given = stated(layers).get(("players",))
    return [_rulebook(layers, n) for n in counts or (PLAYER_COUNTS if given is None else [given])]


def _rulebook(layers: Layers, players: object) -> Scenario:
    """Build a scenario without its seats, and with its child's handicap under that name."""
    values = settings_at(layers, players)
    seats = parse_seats(values["seats",]) if ("seats",) in values else ()
    names = {key[1] for key in values if key[0] == "handicaps"}
    helped = (seat.handicap for seat in seats if seat.hands == CHILD)
    own = CHILD if CHILD in names else next(helped, NO_HANDICAP)
    if unused := names - {own, *(values[key] for key in values if key[-1] == "based_on")}:
        raise BadInputError(
            f"Only a child has a handicap at these tables, so '{min(unused)}' would go untried. "
            f"Name it handicaps.{CHILD}."
        )
    built = build_scenario(*layers, {"players": players, "seats": f"::{own}", "rotate": False})
    handicaps = HANDICAPS | {CHILD: built.handicaps[own]}
    return built.model_copy(update={"handicaps": handicaps, "seats": (Seat(),) * built.players})


def ask_check(
    title: str,
    layers: Layers,
    counts: Sequence[object] | None,
    aims: Aims,
    enrol: Enrol,
    *,
    is_start: bool = False,
) -> Question:
    """Ask for the scorecard of one rulebook, at these counts of players or else its own."""
    rules = build_scenario({"rules": stated(layers).get(PRESET, DEFAULT_PRESET)}).rules
    boxed = {key: getattr(Pieces(), key) for key in PIECE_SET}
    sides, reasons = [], list[str]()
    for rulebook in _rulebooks(layers, counts):
        pieces = rulebook.pieces.model_copy(update=boxed)
        waiting = {n: r for n, r in rulebook.custom_rules.items() if is_start and not r.active}
        changes = {
            "rules": rules,
            "pieces": pieces,
            "handicaps": HANDICAPS,
            "custom_rules": waiting,
        }
        printed = rulebook.model_copy(update=changes)
        usual = partial(_named, enrol, AS_PRINTED)
        before = list(tables_of(printed, usual))
        sides.append(
            (before, beside(printed, rulebook, partial(_named, enrol, "rulebook, "), usual))
        )
        reasons += why_alike(printed, rulebook.model_copy(update={"handicaps": HANDICAPS}))
    is_printed = all(before == after for before, after in sides)
    if is_printed and reasons:
        raise BadInputError(f"No change can apply here: {'; '.join(dict.fromkeys(reasons))}.")
    if is_printed and all(goal.reading is Reading.MOVE for goal in aims.goals(our_goals())):
        raise BadInputError("Only same_game is left, and no rule is changed. Keep another goal.")
    groups, tables = [], dict[str, list[Table]]()
    for before, after in sides:
        # The families' table stands for the rulebook, since a handicap changes no other.
        own = {PRINTED: before} | ({} if is_printed else {RULEBOOK: after})
        names = {
            label: next(t for t in each if t.company is Company.FAMILY).scenarios[0]
            for label, each in own.items()
        }
        tables |= {names[label]: each for label, each in own.items()}
        variants = tuple(Variant(label=label, scenario=name) for label, name in names.items())
        groups.append(Group(label=f"{before[0].players} players", variants=variants))
    return Question(
        kind="check", title=title, groups=tuple(groups), details=details_of(tables, aims)
    )


def _named(enrol: Enrol, side: str, scenario: Scenario, table: str) -> str:
    return enrol(scenario, f"{side}players={scenario.players}, {table}")
