"""Changes of rule as a rulebook would put them, in the sentences of `sentences/rulebook.toml`."""

from collections.abc import Iterator
from typing import Any

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.stakes import rule_matters, setting_matters
from paletti_sim.report.custom_sentences import either, rule_sentence
from paletti_sim.report.plain_words import phrase_of
from paletti_sim.report.templating import ORDINALS, say, template
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, WITH_AN_AMOUNT, CustomRule
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.idle import why_idle
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import FirstHolderTopples, Floor, Rules, WinRule
from paletti_sim.scenario.text import show_value
from paletti_sim.scorecard.tables import HINDRANCES

SIZES = ("thick", "hexagonal", "thin")


def rulebook_sentence(*pairs: tuple[Scenario, Scenario]) -> str:
    return " ".join(rulebook_sentences(*pairs))


def rulebook_sentences(*pairs: tuple[Scenario, Scenario]) -> tuple[str, ...]:
    """Word the changes from each table to its variant. What some counts lack is said by count."""
    found: dict[object, dict[int, Statement | str]] = {}
    for before, after in pairs:
        for change in _changes(before, after):
            # Bonuses that differ only in their points share one sentence.
            if isinstance(change, Statement) and change.facts.keys() == {"who", "points"}:
                alike: object = change.template, change.facts["who"]
            else:
                alike = _text(change)
            found.setdefault(alike, {})[after.players] = change
    everywhere = {after.players for _, after in pairs}
    told = sorted(found.values(), key=lambda own: (-len(own), min(own)))
    unchanged = say(Statement("rulebook.unchanged"))
    return tuple(_by_count(own, everywhere) for own in told) or (unchanged,)


def _by_count(changes: dict[int, Statement | str], everywhere: set[int]) -> str:
    counts, first = sorted(changes), changes[min(changes)]
    if isinstance(first, Statement) and len(set(map(_text, changes.values()))) > 1:
        amounts = [
            say(Statement("rulebook.points_at_count", points=own.facts["points"], count=count))
            for count in counts
            if isinstance(own := changes[count], Statement)
        ]
        first.facts["points"] = either(amounts)
    elif set(counts) != everywhere:
        some = either(list(map(str, counts)))
        return say(Statement("rulebook.at_counts", counts=some, rule=_text(first)))
    return _text(first)


def special_rules(table: Scenario, rotation: int) -> list[str]:
    """Word what is not as in the standard game, with the handicaps by seat, if it can matter."""
    rules = table.rules.model_dump(mode="json")
    usual = Rules().model_dump(mode="json")
    pieces = table.pieces.model_dump(mode="json", exclude_defaults=True)
    found = [(f"rules.{key}", value, "") for key, value in rules.items() if value != usual[key]]
    found += [(f"pieces.{key}", value, "") for key, value in pieces.items() if key in PIECE_SET]
    found += [
        (f"handicaps.{seat.handicap}.{key}", value, f"seat {number}")
        for number, seat in enumerate(table.seating(rotation), 1)
        for key, value in table.handicaps[seat.handicap]
        if value
    ]
    told = [
        say(_handicap(key, value, table, who) if who else _setting(written, value, table))
        for written, value, who in found
        if setting_matters(key := written.rpartition(".")[2], table)
        and not why_idle(written, table)
    ]
    custom = [(name, rule) for name, rule in table.live_rules.items() if rule_matters(rule, table)]
    return [*told, *(f"{quoted(name)}: {_custom(rule, table)}" for name, rule in custom)]


def _text(change: Statement | str) -> str:
    """A custom rule is text already, which may be the user's own."""
    return change if isinstance(change, str) else say(change)


def _changes(before: Scenario, after: Scenario) -> Iterator[Statement | str]:
    if (changes := changed_rules(before, after)) is None:
        return
    for key, value in changes.items():
        if not key.startswith("handicaps."):
            yield _change(key, value, before, after)
    yield from _handicap_changes(before, after)


