import re
from pathlib import Path

import pytest

from paletti_sim.design.plan import stored_study
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.rules import PRESETS, ColourChoice
from paletti_sim.scorecard.asked import tables_in
from paletti_sim.studies.study_plan import built_in_study
from tests.made_up import made_up_manifest
from tests.studying import load_study

ROOT = Path(__file__).parents[2]
QUESTION = '[[question]]\ntitle = "Fair?"\nkind = "seats"\n'
COMPARE = '[[question]]\ntitle = "Other?"\nkind = "compare"\n'


@pytest.fixture
def study(tmp_path):
    def load(text, **overrides):
        path = tmp_path / "study.toml"
        path.write_text(text, encoding="utf-8")
        return load_study(path, overrides)

    return load


def asked(plan, words):
    (question,) = (each for each in plan.agenda.questions if words in each.title)
    return question


def scenarios_of(plan, words):
    return [plan.scenarios[case.scenario] for case in asked(plan, words).cases]


def test_the_built_in_study_plays_until_the_answer_is_known_unless_it_is_given_a_number():
    plan = load_study(None, {})
    assert any(scenario.nets for scenario in plan.scenarios.values())
    own = {name: games for name, games in plan.own_games.items() if name.startswith("skill")}
    assert 0 < sum(games * plan.scenarios[name].rotations for name, games in own.items()) <= 300_000
    assert plan.ceilings.keys() >= plan.scenarios.keys() - own.keys()
    assert not load_study(None, {}, 500).ceilings


def test_a_scenario_that_several_questions_need_is_played_once():
    plan = load_study(None, {})
    needed = [name for question in plan.agenda.questions for name in question.scenario_names]
    tables = (own for question in plan.agenda.questions for own in tables_in(question).values())
    needed += [name for own in tables for table in own for name in table.names]
    assert len(needed) > len(set(needed))
    # The tables of the question on skill are tallied together, so none may stop with a scorecard.
    distinct = {(n.startswith("skill"), s.model_dump_json()) for n, s in plan.scenarios.items()}
    assert len(distinct) == len(set(needed))


def test_the_draft_is_separated_by_the_same_scenario_with_dealt_colours():
    plan = load_study(None, {})
    for case in asked(plan, "Which seat").cases:
        drafted, dealt = plan.scenarios[case.scenario], plan.scenarios[case.without_draft]
        assert dealt.rules.colour_choice is ColourChoice.RANDOM
        assert dealt.model_copy(update={"rules": drafted.rules}) == drafted


def test_a_copy_of_the_built_in_study_is_the_same_study(study):
    assert study(built_in_study()) == load_study(None, {})


def test_options_apply_to_every_scenario_but_a_scorecard_seats_its_own_tables():
    plan = load_study(None, {"seats": "greedy:child", "challenges": "false"})
    check = asked(plan, "Should you print this change?")
    for question in (each for each in plan.agenda.questions[:-1] if each is not check):
        for case in question.cases:
            seats = plan.scenarios[case.scenario].seats[question.kind == "skill" :]
            assert {(seat.policy, seat.hands) for seat in seats} == {("greedy", "child")}

    def names_at(scenario):
        return {name for table in tables_in(check)[scenario] for name in table.names}

    printed = set().union(*(names_at(group.variants[0].scenario) for group in check.groups))
    assert {name for name, each in plan.scenarios.items() if each.rules.challenges} == printed


def test_the_scorecard_of_unchanged_rules_asks_about_the_printed_game():
    assert asked(load_study(None, {"players": 2}), "printed game").kind == "check"


def test_an_option_does_not_undo_what_a_question_compares():
    plan = load_study(None, {"rules": "french"})
    assert all(each.rules == PRESETS["french"] for each in scenarios_of(plan, "Which seat"))
    assert [each.rules for each in scenarios_of(plan, "description")[:3]] == list(PRESETS.values())


def test_an_option_narrows_a_question_that_is_asked_for_each_value():
    plan = load_study(None, {"players": 3})
    assert [scenario.players for scenario in scenarios_of(plan, "Which seat")] == [3]


@pytest.mark.parametrize("own", ["per-floor", "never"])
def test_the_procedure_that_a_study_plays_is_the_baseline_of_the_others(own):
    plan = load_study(None, {"neutral": own})
    alone, usual, procedures = asked(plan, "three-player").groups
    words = [plan.scenarios[name].rules.neutral.word for name in procedures.names]
    assert (words[0], len(words), len(set(words))) == (own, 4, 4)
    assert alone.names == procedures.names[:1]
    assert [plan.scenarios[name].players for name in usual.names] == [4]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("", "needs set"),
        ("set.players = 2\nvariants.other.players = 3", "number of players in 'set'"),
        ("set.players = 2\nvary.friction = [0.2, 0.3]", "must change a rule"),
    ],
)
def test_a_count_needs_fewer_than_four_players_and_variants_of_rules(study, more, message):
    with pytest.raises(BadInputError, match=message):
        study(f'[[question]]\ntitle = "As good?"\nkind = "count"\n{more}')


