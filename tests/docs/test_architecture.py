"""The page on the architecture quotes the code as it is."""

import re
from pathlib import Path

import paletti_sim

PACKAGE = Path(paletti_sim.__file__).parent
PAGE = (PACKAGE.parent / "docs" / "architecture.md").read_text("utf-8")


def test_its_example_is_the_code_of_a_real_question():
    code, sentences, kind = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
    assert code in (PACKAGE / "questions" / "players.py").read_text("utf-8")
    templates = (PACKAGE / "report" / "sentences" / "players.toml").read_text("utf-8")
    assert set(sentences.splitlines()) <= set(templates.splitlines())
    assert kind in (PACKAGE / "studies" / "kinds.py").read_text("utf-8")


def test_it_has_a_row_for_every_package_and_names_files_that_exist():
    rows = dict(re.findall(r"^\| `(\w+)/` \|.*\| (.*) \|$", PAGE, re.MULTILINE))
    assert rows.keys() == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    files = [PACKAGE / row / name for row in rows for name in re.findall(r"`(.*?)`", rows[row])]
    assert [path for path in files if not path.exists()] == []
