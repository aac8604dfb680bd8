"""From a study file to a plan, in which a scenario that several questions need is played once."""

import itertools
import math
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from typing import Any

from paletti_sim.design.comparing import refuse_if_idle
from paletti_sim.design.lone_player import Seating
from paletti_sim.design.plan import Group, Plan, Question, StudySpec, Variant, split_by_players
from paletti_sim.experiments.skill import skill_games, skill_group
from paletti_sim.experiments.tips import denial_tables
from paletti_sim.judge.goals import Aims, read_aims
from paletti_sim.questions.ladder import rung_tables
from paletti_sim.report import titles
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import PLAYER_COUNTS, Key, full_key, short_key
from paletti_sim.scenario.layers import Layers, assumptions_set, settings_at, stated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import ColourChoice
from paletti_sim.scenario.runs import AUTO, DEFAULT_GAMES
from paletti_sim.scenario.text import MAX_NAME_LENGTH, show_value
from paletti_sim.scenario.variants import MAX_VARIANTS
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, Worlds
from paletti_sim.scenario.worlds import with_worlds
from paletti_sim.scorecard.asked import details_of, is_change_of_rule
from paletti_sim.scorecard.tables import CAREFUL, Table, beside, tables_of
from paletti_sim.studies.check_plan import ask_check
from paletti_sim.studies.command_plans import ask_of_mixed
from paletti_sim.studies.kinds import KINDS
from paletti_sim.studies.rulebooks import read_rulebooks
from paletti_sim.studies.stopping import until_known
from paletti_sim.studies.study_file import Axes, QuestionEntry, Settings, StudyFile, parse_study

# A table that only retries a question with other players has this share of a set number of games.
_RETRY_SHARE = 6
# These rotate unlike players, since any of them may come to have a seat.
_ROTATING = ("match", "ladder", "fix")
_OF_POLICIES = ("ladder", "tips")
_Seater = Callable[[Scenario, Sequence[Settings]], Iterator[Variant]]


def built_in_study() -> str:
    """The text of the study that `paletti study` plays when it is given no file."""
    return files("paletti_sim.studies").joinpath("balance.toml").read_text(encoding="utf-8")


