import errno
from pathlib import Path

import pytest

from paletti_sim.store.writing import ClaimedFolder

FILES = {
    "key.toml": "[rules]\nuper_supports = 2\n",
    "nan.toml": "[hands.casual]\njolt = nan\n",
    "broken.toml": "players = \n",
    "three.toml": 'players = 3\nseats = ["greedy", "random", "cautious"]\n',
    "study.toml": '[[question]]\ntitle = "Fair?"\nkind = "saets"\n',
    "escape.toml": '[policies."a\\u001b[2J"]\nrisk = 1\n',
}

SHARED_MISTAKES = [
    ("--set uper_supports=2", "Did you mean 'upper_supports'?"),
    ("--set lifting=hok", "Did you mean 'hook'?"),
    ("--set hands.casaul.jolt=0.05", "Did you mean 'casual'?"),
    ("--set upper_supports", "KEY=VALUE"),
    ("--set friction=-1", "pieces.friction must be a number from"),
    ("--set hands.casual.jolt=NaN", "not 'nan'"),
    ("--set hands.casual.jolt=1e300", "jolt must be a number from"),
    ("--set thick_radius_mm=90", "pillars"),
    ("--set base_radius_mm=20", "base"),
    ("--rules frnch", "Did you mean 'french'?"),
    ("--rules french --set rules.preset=rulebook", "both give"),
    ("--seats tactitian", "Did you mean 'tactician'?"),
    ("--seats greedy:exprt", "Did you mean 'expert'?"),
    ("--players 4 --seats greedy,random", "2 seats are given for 4 players"),
    ("--players 5", "from 2 to 4"),
    ("--games -5", "whole number from 1"),
    ("--games 0", "whole number from 1"),
    ("--games 1e30", "whole number from 1"),
    ("--seed -1", "Invalid value for '--seed'"),
    (f"--seed {2**63}", "Invalid value for '--seed'"),
    ("--margin nan", "--margin must be"),
    ("--margin 0", "--margin must be"),
    ("--threads 0", "Invalid value for '--threads'"),
    ("--gmaes 5", "--games"),
    ("--out ''", "--out needs"),
    ("--out key.toml", "key.toml"),
    ("--out key.toml/inside", "key.toml"),
    ("--out .", "not empty"),
    ("key.toml", "Did you mean 'rules.upper_supports'?"),
    ("nan.toml", "not 'nan'"),
    ("broken.toml", "line 1"),
    ("thre.toml", "Did you mean 'three.toml'?"),
    ("three.toml --players 2", "3 seats are given for 2 players"),
    ("escape.toml", r"a\x1b[2j"),
]

OWN_MISTAKES = [
    ("rnu", "Did you mean 'run'?"),
    ("run study.toml", "paletti study"),
    ("study study.toml", "Did you mean 'seats'?"),
    ("compare", "--vary"),
    ("compare --vary lifting", "KEY=VALUE"),
    ("compare --vary lifting=hand", "at least two values"),
    ("compare --vary lifting=hand,hok", "Did you mean 'hook'?"),
    ("compare --vary lifting=hand,Hand", "same scenario"),
    ("compare --vary players=2,3 --vary players=3,4", "varied twice"),
    ("compare --vary friction=0:1", "LOW:HIGH:STEPS"),
    ("compare --vary friction=0:1:100 --vary think_s=1:9:100", "10,000 variants"),
    ("compare three.toml --vary players=3,4", "variant 'players=4'"),
    ("report nowhere", "not a results folder"),
    ("report key.toml", "not a results folder"),
    ("replay nowhere --game 0 --json", "not a results folder"),
    ("replay nowhere --game longets", "Did you mean 'longest'?"),
    ("replay nowhere --game 0:2 --html a.html", "draws one game"),
    ("replay nowhere --scenario a --scenario b --json", "Give --scenario once"),
    ("replay nowhere --scenario a --scenario b --scenario c", "once or twice"),
    ("replay nowhere --game 5:5 --json", "--game must be"),
    ("replay nowhere --game -1 --json", "--game must be"),
    ("replay nowhere --game 0:99999999 --json", "at most"),
]


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def assert_refused(paletti, line, message):
    before = snapshot()
    result = paletti.attempt(line)
    assert result.exit_code == 2
    assert result.stdout == ""
    (complaint,) = result.stderr.splitlines()
    assert complaint.isprintable()
    assert message in complaint
    assert snapshot() == before


@pytest.fixture
def files(paletti):
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("command", ["run", "compare --vary upper_supports=3,2", "study"])
@pytest.mark.parametrize(("options", "message"), SHARED_MISTAKES)
def test_bad_input_gets_one_message_and_nothing_is_written(paletti, command, options, message):
    assert_refused(paletti, f"{command} --games 10 --json {options}", message)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(("line", "message"), OWN_MISTAKES)
def test_each_command_refuses_its_own_bad_input(paletti, line, message):
    assert_refused(paletti, line, message)


@pytest.mark.parametrize(
    "line", ["run --seed 2", "run --players 3", "compare --vary players=4,3", "study"]
)
def test_a_folder_that_holds_a_different_run_is_left_alone(paletti, line):
    paletti.text("run --games 10 --out held")
    assert_refused(paletti, f"{line} --games 10 --out held", "different run")


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "Interrupted"),
        (OSError(errno.ENOSPC, "No space left on device"), 1, "No space left"),
    ],
)
def test_other_failures_have_their_own_status(paletti, monkeypatch, failure, status, message):
    def fail(*_arguments):
        raise failure

    monkeypatch.setattr(ClaimedFolder, "write", fail)
    result = paletti.attempt("run --games 10 --json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_too_many_games_in_all_are_refused_at_once(paletti, tmp_path):
    result = paletti.attempt("study --games 1e9")
    assert result.exit_code == 2
    assert "4,000,000,000 games in all" in result.stderr
    assert not any(tmp_path.iterdir())