def test_options_beat_the_shared_settings(study):
    plan = study(f"players = 2\nupper_supports = 2\n{QUESTION}", players=3)
    ((scenario),) = plan.scenarios.values()
    assert (scenario.players, scenario.rules.upper_supports) == (3, 2)


def test_a_scenario_file_has_the_built_in_questions_put_to_it(study):
    plan = study("[hands.casual]\njolt = 0.5")
    *others, sensitivity = plan.agenda.questions
    assert others == list(load_study(None, {}).agenda.questions[:-1])
    assert sensitivity.details["set"] == ["hands.casual.jolt"]
    assert {s.hands["casual"].jolt for s in plan.scenarios.values()} == {0.5}


def test_a_quoted_seed_or_margin_is_read_as_a_number(study):
    plan = study(f'seed = "1234"\nmargin = "2.5"\n{QUESTION}')
    assert (plan.seed, plan.margin_percent) == (1234, 2.5)


def test_a_study_may_give_its_games_seed_and_margin(study):
    plan = study(f'games = "2k"\nseed = 0\nmargin = 5\n{QUESTION}')
    assert (plan.games, plan.seed, plan.margin_percent) == (2000, 0, 5)


def test_text_in_vary_is_a_sweep(study):
    plan = study(COMPARE + 'vary = { hands.casual.jolt = "0.1:0.3:3" }')
    assert [s.hands["casual"].jolt for s in plan.scenarios.values()] == [0.1, 0.2, 0.3]


def test_a_rotated_mixed_table_is_also_asked_which_player_wins(study):
    plan = study(f'players = 2\nseats = ["greedy", "random"]\nrotate = true\n{QUESTION}')
    assert [question.kind for question in plan.agenda.questions] == ["seats", "players"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[questoin]]\nkind = 'seats'", "Did you mean 'question'"),
        ("game = 5", "Did you mean 'games'"),
        ("uper_supports = 2", "Did you mean 'upper_supports'"),
        ("kind = 'seats'", "belongs under a [[question]]"),
        ("[question]\nkind = 'seats'", "double brackets"),
        ("games = -3", "whole number"),
        ("seed = 1.5", "seed must be"),
        ('seed = "soon"', "seed must be"),
        ("seed = true", "seed must be"),
        ("margin = nan", "margin must be"),
        ('margin = "nan"', "margin must be"),
        ("title = 3", "must be text"),
        ("[[question]]\nkind = 'seats'", "needs a 'title'"),
        (QUESTION.replace("seats", "seets"), "Did you mean 'seats'"),
        (QUESTION + "foreach = {}", "Did you mean 'for_each'"),
        (QUESTION + "players = 3", "set = { players"),
        (QUESTION + "games = 3", "top of the file"),
        (QUESTION + "for_each = { players = 3 }", "list of values"),
        (QUESTION + "for_each = { players = [] }", "list of values"),
        (QUESTION + "for_each = { players = [5] }", "In question 1, 'Fair?'"),
        (QUESTION + "set = { neutral = 'each-trun' }", "Did you mean 'each-turn'"),
        (QUESTION + "variants = { a = 3 }", "must be a table"),
        (QUESTION + "vary = { players = [2] }\nvariants = { a = {} }", "not both"),
        (QUESTION + "vary = { friction = '0:1:99', fit_mm = '0:1:99' }", "at most"),
        (COMPARE + "vary = { players = [2] }", "at least two variants"),
        (COMPARE + "separate_draft = true", "only for"),
    ],
)
def test_a_faulty_study_is_refused_with_its_cause(study, text, message):
    with pytest.raises(BadInputError, match=re.escape(message)):
        study(text)


def read_agenda(plan, scenarios):
    return stored_study(made_up_manifest(scenarios, 1, plan=plan))


def test_a_stored_plan_reads_back_as_it_was():
    plan = load_study(None, {})
    assert read_agenda(plan.to_json(), plan.scenarios) == plan.agenda


def test_a_damaged_plan_is_refused():
    plan = load_study(None, {})
    with pytest.raises(BadInputError, match="damaged"):
        read_agenda({"title": "No questions"}, plan.scenarios)
    with pytest.raises(BadInputError, match="needs a scenario"):
        read_agenda(plan.to_json(), dict(list(plan.scenarios.items())[1:]))


def test_the_example_studies_load(study):
    manual = (ROOT / "docs/studies.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    examples += [path.read_text(encoding="utf-8") for path in ROOT.glob("analysis/*.toml")]
    assert len(examples) >= 2
    for example in examples:
        assert len(study(example).scenarios) > 1
