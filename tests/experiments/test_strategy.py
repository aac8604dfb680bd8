"""The questions of strategy, put to made-up games whose answers are known."""

import numpy as np
import pytest

from paletti_sim.design.habits import RESTRICTIONS, TRICKS
from paletti_sim.engine.outcome import NULL
from paletti_sim.runner.run import Run
from paletti_sim.scenario.built_in_policies import SCRIPTED_POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.tournament_plan import plan_tournament
from tests.experiments.folders import find, found, prose, stored, summary_of, templates
from tests.made_up import made_up_rows
from tests.studying import load_study

FIELD = ["random", "greedy", "tactician"]
# A player's chance of winning is in proportion to the product of these. Any other is 1.
STRENGTH = {
    "random": 0.25,
    "greedy": 0.5,
    "child": 0.2,
    "expert": 3,
    "never-abort": 0.5,
    "never-propose": 2,
    "topple": 4,
    "lookahead-8": 1.5,
    "lookahead-32": 3,
}
AFTER_A_CHILD = 2
UNUSED = "never-object"
SKILL = '[[question]]\ntitle = "Skill?"\nkind = "skill"\n'


def planted(scenario, games, no_winner=0.1):
    """Every scenario draws the same numbers, as on shared seeds."""
    players = scenario.players
    rows = made_up_rows(games, players, rotations=players, no_winner=no_winner)
    odds = [STRENGTH.get(s.policy, 1) * STRENGTH.get(s.hands, 1) for s in scenario.seats]
    odds[1] *= AFTER_A_CHILD if scenario.seats[0].hands == "child" else 1
    draws = np.random.default_rng(1).random(len(rows))
    player = np.searchsorted(np.cumsum(odds) / sum(odds), draws)
    rows["winner"] = np.where(
        rows["winner"] == NULL, NULL, (player + rows["rotation"]) % players + 1
    )
    if scenario.seats[0].policy in {habit.key for habit in (*RESTRICTIONS, *TRICKS)} - {UNUSED}:
        rows["trace"] += 1
    return rows


def played(folder, plan, games, **kinds):
    rows = [planted(scenario, games, **kinds) for scenario in plan.scenarios.values()]
    return stored(folder, plan, rows=rows)


def pick(entries, **fields):
    (entry,) = (each for each in entries if fields.items() <= each.items())
    return entry


def told(finding):
    """Each habit that an answer tells of, after what it does."""
    pairs = ((each, each.facts["habit"]) for each in finding.answer[1:])
    return [tuple(name.rpartition(".")[2] for name in templates(pair)) for pair in pairs]


def is_near(entry, truth, key="share"):
    """Twice the interval, so that no seed is likely to fail it."""
    return abs(entry[key] - truth) < entry["high"] - entry["low"] < 0.08


@pytest.fixture(scope="module")
def plan():
    return plan_tournament([{"players": 4}], FIELD, [32, 8])


@pytest.fixture(scope="module")
def results(tmp_path_factory, plan):
    return played(tmp_path_factory.mktemp("planted"), plan, 3000)


@pytest.fixture(scope="module")
def summary(results):
    return summary_of(results, "tournament")


@pytest.fixture(scope="module")
def answers(results):
    return {each.question.kind: each.result for each in Answers(Run(results))}


def test_every_policy_meets_every_other_at_each_count_and_nobody_looks_ahead():
    plan = plan_tournament([{"policies": {"bold": {"based_on": "greedy"}}}])
    field = {*SCRIPTED_POLICIES, "learned", "bold"}
    tables = [plan.scenarios[case.scenario] for case in plan.agenda.questions[0].cases]
    met = {(table.players, table.seats[0].policy, table.seats[1].policy) for table in tables}
    assert met == {(count, one, other) for count in (2, 3, 4) for one in field for other in field}
    for scenario in plan.scenarios.values():
        assert (scenario.rotate, scenario.playouts) == (True, 0)
        assert len(set(scenario.seats[1:])) == 1


