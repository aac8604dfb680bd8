"""docs/tutorial.md, run as it is written and checked against what its commands answer."""

import re
from pathlib import Path

import paletti_sim

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def scorecard(text):
    """The printed cells by table and goal. A cell starts where its heading does."""
    lines = text.splitlines()
    header = next(line for line in lines if line.split()[:2] and line.split()[0] == "Table")
    _, *goals = re.finditer(r"\S+", header)
    rows = [line for line in lines if re.match(r" ?2 (adults|family) (careful|strong) ", line)]
    return {
        (row[: goals[0].start()].strip(), goal[0]): re.match(r"\S*", row[goal.start() :])[0]
        for row in rows
        for goal in goals
    }


class Step:
    """One numbered section of the tutorial: its files, its commands and what it says of them."""

    def __init__(self, text):
        self.text = text
        scripts = "".join(self.blocks("sh")).replace("\\\n", "")
        self.commands = re.findall(r"^paletti (.*)", scripts, re.MULTILINE)

    def blocks(self, language):
        return re.findall(rf"```{language}\n(.*?)```", self.text, re.DOTALL)

    def save(self, *names):
        for name, content in zip(names, self.blocks("toml"), strict=True):
            assert f"`{name}`" in self.text
            Path(name).write_text(content, encoding="utf-8")

    def check_scorecard(self, printed):
        (quoted,) = map(scorecard, self.blocks("text"))
        found = scorecard(printed)
        assert quoted
        assert quoted == {cell: found[cell] for cell in quoted}


def test_the_tutorial_states_what_its_commands_answer(paletti, monkeypatch):
    # The page quotes nothing that rests on other assumptions, or on adapted players.
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    monkeypatch.setattr("paletti_sim.experiments.training.adapting.ADAPTING_GAMES", 256)
    steps = map(Step, PAGE.split("\n## "))
    opening, install, printed, idea, checked, search, copy, decision = steps
    assert opening.commands == install.commands == idea.commands == decision.commands == []

    with monkeypatch.context() as patch:
        patch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
        card, replay = map(paletti.text, printed.commands)
        printed.check_scorecard(card)
        assert "nobody wins" in " ".join(replay.lower().split())
        assert Path("game.html").exists()

        idea.save("idea.toml")
        checked.check_scorecard(*map(paletti.text, checked.commands))

        (answer,) = map(paletti.text, search.commands)
        search.check_scorecard(answer)
        found = paletti_sim.open_results("results/search").to_dict()
        assert found["best"]["sentence"] == " ".join(re.findall(r"\n> (.*)", search.text))
        assert [(each["goal"], bool(each["with"])) for each in found["conflicts"]] == [
            ("players", True)
        ]

    kit, check = copy.commands
    paletti.text(kit)
    copy.save("mine/copy.toml", "edition.toml")
    copy.check_scorecard(paletti.text(check))
    named = re.findall(r"`((?:results|mine)/\S+)`", PAGE)
    assert named
    assert [name for name in named if not Path(name).exists()] == []
