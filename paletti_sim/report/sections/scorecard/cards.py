"""A scorecard's advice as a card, and as the sentences behind it."""

from collections.abc import Sequence

from paletti_sim.judge.goals import Company
from paletti_sim.judge.status import Status
from paletti_sim.report.advice import (
    SURVIVES,
    TOO_FEW,
    UNFINISHED,
    Advice,
    Trust,
    depends,
    open_until,
)
from paletti_sim.report.plain_words import name_of
from paletti_sim.report.rulebook import rulebook_sentences
from paletti_sim.report.scenario_files import check_options
from paletti_sim.report.sections.scorecard.cells import cell_clause, figure_of, goal_words, where
from paletti_sim.report.wording import capital, listed, listed_cases, quoted, sentence
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.idle import ONLY_WITH
from paletti_sim.scenario.instruments import MEASURES
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import command_line
from paletti_sim.scorecard.advice import Doubt, Recommendation, Scorecard, leading
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import CHILD

_TO_DO = {
    Recommendation.PRINT: "Print it{only}: {gains}",
    Recommendation.TRADE: "A trade{only}: {gains}, but {losses}",
    Recommendation.LEAVE_OUT: "Leave it out{only}: {losses}",
    Recommendation.OPTIONAL: "Optional{only}: it neither helps nor harms",
}
_TRUSTS = {
    None: SURVIVES,
    Doubt.UNPLAYED: UNFINISHED.trust,
    Doubt.UNFIRED: open_until("look at its conditions"),
    Doubt.FEW_GAMES: open_until("too few games (--games auto plays enough)"),
    Doubt.TRAININGS: depends("how strong players play", "our three differ"),
    Doubt.FLIPS: depends("our guesses", "other hands or pieces can turn it"),
    Doubt.MAY_FLIP: depends("our guesses", "other hands may turn it"),
    Doubt.UNTRIED: open_until("not tried", "with other hands or pieces"),
}
_MOST_NAMED, _MOST_SETTINGS = 3, 10
NO_RULE = Advice("No advice, as no rule is varied", open_until("see its figures"))


def advice_of(cards: Sequence[Scorecard]) -> Advice:
    """Word the card of a question: that of the variant to hear of first."""
    if not cards:
        return NO_RULE
    card = leading(cards)
    text = _of_change(card) if card.is_change else _of_table(card)
    subject = _subject(card) if card.is_change else ()
    figure = figure_of(card.lead) if card.lead and not card.is_unfired else ("", "")
    return Advice(text, _trust(card), *figure, subject=subject)


def told(card: Scorecard, *, has_card: bool = False) -> str:
    """Say what a rulebook mends and harms, or else what it misses."""
    if not card.is_change:
        missed = [cell for cell in card.grounds if cell.own.status is Status.MISSED]
        return " ".join(map(sentence, map(cell_clause, missed[:_MOST_NAMED])))
    parts = [f"{quoted(' '.join(_subject(card)))} {_of_change(card)}."] * (not has_card)
    for effect in (Effect.MENDS, Effect.HARMS):
        if cells := card.shown(effect):
            count = f" {len(cells)} cells, such as" if cells[1:] else ""
            parts.append(f"It {effect}{count} {cell_clause(cells[0])}.")
    return " ".join(parts + ["It has no cost."] * card.is_free)


def fairness(card: Scorecard) -> str:
    """Say with how many players the seats are fair, to careful and to strong adults."""
    statuses: dict[int, dict[str, Status]] = {}
    for cell in card.about("seats").cells:
        if cell.table.company is Company.ADULTS:
            statuses.setdefault(cell.table.players, {})[cell.table.play] = cell.own.status
    counts: dict[str, list[str]] = {}
    for players, own in statuses.items():
        counts.setdefault(_fairness_word(own), []).append(f"{players} players")
    clauses = [f"{word} with {listed_cases(labels)}" for word, labels in counts.items()]
    return f"Seat order is {'; '.join(clauses)}." if clauses else ""


def _subject(card: Scorecard) -> tuple[str, ...]:
    """Word the change. Advice on it is no advice on any of its rules that never fired."""

    def judged(side: Scenario) -> Scenario:
        rules = {n: rule for n, rule in side.custom_rules.items() if n not in card.unfired}
        return side if card.is_unfired else side.model_copy(update={CUSTOM_RULES: rules})

    is_by_count = card.is_whole and not card.is_unfired
    pairs = card.pairs if is_by_count else [(card.sides[0], card.sides[-1])]
    return rulebook_sentences(*((judged(old), judged(new)) for old, new in pairs))


