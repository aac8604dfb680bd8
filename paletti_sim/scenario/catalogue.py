"""Every setting as plain data, derived from the declarations, for listings and reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic.fields import FieldInfo

from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Choice, Origin, Range, Section
from paletti_sim.scenario.handicaps import HAND_FACTORS
from paletti_sim.scenario.hands import DERIVED, HANDS, plausible_range
from paletti_sim.scenario.keys import DEFAULT_NAMES, NAMED_SECTIONS, SECTIONS, TABLE_KEYS, Key
from paletti_sim.scenario.learned import ADAPTED
from paletti_sim.scenario.model import Scenario, Seat, show_seat
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.validation import limits_of

Group = Literal["table", "rules", "assumptions", "policies"]

_GROUPS: dict[str, Group] = {
    **dict.fromkeys(TABLE_KEYS, "table"),
    "rules": "rules",
    **dict.fromkeys(("handicaps", *(f"pieces.{name}" for name in PIECE_SET)), "rules"),
    CUSTOM_RULES: "rules",
    "policies": "policies",
}

# Times beyond an end of the plausible range.
_FAR = 1.3


@dataclass(frozen=True)
class Setting:
    """Values are as JSON holds them: words, numbers, switches, lists of those, or None."""

    key: str
    group: Group
    value: Any
    default: Any
    limits: Range | None
    choices: tuple[str, ...] | None
    unit: str
    meaning: str
    plausible: Range | None
    origin: Origin | None


def list_settings(scenario: Scenario | None = None) -> list[Setting]:
    """Every setting of a scenario, the default one if none is given, under its full key.

    One that is measured, or fitted to a log, has that origin and that range.
    """
    scenario = scenario or Scenario()
    return [
        _credit(_describe(key, field, getattr(holder, key[-1])), scenario)
        for key, field, holder in _walk(scenario)
    ]


def decides_nothing(key: str, hand_model: HandModel | str) -> bool:
    """Whether this hand model never reads the setting, so that any value plays the same games."""
    section, name = key.partition(".")[0], key.rpartition(".")[2]
    if HandModel.parse(hand_model) is HandModel.RESERVE:
        return (section, name) == ("hands", "slip")
    if section == "effort":
        return name not in ("hand_model", *HAND_FACTORS)
    return (section, name) in {("hands", "jolt"), ("pieces", "friction"), ("pieces", "fit_mm")}


def differences(a: Scenario, b: Scenario) -> dict[str, tuple[Any, Any]]:
    """Both values of each setting that differs. Hands or a policy that one side lacks are None."""
    first, second = (
        {".".join(key): _plain(getattr(holder, key[-1])) for key, _, holder in walk}
        for walk in (_walk(a, unlike=b), _walk(b, unlike=a))
    )
    pairs = {key: (first.get(key), second.get(key)) for key in first | second}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def changed_rules(before: Scenario, after: Scenario) -> dict[str, Any] | None:
    """Give the new value of each rule and handicap. None if players or assumptions differ too."""
    if _players(before) != _players(after):
        return None
    changes = {}
    for key, (old, new) in differences(before, after).items():
        section = key.partition(".")[0]
        is_unseated = section in NAMED_SECTIONS and None in (old, new)
        if section in ("seats", "handicaps", CUSTOM_RULES) or is_unseated:
            continue
        if (_GROUPS.get(section) or _GROUPS.get(key)) != "rules":
            return None
        changes[key] = new
    for one, other in zip(before.seats, after.seats, strict=True):
        had, has = dict(before.handicaps[one.handicap]), after.handicaps[other.handicap]
        changes |= {f"handicaps.{other.handicap}.{k}": value for k, value in has if value != had[k]}
    was, now = (
        {name: rule.substance for name, rule in each.live_rules.items()} for each in (before, after)
    )
    names = (name for name in was | now if was.get(name) != now.get(name))
    return changes | {f"{CUSTOM_RULES}.{name}": after.live_rules.get(name) for name in names}


def _players(table: Scenario) -> list[tuple[str, str]]:
    """A net that has practised a rule is still the same player."""
    return [(seat.policy.removesuffix(ADAPTED), seat.hands) for seat in table.seats]


def _walk(
    scenario: Scenario, unlike: Scenario | None = None
) -> Iterator[tuple[Key, FieldInfo, Section]]:
    """Every setting, less those of any hands, policy or handicap that is the same in `unlike`."""
    for name in TABLE_KEYS:
        yield (name,), Scenario.model_fields[name], scenario
    for section, kind in SECTIONS.items():
        for name, field in kind.model_fields.items():
            yield (section, name), field, getattr(scenario, section)
    for section, kind in NAMED_SECTIONS.items():
        for owner, holder in getattr(scenario, section).items():
            if unlike is not None and getattr(unlike, section).get(owner) == holder:
                continue
            for name, field in kind.model_fields.items():
                yield (section, owner, name), field, holder


def _describe(key: Key, field: FieldInfo, value: object) -> Setting:
    extra = field.json_schema_extra
    facts: dict[str, Any] = extra if isinstance(extra, dict) else {}
    default, origin = field.default, facts.get("origin")
    plausible = (facts["plausible"][0], facts["plausible"][1]) if "plausible" in facts else None
    group = _GROUPS.get(key[0]) or _GROUPS.get(".".join(key), "assumptions")
    if group == "assumptions" and isinstance(default, Choice):
        origin = "guessed"
    if key[0] in BUILT_IN:
        section, owner, name = key
        built_in = BUILT_IN[section]
        default = getattr(built_in.get(owner, built_in[DEFAULT_NAMES[section]]), name)
        if plausible:
            plausible = plausible_range(owner, name, plausible) if owner in HANDS else None
            origin = "derived" if (owner, name) in DERIVED else origin
    return Setting(
        key=".".join(key),
        group=group,
        value=_plain(value),
        default=_plain(default),
        limits=None if default == () else limits_of(field),
        choices=_choices(default),
        unit=facts["unit"],
        meaning=field.description or "",
        plausible=plausible,
        origin=origin,
    )


def _credit(setting: Setting, scenario: Scenario) -> Setting:
    if plausible := scenario.measured_ranges.get(setting.key):
        return replace(setting, origin="measured", plausible=plausible)
    fit = scenario.calibration
    if fit is None or not fit.fits(setting.key, setting.value):
        return setting
    return replace(setting, origin="fitted", plausible=fit.intervals[setting.key])


def _choices(default: object) -> tuple[str, ...] | None:
    if isinstance(default, Choice):
        return tuple(default.words())
    return ("true", "false") if isinstance(default, bool) else None


def _plain(value: object) -> object:
    if isinstance(value, Choice):
        return value.word
    if isinstance(value, Seat):
        return show_seat(value)
    if isinstance(value, tuple):
        items = [_plain(item) for item in value]
        is_one_kind_of_seat = len(set(value)) == 1 and isinstance(value[0], Seat)
        return items[0] if is_one_kind_of_seat else items
    return value


def odd_pieces(scenarios: Iterable[Scenario]) -> Iterator[str]:
    odd: dict[str, str] = {}
    may_be_diameters = False
    for scenario in {each.pieces: each for each in scenarios}.values():
        for each in list_settings(scenario):
            if each.key.startswith("pieces.") and each.plausible and each.unit in ("mm", "kg/m3"):
                (low, high), name = each.plausible, each.key.removeprefix("pieces.")
                if each.value and not low / _FAR <= each.value <= high * _FAR:
                    odd[name] = f"{name} is {each.value:g}, and plausibly {low:g} to {high:g}"
                    may_be_diameters |= "radius" in name and high < each.value <= 2 * high * _FAR
    if odd:
        doubt = (
            "They may be diameters: a radius is half of one."
            if may_be_diameters
            else "Check their unit."
        )
        yield f"Some values are far outside the plausible range: {'; '.join(odd.values())}. {doubt}"
