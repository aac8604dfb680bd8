"""A study's answers on numbers of players and on variants, on made-up games in worlds."""

import numpy as np
import pytest

from paletti_sim.design.plan import VariantNamed
from paletti_sim.runner.run import Run
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.documents import report_document
from tests.experiments.folders import stored, templates
from tests.made_up import made_up_rows
from tests.studying import load_study

WORLDS, GAMES = 64, 64 * 100
# Made-up players are all alike, so only these goals mean anything.
IGNORE = 'ignore = ["seats", "players", "skill", "tricks", "toppling", "flow", "same_game"]'
COUNT = 'kind = "count"\nset.players = 2'
SENSITIVITY = '\n[[question]]\ntitle = "Sure?"\nkind = "sensitivity"'


def answered(folder, question, no_winner=lambda _: 0.05, longer=lambda _: 0, games=GAMES):
    """Each function gives a scenario's figure. Extra minutes may be by world."""
    path = folder / "study.toml"
    path.write_text(f'{IGNORE}\n[[question]]\ntitle = "Well?"\n{question}')
    plan, rows = load_study(path, {}, games), []
    for table in plan.scenarios.values():
        own = made_up_rows(
            games, table.players, rotations=table.rotations, no_winner=no_winner(table)
        )
        own["minutes"] += np.broadcast_to(longer(table), WORLDS)[own["game"] % WORLDS]
        rows.append(own)
    answers = Answers(Run(stored(folder / "out", plan, rows=rows)))
    return next(iter(answers)).result, report_document(answers)


@pytest.mark.parametrize(
    ("unwon", "told", "worse", "better"),
    [
        ({2: 0.3, 4: 0.05}, "no", ["winner"], []),
        ({2: 0.05, 4: 0.3}, "yes_better", [], ["winner"]),
        ({2: 0.02, 4: 0.06}, "yes", [], []),
    ],
)
def test_a_count_is_as_good_unless_it_falls_further_short(tmp_path, unwon, told, worse, better):
    found, document = answered(tmp_path, COUNT, lambda table: unwon[table.players])
    (count,) = document["counts"]
    assert templates(found.answer) == [f"count.{told}"]
    assert (count["as_good"], count["worse"], count["better"]) == (not worse, worse, better)
    assert count["confidence"] == "firm"
    if worse or better:
        shown = [found.figure.facts[side].estimate.value for side in ("own", "usual")]
        assert shown == pytest.approx([unwon[2], unwon[4]], abs=0.02)


@pytest.mark.parametrize(("unwon", "told"), [(0.13, "on_balance"), (0.3, "no")])
def test_a_gain_outweighs_a_small_loss_but_never_a_grave_one(tmp_path, unwon, told):
    found, _ = answered(
        tmp_path,
        COUNT,
        lambda table: unwon if table.players == 2 else 0.05,
        lambda table: 60 * (table.players == 4),
    )
    assert (found.answer[0].template, len(found.answer)) == (f"count.{told}", 2)


def test_an_answer_that_is_wrong_in_many_worlds_depends(tmp_path):
    slow = 20 * (np.arange(WORLDS) % 4 > 0)
    _, document = answered(
        tmp_path, COUNT, longer=lambda table: slow if table.players == 2 else 20 - slow
    )
    (count,) = document["counts"]
    assert (count["as_good"], count["confidence"]) == (False, "depends")
    assert count["right_in"] == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("unwon", "told"),
    [(0.05, ["variant.advice.print"]), (0.4, ["count.keep", "count.others.leave_out"])],
)
def test_an_alternative_gets_the_advice_of_a_check(tmp_path, unwon, told):
    found, _ = answered(
        tmp_path,
        f'{COUNT}\nvariants.one.two_player = "one-colour"',
        lambda table: unwon if table.rules.two_player.word == "one-colour" else 0.2,
    )
    assert templates(found.advice.facts["said"]) == told


@pytest.mark.parametrize(
    ("second", "warnings"), [('lifting = "none"', []), ("challenges = false", ["variant.together"])]
)
def test_only_variants_that_can_go_together_are_to_be_checked_together(tmp_path, second, warnings):
    variants = f'variants = {{ a = {{}}, b = {{ lifting = "hook" }}, c = {{ {second} }} }}'
    question = f'kind = "compare"\nlearned = true\nset.players = 2\n{variants}'
    found, _ = answered(tmp_path, question)
    assert templates(found.details) == warnings
    assert found.advice.facts["name"] in (VariantNamed("b"), VariantNamed("c"))


@pytest.mark.parametrize(("unwon", "told"), [(0.05, "switch"), (0.4, "keep"), (0.2, "any")])
def test_the_rules_to_play_by_are_those_that_come_closest(tmp_path, unwon, told):
    question = 'kind = "compare"\nset.players = 2\nvary.lifting = ["hand", "hook", "none"]'
    found, _ = answered(
        tmp_path,
        question + SENSITIVITY,
        lambda table: unwon if table.rules.lifting.word == "none" else 0.2,
    )
    assert found.answer[0].template == f"compare.choice.{told}"
    assert (found.rules and "none" in found.rules.scenario) == (True if told == "switch" else None)


def test_few_games_do_not_show_that_the_choice_matters_little(tmp_path):
    question = 'kind = "compare"\nset.players = 2\nvary.lifting = ["hand", "hook", "none"]'
    found, _ = answered(tmp_path, question + SENSITIVITY, lambda _: 0.2, games=WORLDS)
    assert found.answer[0].template == "compare.choice.open"