def _fairness_word(statuses: dict[str, Status]) -> str:
    missed = [play for play, status in statuses.items() if status is Status.MISSED]
    if missed:
        return "unfair" + f" in {missed[0]} play" * (len(missed) < len(statuses))
    if Status.OPEN in statuses.values():
        return "not yet known"
    return "borderline" if Status.BORDERLINE in statuses.values() else "fair"


def _of_change(card: Scorecard) -> str:
    if card.is_unfired:
        return f"No verdict: {listed([*map(quoted, card.unfired)])} never fired"
    if card.is_same_game:
        return "It changes nothing" + _here(card)
    gains, losses = (
        _effects(card.shown(effect), effect) for effect in (Effect.MENDS, Effect.HARMS)
    )
    if card.advice:
        ignored = listed([quoted(name.replace("_", " ")) for name in card.aims.ignored])
        only = _counts(card) + f", ignoring {ignored}" * bool(ignored)
        return _TO_DO[card.advice].format(gains=gains, losses=losses, only=only)
    if gains or losses:
        return capital(", but ".join(filter(None, (gains, losses)))) + _here(card)
    is_open = card.may(Effect.MENDS) or card.may(Effect.HARMS)
    return TOO_FEW if is_open else "It neither helps nor harms" + _here(card)


def _of_table(card: Scorecard) -> str:
    if missed := card.with_status(Status.MISSED):
        goals = listed([*dict.fromkeys(quoted(cell.goal.name) for cell in missed)])
        if card.is_whole:
            return f"It misses {len(missed)} of {len(card.cells)} cells, in {goals}"
        return f"It misses {goals}{_here(card, missed)}"
    if not card.cells or card.with_status(Status.OPEN):
        return TOO_FEW
    goals = listed([*dict.fromkeys(quoted(cell.goal.name) for cell in card.cells)])
    if card.with_status(Status.BORDERLINE):
        return f"It meets {goals}, or is borderline{_here(card)}"
    is_helped = any(seat.handicap != NO_HANDICAP for seat in card.sides[0].seats)
    if is_helped and card.about("players").cells:
        return "The handicap works" + _here(card)
    return f"It meets {'every goal' if card.is_whole else goals}{_here(card)}"


def _effects(cells: Sequence[Cell], effect: Effect) -> str:
    words = [*dict.fromkeys(goal_words(cell.goal, effect) for cell in cells)]
    others = "other gains" if effect is Effect.MENDS else "other costs"
    return listed(words if len(words) <= _MOST_NAMED else [*words[: _MOST_NAMED - 1], others])


def _counts(card: Scorecard) -> str:
    """A rule that was tried with some numbers of players is advised for those alone."""
    counts = sorted({cell.table.players for cell in card.cells})
    keys = changed_rules(card.sides[0], card.sides[-1]) or [""]
    is_all = len(counts) == len(PLAYER_COUNTS) or all(
        k.partition(".")[2] in ONLY_WITH for k in keys
    )
    return "" if is_all else f" for {listed([*map(str, counts)])} players only"


def _here(card: Scorecard, cells: Sequence[Cell] = ()) -> str:
    """Name the tables that a part of a scorecard speaks of."""
    if card.is_whole:
        return "" if card.is_change else _counts(card)
    places = [*dict.fromkeys(map(where, cells or card.cells))]
    return f" ({'; '.join(places) if len(places) < _MOST_NAMED else f'{len(places)} tables'})"


def _measurement(key: str) -> str:
    if key.startswith("hands."):
        return f"log games with {key.split('.')[1]} hands"
    readings = {each.setting: name for name, each in MEASURES.items()}
    readings |= {"pieces.density_kg_m3": "all_floors_g", "pieces.fit_mm": "pillar_height_mm"}
    return f"measure {name_of(key)} ({readings[key]})"


def _trust(card: Scorecard) -> Trust:
    if card.doubt in (Doubt.FLIPS, Doubt.MAY_FLIP) and card.to_measure:
        return depends("our guesses", _measurement(card.to_measure))
    if card.doubt is not Doubt.FEW_TABLES:
        return _TRUSTS[card.doubt]
    table = card.sides[-1]
    if any(seat.handicap != NO_HANDICAP and seat.hands != CHILD for seat in table.seats):
        return open_until("only a child's handicap can be checked at all tables")
    settings = check_options(table, card.sides[0].rules)
    if card.has_clauses or settings is None or len(settings) > _MOST_SETTINGS:
        return open_until("to judge all tables, run paletti check on a file of these rules")
    words = [word for setting in settings for word in ("--set", setting)]
    command = command_line(["paletti", "check", *words, *card.aims.options])
    return open_until(f"to judge all tables, run {command}")
