"""Settings in the words of the game."""

import re

from paletti_sim.report.plain_words import name_of, phrase_of, phrases_in
from paletti_sim.scenario.catalogue import list_settings


def test_every_setting_has_plain_words_and_each_choice_its_own():
    for setting in list_settings():
        phrases = [phrase_of(setting.key, choice) for choice in setting.choices or ()]
        assert len(set(phrases)) == len(phrases)
        assert not re.search(r"[_=.]", " ".join([name_of(setting.key), *phrases])), setting.key


def test_labels_are_rounded_or_cut_short_and_a_users_own_are_left():
    long = "seats=[greedy:child,tactician,tactician,tuned]"
    labels = ["friction=0.333333, players=2", "friction=0.333366", "think_s=1.23456", "a=b", long]
    assert phrases_in(labels) == (
        {
            "friction=0.333333": "friction 0.3333",
            "friction=0.333366": "friction 0.3334",
            "players=2": "2 players",
            "think_s=1.23456": "think time 1.23 s",
            long: "line-up 1",
        },
        ["Line-up 1: greedy:child, tactician, tactician, tuned players."],
    )
