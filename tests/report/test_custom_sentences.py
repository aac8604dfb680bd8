from itertools import pairwise, product

import pytest

from paletti_sim.report.custom_sentences import rule_sentence
from paletti_sim.report.rulebook import rulebook_sentence, rulebook_sentences
from paletti_sim.report.templating import template
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.custom_rules import COMPARISONS, CustomRule, Fact, Then, When
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.text import parse_value


def said(when, then, *only_if, **more):
    return rule_sentence(CustomRule(when=when, then=then, only_if=only_if, **more))


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (
            ("abort", "lose", "aborts >= 2", "not has_handicap"),
            "If you give up on any pillar, and that makes at least 2 pillars that you have given "
            "up on in this game, the game ends as if you had toppled the tower, and you cannot "
            "win. This applies only if you have no handicap.",
        ),
        (
            ("build", "win", "score >= 4"),
            "If you have at least 4 points on the top floor, and then you build, you win at once.",
        ),
        (
            ("build", "forbid", "from_floor < 2", "holds_marker"),
            "While you hold the marker, you may not build if the pillar is from the base or blue.",
        ),
        (
            ("proposal", "forbid", "not builds", "players > 1"),
            "You may not claim to be stuck while you have made no builds on this floor.",
        ),
        (
            ("floor", "win", "holds_marker > 1"),
            "This rule never applies, as one of its conditions cannot hold.",
        ),
    ],
)
def test_a_rule_reads_as_a_rulebook_would_have_it(parts, words):
    assert said(*parts) == words


def test_every_event_effect_fact_and_comparison_has_words_of_its_own():
    sentences = [said(when, "win") for when in When if when is not When.BUILD]
    sentences += [said("build", then) for then in Then]
    sentences += [said("build", "lasting-points", amount=amount) for amount in (-1, 1)]
    sentences += [said("abort", "lose", f"{fact.word} == 1") for fact in Fact]
    for fact, sign in product(("turn", "score", "aborts", "top_floor"), COMPARISONS):
        sentences.append(said("abort", "win", f"{fact} {sign} 3"))
    assert len(set(sentences)) == len(sentences)
    assert not set("{}_<>=") & set("".join(sentences))


def test_bonuses_that_differ_only_in_their_points_share_one_sentence():
    def pair(players, bonus):
        seats = ",".join(["greedy:child:kid", *["greedy"] * (players - 1)])
        table = {"players": players, "seats": seats}
        return tuple(build_scenario(table | {"handicaps.kid.bonus": each}) for each in (0, bonus))

    (shared,) = rulebook_sentences(pair(2, 1), pair(3, 4))
    assert "1 point (with 2 players) or 4 points (with 3 players)" in shared
    assert rulebook_sentence(pair(2, 1), pair(3, 0)).endswith(f": {rulebook_sentence(pair(2, 1))}")


def test_every_value_of_every_switch_has_a_sentence_of_its_own():
    other, sentences = template("rulebook.other").partition("{")[0], []
    for key, field in Rules.model_fields.items():
        if isinstance(words := field.json_schema_extra.get("words"), dict):
            tables = [build_scenario({key: parse_value(value)}) for value in words]
            sentences += [rulebook_sentence(pair) for pair in pairwise([tables[-1], *tables])]
    assert len(set(sentences)) == len(sentences) > 30
    assert [each for each in sentences if each.startswith(other)] == []


@pytest.mark.parametrize(("floors", "named"), [(5, "orange and red"), (3, "green and yellow")])
def test_a_sentence_names_the_floors_that_are_in_play(floors, named):
    pair = [build_scenario({"pieces.floors": floors, "upper_supports": each}) for each in (3, 2)]
    assert named in rulebook_sentence(tuple(pair))


def test_a_rule_that_is_added_or_dropped_keeps_its_text_as_typed():
    text = "iPads {off}, <b>or</b> you lose!"
    rule = {"when": "abort", "then": "lose", "text": text}
    plain = build_scenario({})
    ruled = build_scenario({f"custom_rules.mine.{key}": value for key, value in rule.items()})
    assert rulebook_sentence((plain, ruled)) == text
    assert rulebook_sentence((ruled, plain)) == f"Drop this rule: {text}"


@pytest.mark.parametrize(("before", "is_said"), [("no-winner", False), ("wins", True)])
def test_totals_first_take_the_win_from_a_toppler_who_had_it(before, is_said):
    old, new = (build_scenario({"first_holder_topples": each}) for each in (before, "runner-up"))
    assert ("Whoever topples the tower cannot win" in rulebook_sentence((old, new))) == is_said
