"""How each kind of question in a study file seats its tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from paletti_sim.design.comparing import refuse_if_idle
from paletti_sim.design.lone_player import CAREFUL, CARELESS, EXPERT
from paletti_sim.design.plan import Group, Question, Variant, split_by_players
from paletti_sim.questions.ladder import rung_tables
from paletti_sim.report import titles
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.learned import all_seated, seated, shipped_among
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.rules import ColourChoice
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scenario.worlds import with_worlds
from paletti_sim.scorecard.asked import details_of, is_change_of_rule
from paletti_sim.scorecard.count_finding import USUAL_PLAYERS
from paletti_sim.scorecard.tables import Table, beside, tables_of
from paletti_sim.studies.check_plan import RULEBOOK, check_question, table_name
from paletti_sim.studies.command_plans import ask_of_mixed
from paletti_sim.studies.question_spec import QuestionSpec, label_of
from paletti_sim.studies.rulebooks import read_rulebooks
from paletti_sim.studies.study_scenarios import Settings, StudyScenarios, check_count

Planner = Callable[[QuestionSpec, StudyScenarios], list[Question]]


def plan_levels(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    return [asked.of(_groups(asked, study), **details_of({}, study.aims))]


def plan_seats(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    """At a mixed table, also ask which player wins."""
    (question,) = plan_levels(asked, study)
    return [question, *ask_of_mixed(study.main, question.cases)]


def plan_compare(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    groups = _groups(asked, study, is_paired=True)
    if asked.vary:
        bare = {label: label_of(own, but="players") or label for label, own in asked.variants}
        parts = [part for each in groups for part in split_by_players(each, study.main, bare)]
        groups = parts or groups
    refuse_if_idle(groups, study.main)
    tables = _scorecard_tables(asked, groups, study) if asked.learned else {}
    return [asked.of(groups, **details_of(tables, study.aims))]


def plan_count(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    """The study's own rules stand alone at both counts, and are the baseline of any others."""
    own, usual = (study.add([asked.settings, *more]) for more in ([], [{"players": USUAL_PLAYERS}]))
    if (players := study.main[own].players) == USUAL_PLAYERS:
        raise BadInputError("It needs set = { players = 2 } or 3, to put beside four players.")
    (listed,) = _groups(asked, study)
    if any(study.main[name].players != players for name in listed.names):
        raise BadInputError("Give its number of players in 'set', and only rules in its variants.")
    others = []
    for variant in (each for each in listed.variants if each.scenario != own):
        sides = study.main[own], study.main[variant.scenario]
        if is_change_of_rule(*sides):
            others.append(variant)
        elif not no_effect_reasons(*sides):
            raise BadInputError(f"Each variant must change a rule, and '{variant.label}' does not.")
    groups = [
        Group(variants=(Variant(label=f"{study.main[name].players} players", scenario=name),))
        for name in (own, usual)
    ]
    if others:
        first = next((v for v in listed.variants if v.scenario == own), groups[0].variants[0])
        groups.append(Group(variants=(first, *others)))
    return [asked.of(groups, **details_of(_scorecard_tables(asked, groups, study), study.aims))]


