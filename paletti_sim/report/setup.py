"""What the answers rest on: the scenarios, rules, assumptions and policies, kept apart."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.intervals import CONFIDENCE
from paletti_sim.questions.finding import Statement
from paletti_sim.report.content import DataTable, Datum, Setup
from paletti_sim.report.plain_words import player_words
from paletti_sim.report.rule_firings import rule_tables
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, quoted
from paletti_sim.scenario.built_in_policies import POLICIES, POLICY_SUMMARIES
from paletti_sim.scenario.catalogue import Setting, decides_nothing, list_settings
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.keys import SEAT_FIELDS
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario, Seat, show_seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.text import show_value
from paletti_sim.scenario.worlds import idle_factors

_MOST_VALUES, _MOST_CHANGES = 6, 8
_KNOWN = ("fitted", "measured")


def setup_section(estimator: Estimator, labels: Mapping[str, list[str]]) -> Setup:
    manifest = estimator.stored.manifest
    in_play = {name: _in_play(scenario) for name, scenario in estimator.stored.scenarios.items()}
    settings: dict[str, list[Setting]] = {}
    for own in in_play.values():
        for setting in own:
            settings.setdefault(setting.key, []).append(setting)
    seats, players = manifest.margin_percent, manifest.player_margin_percent
    method = [
        Statement("setup.method"),
        Statement("setup.intervals", confidence=CONFIDENCE),
        Statement("setup.margin", seats=seats / 100, players=(players or seats) / 100),
        *[Statement("setup.paired")] * (len(in_play) > 1),
        *[Statement("setup.weighted")] * manifest.is_weighted,
    ]
    games = sum(map(estimator.games, in_play))
    return Setup(
        summary=say(
            Statement("setup.summary", games=counted(games, "simulated game")), method.pop(0)
        ),
        method=tuple(map(say, method)),
        tables=(
            _scenarios(estimator, in_play, settings, labels),
            _rules(settings),
            *rule_tables(estimator),
            _assumptions(settings),
            _policies(estimator.stored.scenarios.values()),
        ),
        facts=(
            ("Seed", str(manifest.seed)),
            ("Model version", str(manifest.model_version)),
            ("Format version", str(manifest.format_version)),
            ("Played with", ", ".join(f"{name} {v}" for name, v in manifest.versions.items())),
        ),
        command=manifest.command,
    )


def scope(estimator: Estimator) -> str:
    """Say in one line how many games there are, who played them, and on which seed."""
    scenarios, manifest = estimator.stored.scenarios, estimator.stored.manifest
    games = counted(sum(map(estimator.games, scenarios)), "simulated game")
    parts = [Statement("setup.scope.scenarios", games=games, count=len(scenarios))]
    seats = {seat for scenario in scenarios.values() for seat in scenario.seats}
    if len(seats) == 1:
        who = "careful" if seats == {Seat()} else "alike"
        parts.append(Statement(f"setup.scope.{who}", player=player_words(seats.pop())))
    others = {manifest.batch_of(name).seed for name in scenarios} - {manifest.seed}
    facts = {"seed": str(manifest.seed), "fresh": counted(len(others), "fresh seed")}
    parts.append(Statement("setup.scope.seeds" if others else "setup.scope.seed", **facts))
    extent, *rest = map(say.phrase, parts)
    return " \N{MIDDLE DOT} ".join([extent if len(scenarios) > 1 else games, *rest])


def _in_play(scenario: Scenario) -> list[Setting]:
    """List a scenario's settings, less those of absent players, handicaps and hand models."""
    seated = {
        part: {
            name: getattr(scenario, part)[name] for name in map(attrgetter(field), scenario.seats)
        }
        for part, field in SEAT_FIELDS.items()
    }
    if seated["handicaps"] == HANDICAPS:
        seated["handicaps"] = {}
    settings = list_settings(scenario.model_copy(update=seated))
    unread, model = idle_factors([scenario]), scenario.effort.hand_model
    return [s for s in settings if s.key not in unread and not decides_nothing(s.key, model)]


def _values(versions: list[Setting]) -> str:
    """List the values that a setting takes, that of the first scenario first."""
    values = list(dict.fromkeys(map(_shown, versions)))
    if len(values) > _MOST_VALUES:
        return f"{values[0]} and {len(values) - 1} others"
    return ", ".join(values)


