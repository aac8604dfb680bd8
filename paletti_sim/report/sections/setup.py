"""What the answers rest on: the scenarios, rules, assumptions and policies, kept apart."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.intervals import CONFIDENCE
from paletti_sim.report.content import DataTable, Datum, Setup
from paletti_sim.report.plain_words import player_words
from paletti_sim.report.sections.custom_rules import rule_tables
from paletti_sim.report.wording import counted, quoted
from paletti_sim.scenario.built_in_policies import POLICIES, POLICY_SUMMARIES
from paletti_sim.scenario.catalogue import Setting, decides_nothing, list_settings
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.keys import SEAT_FIELDS
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import show_value

_MOST_VALUES = 6
_KNOWN = ("fitted", "measured")
_MOST_CHANGES = 8
_WEIGHTED = (
    "A share may differ a little from wins over games, because each risky move counts by its "
    "chance of toppling the tower, and not by whether it did."
)


def setup_section(estimator: Estimator, labels: Mapping[str, list[str]]) -> Setup:
    manifest = estimator.stored.manifest
    in_play = {name: _in_play(scenario) for name, scenario in estimator.stored.scenarios.items()}
    settings: dict[str, list[Setting]] = {}
    for own in in_play.values():
        for setting in own:
            settings.setdefault(setting.key, []).append(setting)
    return Setup(
        method=_method(manifest.margin_percent, manifest.player_margin_percent)
        + (_WEIGHTED,) * manifest.is_weighted,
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
    scenarios = estimator.stored.scenarios
    games = counted(sum(map(estimator.games, scenarios)), "simulated game")
    parts = [f"{games} in {len(scenarios)} scenarios" if len(scenarios) > 1 else games]
    seats = list({seat: None for scenario in scenarios.values() for seat in scenario.seats})
    if seats == [Seat()]:
        parts.append("careful adults in every seat")
    elif len(seats) == 1:
        parts.append(f"everybody plays as {player_words(seats[0])}")
    others = _other_seeds(estimator)
    fresh = f", and {counted(others, 'fresh seed')} for later stages" if others else ""
    return " \N{MIDDLE DOT} ".join([*parts, f"seed {estimator.stored.manifest.seed}{fresh}"])


def _other_seeds(estimator: Estimator) -> int:
    manifest = estimator.stored.manifest
    return len(
        {manifest.batch_of(name).seed for name in estimator.stored.scenarios} - {manifest.seed}
    )


def _method(margin_percent: float, of_players: float | None) -> tuple[str, ...]:
    return (
        "Whether a tower can stand is worked out from the shapes and weights of its pieces. "
        "Whether a hand slips is a model, and what players choose is a policy. The rules, the "
        "assumptions and the policies are listed apart below, because only the rules are the "
        "game's own.",
        f"Every interval is a {CONFIDENCE:.0%} interval, widened so that related figures, such as "
        "all the seats' shares or all the changes in one comparison, hold together. It covers the "
        "luck of the games played, and no error in the assumptions.",
        "With enough games any difference shows, so each is judged against a margin. Seats are "
        f"fair if every interval lies within {margin_percent:g}% of a fair share (for unlike "
        f"players, {of_players or margin_percent:g}%), and unfair if "
        "one lies wholly outside. A change matters if its interval lies wholly beyond its margin. "
        "An interval that straddles the margin is undecided, and more games will narrow it.",
        "Variants are played on the same seeds as their baseline, so a game stays the same until "
        "the change first comes into play, and differences are taken game by game.",
    )


def _in_play(scenario: Scenario) -> list[Setting]:
    """List a scenario's settings, less those of absent players and of the other hand model."""
    seated = {
        part: {
            name: getattr(scenario, part)[name] for name in map(attrgetter(field), scenario.seats)
        }
        for part, field in SEAT_FIELDS.items()
    }
    if seated["handicaps"] == HANDICAPS:
        seated["handicaps"] = {}
    settings = list_settings(scenario.model_copy(update=seated))
    return [each for each in settings if not decides_nothing(each.key, scenario.effort.hand_model)]


def _values(versions: list[Setting]) -> list[str]:
    """The values that a setting takes, that of the first scenario first."""
    return list(dict.fromkeys(map(_shown, versions)))


def _shown(setting: Setting) -> str:
    is_outline = setting.key.endswith("_outline") and setting.value is not None
    return counted(len(setting.value), "corner") if is_outline else show_value(setting.value)


def _joined(values: list[str]) -> str:
    if len(values) > _MOST_VALUES:
        return f"{values[0]} and {len(values) - 1} others"
    return ", ".join(values)


def _scenarios(
    estimator: Estimator,
    in_play: Mapping[str, list[Setting]],
    settings: Mapping[str, list[Setting]],
    labels: Mapping[str, list[str]],
) -> DataTable:
    rows: list[tuple[Datum, ...]] = []
    seed_column = ["Seed"] if _other_seeds(estimator) else []
    for name, own in in_play.items():
        scenario = estimator.stored.scenarios[name]
        seats = [show_seat(seat) for seat in scenario.seats]
        changes = [
            f"{setting.key.removeprefix('rules.')}={_shown(setting)}"
            for setting in own
            if setting.group != "table" and setting.value != settings[setting.key][0].value
        ]
        if len(changes) > _MOST_CHANGES + 1:
            changes[_MOST_CHANGES:] = [f"and {len(changes) - _MOST_CHANGES} more"]
        seating = ", ".join(seats if len(set(seats)) > 1 else seats[:1])
        seating += " (rotated)" if scenario.rotate else ""
        seed = [str(estimator.stored.manifest.batch_of(name).seed)] if seed_column else []
        games = estimator.games(name)
        rows.append(
            (
                name,
                games,
                *seed,
                scenario.players,
                seating,
                ", ".join(changes),
                "; ".join(labels.get(name, ())),
            )
        )
    unlike = "Settings unlike the first scenario's"
    columns = ("Scenario", "Games", *seed_column, "Players", "Seats", unlike, "Also called")
    return DataTable("scenarios", "Every scenario played", columns, tuple(rows), detail=True)


def _rules(settings: Mapping[str, list[Setting]]) -> DataTable:
    rules = {key: versions for key, versions in settings.items() if versions[0].group == "rules"}
    rules = {key: versions for key, versions in rules.items() if not key.startswith(CUSTOM_RULES)}
    varied = any(len(_values(versions)) > 1 for versions in rules.values())
    rows = []
    for key, versions in rules.items():
        first, *others = _values(versions)
        also = [_joined(others)] if varied else []
        rows.append((key.removeprefix("rules."), first, *also, versions[0].meaning))
    columns = ("Rule", "Value", *(["Also played"] if varied else []), "Meaning")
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
        rows.append((key, _joined(_values(versions)), first.unit, plausible, origin, first.meaning))
    columns = ("Assumption", "Value", "Unit", "Plausible range", "Origin", "Meaning")
    return DataTable("assumptions", "Assumptions", columns, tuple(rows))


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
        return "A net that learned to win by practice, and makes every choice"
    if policy == POLICIES.get(name):
        return POLICY_SUMMARIES[name]
    scored = f". Its options are scored by the plugin's function {quoted(policy.function)}"
    return "Defined for this run" + scored * bool(policy.function)


def _weights(policy: Policy) -> str:
    # A net reads none of a script's weights, and keeps them blank.
    usual = (Policy() if policy.weights else POLICIES[DEFAULT_POLICY]).model_dump(mode="json")
    own = policy.model_dump(mode="json", exclude={"weights", "function"})
    return ", ".join(f"{key}={show_value(v)}" for key, v in own.items() if v != usual[key])