def test_every_planned_table_is_a_valid_scenario(plan):
    for scenario in plan.scenarios.values():
        assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


def test_only_the_tables_that_look_ahead_have_their_own_number_of_games(plan):
    assert [plan.scenarios[name].playouts for name in plan.own_games] == [8, 32]


def test_payoffs_are_the_planted_shares(summary):
    assert len(summary["payoffs"]) == len(FIELD) ** 2
    for payoff in summary["payoffs"]:
        own, others = (STRENGTH.get(payoff[side], 1) for side in ("deviator", "table"))
        assert is_near(payoff, own / (own + 3 * others))
        assert payoff["no_winner"] / payoff["games"] == pytest.approx(0.1, abs=0.02)


def test_the_ranking_and_the_unbeaten_table_are_found(summary, answers):
    places = [
        (each["policy"], each["best_place"], each["worst_place"]) for each in summary["ranking"]
    ]
    assert places == [("tactician", 1, 1), ("greedy", 2, 2), ("random", 3, 3)]
    assert is_near(summary["ranking"][0], np.mean([4 / 7, 2 / 5, 1 / 4]))
    assert summary["unbeaten"] == [{"players": 4, "table": "tactician"}]
    assert pick(summary["tables"], table="greedy", best_deviator="tactician")["verdict"] == "beaten"
    (first,) = answers["tournament"].answer
    leader = first.facts["style"].facts["policy"]
    assert (answers["tournament"].verdict, leader) == ("One leader", "tactician")


def test_equal_policies_share_their_places(tmp_path):
    plan = plan_tournament([{"players": 2}], ["random", "saboteur", "tactician"])
    ranking = summary_of(played(tmp_path, plan, 500), "tournament")["ranking"]
    assert [(e["best_place"], e["worst_place"]) for e in ranking] == [(1, 2), (1, 2), (3, 3)]


def test_hands_and_choices_buy_what_was_planted(summary, answers):
    (gains,) = summary["gains"]
    assert is_near(gains["hands"], 3 / 6 - 0.2 / 4.2, "difference")
    assert is_near(gains["choices"], 1 / 4 - 0.25 / 3.25, "difference")
    assert (gains["best_policy"], gains["weightier"]) == ("tactician", "hands")
    assert answers["hands"].verdict == "Mostly hands"


def test_the_gain_of_sitting_after_the_child_follows_the_child_round_the_table(summary):
    for position, odds in enumerate((AFTER_A_CHILD, 1, 1), 1):
        assert is_near(pick(summary["after_child"], position=position), odds / 4.2)
    gain = summary["gains"][0]["sitting_after_child"]["difference"]
    assert gain == pytest.approx((AFTER_A_CHILD - 1) / 4.2, abs=0.03)
    assert all(each["high"] < 0.025 for each in summary["child_policies"])


def test_a_rule_that_is_never_used_is_not_called_worthless(summary, answers):
    verdicts = {each["name"]: each["verdict"] for each in summary["restrictions"]}
    assert verdicts[UNUSED] == "too rare to tell"
    assert verdicts["ignore-traps"] == "no difference that matters"
    assert (verdicts["never-abort"], verdicts["never-propose"]) == ("loses", "gains")
    assert told(answers["restricted"]) == [("loses", "never-abort"), ("gains", "never-propose")]
    assert answers["restricted"].verdict == "1 of 6"


def test_a_trick_that_needs_another_rule_breaks_only_that_variant(summary, answers):
    assert is_near(pick(summary["tricks"], name="topple"), 4 / 7 - 1 / 4, "difference")
    assert answers["tricks"].verdict == "Only a variant"
    assert told(answers["tricks"]) == [("gains", "topple")]
    assert answers["tricks"].trust[0] == "open"


def test_that_trick_breaks_a_game_that_has_the_rule(tmp_path):
    plan = plan_tournament([{"players": 2, "first_holder_topples": "wins"}], FIELD[1:])
    assert find(played(tmp_path, plan, 500)).answers[3].verdict == "Breaks"


