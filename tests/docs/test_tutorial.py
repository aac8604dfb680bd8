"""docs/tutorial.md, run as it is written and checked against what its commands answer."""

import re
from pathlib import Path

import paletti_sim

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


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

    def check_quotes(self, printed):
        quoted = [
            " ".join(line.split()) for block in self.blocks("text") for line in block.splitlines()
        ]
        assert quoted
        assert [line for line in quoted if line not in " ".join(printed.split())] == []


def test_the_tutorial_states_what_its_commands_answer(paletti, monkeypatch):
    # The page quotes nothing that rests on adapted players.
    monkeypatch.setattr("paletti_sim.searches.training.adapting.ADAPTING_GAMES", 256)
    steps = map(Step, PAGE.split("\n## "))
    opening, install, printed, idea, checked, search, copy, decision = steps
    assert opening.commands == install.commands == idea.commands == decision.commands == []

    with monkeypatch.context() as patch:
        patch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
        card, replay = map(paletti.text, printed.commands)
        printed.check_quotes(card)
        assert "nobody wins" in " ".join(replay.lower().split())
        assert Path("game.html").exists()

        idea.save("idea.toml")
        checked.check_quotes(*map(paletti.text, checked.commands))

        (answer,) = map(paletti.text, search.commands)
        search.check_quotes(answer)
        found = paletti_sim.open_results("results/search").to_dict()
        assert found["best"]["changes"]["handicaps.adult.weak_hand"]
        assert "too few wins for a child" in " ".join(answer.split())

    kit, check = copy.commands
    paletti.text(kit)
    copy.save("mine/copy.toml", "edition.toml")
    copy.check_quotes(paletti.text(check))
    named = re.findall(r"`((?:results|mine)/\S+)`", PAGE)
    assert named
    assert [name for name in named if not Path(name).exists()] == []