def _shown(setting: Setting) -> str:
    is_outline = setting.key.endswith("_outline") and setting.value is not None
    return counted(len(setting.value), "corner") if is_outline else show_value(setting.value)


def _scenarios(
    estimator: Estimator,
    in_play: Mapping[str, list[Setting]],
    settings: Mapping[str, list[Setting]],
    labels: Mapping[str, list[str]],
) -> DataTable:
    rows: list[tuple[Datum, ...]] = []
    for name, own in in_play.items():
        scenario = estimator.stored.scenarios[name]
        changes = [
            f"{setting.key.removeprefix('rules.')}={_shown(setting)}"
            for setting in own
            if setting.group != "table" and setting.value != settings[setting.key][0].value
        ]
        if len(changes) > _MOST_CHANGES + 1:
            changes[_MOST_CHANGES:] = [f"and {len(changes) - _MOST_CHANGES} more"]
        unlike_seats = scenario.seats if len(set(scenario.seats)) > 1 else scenario.seats[:1]
        games, seed = estimator.games(name), str(estimator.stored.manifest.batch_of(name).seed)
        seats = ", ".join(map(show_seat, unlike_seats)) + " (rotated)" * scenario.rotate
        called = "; ".join(labels.get(name, ()))
        rows.append((name, games, seed, scenario.players, seats, ", ".join(changes), called))
    unlike = "Settings unlike the first scenario's"
    columns = ("Scenario", "Games", "Seed", "Players", "Seats", unlike, "Also called")
    return DataTable("scenarios", "Every scenario played", columns, tuple(rows), detail=True)


def _rules(settings: Mapping[str, list[Setting]]) -> DataTable:
    rows = [
        (key.removeprefix("rules."), _values(versions), versions[0].meaning)
        for key, versions in settings.items()
        if versions[0].group == "rules" and not key.startswith(CUSTOM_RULES)
    ]
    columns = ("Rule", "Value", "Meaning")
    return DataTable("rules", "Rules", columns, tuple(rows))


def _assumptions(settings: Mapping[str, list[Setting]]) -> DataTable:
    rows = []
    for key, versions in settings.items():
        first = versions[0]
        if first.group != "assumptions" or all(setting.value is None for setting in versions):
            continue
        fitted = next((setting for setting in versions if setting.origin in _KNOWN), first)
        plausible = " to ".join(map(show_value, fitted.plausible or ()))
        plausible = plausible or " or ".join(first.choices or ())
        origin = _origin(versions)
        rows.append((key, _values(versions), first.unit, plausible, origin, first.meaning))
    columns = ("Assumption", "Value", "Unit", "Plausible range", "Origin", "Meaning")
    return DataTable("assumptions", "Assumptions", columns, tuple(rows), detail=True)


def _origin(versions: list[Setting]) -> str:
    if known := [setting.origin for setting in versions if setting.origin in _KNOWN]:
        return f"{known[0]}{', and your own' * (len(known) < len(versions))}"
    is_own = any(setting.value != setting.default for setting in versions)
    return "your own" if is_own else versions[0].origin or ""


def _policies(scenarios: Iterable[Scenario]) -> DataTable:
    seated = (
        (seat.policy, each.policies[seat.policy]) for each in scenarios for seat in each.seats
    )
    rows = dict.fromkeys(
        (name, _summary(name, policy), _weights(policy)) for name, policy in seated
    )
    columns = ("Policy", "How it plays", f"Weights, where unlike the {DEFAULT_POLICY}'s")
    return DataTable("policies", "Policies", columns, tuple(rows))


def _summary(name: str, policy: Policy) -> str:
    if policy.weights:
        return say(Statement("setup.policy.net"))
    if policy == POLICIES.get(name):
        return POLICY_SUMMARIES[name]
    kind = "plugin" if policy.function else "own"
    return say(Statement(f"setup.policy.{kind}", function=quoted(policy.function)))


def _weights(policy: Policy) -> str:
    # A net reads none of a script's weights, and keeps them blank.
    usual = (Policy() if policy.weights else POLICIES[DEFAULT_POLICY]).model_dump(mode="json")
    own = policy.model_dump(mode="json", exclude={"weights", "function"})
    return ", ".join(f"{key}={show_value(v)}" for key, v in own.items() if v != usual[key])