def test_strength_is_reported_for_each_budget(summary, answers):
    for playouts, truth in ((0, 4 / 7), (8, 1 / 3), (32, 1 / 2)):
        assert is_near(pick(summary["lookahead"], playouts=playouts), truth)
    growth = answers["lookahead"].details[0].facts
    assert (answers["lookahead"].verdict, growth["least"], growth["most"]) == ("Stronger", 8, 32)
    assert growth["change"].estimate.value == pytest.approx(1 / 2 - 1 / 3, abs=0.02)
    assert "tournament.no_yardstick" not in templates(answers["tournament"].method)


@pytest.mark.parametrize(("games", "no_winner"), [(1, 0.1), (5, 1)])
def test_games_that_show_nothing_leave_every_question_undecided(tmp_path, plan, games, no_winner):
    findings = find(played(tmp_path, plan, games, no_winner=no_winner))
    assert {answer.verdict for answer in findings.answers} == {"Undecided"}
    assert {answer.advice.trust.confidence for answer in findings.answers} == {"open"}
    assert not any("nan" in text.split() for text in prose(findings))


@pytest.mark.parametrize("absent", ["greedy:casual among tactician", "tactician:", "topple"])
def test_a_partial_run_claims_nothing_about_what_it_lacks(results, absent):
    names = [name for name in results.scenarios if f", {absent}" not in name]
    partial = results.among(names)
    words = [answer.verdict for answer in find(partial).answers]
    assert words[3 if absent == "topple" else 0] == "Undecided"
    if absent.startswith("greedy"):
        assert not summary_of(partial, "tournament")["unbeaten"]


def study(folder, text, games=None, **overrides):
    (folder / "study.toml").write_text(text, encoding="utf-8")
    return load_study(folder / "study.toml", overrides, games)


def test_the_skill_question_costs_three_scenarios_however_it_is_seated(tmp_path):
    text = SKILL + "for_each = { players = [2, 3, 4] }"
    plan = study(tmp_path, text, 10_000, seats="greedy:expert")
    total = sum(plan.own_games[name] * table.rotations for name, table in plan.scenarios.items())
    assert 29_900 < total <= 30_000
    assert {s.seats[-1] for s in plan.scenarios.values()} == {Seat(policy="greedy", hands="expert")}
    assert {s.players for s in study(tmp_path, text, players=3).scenarios.values()} == {3}


def test_the_skill_question_draws_the_four_players_that_decide_it(tmp_path):
    skill = found(played(tmp_path / "out", study(tmp_path, SKILL), 3000), "skill")
    shares = [point.figure.value for point in skill.views[0].points]
    assert shares == pytest.approx([3 / 6, 1 / 4, 0.2 / 4.2, 0.25 / 3.25], abs=0.03)
    assert (skill.verdict, skill.trust[0], skill.unsettled) == ("Mostly hands", "open", [])


def test_the_skill_question_wants_more_games_at_all_its_tables_together(tmp_path):
    plan = study(tmp_path, SKILL)
    skill = found(played(tmp_path / "out", plan, 10), "skill")
    assert (skill.verdict, skill.unsettled) == ("Undecided", [list(plan.scenarios)])


def test_tables_that_differ_only_in_the_other_players_are_told_apart(tmp_path):
    plan = study(tmp_path, SKILL + 'for_each = { seats = ["greedy", "tuned"] }')
    (answer,) = find(played(tmp_path / "out", plan, 10)).answers
    assert len(answer.charts[0].panels) == 2


def test_no_page_spells_out_the_line_ups_of_lone_players(results):
    assert not find(results).short_labels


def test_the_skill_question_has_no_variants(tmp_path):
    with pytest.raises(BadInputError, match="no variants"):
        study(tmp_path, SKILL + "vary = { players = [2, 3] }")
