"""Skill, tips and matches are judged world by world, on made-up games."""

import numpy as np
import pytest

from paletti_sim.runner.run import Run
from paletti_sim.scenario.policies import Denial
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.documents import report_document
from tests.experiments.folders import stored, templates
from tests.made_up import made_up_rows
from tests.studying import load_study

WORLDS = 64
IS_ODD = np.arange(WORLDS) % 2 == 1


def games(table, share, each):
    """Two players' games, in which the first player's chance may be by world."""
    rows = made_up_rows(WORLDS * each, 2, rotations=table.rotations, no_winner=0)
    world = rows["game"] % WORLDS
    has_lost = np.random.default_rng(7).random(len(rows)) >= np.broadcast_to(share, WORLDS)[world]
    rows["world"], rows["winner"] = world + 1, 1 + (rows["rotation"] + has_lost) % 2
    return rows


def asked(folder, kind, share_at, each=100, more=""):
    path, question = folder / "study.toml", '[[question]]\ntitle = "Well?"\nkind = "{}"\n'
    path.write_text(f"players = 2\n{question.format(kind)}{more}\n{question.format('sensitivity')}")
    plan = load_study(path, {})
    rows = [games(table, share_at(table), each) for table in plan.scenarios.values()]
    answers = Answers(Run(stored(folder / "out", plan, rows=rows)))
    return next(iter(answers)).result, report_document(answers)


def with_expert(expert):
    """Choices are worth 0.2, and hands whatever the expert wins over 0.4."""

    def share_at(table):
        lone = table.seats[0]
        usual = {"child": 0.4, "expert": expert}.get(lone.hands, 0.5)
        return 0.3 if lone.policy == "random" else usual

    return share_at


@pytest.mark.parametrize(
    ("expert", "verdict", "lead"),
    [(0.9, "Mostly hands", 0.3), (0.4, "Mostly choices", -0.2), (0.6, "Both alike", 0)],
)
def test_what_counts_more_in_every_world_holds(tmp_path, expert, verdict, lead):
    skill, document = asked(tmp_path, "skill", with_expert(expert), each=400)
    (claim,) = document["claims"]
    assert (skill.verdict, skill.unsettled, claim["outcome"]) == (verdict, [], "holds")
    assert claim["value"] == pytest.approx(lead, abs=0.02)


def test_hands_that_count_more_in_half_the_worlds_do_not_win_on_average(tmp_path):
    skill, document = asked(tmp_path, "skill", with_expert(np.where(IS_ODD, 1, 0.45)))
    (claim,) = document["claims"]
    assert document["gains"][0]["hands_over_choices"]["low"] > 0.1
    assert (skill.verdict, skill.advice.template) == ("Undecided", "skill.advice.divided")
    assert (skill.unsettled, claim["outcome"]) == ([], "flips")
    assert claim["holds_in"] == pytest.approx(0.5, abs=0.05)


def test_a_habit_that_pays_only_on_average_makes_no_tip(tmp_path):
    shares = {Denial.DANGER: 0.4, Denial.PASSING: np.where(IS_ODD, 0.1, 0.6)}

    def share_at(table):
        return shares.get(table.policies[table.seats[0].policy].without, 0.55)

    tips, document = asked(tmp_path, "tips", share_at, each=40)
    assert (tips.verdict, tips.answer[0].template) == ("1 tip", "tips.tip.danger")
    assert next(each for each in document["worths"] if each["without"] == "passing")["low"] > 0.1


def test_a_match_whose_favourite_changes_between_worlds_is_unfair(tmp_path):
    shares = np.where(IS_ODD, 0.7, 0.3)
    match, document = asked(tmp_path, "match", lambda _: shares, 300, "games_in_match = 1")
    (matches,) = document["matches"]
    assert (match.verdict, templates(match.answer)[0]) == ("Unfair", "match.changing")
    assert matches["shares"][0]["share"] == pytest.approx(0.5, abs=0.02)
    assert matches["gap"]["gap"] == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize(
    ("expert", "lead", "confidence"),
    [
        (0.9, "claims.skill.hands", "firm"),
        (np.where(np.arange(WORLDS) < 9, 0.4, 0.9), "skill.mostly.hands", "depends"),
    ],
)
def test_the_answer_on_skill_admits_the_worlds_where_it_fails(tmp_path, expert, lead, confidence):
    skill, _ = asked(tmp_path, "skill", with_expert(expert), each=400)
    assert (skill.answer[0].template, skill.trust[0]) == (lead, confidence)


def test_the_child_is_drawn_from_the_scorecards_own_table(tmp_path):
    path, question = tmp_path / "study.toml", '[[question]]\ntitle = "{0}?"\nkind = "{0}"\n'
    path.write_text(
        "players = 2\n" + "".join(map(question.format, ("skill", "check", "sensitivity")))
    )
    plan = load_study(path, {"players": 2})
    rows = [games(t, 0.3 if n.startswith("skill") else 0.2, 20) for n, t in plan.scenarios.items()]
    skill, check, _ = Answers(Run(stored(tmp_path / "out", plan, rows=rows)))
    child = skill.result.answer[-1].facts["child"]
    tables = {cell.table for cell in check.cards[0].cells if cell.table.has_child}
    assert child.scenario in {table.scenario for table in tables if table.play == "careful"}
    assert child.value == pytest.approx(0.2, abs=0.03)
