"""docs/tutorial.md, run as it is written and checked against what its commands answer."""

import math
import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
ESTIMATE = re.compile(r"\d+\.\d%? \(\d+\.\d to \d+\.\d\)")
NEW_POINTS = "points=[1,2,3]"


class Step:
    """One numbered section of the tutorial: its `paletti` commands and what it says of them."""

    def __init__(self, text):
        scripts = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).replace("\\\n", "")
        self.commands = re.findall(r"^paletti (.*)", scripts, re.MULTILINE)
        self.prose = " ".join(text.split())
        self.estimates = ESTIMATE.findall(self.prose)
        self.verdicts = re.findall(r"\*\*(.*?)\*\*", self.prose)


def estimate(value, low, high, unit=""):
    """A share in percent, as the commands print it: the interval's ends are rounded outwards."""
    low, high = math.floor(1000 * low) / 10, math.ceil(1000 * high) / 10
    return f"{100 * value:.1f}{unit} ({low:.1f} to {high:.1f})"


def first_seat(run):
    seat = run["seats"][0]
    return estimate(seat["share"], seat["low"], seat["high"], "%")


def check_runs(paletti, step):
    """Play a step's runs, whose figures and verdicts it must state in order, and return them."""
    runs = [paletti.json(command) for command in step.commands]
    assert step.estimates == [first_seat(run) for run in runs]
    assert step.verdicts == [run["verdict"] for run in runs]
    return runs


def check_comparison(paletti, step):
    (comparison,) = map(paletti.json, step.commands)
    ranking = comparison["ranking"]
    assert step.estimates == [estimate(**row["seat_gap"]) for row in ranking]
    for row in ranking:
        cells = f"`{row['scenario']}`", estimate(**row["seat_gap"]), row["verdict"]
        assert " | ".join(cells) in step.prose
    best = ranking[0]
    assert best["scenario"] == NEW_POINTS
    (length,) = (effect for effect in best["side_effects"] if effect["metric"] == "minutes")
    assert f"about {length['difference']:.0f} minutes longer" in step.prose


def opening_radius(paletti, scenario, game):
    """The radius of the first pillar moved, and the radii of all the pillars."""
    replay = paletti.json(f"replay results/ideas --scenario {scenario} --game {game}")
    radii = {pillar["id"]: pillar["radius"] for pillar in replay["pillars"]}
    move = next(event for event in replay["events"] if event["kind"] == "move")
    return radii[move["pillar"]], radii.values()


def check_replay(paletti, step):
    (told,) = map(paletti.text, step.commands)
    game = re.search(r"game (\d+)", told, re.IGNORECASE)[1]
    assert NEW_POINTS in Path("pair.html").read_text(encoding="utf-8")
    for scenario, extreme in (("baseline", max), (NEW_POINTS, min)):
        opened_with, radii = opening_radius(paletti, scenario, game)
        assert opened_with == extreme(radii)


def check_report(paletti, step):
    (report,) = map(paletti.json, step.commands)
    assert not report["partial"]
    assert f"`{Path(report['report']).as_posix()}`" in step.prose
    assert NEW_POINTS in Path(report["report"]).read_text(encoding="utf-8")
    assert list(Path("results/ideas/tables").glob("*.csv"))


def check_scorecard(paletti, step):
    (card,) = map(paletti.json, step.commands)
    where = {"table": "adults", "play": "strong", "goal": "length"}
    (cell,) = (each for each in card["cells"] if where.items() <= each.items())
    assert f"over {cell['bound']:.0f} minutes" in step.prose
    assert cell["value"] > cell["printed"]["value"]
    assert step.verdicts == [cell["status"], card["confidence"]]


def test_the_tutorial_states_what_its_commands_answer(paletti):
    steps = map(Step, PAGE.split("\n## "))
    opening, install, few, enough, ideas, doubts, replay, report, decision = steps
    for step in (opening, install):
        assert step.commands == step.estimates == []

    (rough,) = check_runs(paletti, few)
    assert 0.5 < rough["seats"][0]["low"] < 0.55 < rough["seats"][0]["high"]

    (sharp,) = check_runs(paletti, enough)
    assert sharp["folder"] == rough["folder"]
    assert f"is {100 * sharp['seat_gap']['value']:.1f} percentage points" in enough.prose

    check_comparison(paletti, ideas)

    tuned, tuned_with_new_points, _ = check_runs(paletti, doubts)
    assert tuned["seats"][0]["high"] < 0.5
    assert tuned_with_new_points["seat_gap"]["high"] < tuned["seat_gap"]["low"]

    check_replay(paletti, replay)
    check_report(paletti, report)
    check_scorecard(paletti, decision)
