"""What the compiler made of the batch entry point, read back from its cache."""

import os
import pickle
import platform
import re
import shutil
import subprocess
from collections import Counter

import pytest
from llvmlite import binding

from paletti_sim.engine.batch import compile_engine
from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.machine.keeping import PACKAGE, cache_folder
from paletti_sim.runner.workers import load_nets

pytestmark = pytest.mark.skipif(
    JIT_IS_OFF or os.environ.get("NUMBA_BOUNDSCHECK") == "1",
    reason="concerns the code that ordinary runs use",
)

ARITHMETIC = re.compile(r"= f(?:add|sub|mul|div) (<\d+ x float>|float)")
LOOSE_ROUNDING = re.compile(
    r"= f(add|sub|mul|div) (fast|contract|reassoc|arcp|afn)|@llvm\.fm(a|ula)"
)
# What a function may call outside the engine: these become instructions, and round alike anywhere.
EXACT_CALL = re.compile(
    r"sqrtf?$|llvm\.(sqrt|fabs|is\.fpclass|abs|ct|[su]m(in|ax)|[su](add|sub|mul)|fsh|vector|masked|mem"
    r"|lifetime|assume|experimental\.noalias)"
)


@pytest.fixture(scope="module")
def cached():
    """The object file, and the optimised LLVM module that it was made from."""
    compile_engine()
    return kept("batch._play_games")


def kept(name):
    if cache_folder() is None:
        pytest.skip("there is no writable cache to read the code from")
    newest = max(cache_folder().rglob(f"{name}-*.code"), key=os.path.getmtime)
    (_, _, (object_file, bitcode)), *_ = pickle.loads(newest.read_bytes()[32:])
    return object_file, binding.parse_bitcode(bitcode)


@pytest.fixture(scope="module")
def functions(cached):
    """The LLVM code of each of the engine's functions, without Python's wrapper."""
    code = {}
    for function in cached[1].functions:
        if name := engine_name(function.name):
            code[name] = code.get(name, "") + str(function)
    return code


@pytest.fixture(scope="module")
def disassembly(cached, tmp_path_factory):
    if platform.machine() != "x86_64" or not shutil.which("objdump"):
        pytest.skip("needs objdump and an x86-64 processor")
    path = tmp_path_factory.mktemp("code") / "engine.o"
    path.write_bytes(cached[0])
    return subprocess.check_output(["objdump", "-d", path], text=True)


def engine_name(symbol):
    """`module.function` from a mangled name, whose parts each follow their length."""
    if not (match := re.match(r"_+ZN11paletti_sim(.*)", symbol)):
        return None
    parts, rest = [], match[1]
    while digits := re.match(r"\d+", rest):
        end = digits.end() + int(digits[0])
        parts.append(rest[digits.end() : end])
        rest = rest[end:]
    return ".".join(parts[-2:])


def outside_calls(code):
    called = re.findall(r'\b(?:call|invoke) [^@\n]*@"?([\w.$]+)', code)
    return {name for name in called if not engine_name(name) and not EXACT_CALL.match(name)}


def test_only_the_exact_margin_allocates():
    sources = (PACKAGE / "engine").rglob("*.py")
    users = [each.stem for each in sources if "@compiled_with_arrays" in each.read_text()]
    assert users == ["patches"]


def test_the_engine_calls_no_library(functions):
    called = set().union(*map(outside_calls, functions.values()))
    assert {name for name in called if not name.startswith("NRT_")} == set()


def test_scripted_games_hold_none_of_the_learned_players_code(functions):
    assert [name for name in functions if name.startswith(("network.", "menu."))] == []


@pytest.mark.parametrize("entry", ["choosing.choose", "practice.practise"])
def test_a_net_plays_and_learns_with_arithmetic_that_rounds_alike_anywhere(entry):
    load_nets(progress=False, to_train=True)
    code = [str(each) for each in kept(entry)[1].functions if engine_name(each.name)]
    assert code
    assert not any(map(LOOSE_ROUNDING.search, code))
    assert {n for each in code for n in outside_calls(each) if not n.startswith("NRT_")} == set()


def test_no_arithmetic_may_be_fused_or_reordered(functions):
    assert [name for name, code in functions.items() if LOOSE_ROUNDING.search(code)] == []


def test_lanes_are_worked_on_at_once_and_not_one_by_one(functions):
    widths = Counter(ARITHMETIC.findall("".join(functions.values())))
    assert widths["<8 x float>"] > 4 * widths["float"]
    assert widths["<16 x float>"] > 0


def test_the_machine_code_has_no_fused_multiply_add(disassembly):
    assert re.search(r"\bv?mulps\b", disassembly)
    assert not re.search(r"\bvfn?m(add|sub)", disassembly)


def test_the_lane_routines_use_the_processors_wide_registers(disassembly):
    if os.environ.get("NUMBA_CPU_NAME") or not binding.get_host_cpu_features().get("avx2"):
        pytest.skip("the code is not for a processor with AVX2")
    wide, narrow = (len(re.findall(rf"vmulps .*%{kind}mm", disassembly)) for kind in ("[yz]", "x"))
    assert wide > 10 * narrow
