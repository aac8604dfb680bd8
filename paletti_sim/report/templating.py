"""Whole sentences from their templates, which are kept together in `sentences/`."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from paletti_sim.estimate.metrics import Metric
from paletti_sim.judge.estimates import Row
from paletti_sim.questions.finding import Quantity, Statement
from paletti_sim.report.numbers import MINUS, amount_of, percent
from paletti_sim.report.wording import capital

ORDINALS = ("first", "second", "third", "fourth")


def template(name: str) -> str:
    """Look up a template by its file and then its keys, as in `seats.advice.met`."""
    file, *keys = name.split(".")
    found: Any = _templates_in(file)
    for key in keys:
        found = found[key]
    return str(found)


class Sentences(Formatter):
    """A row or a quantity is written as its figure, or with `:low`, `:high`, `:limit` or `:seat` as
    that part of it. Its `:size` is rounded, and has no sign. A fraction is a share, a count may
    have a word for 0 after its colon, and a metric is its label or its `:seat`. A list is joined
    with `:and` or `:or`, or else as sentences. `name` words any other fact, which `:bare` leaves
    without its full stop.
    """

    def __init__(self, name: Callable[[Any], str] = str) -> None:
        self._name = name

    def __call__(self, *statements: Statement) -> str:
        return " ".join(capital(self.phrase(each)) for each in statements)

    def phrase(self, statement: Statement) -> str:
        return self.format(template(statement.template), **statement.facts)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Statement):
            return self.phrase(value)
        if isinstance(value, Row | Quantity):
            return _part_of(value, format_spec)
        if isinstance(value, int):
            return f"{value:,}" if value or not format_spec else format_spec
        if isinstance(value, Metric):
            return ORDINALS[value.number - 1] if format_spec == "seat" else value.label
        if isinstance(value, list):
            items = [self.format_field(each, "") for each in value]
            if not format_spec:
                return " ".join(map(capital, items))
            return f" {format_spec} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
        text = percent(value) if isinstance(value, float) else self._name(value)
        return text.removesuffix(".") if format_spec == "bare" else text


def _part_of(row: Row | Quantity, part: str) -> str:
    amount = amount_of(row)
    if isinstance(row, Row) and part == "seat":
        return ORDINALS[row.metric.number - 1]
    if isinstance(row, Row) and part == "limit" and row.acceptable:
        return percent(row.acceptable[1]) if row.metric.is_share else f"{row.acceptable[1]:g}"
    low, high = amount.ends
    size = amount.short.lstrip(f"+{MINUS}")
    return {"": amount.text, "low": low, "high": high, "size": size}[part]


@cache
def _templates_in(file: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"sentences/{file}.toml").read_text("utf-8"))


# For sentences that name no scenario.
say = Sentences()