def plan_study(
    own: StudyFile | None,
    overrides: Layers,
    games: int | str | None = None,
    *,
    asks_sensitivity: bool = False,
    worlds: int | None = None,
    may_stop: bool = True,
    progress: bool = False,
) -> Plan:
    """Plan a study file, or the built-in study.

    `overrides` are settings for every scenario. They beat the file's, as `games` does.
    With `asks_sensitivity` that question comes first, whether or not the study has it. `worlds` is
    the number of worlds for everything, even the scorecards, which a file cannot change.
    """
    built_in = parse_study(tomllib.loads(built_in_study()))
    study = own or built_in
    # A file that asks nothing, such as a scenario file, has the built-in questions put to it.
    asking = study if study.questions else built_in
    pinned = stated([*(() if study.questions else study.shared), *overrides])

    aims, shared = read_aims(study.goals, study.ignore, PLAYER_COUNTS), (*study.shared, *overrides)
    planner = _Planner(shared, pinned, aims, worlds or DEFAULT_WORLDS, progress=progress)
    entries = dict(enumerate(asking.questions, 1))
    number = next((n for n, entry in entries.items() if entry.kind == "sensitivity"), 0)
    own_entry = entries.pop(number, None)
    if own_entry or asks_sensitivity:
        points = max(own_entry.points if own_entry else 0, DEFAULT_WORLDS)
        planner.draw(entries, worlds or points)
    asked = {}
    for place, entry in entries.items():
        with _in_question(place, entry):
            asked[place] = planner.questions(entry)
    if own_entry or asks_sensitivity:
        # It has no scenario of its own, and borrows one so as to be answered whenever that is.
        first = next(iter(asked.values()))[0].groups[0].variants[:1]
        asked[0 if asks_sensitivity else number] = [
            Question(
                kind="sensitivity",
                title=own_entry.title if own_entry else titles.QUESTIONS["sensitivity"],
                groups=(Group(variants=first),),
                details={"set": sorted(planner.given)},
            )
        ]
    questions = [question for place in sorted(asked) for question in asked[place]]
    wanted = games or study.games or asking.games
    games = wanted if isinstance(wanted, int) else None
    share = (games or DEFAULT_GAMES) // _RETRY_SHARE
    retries = {name: max(1, share // each.rotations) for name, each in planner.retries.items()}
    agenda = StudySpec(
        title=study.title or asking.title or titles.STUDY, questions=tuple(questions)
    )
    plan = Plan(
        scenarios=planner.scenarios | planner.seating.scenarios | planner.retries,
        agenda=agenda,
        games=games,
        seed=study.seed,
        margin_percent=study.margin_percent,
        own_games=skill_games(planner.seating, games or DEFAULT_GAMES) | retries,
        weighted=study.weighted,
        outline=agenda.model_dump(mode="json"),
        is_from_file=asking is not built_in,
    )
    return until_known(plan) if wanted == AUTO and may_stop else plan


@contextmanager
def _in_question(number: int, entry: QuestionEntry) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"In question {number}, '{entry.title}': {error}") from None


class _Planner:
    def __init__(
        self,
        shared: Sequence[Settings],
        pinned: Mapping[Key, Any],
        aims: Aims,
        scorecard_worlds: int,
        *,
        progress: bool,
    ) -> None:
        self.shared, self.pinned, self.aims = shared, pinned, aims
        self._draw = partial(draw_worlds, count=scorecard_worlds, progress=progress)
        # The study's worlds, and the same as the question in hand is played in them.
        self._drawn: Worlds | None = None
        self._worlds: Worlds | None = None
        self.scenarios: dict[str, Scenario] = {}
        self.given: set[str] = set()
        # Apart from the others, because these tables play fewer games.
        self.seating = Seating(prefix="skill, ")
        self.retries: dict[str, Scenario] = {}

    def draw(self, entries: Mapping[int, QuestionEntry], count: int) -> None:
        """Have every question played in worlds, which must suit all of their scenarios."""
        scenarios: list[Scenario] = []
        for number, entry in entries.items():
            with _in_question(number, entry):
                if entry.kind != "check":
                    scenarios += map(self._build, self._cases(entry))
        if scenarios:
            self._drawn = self._draw(scenarios, self.given, count=count)

    def questions(self, entry: QuestionEntry) -> list[Question]:
        """The question, and for the seats of a mixed table, one about its players."""
        for_each = self._for_each(entry)
        contexts, self._worlds = _crossed(for_each), self._worlds_for(entry)
        if entry.kind == "check":
            return [self._check_question(entry, for_each.pop("players", None), for_each)]
        if entry.kind == "skill":
            return [self._skill_question(entry, contexts)]
        if seat := {"ladder": self._rungs, "tips": self._denials}.get(entry.kind):
            tables = (
                self._group(label, self._layers(entry, each), seat) for label, each in contexts
            )
            details = details_of({}, self.aims)
            return [
                Question(kind=entry.kind, title=entry.title, groups=tuple(tables), details=details)
            ]
        variants = list(entry.variants.items()) or _crossed(entry.vary)
        if KINDS[entry.kind].is_paired and len(variants) < 2:
            raise BadInputError(
                "A comparison needs at least two variants, in 'vary' or 'variants'."
            )
        _check_count(len(contexts) * len(variants))
        if entry.kind == "match":
            return [self._match_question(entry, contexts, variants)]

        groups = tuple(
            Group(
                label=context_label,
                variants=tuple(
                    self._variant(
                        label, self._layers(entry, context, changes), entry.separate_draft
                    )
                    for label, changes in variants
                ),
            )
            for context_label, context in contexts
        )
        if entry.kind == "compare" and entry.vary:
            parts = (part for group in groups for part in split_by_players(group, self.scenarios))
            groups = tuple(parts) or groups
        if KINDS[entry.kind].is_paired:
            refuse_if_idle(groups, self.scenarios)
        question = Question(kind=entry.kind, title=entry.title, groups=groups)
        details = details_of(self._tables(question, entry) if entry.learned else {}, self.aims)
        question = question.model_copy(update={"details": details})
        mixed = ask_of_mixed(self.scenarios, question.cases) if entry.kind == "seats" else []
        return [question, *mixed]

    def _for_each(self, entry: QuestionEntry) -> Axes:
        """`--players 3` narrows a question about each player count to that one."""
        return {
            key: [self.pinned[full_key(key)]] if full_key(key) in self.pinned else values
            for key, values in entry.for_each.items()
        }

    def _cases(self, entry: QuestionEntry) -> list[Sequence[Settings]]:
        """Give the layers of each scenario that a question names."""
        contexts = _crossed(self._for_each(entry))
        variants = list(entry.variants.items()) or _crossed(entry.vary)
        _check_count(len(contexts) * len(variants))
        return [(entry.settings, outer, inner) for _, outer in contexts for _, inner in variants]

    def _given(self, cases: Iterable[Sequence[Settings]]) -> set[str]:
        """Name the assumptions that are set in any of these."""
        values = (settings_at([*self.shared, *own], self._build(own).players) for own in cases)
        return {key for each in values for key in assumptions_set(each)}

    def _worlds_for(self, entry: QuestionEntry) -> Worlds | None:
        """A question that is about particular players keeps them in every world. If one variant
        does, all do, or they would differ in more than was asked.
        """
        if self._drawn is None or entry.kind == "check":
            return None
        keys = {key[:2] for own in self._cases(entry) for key in stated([*self.shared, *own])}
        is_chosen = entry.kind in _OF_POLICIES or keys & {("seats",), ("policies", CAREFUL)}
        return self._drawn.model_copy(update={"careful": (), "strong": ()} if is_chosen else {})

    def _layers(self, entry: QuestionEntry, *own: Settings) -> list[Settings]:
        layers = [entry.settings, *own]
        is_rotated = entry.kind in _ROTATING and self._build(layers).is_unrotated_mix
        return layers + [{"rotate": True}] * is_rotated

    def _check_question(
        self, entry: QuestionEntry, counts: Sequence[object] | None, others: Axes
    ) -> Question:
        if others:
            raise BadInputError("A question of kind 'check' takes only players in 'for_each'.")
        layers = [*self.shared, entry.settings]
        books = read_rulebooks({entry.title: layers}, counts=counts)
        self.given |= books.given
        worlds = self._draw(books.scenarios, books.given)
        return ask_check(
            entry.title, layers, counts, self.aims, lambda s, n: self._enrol(n, s), worlds
        )

    def _skill_question(
        self, entry: QuestionEntry, contexts: list[tuple[str, Settings]]
    ) -> Question:
        groups = []
        for label, context in contexts:
            base = self._build((entry.settings, context))
            groups.append(skill_group(self.seating, base, label))
            _check_count(len(self.scenarios) + len(self.seating.scenarios))
        return Question(kind=entry.kind, title=entry.title, groups=tuple(groups))

    def _match_question(
        self,
        entry: QuestionEntry,
        contexts: list[tuple[str, Settings]],
        variants: list[tuple[str, Settings]],
    ) -> Question:
        groups = []
        for (outer, context), (inner, changes) in itertools.product(contexts, variants):
            layers = self._layers(entry, context, changes)
            table = self._build(layers)
            label = ", ".join(filter(None, (outer, inner))) or f"{table.players} players"
            variant = Variant(label="", scenario=self._add(layers))
            groups.append(Group(label=label, variants=(variant,)))
        details = {"formats": list(map(list, entry.formats))}
        return Question(kind=entry.kind, title=entry.title, groups=tuple(groups), details=details)

    def _group(self, label: str, layers: Sequence[Settings], seat: _Seater) -> Group:
        base = self._build(layers)
        return Group(label=label or f"{base.players} players", variants=tuple(seat(base, layers)))

    def _rungs(self, base: Scenario, layers: Sequence[Settings]) -> Iterator[Variant]:
        for rung, table in rung_tables(base).items():
            is_given = table == base and not base.worlds
            name = self._add(layers) if is_given else self._retry(table, _name(base, layers))
            yield Variant(label=rung, scenario=name)

    def _denials(self, base: Scenario, layers: Sequence[Settings]) -> Iterator[Variant]:
        for table in denial_tables(base):
            name = self._retry(table, _name(base, layers))
            yield Variant(label=table.seats[0].policy, scenario=name)

    def _tables(self, question: Question, entry: QuestionEntry) -> dict[str, list[Table]]:
        """Seat every table of the scorecard, for each change of rule and its baseline.

        Their worlds follow from these rulebooks alone, as those of a check do.
        """
        given = {name: self.scenarios[name] for name in question.scenario_names}
        worlds = self._draw(given.values(), self._given(self._cases(entry)))
        tables = {}
        for first, *variants in (group.variants for group in question.groups):
            baseline = with_worlds(given[first.scenario], worlds)
            usual = partial(self._enrol, first.scenario)
            for name in (each.scenario for each in variants):
                if is_change_of_rule(baseline, own := with_worlds(given[name], worlds)):
                    tables[first.scenario] = list(tables_of(baseline, usual))
                    tables[name] = beside(baseline, own, partial(self._enrol, name), usual)
        if not tables:
            raise BadInputError(
                "'learned = true' judges changes of rule, and its variants have none."
            )
        return tables

    def _enrol(self, of: str, scenario: Scenario, table: str = "") -> str:
        """Add a table of the scorecard, unless it is known already."""
        known = (n for n, each in (self.scenarios | self.retries).items() if each == scenario)
        if (name := next(known, None)) is None:
            name = self._free(", ".join(filter(None, (of, table))))
            is_usual = not (scenario.nets or scenario.is_mixed)
            (self.scenarios if is_usual else self.retries)[name] = scenario
        return name

    def _retry(self, scenario: Scenario, name: str) -> str:
        """Add the table of that name with other players, unless it is known already."""
        known = (n for n, each in (self.scenarios | self.retries).items() if each == scenario)
        if found := next(known, None):
            return found
        first, other = (seat.policy for seat in scenario.seats[:2])
        name = self._free(f"{name}, {'all' if first == other else 'one'} {first}")
        self.retries[name] = scenario
        return name

    def _free(self, name: str) -> str:
        """Make room for one more scenario, and give it a name that is short and not taken."""
        taken = self.scenarios | self.retries
        _check_count(len(taken) + len(self.seating.scenarios) + 1)
        if name in taken or len(name) > MAX_NAME_LENGTH:
            return f"{name[: MAX_NAME_LENGTH - 10]} ({len(taken) + 1})"
        return name

    def _variant(self, label: str, layers: Sequence[Settings], separate_draft: bool) -> Variant:
        name = self._add(layers)
        if separate_draft and self.scenarios[name].rules.colour_choice is ColourChoice.DRAFT:
            dealt = self._add((*layers, {"colour_choice": ColourChoice.RANDOM.word}))
            return Variant(label=label, scenario=name, without_draft=dealt)
        return Variant(label=label, scenario=name)

    def _build(self, layers: Sequence[Settings]) -> Scenario:
        scenario = build_scenario(*self.shared, *layers)
        self.given |= assumptions_set(settings_at([*self.shared, *layers], scenario.players))
        return with_worlds(scenario, self._worlds) if self._worlds else scenario

    def _add(self, layers: Sequence[Settings]) -> str:
        """The name of the scenario that these layers make, which may be known already."""
        scenario = self._build(layers)
        for name, known in self.scenarios.items():
            if known == scenario:
                return name
        name = self._free(_name(scenario, layers))
        self.scenarios[name] = scenario
        return name


def _name(scenario: Scenario, layers: Sequence[Settings]) -> str:
    settings = {("players",): None} | stated(layers) | {("players",): scenario.players}
    return ", ".join(f"{short_key(k)}={show_value(v)}" for k, v in settings.items()).lower()


def _crossed(axes: Axes) -> list[tuple[str, Settings]]:
    """Every combination of values with its label. No axes make one combination, of nothing."""
    _check_count(math.prod(map(len, axes.values())))
    combinations = [dict(zip(axes, row, strict=True)) for row in itertools.product(*axes.values())]
    return [(", ".join(itertools.starmap(_label, one.items())), one) for one in combinations]


def _label(key: str, value: object) -> str:
    word = show_value(value)
    return f"{word} {key}" if key in ("players", "rules") else f"{key}={word}"


def _check_count(scenarios: int) -> None:
    if scenarios > MAX_VARIANTS:
        raise BadInputError(f"A study may play at most {MAX_VARIANTS} scenarios.")
