"""The study file: its keys, checked and given their types. No scenario is built here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar

from paletti_sim.experiments.matches import MAX_GAMES_IN_MATCH, STARTERS, Format
from paletti_sim.scenario.counts import parse_games
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.keys import INCLUDE, flatten, short_key
from paletti_sim.scenario.layers import Layers
from paletti_sim.scenario.runs import AUTO, MAX_SEED
from paletti_sim.scenario.text import check_name, parse_value, show_value
from paletti_sim.scenario.variants import parse_values
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, MAX_WORLDS
from paletti_sim.studies.kinds import KINDS

Settings = Mapping[str, Any]
Axes = dict[str, list[Any]]
Value = TypeVar("Value")

MAX_QUESTIONS = 50

_STUDY_KEYS = ("title", "games", "seed", "margin", "weighted", "goals", "ignore", "question")
_MATCH_KEYS = ("games_in_match", "starter")
_QUESTION_KEYS = (
    "title",
    "kind",
    "set",
    "for_each",
    "vary",
    "variants",
    "separate_draft",
    "points",
    "learned",
    *_MATCH_KEYS,
)
_KINDS = [name for name, kind in KINDS.items() if kind.in_studies]
_TYPE_NAMES = {str: "text in quotes", dict: "a table", bool: "true or false"}


@dataclass(frozen=True)
class QuestionEntry:
    title: str
    kind: str
    settings: Settings
    for_each: Axes
    vary: Axes
    variants: dict[str, Settings]
    separate_draft: bool
    points: int
    learned: bool
    formats: list[Format]


@dataclass(frozen=True)
class StudyFile:
    title: str | None
    games: int | Literal["auto"] | None
    goals: list[str]
    ignore: list[str]
    seed: int | None
    margin_percent: float | None
    weighted: bool | None
    shared: Layers
    questions: tuple[QuestionEntry, ...]


def read_study(file: Path | None, layers: Layers) -> StudyFile | None:
    """Read a study from its file's own layer, which follows those that it includes."""
    if file is None:
        return None
    try:
        study = parse_study(layers[-1])
    except BadInputError as error:
        raise BadInputError(f"{file}: {error}") from None
    return replace(study, shared=(*layers[:-1], *study.shared))


def parse_study(document: Mapping[str, Any]) -> StudyFile:
    own = {_tidy(key): value for key, value in document.items() if _tidy(key) in _STUDY_KEYS}
    shared = {key: value for key, value in document.items() if _tidy(key) not in _STUDY_KEYS}
    _check_shared(shared)
    return StudyFile(
        title=_title(own, "the study") if "title" in own else None,
        games=_games(show_value(own["games"])) if "games" in own else None,
        goals=_texts(own, "goals"),
        ignore=_texts(own, "ignore"),
        seed=_seed(own["seed"]) if "seed" in own else None,
        margin_percent=_margin(own["margin"]) if "margin" in own else None,
        weighted=_typed(own, "weighted", False) if "weighted" in own else None,
        shared=(shared,),
        questions=_questions(own.get("question", [])),
    )


def _games(written: str) -> int | Literal["auto"]:
    return "auto" if _tidy(written) == AUTO else parse_games(written)


def _texts(table: Settings, key: str) -> list[str]:
    given = table.get(key, [])
    return list(map(show_value, given if isinstance(given, list) else [given]))


def _points(value: object) -> int:
    if type(value) is not int or not 1 <= value <= MAX_WORLDS:
        raise BadInputError(
            f"points must be a whole number from 1 to {MAX_WORLDS:,}, not '{show_value(value)}'."
        )
    return value


def _tidy(word: str) -> str:
    return word.strip().lower()


def _check_shared(shared: Settings) -> None:
    for key, value in shared.items():
        try:
            flatten({key: value})
        except BadInputError:
            if _tidy(key) in _QUESTION_KEYS:
                raise BadInputError(f"'{key}' belongs under a [[question]].") from None
            if get_close_matches(_tidy(key), _STUDY_KEYS, cutoff=0.75):
                raise BadInputError(f"Unknown key '{key}'. {suggest(key, _STUDY_KEYS)}") from None
            raise


def _seed(written: object) -> int:
    value = parse_value(show_value(written))
    if type(value) is not int or not 0 <= value <= MAX_SEED:
        raise BadInputError(
            f"seed must be a whole number from 0 to {MAX_SEED}, not '{show_value(value)}'."
        )
    return value


def _margin(written: object) -> float:
    value = parse_value(show_value(written))
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 100:
        raise BadInputError(
            f"margin must be a percentage above 0 and below 100, not '{show_value(value)}'."
        )
    return float(value)