def plan_fix(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    groups = _groups(asked, study, is_paired=True, rotates=True)
    refuse_if_idle(groups, study.main)
    return [asked.of(groups, **details_of({}, study.aims))]


def plan_match(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    """Each case is a group of its own."""
    groups = []
    for group in _groups(asked, study, rotates=True):
        for variant in group.variants:
            label = ", ".join(filter(None, (group.label, variant.label)))
            alone = Variant(label="", scenario=variant.scenario)
            if variant.is_named:
                label, alone = group.label, variant
            groups.append(_group(label, study.main[variant.scenario], [alone]))
    return [asked.of(groups, formats=list(map(list, asked.formats)))]


def plan_scorecard(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    if asked.for_each.keys() - {"players"}:
        raise BadInputError(f"A question of kind '{asked.kind}' takes only players in 'for_each'.")
    layers, counts = [*study.shared, asked.settings], asked.for_each.get("players")
    books = read_rulebooks({RULEBOOK: layers}, counts=counts)
    study.given |= books.given
    worlds = study.draw(books.scenarios, books.given)

    def enrol(side: str, scenario: Scenario, table: str) -> str:
        return study.enrol(table_name(side, scenario, table), scenario)

    question = check_question(asked.title, books, worlds, study.aims, enrol)
    if question.groups[0].variants[1:] and asked.title == titles.OF_THE_PRINTED_GAME:
        question = question.model_copy(update={"title": titles.OF_A_CHANGE})
    return [question]


def plan_ladder(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    groups = []
    for label, context in asked.contexts:
        layers = _rotated([asked.settings, context], study)
        base, rungs = study.build(layers), []
        for rung, table in rung_tables(base).items():
            is_given = table == base and not base.worlds
            name = study.add(layers) if is_given else study.retry(table, layers)
            rungs.append(Variant(label=rung, scenario=name))
        groups.append(_group(label, base, rungs))
    return [asked.of(groups, **details_of({}, study.aims))]


def plan_tips(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    groups = []
    for label, context in asked.contexts:
        base = study.build(layers := [asked.settings, context])
        variants = (
            Variant(label=table.seats[0].policy, scenario=study.retry(table, layers))
            for table in _denial_tables(base)
        )
        groups.append(_group(label, base, variants))
    return [asked.of(groups, **details_of({}, study.aims))]


def plan_skill(asked: QuestionSpec, study: StudyScenarios) -> list[Question]:
    """The others play as most seats do; of equals, as the last."""
    groups = []
    for label, context in asked.contexts:
        base = study.build([asked.settings, context])
        scripted = (s for s in reversed(base.seats) if not base.policies[s.policy].playouts)
        ((usual, _),) = Counter(scripted).most_common(1)
        seats = (
            usual,
            Seat(policy=CAREFUL, hands=usual.hands),
            Seat(policy=CARELESS, hands=usual.hands),
            Seat(policy=usual.policy, hands=EXPERT),
            Seat(policy=usual.policy, hands=CHILD),
            Seat(policy=CARELESS, hands=CHILD),
        )
        variants = (study.seating.alone(base, seat, usual) for seat in dict.fromkeys(seats))
        groups.append(_group(label, base, variants))
        check_count(len(study.every))
    return [asked.of(groups)]


def _groups(
    asked: QuestionSpec, study: StudyScenarios, *, is_paired: bool = False, rotates: bool = False
) -> list[Group]:
    """Set the variants side by side, once for each combination of `for_each`."""
    contexts, variants = asked.contexts, asked.variants
    if is_paired and len(variants) < 2:
        raise BadInputError("A comparison needs at least two variants, in 'vary' or 'variants'.")
    check_count(len(contexts) * len(variants))

    def variant(label: str, layers: list[Settings]) -> Variant:
        name, dealt = study.add(_rotated(layers, study) if rotates else layers), None
        if asked.separate_draft and study.main[name].rules.colour_choice is ColourChoice.DRAFT:
            dealt = study.add([*layers, {"colour_choice": ColourChoice.RANDOM.word}])
        return Variant(label=label, scenario=name, without_draft=dealt, is_named=bool(asked.named))

    return [
        Group(
            label=outer,
            variants=tuple(variant(n, [asked.settings, context, own]) for n, own in variants),
        )
        for outer, context in contexts
    ]


def _group(label: str, base: Scenario, variants: Iterable[Variant]) -> Group:
    return Group(label=label or f"{base.players} players", variants=tuple(variants))


def _rotated(layers: list[Settings], study: StudyScenarios) -> list[Settings]:
    """Rotate unlike players, where any of them may come to have a seat."""
    return [*layers, {"rotate": True}] if study.build(layers).is_unrotated_mix else layers


def _denial_tables(base: Scenario) -> Iterator[Scenario]:
    """Seat each training alone among its whole self, without one thing at a time.

    All have the last seat's hands, so that nothing else sets the lone player apart.
    """
    alike = base.model_copy(update={"seats": base.seats[-1:] * base.players, "rotate": True})
    for name, policy in shipped_among(SHIPPED).items():
        table = all_seated(alike, name, policy)
        for denial in filter(None, Denial):
            denied = policy.model_copy(update={"without": denial})
            yield seated(table, f"{name}-without-{denial.word}", denied, [0])


def _scorecard_tables(
    asked: QuestionSpec, groups: Sequence[Group], study: StudyScenarios
) -> dict[str, list[Table]]:
    """Seat every table of the scorecard, for each change of rule and for its baseline.

    Their worlds follow from these rulebooks alone, as those of a check do.
    """
    given = {name: study.main[name] for name in asked.of(groups).scenario_names}
    worlds = study.draw(given.values(), study.given_in(asked.cases))
    tables = {}
    for first, *variants in (group.variants for group in groups):
        baseline = with_worlds(given[first.scenario], worlds)
        usual = partial(study.enrol, first.scenario)
        if not variants:
            tables[first.scenario] = list(tables_of(baseline, usual))
        for name in (each.scenario for each in variants):
            if is_change_of_rule(baseline, own := with_worlds(given[name], worlds)):
                tables[first.scenario] = list(tables_of(baseline, usual))
                tables[name] = beside(baseline, own, partial(study.enrol, name), usual)
    if not tables:
        raise BadInputError("'learned = true' judges changes of rule, and its variants have none.")
    return tables
