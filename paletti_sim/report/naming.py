"""Scenarios in plain words. A name is made from the settings that vary, and is never parsed."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from paletti_sim.design.factors import PLAYERS, Design
from paletti_sim.design.plan import Group, VariantNamed
from paletti_sim.questions.finding import Case, PlayerAt, Side, Within
from paletti_sim.report.plain_words import name_of, phrase_of, player_words, rounded
from paletti_sim.report.wording import listed, quoted
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.keys import SEAT_FIELDS, full_key
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.text import show_value

_PRESET, _SEATS = "rules.preset", "seats"
# A scenario that differs in more settings than this goes by its stored name.
_MOST_PHRASES = 4
_FEWEST_SWITCHES_OF_A_PRESET = 3


class Names:
    """Names the scenarios of one question. A name that a study's author gave is kept."""

    def __init__(self, groups: Iterable[Group], scenarios: Mapping[str, Scenario]) -> None:
        self._groups, self._scenarios = list(groups), scenarios
        variants = [variant for group in self._groups for variant in group.variants]
        self._own = {v.scenario: v.label for v in variants if v.is_named}
        self._drafted = {v.without_draft: v.scenario for v in variants if v.without_draft}
        # One variant alone, such as the only mixed table, is told from the folder's others.
        is_lone = len(variants) == 1 and variants[0].label == variants[0].scenario
        names = scenarios if is_lone else [variant.scenario for variant in variants]
        self._design = Design({name: scenarios[name] for name in names})
        self._used: set[str] = set()

    def __call__(self, fact: object) -> str:
        """Word a fact so that it can follow "with"."""
        if isinstance(fact, Case):
            return listed(self._use(self._phrases(fact.scenario, mark=True)))
        if isinstance(fact, Within):
            return listed(self._use(self._shared(fact.scenario)) or [self._players(fact.scenario)])
        if isinstance(fact, VariantNamed):
            return self._variant(fact.label)
        if isinstance(fact, Side):
            return self._side(*fact)
        return self.player(*fact) if isinstance(fact, PlayerAt) else str(fact)

    def label(self, name: str) -> str:
        """Name a scenario for a chart or a table."""
        return ", ".join(self._use(self._phrases(self._drafted.get(name, name), mark=False)))

    def player(self, name: str, number: int) -> str:
        """Describe a player by what sets them apart from the others at the table."""
        seats = self._scenarios[name].seats
        seat, parts = seats[number - 1], []
        if len({each.hands for each in seats}) > 1:
            parts.append("adult" if seat.hands == DEFAULT_HANDS else seat.hands)
        parts += [quoted(seat.policy)] * (len({each.policy for each in seats}) > 1)
        parts += ["with a handicap"] * self._scenarios[name].has_handicap(seat)
        return f"player {number}" + f" ({', '.join(parts)})" * bool(parts)

    @property
    def spelt_out(self) -> list[str]:
        """Explain each line-up that has been named, as unlike players are too long for a name."""
        return [
            f"In line-up {number}, {listed(_who_is_who(seats))}."
            for seats, number in self._line_ups.items()
            if _line_up(number) in self._used
        ]

    def _use(self, phrases: list[str]) -> list[str]:
        self._used.update(phrases)
        return phrases

    @cached_property
    def _line_ups(self) -> dict[tuple[Seat, ...], int]:
        tables = self._design.scenarios.values() if _SEATS in self._design.factors else ()
        mixed = dict.fromkeys(table.seats for table in tables if table.is_mixed)
        return {seats: number for number, seats in enumerate(mixed, 1)}

    @cached_property
    def _rules_off(self) -> set[str]:
        rules = (rule for table in self._design.scenarios.values() for rule in table.custom_rules)
        return {_rule(rule, is_on=False) for rule in rules}

    @cached_property
    def _words(self) -> dict[str, dict[str, str]]:
        """For each setting that a reader would say is varied, its phrase in every scenario."""
        tables, factors = self._design.scenarios, dict(self._design.factors)
        found: dict[str, dict[str, str]] = {}
        presets, switches = _presets(self._design)
        for key, column in factors.items():
            section, *owner, _ = full_key(key) if "." in key else ("", key)
            if key in switches:
                found[_PRESET] = {name: phrase_of(_PRESET, presets[name]) for name in tables}
            elif key == _SEATS:
                found[key] = {name: self._seating(table) for name, table in tables.items()}
            elif section == CUSTOM_RULES and (None in column.values() or key.endswith(".active")):
                found[f"{section}.{owner[0]}"] = {
                    n: _rule(owner[0], is_on=_is_on(owner[0], t)) for n, t in tables.items()
                }
            elif not key.endswith(".text") and (not owner or _is_in_play(key, column, tables)):
                phrases = _phrases_of(key, self._design.values(key))
                found[key] = {name: phrases[value] for name, value in column.items()}
        return found

    def _phrases(self, name: str, *, mark: bool) -> list[str]:
        """Give what sets its group apart, and then what sets it apart from the group's first."""
        first, *others = self._group_of(name)
        within, shared = self._differing(first, *others), self._shared(name)
        if name in self._own:
            return [*shared, quoted(self._own[name]) if mark else self._own[name]]
        is_brief = len(within) <= 2
        keys = [k for k in within if is_brief or k == PLAYERS or k in self._differing(first, name)]
        own = [self._words[key][name] for key in keys]
        own += ["nothing changed"] * (name == first and not is_brief)
        phrases = [*shared, *own] or [self._players(name)]
        return phrases if len(phrases) <= _MOST_PHRASES else [quoted(name) if mark else name]

    def _variant(self, label: str) -> str:
        for group in self._groups:
            for variant in (each for each in group.variants[1:] if each.label == label):
                return self._side(variant.scenario, group.names[0])
        return quoted(label)

    def _side(self, name: str, other: str) -> str:
        keys = self._differing(name, other)
        own = [self._words[key][name] for key in keys]
        if name in self._own or not 0 < len(own) <= _MOST_PHRASES:
            own = [quoted(self._own.get(name, name))]
        elif own[0] in self._rules_off and not own[1:]:
            own = ["no such rule"]
        elif all("." in k and k != _PRESET and not k.startswith(CUSTOM_RULES) for k in keys):
            return quoted(listed(own))  # Or a long phrase would run into the sentence around it.
        return listed(self._use(own))

    def _group_of(self, name: str) -> list[str]:
        groups = ([variant.scenario for variant in group.variants] for group in self._groups)
        return next(group for group in groups if name in group)

    def _shared(self, name: str) -> list[str]:
        """Give what sets a scenario's group apart from the others."""
        within = self._differing(*self._group_of(name))
        return [column[name] for key, column in self._words.items() if key not in within]

    def _differing(self, *names: str) -> list[str]:
        return [key for key, own in self._words.items() if len({own[name] for name in names}) > 1]

    def _players(self, name: str) -> str:
        return f"{self._scenarios[name].players} players"

    def _seating(self, table: Scenario) -> str:
        if table.is_mixed:
            return _line_up(self._line_ups[table.seats])
        return f"everybody as {player_words(table.seats[0])}"


