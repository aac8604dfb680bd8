import pytest

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.rules import PRESETS, Lifting
from paletti_sim.scenario.variants import cross_variants, parse_values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3, 2", [3, 2]),
        ("True,false", [True, False]),
        ("hand,none", ["hand", "none"]),
        ("[3,2,1],[1,1,1]", [[3, 2, 1], [1, 1, 1]]),
        ("greedy:child,[greedy,random:expert]", ["greedy:child", ["greedy", "random:expert"]]),
        ("2:4:3", [2, 3, 4]),
        ("0.1:0.5:5", [0.1, 0.2, 0.3, 0.4, 0.5]),
        ("1:-1:3", [1, 0, -1]),
        ("0.35,0:1:2", [0.35, 0, 1]),
    ],
)
def test_values_are_lists_and_sweeps(text, values):
    assert parse_values(text) == values


@pytest.mark.parametrize(
    "text", ["", "1,,2", "1:2", "1:2:1", "1:2:0.5", "1:1:3", "1:x:3", "0:inf:3", "0:1:1000000000"]
)
def test_a_malformed_list_or_sweep_is_refused(text):
    with pytest.raises(BadInputError, match="LOW:HIGH:STEPS"):
        parse_values(text)


def test_crossed_variants_start_with_every_first_value():
    variants = cross_variants([], {"upper_supports": [3, 2], "players": parse_values("2:4:3")})
    expected = [(supports, players) for supports in (3, 2) for players in (2, 3, 4)]
    assert list(variants) == [f"upper_supports={s}, players={p}" for s, p in expected]
    assert [(v.rules.upper_supports, len(v.seats)) for v in variants.values()] == expected


def test_a_variant_beats_the_layers_below_it():
    variants = cross_variants([{"points": [9, 9, 9]}], {"points": [[3, 2, 1], [1, 1, 1]]})
    assert variants["points=[1,1,1]"].rules.points == (1, 1, 1)


def test_varying_the_preset_keeps_explicit_switches():
    french = cross_variants([{"lifting": "none"}], {"rules": ["standard", "French"]})[
        "rules=french"
    ]
    assert french.rules.lifting is Lifting.NONE
    assert french.rules.neutral is PRESETS["french"].neutral


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"lifting": ["hook", "HOOK"]}, "same scenario"),
        ({"seats": ["greedy", "greedy:casual"]}, "same scenario"),
        ({"lifting": ["hook"], "rules.lifting": ["hand"]}, "varied twice"),
        ({"lifting": []}, "no values"),
        ({"liftin": ["hook"]}, "Did you mean 'lifting'"),
        ({"players": [4, 5]}, "variant 'players=5'.*from 2 to 4"),
        ({"think_s": range(1000), "pull_s": range(1000)}, "1,000,000 variants"),
    ],
)
def test_senseless_variants_are_refused(vary, message):
    with pytest.raises(BadInputError, match=message):
        cross_variants([], vary)
