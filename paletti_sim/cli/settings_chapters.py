"""The settings in words, chapter by chapter: what `paletti settings` and the manual both show."""

from dataclasses import asdict, dataclass, replace

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from paletti_sim.cli.output import TEXT_WIDTH, open_console, print_json
from paletti_sim.scenario.building import DEFAULT_PRESET, build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES, POLICY_SUMMARIES
from paletti_sim.scenario.catalogue import Setting, differences, list_settings
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, CustomRule, Fact
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.keys import BASED_ON, DEFAULT_NAMES
from paletti_sim.scenario.learned import LEARNED_SUMMARIES
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import HOUSE_RULES, PRESETS
from paletti_sim.scenario.text import show_value
from paletti_sim.scenario.weights import SHIPPED


@dataclass(frozen=True)
class SettingEntry:
    key: str
    default: str
    accepts: str
    meaning: str
    unit: str = ""
    plausible: str = ""
    origin: str = ""


@dataclass(frozen=True)
class Chapter:
    """A group of settings. `names` are the words that its keys take, each with its meaning."""

    title: str
    introduction: str
    entries: tuple[SettingEntry, ...]
    names: tuple[tuple[str, str], ...] = ()


def chapters() -> list[Chapter]:
    settings = list_settings()

    def under(section: str) -> tuple[SettingEntry, ...]:
        return tuple(
            _entry(s) for s in settings if s.key.startswith(f"{section}.") and s not in house
        )

    keys = (*(f"rules.{key}" for key in HOUSE_RULES), *(f"pieces.{key}" for key in PIECE_SET))
    house = [each for each in settings if each.key in keys]
    handicaps = (replace(e, key=e.key.replace(NO_HANDICAP, "NAME")) for e in under("handicaps"))

    preset = SettingEntry(
        "rules.preset", DEFAULT_PRESET, ", ".join(PRESETS), "The description of the game to follow"
    )
    return [
        Chapter(
            "The table", "Who plays.", tuple(_entry(s) for s in settings if s.group == "table")
        ),
        Chapter(
            "Rules",
            "A switch that you give beats the preset, wherever the preset is named.",
            (preset, *under("rules")),
            tuple((name, _preset_summary(name)) for name in PRESETS),
        ),
        Chapter(
            "House rules",
            "None of these is printed, and nor is first_holder_topples=runner-up. They are ours, "
            "for designers to try.",
            tuple(map(_entry, house)),
        ),
        Chapter(
            "Handicaps",
            "Help for one player, named as the third part of a seat: tactician:child:NAME.",
            (_based_on("handicaps", [NO_HANDICAP]), *handicaps),
        ),
        Chapter(
            "Custom rules",
            "A rule of your own needs when and then. Its conditions are FACT, not FACT or "
            f"FACT OP NUMBER, and the facts are {', '.join(Fact.words())}. Any setting, and any "
            "rule, applies at one count alone under with_players.2, 3 or 4.",
            tuple(
                replace(_entry(s), accepts="text") if s.key.endswith(".text") else _entry(s)
                for s in list_settings(Scenario(custom_rules={"NAME": CustomRule()}))
                if s.key.startswith(CUSTOM_RULES)
            ),
        ),
        Chapter(
            "Assumptions: pieces",
            "No dimensions are published. To measure a real copy, run: paletti calibrate --kit DIR",
            under("pieces"),
        ),
        Chapter(
            "Assumptions: effort",
            "How much each action disturbs the tower. If hand_model is constant, the other keys "
            "here decide nothing, and nor do friction, fit_mm and each jolt.",
            under("effort"),
        ),
        Chapter("Assumptions: timing", "These set the clock and decide nothing.", under("timing")),
        Chapter(
            "Assumptions: hands",
            "Skill, apart from strategy. A new name defines hands of your own.",
            (_based_on("hands", list(HANDS)), *under("hands")),
        ),
        Chapter(
            "Policies",
            "Weights put a value on every option, and a player takes the best. "
            "A new name defines a policy of your own, and so does each function of --plugin. "
            f"A default is that of {DEFAULT_POLICY}; built-in policies that differ follow it. "
            "A learned policy reads only weights, whim and without.",
            (_based_on("policies", [*POLICIES, *SHIPPED]), *_weights(settings)),
            (*POLICY_SUMMARIES.items(), *LEARNED_SUMMARIES.items()),
        ),
    ]


