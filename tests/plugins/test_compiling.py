import ctypes
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from paletti_sim.plugins.loading import address_of, failure, load
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.features import FEATURES

RICH = """
import statistics
from numba import njit

STEPS = [1, 2.5, 4]
MIDDLE = statistics.median(STEPS)

@njit
def _squash(x):
    return np.tanh(x)

def blend(a, b=2):
    return a * b

def Mine(option):
    return blend(STEPS[option.seat]) + _squash(option["risk"]) + math.sqrt(MIDDLE)
"""
FAILING = """def _share(option):
    return [1.0, 2.0][option.seat] / option.players

def mine(option):
    if option.is_abort:
        raise ValueError("no aborts")
    if option.is_floor:
        return math.log(option.value)
    if option.is_spot:
        return 1e31
    if option.is_build:
        return _share(option)
"""


def option(**features):
    record = np.zeros(1, FEATURES)
    for name, value in features.items():
        record[name] = value
    return record


def score(source, **features):
    load(source, "mine.py")
    call = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)(address_of(source, "mine"))
    record = option(**features)
    return call(record.ctypes.data)


def test_a_function_may_use_helpers_constants_math_and_numpy():
    assert load(RICH, "mine.py").functions == ("mine",)
    load(RICH, "mine.py").prepare("mine")
    assert score(RICH, seat=1, risk=0.5) == pytest.approx(5 + math.tanh(0.5) + math.sqrt(2.5))


def test_a_function_may_rely_on_what_holds_in_every_game():
    source = """def mine(o):
    if o.is_build:
        return math.log(o.points * o.pillars_left * o.turn)
    return math.sqrt(o.players - o.seat) + math.sqrt(1 - o.risk) + 2.0**-o.top_floor
"""
    load(source, "mine.py").prepare("mine")
    assert score(source, players=3, seat=2, top_floor=2) == 2.25


def test_stored_games_can_replay_with_a_function_that_new_games_refuse():
    source = "def mine(o): return 5 ** -o.seat"
    with pytest.raises(BadInputError, match="once compiled"):
        load(source, "mine.py").prepare("mine")
    assert score(source, seat=1) == 0


def test_numbers_are_printed_as_python_prints_them_and_only_in_play(capsys):
    source = """def mine(o):
    print(f"{o.value} {o.risk=:.1%}", str(o.value))
    return 0
"""
    load(source, "mine.py").prepare("mine")
    score(source, value=1.5, risk=0.25)
    assert capsys.readouterr().err == "1.5 o.risk=25.0% 1.5\n"


def test_a_truth_value_is_a_score():
    assert score("def mine(option): return option.is_build", is_build=True) == 1


def test_threads_share_one_compiled_function():
    source = "def mine(option): return option.turn"
    load(source, "mine.py")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(address_of, [source] * 4, ["mine"] * 4))) == 1


def test_source_that_was_not_loaded_is_never_run(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef mine(option): return 0"
    with pytest.raises(BadInputError, match="--plugin"):
        address_of(source, "mine")
    with pytest.raises(BadInputError, match="--plugin"):
        failure(source, "mine", option()[0])
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("features", "words"),
    [
        ({"is_abort": True}, "line 6: 'mine' raised ValueError (no aborts)"),
        ({"is_floor": True, "value": -1}, "line 8: 'mine' raised ValueError"),
        ({"is_spot": True}, "line 10: 'mine' returned 1e+31"),
        ({"is_build": True, "seat": 1}, "line 2: 'mine' raised ZeroDivisionError"),
        ({"is_build": True, "seat": 2, "players": 4}, "line 2: 'mine' raised IndexError"),
        ({"is_duty": True}, "'mine' returned None"),
    ],
)
def test_a_failed_score_is_unusable_silent_and_explained(features, words, capfd):
    assert not abs(score(FAILING, **features)) <= 1e30
    assert capfd.readouterr() == ("", "")
    message = str(failure(FAILING, "mine", option(**features)[0]))
    assert message.startswith("mine.py, line")
    assert words in message
    assert f"{next(iter(features))}=true" in message


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\ndef mine(o)\n  return 1", 2, "not valid Python"),
        ("x = 1\nreturn x", 2, "not valid Python"),
        ("def mine(o): return 1\nimport no_such_module", 2, "ModuleNotFoundError"),
        ("def mine(o): return 1\nraise SystemExit", 2, "SystemExit"),
        ("def _h(o):\n  return o.pionts\ndef mine(o):\n  return _h(o)", 2, "mean 'points'?"),
        ("def mine(o):\n  return o['rsik']", 2, "mean 'risk'?"),
        ("def mine(o):\n  return points", 2, "mean 'o.points'?"),
        ("def mine(o):\n  bonus = 1\n  return bonsu", 3, "mean 'bonus'?"),
        ("def mine(o):\n  return math.sqr(2)", 2, "math has no 'sqr'"),
        ("def mine(o):\n  x = 1\n  return o.value + 'a'", 3, "cannot be compiled"),
        ("D = {1: 2}\ndef mine(o):\n  return D[o.seat]", 3, "'D', a dict"),
        ("def mine(x):\n  return x * x", 2, "name it _mine"),
        ("def mine(o):\n  o.value + 1", 2, "returned None"),
        ("def mine(o):\n  return 'high'", 2, "returned 'high'"),
        ("def mine(o):\n  o.value += 1\n  return o.value", 2, "cannot be changed"),
        ("def mine(o):\n  return np.random.rand()", 2, "played again"),
        ("from random import gauss as g\nX = g(0, 1)\ndef mine(o): return X", 2, "played again"),
        ("from random import *\ndef mine(o):\n  return random()", 2, "played again"),
        ("def _h(n):\n  return 3 ** -n\ndef mine(o):\n  return _h(o.seat)", 2, "3 ** (-n) is 0."),
        ("def mine(o):\n  big = 10 ** (17 + o.players)\n  return big / 1e20", 2, "compiled"),
        ("def mine(o):\n  calm = ~o.is_build\n  return 1.0 * calm", 2, "-2 in Python, but 0"),
        ("def mine(o):\n  if o.turn != 41:\n    x = 2\n  return x", 4, "UnboundLocalError"),
        ("def mine(o):\n  x = math.log(o.risk)\n  return max(x, -9.0)", 2, "ValueError"),
        ("def mine(o):\n  while o.is_floor: pass\n  return 1", 2, "did not return"),
        ("def mine(o): return 1\ndef MINE(o): return 2", 2, "defined on line 1 too"),
        ("def mine(o): return 1\ndef greedy(o): return 2", 2, "built-in policy"),
    ],
)
def test_a_faulty_plugin_is_refused_with_its_line(source, line, words):
    with pytest.raises(BadInputError) as refusal:
        load(source, "mine.py").prepare("mine")
    assert str(refusal.value).startswith(f"mine.py, line {line}: ")
    assert words in str(refusal.value)
    assert "\n" not in str(refusal.value)
