"""Settings in the words of the game."""

import re

from paletti_sim.report.plain_words import name_of, phrase_of, rounded
from paletti_sim.scenario.catalogue import list_settings


def test_every_setting_has_plain_words_and_each_choice_its_own():
    for setting in list_settings():
        phrases = [phrase_of(setting.key, choice) for choice in setting.choices or ()]
        assert len(set(phrases)) == len(phrases)
        assert not re.search(r"[_=.]", " ".join([name_of(setting.key), *phrases])), setting.key


def test_a_handicap_is_named_with_whoever_has_it():
    assert phrase_of("handicaps.child.steadied", "true") == "a steadied tower for a child"
    assert phrase_of("handicaps.adult.weak_hand", "false") == "either hand for an adult"


def test_numbers_are_rounded_as_far_as_they_can_still_be_told_apart():
    assert rounded(["0.333333", "0.333366"]) == ["0.3333", "0.3334"]
    assert rounded(["1.23456"]) == ["1.23"]
    assert rounded(["hand", "none"]) == ["hand", "none"]
