"""What the compiler made of the batch entry point, read back from numba's cache."""

import os
import pickle
import platform
import re
import shutil
import subprocess

import pytest
from llvmlite import binding

from paletti_sim.engine.batch import compile_engine
from paletti_sim.engine.machine.compiling import JIT_IS_OFF, cache_folder
from paletti_sim.runner.workers import load_nets

pytestmark = pytest.mark.skipif(
    JIT_IS_OFF or os.environ.get("NUMBA_BOUNDSCHECK") == "1",
    reason="concerns the code that ordinary runs use",
)

# The hot loops.
LANE_ROUTINES = (
    "hull.wrap",
    "hull.keep_only",
    "hull.shortlist_for",
    "hull.hull_margins",
    "hull.essential_discs",
    "shape.depths_inside",
    "tower.pillars_under",
    "pulling._survey",
    "eyes.look_at_pulls",
    "eyes.look_at_spots",
    "eyes.look_at_poses",
)
EIGHT_WIDE = re.compile(r"= (f?add|f?sub|f?mul|fdiv|and|xor|[fi]cmp) [a-z ]*<8 x (float|i32)>")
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
    if cache_folder() is None:
        pytest.skip("there is no writable cache to read the code from")
    newest = max(cache_folder().glob("*/batch._play_games-*.nbc"), key=os.path.getmtime)
    (_, _, (object_file, bitcode)), *_ = pickle.loads(newest.read_bytes())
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


def test_only_the_exact_margin_allocates_or_counts_references(functions):
    managing = {name for name, code in functions.items() if "@NRT_" in code}
    assert managing == {"patches.exact_margin"}


def test_the_engine_calls_no_library(functions):
    called = set().union(*map(outside_calls, functions.values()))
    assert {name for name in called if not name.startswith("NRT_")} == set()


def test_scripted_games_hold_none_of_the_learned_players_code(functions):
    assert [name for name in functions if name.startswith(("network.", "menu."))] == []


@pytest.mark.parametrize("entry", ["choosing.choose", "practice.practise"])
def test_a_net_plays_and_learns_with_arithmetic_that_rounds_alike_anywhere(entry):
    load_nets(progress=False, to_train=True)
    newest = max(cache_folder().glob(f"learned-*/*/{entry}-*.nbc"), key=os.path.getmtime)
    (_, _, (_, bitcode)), *_ = pickle.loads(newest.read_bytes())
    code = [str(f) for f in binding.parse_bitcode(bitcode).functions if engine_name(f.name)]
    assert code
    assert not any(map(LOOSE_ROUNDING.search, code))
    assert {n for each in code for n in outside_calls(each) if not n.startswith("NRT_")} == set()


def test_no_arithmetic_may_be_fused_or_reordered(functions):
    assert [name for name, code in functions.items() if LOOSE_ROUNDING.search(code)] == []


def test_the_lane_routines_work_on_eight_numbers_at_once(functions):
    # The loop has most of them inlined, and is built from a turn's code, which has them apart.
    newest = max(cache_folder().glob("*/turn.play_turn-*.nbc"), key=os.path.getmtime)
    (_, _, (_, bitcode)), *_ = pickle.loads(newest.read_bytes())
    turn = binding.parse_bitcode(bitcode)
    functions = {engine_name(each.name): str(each) for each in turn.functions} | functions
    # Which routines are inlined into their callers depends on the compiler and the processor.
    kept = [name for name in LANE_ROUTINES if name in functions]
    assert len(kept) > len(LANE_ROUTINES) / 3
    assert [name for name in kept if not EIGHT_WIDE.search(functions[name])] == []


def test_the_machine_code_has_no_fused_multiply_add(disassembly):
    assert re.search(r"\bv?mulps\b", disassembly)
    assert not re.search(r"\bvfn?m(add|sub)", disassembly)


def test_the_lane_routines_use_the_processors_wide_registers(disassembly):
    if os.environ.get("NUMBA_CPU_NAME") or not binding.get_host_cpu_features().get("avx2"):
        pytest.skip("the code is not for a processor with AVX2")
    _, *pieces = re.split(r"^[0-9a-f]+ <(\S+)>:$", disassembly, flags=re.MULTILINE)
    bodies = zip(map(engine_name, pieces[::2]), pieces[1::2], strict=True)
    is_wide = {name: "%ymm" in body for name, body in bodies if name in LANE_ROUTINES}
    assert is_wide
    assert all(is_wide.values()), is_wide