def _questions(entries: object) -> tuple[QuestionEntry, ...]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadInputError("Start each question with the line [[question]], in double brackets.")
    if len(entries) > MAX_QUESTIONS:
        raise BadInputError(f"A study may ask at most {MAX_QUESTIONS} questions.")
    questions = []
    for number, entry in enumerate(entries, 1):
        try:
            questions.append(_question({_tidy(key): value for key, value in entry.items()}))
        except BadInputError as error:
            raise BadInputError(f"In question {number}: {error}") from None
    kinds = [question.kind for question in questions]
    if kinds.count("sensitivity") > 1:
        raise BadInputError("One question of kind 'sensitivity' tries all the others. Keep one.")
    if kinds == ["sensitivity"]:
        raise BadInputError(
            "A question of kind 'sensitivity' needs others, whose verdicts it tries."
        )
    return tuple(questions)


def _question(entry: Settings) -> QuestionEntry:
    for key, value in entry.items():
        if key not in _QUESTION_KEYS:
            raise BadInputError(f"Unknown key '{key}'. {_advise(key, value)}")
    for key in ("title", "kind"):
        if key not in entry:
            raise BadInputError(f"It needs a '{key}'.")
    kind = _tidy(_typed(entry, "kind", ""))
    if kind not in _KINDS:
        raise BadInputError(f"Unknown kind '{kind}'. {suggest(kind, _KINDS)}")
    if "vary" in entry and "variants" in entry:
        raise BadInputError("Give either 'vary' or 'variants', not both.")
    if kind in ("check", "skill", "ladder", "tips") and ("vary" in entry or "variants" in entry):
        raise BadInputError(f"A question of kind '{kind}' has no variants. Use 'for_each'.")
    if "separate_draft" in entry and kind != "seats":
        raise BadInputError("'separate_draft' is only for a question of kind 'seats'.")
    if "learned" in entry and kind not in ("compare", "sensitivity"):
        raise BadInputError(
            "'learned' is only for a question of kind 'compare' or 'sensitivity'. For the seats "
            "among learned players, ask one of kind 'ladder'."
        )
    if kind != "match" and (stray := entry.keys() & set(_MATCH_KEYS)):
        raise BadInputError(f"'{min(stray)}' is only for a question of kind 'match'.")
    if "points" in entry and kind != "sensitivity":
        raise BadInputError(
            "'points' here is only for a question of kind 'sensitivity'. The rule of that name "
            "goes in set = { points = ... }."
        )
    if kind == "sensitivity" and (others := entry.keys() - {"title", "kind", "points", "learned"}):
        raise BadInputError(f"A question of kind 'sensitivity' takes no '{min(others)}'.")

    table: dict[str, Any] = {}
    variants = _typed(entry, "variants", table)
    for label in variants:
        check_name(label, "a variant")
    return QuestionEntry(
        title=_title(entry, "the question"),
        kind=kind,
        settings=_typed(entry, "set", table),
        for_each=_axes(_typed(entry, "for_each", table)),
        vary=_axes(_typed(entry, "vary", table)),
        variants={label: _typed(variants, label, table) for label in variants},
        separate_draft=_typed(entry, "separate_draft", False),
        points=_points(entry.get("points", DEFAULT_WORLDS)),
        learned=_typed(entry, "learned", False),
        formats=_formats(entry),
    )


def _formats(entry: Settings) -> list[Format]:
    """Cross the lengths of a match with its starters. Either may be one value or a list."""
    given: list[Any] = [entry.get("games_in_match"), entry.get("starter", STARTERS[0])]
    lengths, words = (each if isinstance(each, list) and each else [each] for each in given)
    for games in lengths:
        if games is not None and (type(games) is not int or not 1 <= games <= MAX_GAMES_IN_MATCH):
            raise BadInputError(
                f"games_in_match must be a whole number from 1 to {MAX_GAMES_IN_MATCH}, or a list "
                f"of them, not '{show_value(games)[:60]}'."
            )
    chosen = [_tidy(show_value(word)) for word in words]
    for word in set(chosen).difference(STARTERS):
        raise BadInputError(f"Unknown starter '{word[:60]}'. {suggest(word, STARTERS)}")
    return [Format(n, each) for n in dict.fromkeys(lengths) for each in STARTERS if each in chosen]


def _advise(key: str, value: object) -> str:
    if key in (*_STUDY_KEYS, INCLUDE):
        return "Put it at the top of the file, before any [table]."
    try:
        flatten({key: value})
    except BadInputError:
        return suggest(key, _QUESTION_KEYS)
    return f"A question's own settings go in set = {{ {key} = ... }}."


def _title(table: Settings, owner: str) -> str:
    title = _typed(table, "title", "")
    check_name(title, owner)
    return title.strip()


def _typed(table: Settings, key: str, default: Value) -> Value:
    value = table.get(key, default)
    if not isinstance(value, type(default)):
        wanted = _TYPE_NAMES[type(default)]
        raise BadInputError(f"'{key}' must be {wanted}, not '{show_value(value)[:60]}'.")
    return value


def _axes(table: Settings) -> Axes:
    """Each key's values: a list, or text as `--vary` takes it, such as a sweep."""
    axes: Axes = {}
    for key, values in flatten(table).items():
        name = short_key(key)
        if not isinstance(values, list | str) or not values:
            raise BadInputError(f"'{name}' needs a list of values, such as [2, 3, 4].")
        axes[name] = parse_values(values) if isinstance(values, str) else values
    return axes
