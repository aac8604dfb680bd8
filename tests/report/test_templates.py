"""The code's statements and the templates in `report/sentences/` name each other."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.judge.pairs import NOTICED
from paletti_sim.judge.status import Status
from paletti_sim.questions.fix import Remedy
from paletti_sim.questions.ladder import rung_tables
from paletti_sim.scenario.policies import TRICKS
from paletti_sim.scorecard.card import Doubt
from tests.made_up import table

PACKAGE = Path(paletti_sim.__file__).parent
NODES = [
    node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def names_in(name, content):
    if isinstance(content, str):
        return [name]
    return [each for key, own in content.items() for each in names_in(f"{name}.{key}", own)]


TEMPLATES = {
    name
    for path in PACKAGE.glob("report/sentences/*.toml")
    for name in names_in(path.stem, tomllib.loads(path.read_text("utf-8")))
}


def patterns(node):
    """The names that an expression may give. What is known only as it runs is a group."""
    match node:
        case ast.Constant(value=text):
            return [re.escape(text)]
        case ast.IfExp(body=one, orelse=other):
            return patterns(one) + patterns(other)
        case ast.JoinedStr(values=[first, *rest]):
            ends = patterns(ast.JoinedStr(rest)) if rest else [""]
            return [start + end for start in patterns(first) for end in ends]
        case ast.BinOp(op=ast.Add(), left=start, right=end):
            return patterns(ast.JoinedStr([start, end]))
        case ast.BinOp(op=ast.Mult(), left=optional):
            return ["", *patterns(optional)]
    return [r"([\w-]+)"]


STATED = {
    pattern
    for node in NODES
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Statement"
    for pattern in patterns(node.args[0])
}


def test_every_statement_names_a_template():
    assert STATED
    assert [p for p in STATED if not any(re.fullmatch(p, name) for name in TEMPLATES)] == []


def test_every_template_is_used():
    """A part of a name that is filled in must be a string of the code, or a member of an enum."""
    words = {node.value for node in NODES if isinstance(node, ast.Constant)}
    words |= {n.id.lower() for n in NODES if isinstance(n, ast.Name) and n.id.isupper()}
    words |= {trick.word for trick in TRICKS}
    words |= set(rung_tables(table()))

    def is_used(name):
        matches = filter(None, (re.fullmatch(pattern, name) for pattern in STATED))
        return any(words.issuperset(match.groups()) for match in matches)

    assert TEMPLATES
    assert sorted(name for name in TEMPLATES if not is_used(name)) == []


@pytest.mark.parametrize(
    ("start", "ends"),
    [
        *((start, Status) for start in ("compare", "compare.within", "players")),
        *((f"{kind}.advice", Status) for kind in ("seats", "players", "course")),
        ("seats.everywhere", Status),
        ("compare.effect", [*NOTICED, "seat_wins", "player_wins"]),
        ("fix", [each.name.lower() for each in Remedy if each is not Remedy.PARTLY]),
        ("fix.advice", [each.name.lower() for each in Remedy]),
        ("cell.says", [trick.word for trick in TRICKS]),
        ("check.trust", Doubt),
        ("ladder.rungs", rung_tables(table())),
    ],
)
def test_every_value_that_is_filled_in_has_its_template(start, ends):
    assert {f"{start}.{end}" for end in ends} - TEMPLATES == set()