def _entry(setting: Setting) -> SettingEntry:
    return SettingEntry(
        key=setting.key,
        default=show_value(setting.default),
        accepts=_accepts(setting),
        meaning=setting.meaning,
        unit=setting.unit,
        plausible=_span(setting.plausible) if setting.plausible else "",
        origin=setting.origin or "",
    )


def _accepts(setting: Setting) -> str:
    if setting.choices:
        return ", ".join(setting.choices)
    if isinstance(setting.default, str) and setting.group == "policies":
        return "a file's path" if setting.key.endswith(".weights") else "a function's name"
    if setting.limits is None:
        return "a list"
    return _span(setting.limits) + (" each" if isinstance(setting.default, list) else "")


def _span(ends: tuple[float, float]) -> str:
    return f"{show_value(ends[0])} to {show_value(ends[1])}"


def _based_on(section: str, built_in: list[str]) -> SettingEntry:
    accepts = f"{', '.join(built_in)} or your own"
    meaning = "Where the values that you do not give come from"
    return SettingEntry(f"{section}.NAME.{BASED_ON}", DEFAULT_NAMES[section], accepts, meaning)


def _weights(settings: list[Setting]) -> list[SettingEntry]:
    """List one entry for each weight, with its value in every built-in policy."""
    entries = []
    for setting in settings:
        if setting.key.startswith(f"policies.{DEFAULT_POLICY}."):
            weight = setting.key.rpartition(".")[2]
            key = f"policies.NAME.{weight}"
            entries.append(
                SettingEntry(
                    key, _defaults(weight), _accepts(setting), setting.meaning, setting.unit
                )
            )
    return entries


def _defaults(weight: str) -> str:
    """Word a weight's built-in values, as in `12 (random 0; greedy, saboteur 6)`."""
    names_by_value: dict[str, list[str]] = {}
    for name, policy in POLICIES.items():
        value = policy.model_dump(mode="json")[weight]
        names_by_value.setdefault(show_value(value), []).append(name)
    usual = next(value for value, names in names_by_value.items() if DEFAULT_POLICY in names)
    del names_by_value[usual]
    others = "; ".join(f"{', '.join(names)} {value}" for value, names in names_by_value.items())
    return f"{usual} ({others})" if others else usual or "none"


def _preset_summary(name: str) -> str:
    changes = differences(build_scenario(), build_scenario({"rules": name}))
    switches = [f"{key.partition('.')[2]}={show_value(new)}" for key, (_, new) in changes.items()]
    return ", ".join(switches) or "The defaults below"


def print_settings_json() -> None:
    listed = [asdict(setting) for setting in list_settings()]
    print_json([{name: row[name] for name in row if name != "value"} for row in listed])


def print_settings() -> None:
    console = open_console()
    console.width = min(console.width, TEXT_WIDTH)
    for chapter in chapters():
        console.print(chapter.title, style="bold")
        console.print(chapter.introduction, style="dim", end="\n\n")
        if chapter.names:
            console.print(Padding(_names(chapter), (0, 0, 1, 2), expand=False))
        for entry in chapter.entries:
            console.print(Text.assemble("  ", (entry.key, "cyan"), f" = {entry.default}"))
            console.print(Padding(_explanation(entry), (0, 0, 0, 6), expand=False))
        console.print()
    console.print("Under rules, pieces, effort and timing, the last word of a key is enough:")
    console.print("  paletti run --set upper_supports=2 --set hands.casual.jolt=0.05")


def _names(chapter: Chapter) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for name, summary in chapter.names:
        table.add_row(name, summary)
    return table


def _explanation(entry: SettingEntry) -> Text:
    facts = [
        entry.accepts + (f" ({entry.unit})" if entry.unit else ""),
        f"plausibly {entry.plausible}" if entry.plausible else "",
        entry.origin,
    ]
    return Text.assemble(entry.meaning, "\n", ("; ".join(filter(None, facts)), "dim"))
