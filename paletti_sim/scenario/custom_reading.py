"""Custom rules as people type them, and what to say of one that cannot be played."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from paletti_sim.scenario.custom_rules import (
    CUSTOM_RULES,
    MAX_RULES,
    WITH_AN_AMOUNT,
    CustomRule,
)
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import as_word, fold, parse_value, printable, show_value, unquote
from paletti_sim.scenario.validation import validate

MAX_TEXT_LENGTH = 300
_EXAMPLES = {
    "forbid": 'when = "build", only_if = ["same_floor_as_last"], then = "forbid"',
    "extra-turn": 'when = "floor", then = "extra-turn"',
    **{
        each.word: f'when = "build", only_if = ["points == 1"], then = "{each.word}", amount = 1'
        for each in WITH_AN_AMOUNT
    },
}
_USUAL_EXAMPLE = 'when = "abort", only_if = ["aborts >= 2", "not has_handicap"], then = "lose"'
_SPELLINGS = {
    "\N{GREATER-THAN OR EQUAL TO}": ">=",
    "\N{LESS-THAN OR EQUAL TO}": "<=",
    "\N{NOT EQUAL TO}": "!=",
    "\N{MINUS SIGN}": "-",
    r"(?<![<>=!])=(?!=)": "==",
    r"(?<=[a-z])-(?=[a-z])": "_",
    r"\btrue$": "1",
    r"\bfalse$": "0",
    r"\s*([<>=!]+)\s*": r" \1 ",
    r"\s+": " ",
}


def read_custom_rules(tables: Mapping[str, Mapping[str, Any]]) -> dict[str, CustomRule]:
    """Check each rule, and put them in the order of their names, in which they apply."""
    if len(tables) > MAX_RULES:
        raise BadInputError(
            f"A scenario may have {MAX_RULES} custom rules, and '{sorted(tables)[MAX_RULES]}' is "
            f"one too many. A rule that works: {_USUAL_EXAMPLE}."
        )
    whole = [name for name in tables if "when" in tables[name]]
    for name in tables.keys() - whole:
        for meant in get_close_matches(name, whole, n=1, cutoff=0.8):
            raise BadInputError(f"There is no custom rule '{name}'. Did you mean '{meant}'?")
    return {name: _read(name, tables[name]) for name in sorted(tables)}


def _read(name: str, table: Mapping[str, Any]) -> CustomRule:
    words = {k: re.sub("[ _]", "-", as_word(table[k])) for k in ("when", "then") if k in table}
    needed = ["when", "then", *("amount" for t in WITH_AN_AMOUNT if t.word == words.get("then"))]
    try:
        for key in table.keys() - CustomRule.model_fields.keys():
            known = ", ".join(CustomRule.model_fields)
            raise BadInputError(f"Unknown key '{key[:60]}'. A rule has {known}.")
        if missing := [key for key in needed if key not in table]:
            raise BadInputError(f"It needs '{missing[0]}'.")
        values = {**table, **words, "only_if": _conditions(table.get("only_if", ())), "text": ""}
        rule = validate(CustomRule, values, ())
        return rule.model_copy(update={"text": _text(table.get("text", ""))})
    except BadInputError as error:
        example = _EXAMPLES.get(words.get("then", ""), _USUAL_EXAMPLE)
        raise BadInputError(
            f"In [{CUSTOM_RULES}.{name}]: {error} A rule that works: {example}."
        ) from None


def _conditions(given: object) -> tuple[str, ...]:
    """Take a list, or one text with commas or `and` between its conditions."""
    listed = parse_value(given) if isinstance(given, str) else given
    texts = map(show_value, listed if isinstance(listed, list | tuple) else [listed])
    parts = [part for text in texts for part in re.split(r",(?!\d)|\band\b", fold(text))]
    for pattern, spelling in _SPELLINGS.items():
        parts = [re.sub(pattern, spelling, unquote(part)) for part in parts]
    return tuple(filter(None, map(str.strip, parts)))


def _text(given: object) -> str:
    text = " ".join(given.split()) if isinstance(given, str) else None
    if text is None or len(text) > MAX_TEXT_LENGTH or printable(text) != text:
        raise BadInputError(f"text must be a sentence of at most {MAX_TEXT_LENGTH} characters.")
    return text