def _handicap_changes(before: Scenario, after: Scenario) -> Iterator[Statement]:
    """Go by the seats, since a handicap that is taken away leaves no name behind."""
    places: dict[tuple[str, Any], list[int]] = {}
    for place, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        for key, value in after.handicaps[new.handicap]:
            if value != getattr(before.handicaps[old.handicap], key):
                places.setdefault((key, value), []).append(place)
    adults = [place for place, seat in enumerate(after.seats) if seat.hands != CHILD]
    for (key, value), own in places.items():
        others = [place for place in own if place in adults]
        if own != others:
            yield _handicap(key, value, after, "a child")
        if others == adults and 0 < len(adults) < after.players:
            yield _for_adults(key, value, after)
        elif others:
            stronger = "each of the stronger players" if others[1:] else "the stronger player"
            who = stronger if key in HINDRANCES else "the weaker player"
            yield _handicap(key, value, after, who)


def _change(written: str, value: Any, before: Scenario, after: Scenario) -> Statement | str:
    section, _, name = written.partition(".")
    if name == "first_holder_topples" and _stops_toppler_winning(before, after):
        return Statement("rulebook.toppler_loses", rule=_setting(written, value, after))
    if section != CUSTOM_RULES:
        return _setting(written, value, after)
    if value is None:
        return Statement("rulebook.dropped", rule=rule_sentence(before.custom_rules[name]))
    return _custom(value, after)


def _stops_toppler_winning(before: Scenario, after: Scenario) -> bool:
    """The sentence on totals takes for granted that the marker can give no winner."""
    old, new = (side.rules.first_holder_topples for side in (before, after))
    return (old, new) == (FirstHolderTopples.WINS, FirstHolderTopples.RUNNER_UP)


def _custom(rule: CustomRule, table: Scenario) -> str:
    has_totals = _way_to_win(table) in ("runner_up", "most_points")
    if rule.text.strip() or not (has_totals and rule.then in WITH_AN_AMOUNT):
        return rule_sentence(rule)
    return say(Statement(f"rulebook.in_total.{rule.then.name.lower()}", rule=rule_sentence(rule)))


def _handicap(key: str, value: Any, table: Scenario, who: str) -> Statement:
    if isinstance(value, bool):
        return Statement(f"rulebook.handicap.{key}.{show_value(value)}", who=who)
    case = "none" if not value else _way_to_win(table) if key == "bonus" else "some"
    return Statement(f"rulebook.{key}.{case}", who=who, points=counted(value, "point"))


def _for_adults(key: str, value: Any, table: Scenario) -> Statement:
    usual = _handicap(key, value, table, "every adult")
    own = Statement(f"rulebook.adults.{key}.{show_value(bool(value))}", **usual.facts)
    return _or_else(own, Statement("rulebook.adults.other", rule=say(usual)))


def _setting(written: str, value: Any, table: Scenario) -> Statement:
    key, way = written.rpartition(".")[2], _way_to_win(table)
    match key:
        case "seat_bonus":
            shares = [
                Statement("rulebook.seat_bonus.share", place=place, points=counted(own, "point"))
                for place, own in zip(ORDINALS, value[: table.players], strict=False)
                if own
            ]
            way = way if shares else "none"
            return Statement(
                f"rulebook.seat_bonus.{way}", shares=listed([*map(say.phrase, shares)])
            )
        case "points":
            worth = {size: counted(own, "point") for size, own in zip(SIZES, value, strict=True)}
            return Statement("rulebook.points", **worth)
        case "pillars":
            *others, (count, last) = ((n, size) for n, size in zip(value, SIZES, strict=True) if n)
            kinds = [*(f"{n} {size}" for n, size in others), counted(count, f"{last} pillar")]
            return Statement("rulebook.pillars", pillars=listed(kinds))
        case "marker_from":
            return Statement("rulebook.marker_from", floor=value)
    floors = table.pieces.floors
    colours = {"last": Floor(floors).word, "last_but_one": Floor(floors - 1).word}
    own = Statement(f"rulebook.set.{key}.{show_value(value)}", **colours)
    return _or_else(own, Statement("rulebook.other", setting=phrase_of(written, show_value(value))))


def _or_else(own: Statement, general: Statement) -> Statement:
    try:
        template(own.template)
    except KeyError:
        return general
    return own


def _way_to_win(table: Scenario) -> str:
    rule, tie_break = table.rules.win_rule, table.rules.first_holder_topples
    has_totals = rule is WinRule.MARKER and tie_break is FirstHolderTopples.RUNNER_UP
    return (tie_break if has_totals else rule).name.lower()
