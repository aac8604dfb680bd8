"""The ladder and tips, on made-up games with known answers."""

import pytest

from paletti_sim.questions.ladder import rung_tables
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.weights import SHIPPED
from tests.experiments.folders import find, found, stored, summary_of, templates
from tests.made_up import made_up_rows
from tests.studying import load_study

GAMES = 20_000
LADDER = '[[question]]\ntitle = "Ladder"\nkind = "ladder"\n'
COMPARE = '[[question]]\ntitle = "Lift"\nkind = "compare"\nlearned = true\n'


def planned(tmp_path, questions):
    (tmp_path / "study.toml").write_text(f"players = 2\n{questions}")
    return load_study(tmp_path / "study.toml", {})


def played(tmp_path, questions, rows_of):
    plan = planned(tmp_path, questions)
    return stored(tmp_path / "folder", plan, rows=list(map(rows_of, plan.scenarios.values())))


def first_seat_wins(share, **kinds):
    return made_up_rows(GAMES, 2, shares=[share, 1 - share], **kinds)


@pytest.mark.parametrize(
    ("usual", "others", "tag"),
    [
        (0.6, {}, "Same at every level"),
        (0.5, {}, "Same at every level"),
        (0.6, {"learned-3": 0.4}, "Depends on play"),
        (0.6, {"random": 0.5}, "Depends on play"),
        (0.6, {"learned-2": 0.55}, "Undecided"),
        (0.5, {"learned-2": 0.6}, "Depends on play"),
    ],
)
def test_a_verdict_on_the_seats_holds_only_on_every_rung(tmp_path, usual, others, tag):
    games = played(
        tmp_path, LADDER, lambda s: first_seat_wins(others.get(s.seats[0].policy, usual))
    )
    (ladder,) = find(games).answers
    assert ladder.verdict == tag
    (fields,) = summary_of(games, "study")["ladders"]
    assert [rung["rung"] for rung in fields["rungs"]] == list(rung_tables(build_scenario({})))
    least = min(others.get(name, usual) for name in SHIPPED)
    assert fields["spread"][0]["least"] == pytest.approx(least, abs=0.015)


def test_learned_players_may_not_undo_a_comparison_of_policies(tmp_path):
    with pytest.raises(BadInputError, match="judges changes of rule"):
        planned(tmp_path, COMPARE + 'vary.seats = ["greedy", "tuned"]')


def test_a_tip_needs_every_training_to_lose_without_it(tmp_path):
    losses = {"objecting": (0.05, 0.05, 0.05), "passing": (0.2, 0.2, -0.05), "danger": (0.1,) * 3}

    def rows_of(scenario):
        name, _, denial = scenario.seats[0].policy.partition("-without-")
        share = 0.5 - losses.get(denial, (-0.02,) * 3)[SHIPPED.index(name)]
        rows = made_up_rows(2_000, 2, rotations=2, no_winner=0)
        wins = rows["game"] < share * 2_000
        rows["winner"] = 1 + (rows["rotation"] + ~wins) % 2
        return rows

    games = played(tmp_path, '[[question]]\ntitle = "Tips"\nkind = "tips"', rows_of)
    tips = found(games, "tips")
    assert tips.verdict == "2 tips"
    assert templates(tips.answer[::2]) == ["tips.tip.danger", "tips.tip.objecting"]
    worths = [each.facts["loss"].estimate.value for each in tips.answer[1::2]]
    assert worths == pytest.approx([0.1, 0.05])
