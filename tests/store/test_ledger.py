import pytest

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.report.shortfall import shortfall
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import claim_folder
from tests.made_up import made_up_rows, write_results

NAME, STEP = "search/round-1-step-3", {"best": [0.1, 2], "gain": 0.25}


@pytest.fixture
def results(tmp_path):
    results = write_results(tmp_path, {"a": made_up_rows(10)})
    with claim_folder(tmp_path, results.manifest) as claim:
        claim.ledger.write(NAME, STEP)
        claim.ledger.write("other", {"gain": 0})
    return results


def entry(results, name=NAME):
    return results.path / "ledger" / f"{name}.json"


def test_an_entry_is_read_back_and_can_be_replaced(results):
    assert (results.ledger.read(NAME), results.ledger.read("search/none")) == (STEP, None)
    inode = entry(results).stat().st_ino
    with claim_folder(results.path, results.manifest) as claim:
        claim.ledger.write(NAME, STEP | {"best": (0.1, 2)})
        assert entry(results).stat().st_ino == inode
        claim.ledger.write(NAME, {1: "later"})
    assert results.ledger.read(NAME) == {"1": "later"}
    assert not StoredGames.open(results.path).faults


@pytest.mark.parametrize(
    "damage",
    [
        lambda content, _other: content[:-9],
        lambda content, _other: content.replace(b"0.25", b"0.75"),
        lambda _content, other: other,
        lambda _content, _other: b"[1]",
    ],
)
def test_a_damaged_entry_is_named_and_then_set_aside(results, damage):
    damaged = damage(entry(results).read_bytes(), entry(results, "other").read_bytes())
    entry(results).write_bytes(damaged)
    found = StoredGames.open(results.path)
    assert found.ledger.read(NAME) is None
    assert [(fault.file, fault.kind) for fault in found.faults] == [
        (f"ledger/{NAME}.json", "damaged")
    ]
    assert "steps of a search" in shortfall(Estimates(Estimator(found))).extent
    told = []
    with claim_folder(results.path, results.manifest, told.append):
        assert NAME in told[0]
    assert (results.path / f"set-aside/1/ledger/{NAME}.json").read_bytes() == damaged
    assert not StoredGames.open(results.path).faults


def test_damage_during_a_run_is_not_overwritten(results):
    with claim_folder(results.path, results.manifest) as claim:
        entry(results).write_text("mine")
        claim.ledger.write(NAME, STEP)
    assert (results.path / f"set-aside/1/ledger/{NAME}.json").read_text() == "mine"
    assert results.ledger.read(NAME) == STEP


@pytest.mark.parametrize("name", ["", "../manifest", "/a", "a/b/c", ".hidden"])
def test_a_name_stays_within_the_ledger(results, name):
    with pytest.raises(ValueError, match="cannot name"):
        results.ledger.read(name)
