"""The study file: its keys, checked and given their types. No scenario is built here.

A field's `description` says what it accepts, in words that finish "KEY must be ...".
"""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.keys import INCLUDE, flatten
from paletti_sim.scenario.layers import Layers
from paletti_sim.scenario.runs import AUTO, MAX_SEED, parse_games
from paletti_sim.scenario.text import check_name, fold, parse_value, show_value
from paletti_sim.studies.kinds import KINDS
from paletti_sim.studies.question_spec import QuestionSpec, Texts, one_of
from paletti_sim.studies.study_scenarios import Settings

Model = TypeVar("Model", bound=Section)

MAX_QUESTIONS = 50

_TAKES = {name: kind.takes for name, kind in KINDS.items() if kind.takes}
_INSTEAD = {
    **dict.fromkeys(("vary", "variants"), " This one has no variants. Use 'for_each'."),
    "learned": " For the seats among learned players, ask one of kind 'ladder'.",
    "points": " The rule of that name goes in set = { points = ... }.",
}
_UNQUOTED = BeforeValidator(lambda given: parse_value(show_value(given)))


class _Entry(QuestionSpec):
    """A question as it is written, which may have only the keys that its kind takes."""

    @model_validator(mode="before")
    @classmethod
    def _has_the_keys_of_its_kind(cls, entry: dict[str, Any]) -> dict[str, Any]:
        for key in (key for key in entry if key not in _QUESTION_KEYS):
            raise BadInputError(f"Unknown key '{key}'. {_advise(key, entry[key])}")
        if not isinstance(entry.get("kind"), str):
            return entry
        kind = one_of(list(_TAKES), "kind", entry["kind"])
        for key in sorted(entry.keys() - {"title", "kind", *_TAKES[kind]}):
            kinds = ", ".join(name for name, keys in _TAKES.items() if key in keys)
            advice = _INSTEAD.get(key, "")
            raise BadInputError(f"'{key}' is only for these kinds of question: {kinds}.{advice}")
        if entry.keys() >= {"vary", "variants"}:
            raise BadInputError("Give either 'vary' or 'variants', not both.")
        return entry | {"kind": kind}


class StudyFile(Section):
    """The top of the file. `shared` has its settings, after those of the files that it includes."""

    title: str | None = Field(None, description="text in quotes")
    games: int | Literal["auto"] | None = None
    seed: Annotated[int | None, _UNQUOTED] = Field(
        None, ge=0, le=MAX_SEED, description=f"a whole number from 0 to {MAX_SEED}"
    )
    margin_percent: Annotated[float | None, _UNQUOTED] = Field(
        None, alias="margin", gt=0, lt=100, description="a percentage above 0 and below 100"
    )
    weighted: bool | None = Field(None, description="true or false")
    goals: Texts = Field([])
    ignore: Texts = Field([])
    questions: tuple[QuestionSpec, ...] = Field((), alias="question")
    shared: Layers = ()

    @field_validator("title")
    @classmethod
    def _title(cls, title: str) -> str:
        check_name(title, "the study")
        return title.strip()

    @field_validator("games", mode="before")
    @classmethod
    def _games(cls, given: object) -> int | str:
        return AUTO if fold(show_value(given)) == AUTO else parse_games(show_value(given))

    @field_validator("questions", mode="before")
    @classmethod
    def _questions(cls, entries: object) -> tuple[QuestionSpec, ...]:
        if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
            raise BadInputError(
                "Start each question with the line [[question]], in double brackets."
            )
        if len(entries) > MAX_QUESTIONS:
            raise BadInputError(f"A study may ask at most {MAX_QUESTIONS} questions.")
        return tuple(
            _validated(_Entry, entry, f"In question {number}: ")
            for number, entry in enumerate(entries, 1)
        )

    @model_validator(mode="after")
    def _has_questions_to_review(self) -> Self:
        reviews = [each.kind for each in self.questions if KINDS[each.kind].reads_others]
        if reviews[1:]:
            raise BadInputError(
                f"One question of kind '{reviews[0]}' tries all the others. Keep one."
            )
        if reviews and not self.questions[1:]:
            raise BadInputError(
                f"A question of kind '{reviews[0]}' needs others, whose verdicts it tries."
            )
        return self


def _accepted(model: type[Section]) -> dict[str, str | None]:
    """Give each key as a file spells it, and what it accepts."""
    return {field.alias or name: field.description for name, field in model.model_fields.items()}


_QUESTION_KEYS = list(_accepted(QuestionSpec))
_STUDY_KEYS = [key for key in _accepted(StudyFile) if key != "shared"]


def read_study(file: Path | None, layers: Layers) -> StudyFile | None:
    """Read a study from its file's own layer, which follows those that it includes."""
    if file is None:
        return None
    try:
        study = parse_study(layers[-1])
    except BadInputError as error:
        raise BadInputError(f"{file}: {error}") from None
    return study.model_copy(update={"shared": (*layers[:-1], *study.shared)})


def parse_study(document: Settings) -> StudyFile:
    own = {key: value for key, value in document.items() if fold(key) in _STUDY_KEYS}
    shared = {key: value for key, value in document.items() if key not in own}
    _check_shared(shared)
    return _validated(StudyFile, own).model_copy(update={"shared": (shared,)})


def _validated(model: type[Model], table: Settings, place: str = "") -> Model:
    """Read a table, or else say in a sentence what is wrong with its first faulty key."""
    try:
        return model.model_validate({fold(key): table[key] for key in table}, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["type"] == "value_error":
        raise BadInputError(f"{place}{fault['ctx']['error']}")
    key, given = str(fault["loc"][0]), show_value(fault["input"])[:60]
    if fault["type"] == "missing":
        raise BadInputError(f"{place}It needs a '{key}'.")
    raise BadInputError(f"{place}{key} must be {_accepted(model)[key]}, not '{given}'.")


def _check_shared(shared: Settings) -> None:
    for key, value in shared.items():
        try:
            flatten({key: value})
        except BadInputError:
            if fold(key) in _QUESTION_KEYS:
                raise BadInputError(f"'{key}' belongs under a [[question]].") from None
            if get_close_matches(fold(key), _STUDY_KEYS, cutoff=0.75):
                raise BadInputError(f"Unknown key '{key}'. {suggest(key, _STUDY_KEYS)}") from None
            raise


def _advise(key: str, value: object) -> str:
    if key in (*_STUDY_KEYS, INCLUDE):
        return "Put it at the top of the file, before any [table]."
    try:
        flatten({key: value})
    except BadInputError:
        return suggest(key, _QUESTION_KEYS)
    return f"A question's own settings go in set = {{ {key} = ... }}."
