"""The rulebooks of a check and their baseline, as a scenario for each number of players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from paletti_sim.scenario.building import DEFAULT_PRESET, build_scenario
from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.keys import PLAYER_COUNTS, PRESET
from paletti_sim.scenario.layers import Layers, assumptions_set, settings_at, stated
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat, parse_seats
from paletti_sim.scenario.pieces import PIECE_SET, Pieces
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.tables import ADULT, family_handicap_names

MAX_RULEBOOKS = 12
Book = dict[int, Scenario]


@dataclass(frozen=True)
class Rulebooks:
    """All share the baseline's assumptions, of which the user set those that are `given`."""

    baseline: Book
    changed: dict[str, Book]
    given: set[str]
    baseline_label: str = ""  # if it is not the printed game

    @property
    def scenarios(self) -> list[Scenario]:
        return [each for book in (self.baseline, *self.changed.values()) for each in book.values()]

    def with_baseline_rules(self, layers: Layers) -> "Rulebooks":
        own = _book(layers, list(self.baseline))
        return replace(
            self, baseline={n: _with_rules_of(own[n], each) for n, each in self.baseline.items()}
        )


def read_rulebooks(
    named: Mapping[str, Layers],
    against: Layers | None = None,
    *,
    counts: Sequence[object] | None = None,
    is_start: bool = False,
) -> Rulebooks:
    """Without `against`, the baseline is the rulebooks' preset as printed. At the start of a
    search, it keeps the rules that are waiting to be tried.
    """
    counts = counts or _counts([*named.values(), *([] if against is None else [against])])
    books = {label: _book(layers, counts) for label, layers in named.items()}
    (first, layers), *others = named.items()
    if against is None:
        baseline = _as_printed(books[first], layers, is_start=is_start)
        for label, own in others:
            if unlike := next(_unlike(baseline, _as_printed(books[label], own)), None):
                raise BadInputError(
                    f"'{first}' and '{label}' differ in {unlike}, so they have no printed game in "
                    "common. Name their baseline with --against FILE. All are then played under "
                    "its assumptions."
                )
    else:
        baseline, layers = _book(against, counts), against
    changed = {
        label: {n: _with_rules_of(each, baseline[n]) for n, each in book.items()}
        for label, book in books.items()
    }
    given = {key for players in baseline for key in assumptions_set(settings_at(layers, players))}
    return Rulebooks(baseline, changed, given)


def _counts(sources: Sequence[Layers]) -> Sequence[object]:
    given = {str(n): n for each in sources if (n := stated(each).get(("players",))) is not None}
    if len(given) > 1:
        raise BadInputError(
            f"These files are for {' and '.join(sorted(given))} players. Choose one number with "
            "--players, or take 'players' out of them."
        )
    return list(given.values()) or PLAYER_COUNTS


def _book(layers: Layers, counts: Sequence[object]) -> Book:
    return {each.players: each for each in (_rulebook(layers, players) for players in counts)}


def _rulebook(layers: Layers, players: object) -> Scenario:
    """Build a scenario that seats only adults, with a family's handicaps as CHILD and ADULT."""
    values = settings_at(layers, players)
    seats = parse_seats(values["seats",]) if ("seats",) in values else ()
    names = {key[1] for key in values if key[0] == "handicaps"}
    own = family_handicap_names(seats, names)
    if unused := names - {*own.values(), *(values[key] for key in values if key[-1] == "based_on")}:
        raise BadInputError(
            f"Only a family has handicaps at these tables, so '{min(unused)}' would go untried. "
            f"Name it handicaps.{CHILD} for the child, or handicaps.{ADULT} for each adult who "
            "plays with a child."
        )
    adults, *others = [*dict.fromkeys(s.hands for s in seats if s.hands != CHILD)] or [
        DEFAULT_HANDS
    ]
    if others:
        raise BadInputError(
            f"These tables seat one kind of adult and a child, so they cannot seat both the hands "
            f"'{adults}' and '{others[0]}'. Take 'seats' out, and give your values under "
            f"[hands.{DEFAULT_HANDS}] for the adults and [hands.{CHILD}] for the child."
        )
    # A handicap that no layer seats would be taken for a slip of the pen.
    seatings = ({"seats": f":{adults}:{name}"} for name in own.values())
    built = build_scenario(*layers, *seatings, {"players": players, "rotate": False})
    for name in (name for name in SHIPPED if name in built.policies):
        if not built.policies[name].weights:
            raise BadInputError(
                f"'{name}' plays the strong tables, but these settings make a script of it. To "
                f'change the learned player, add policies.{name}.based_on = "{name}".'
            )
    handicaps = HANDICAPS | {who: built.handicaps[name] for who, name in own.items()}
    table = (Seat(hands=adults),) * built.players
    return built.model_copy(update={"handicaps": handicaps, "seats": table})


def _as_printed(book: Book, layers: Layers, *, is_start: bool = False) -> Book:
    printed = Scenario(
        rules=build_scenario({"rules": stated(layers).get(PRESET, DEFAULT_PRESET)}).rules
    )
    found = {}
    for players, each in book.items():
        waiting = {n: r for n, r in each.custom_rules.items() if is_start and not r.active}
        found[players] = _with_rules_of(printed.model_copy(update={"custom_rules": waiting}), each)
    return found


def _with_rules_of(rulebook: Scenario, table: Scenario) -> Scenario:
    """Play one scenario's rules, pieces in the box and handicaps under another's assumptions."""
    boxed: Pieces = table.pieces.model_copy(
        update={k: getattr(rulebook.pieces, k) for k in PIECE_SET}
    )
    rules = {key: getattr(rulebook, key) for key in ("rules", "handicaps", "custom_rules")}
    return table.model_copy(update=rules | {"pieces": boxed})


def _unlike(one: Book, other: Book) -> Iterator[str]:
    for players, each in one.items():
        if each.rules != other[players].rules:
            yield "their preset"
        yield from differences(each, other[players])
        if each != other[players]:
            yield "what was measured or fitted"