def _phrases_of(key: str, values: list[object]) -> dict[object, str]:
    """Word each value of a setting. Outlines are too long to read, so they go by number."""
    given = [value for value in values if value is not None]
    if key.endswith("_outline"):
        phrases = [f"{name_of(key)} {number}" for number in range(1, len(given) + 1)]
    else:
        phrases = [phrase_of(key, short) for short in rounded(list(map(show_value, given)))]
    return {None: f"{name_of(key)} as usual", **dict(zip(given, phrases, strict=True))}


def _line_up(number: int) -> str:
    return f"line-up {number}"


def _who_is_who(seats: Iterable[Seat]) -> list[str]:
    return [f"player {number} is {player_words(seat)}" for number, seat in enumerate(seats, 1)]


def _presets(design: Design) -> tuple[dict[str, str], list[str]]:
    """Give each scenario's preset, and the switches that vary only because the presets do."""
    rules = {name: dict(table.rules) for name, table in design.scenarios.items()}
    nearest = {
        name: min(PRESETS, key=lambda each: sum(own[key] != value for key, value in PRESETS[each]))
        for name, own in rules.items()
    }
    switches = [
        key
        for key in design.factors
        if key.startswith("rules.") and (field := key.removeprefix("rules."))
        if all(own[field] == getattr(PRESETS[nearest[name]], field) for name, own in rules.items())
    ]
    return nearest, switches if len(switches) >= _FEWEST_SWITCHES_OF_A_PRESET else []


def _rule(rule: str, *, is_on: bool) -> str:
    return f"the rule {quoted(rule)}" + " switched off" * (not is_on)


def _is_on(rule: str, table: Scenario) -> bool:
    return rule in table.custom_rules and table.custom_rules[rule].active


def _is_in_play(key: str, column: Mapping[str, object], tables: Mapping[str, Scenario]) -> bool:
    """Hands or a policy may differ only as they are based on others, or exist on one side alone."""
    section, owner, _ = full_key(key)
    if section == CUSTOM_RULES:
        return True
    seated = {
        getattr(seat, SEAT_FIELDS[section]) for each in tables.values() for seat in each.seats
    }
    return owner in seated and None not in column.values()
