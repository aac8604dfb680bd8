"""The keys of a study file, before any scenario is built."""

import tomllib

import pytest

from paletti_sim import BadInputError
from paletti_sim.studies.study_file import parse_study


def question(kind, more=""):
    return f'[[question]]\ntitle = "Well?"\nkind = "{kind}"\n{more}\n'


def test_case_and_quotes_do_not_matter_and_one_value_is_a_list():
    top = 'Games = "AUTO"\nSEED = "7"\nmargin = 5\ngoals = "minutes<=15"\nfloors = 4\n'
    own = 'Starter = ["Culprit", "rotates"]\ngames_in_match = [3, 3]'
    study = parse_study(tomllib.loads(top + question(" Match", own) + question("match")))
    assert (study.games, study.seed, study.margin_percent) == ("auto", 7, 5)
    assert (study.goals, study.shared) == (["minutes<=15"], ({"floors": 4},))
    assert [(each.kind, each.formats) for each in study.questions] == [
        ("match", [(3, "rotates"), (3, "culprit")]),
        ("match", [(None, "rotates")]),
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("weighted = 1", "^weighted must"),
        ("shared = 1", "'shared'"),
        ('title = " "', "the study is empty"),
        ('[[question]]\ntitle = "Well?"', "question 1.*'kind'"),
        ('[[question]]\ntitle = "Well?"\nkind = 3', "question 1: kind must"),
        (question("players"), "Unknown kind"),
        (question("seats", "settings = {}"), "Unknown key 'settings'"),
        (question("seats", "set = 3"), "set must"),
        (question("seats", "learned = true"), "'learned'.*compare, sensitivity"),
        (question("seats", "points = 3"), "'points'.*: sensitivity"),
        (question("seats", 'starter = "rotates"'), "'starter'.*: match"),
        (question("seats", 'variants = { "" = {} }'), "a variant is empty"),
        (question("check", "vary = { floors = [4, 5] }"), "'vary'.*'for_each'"),
        (question("match", "games_in_match = [2, true]"), "games_in_match must.*'true'"),
        (question("match", "games_in_match = []"), "games_in_match must"),
        (question("match", "starter = []"), "starter must"),
        (question("seats") + question("sensitivity", "points = 0"), "question 2: points must"),
        (question("seats") + question("sensitivity", "set = {}"), "question 2: 'set'"),
        (question("sensitivity"), "needs others"),
        (question("seats") + question("sensitivity") * 2, "Keep one"),
        (question("seats") * 51, "at most 50"),
    ],
    ids=lambda given: given[-30:],
)
def test_a_faulty_key_is_named(text, named):
    with pytest.raises(BadInputError, match=named):
        parse_study(tomllib.loads(text))
