"""Folders that a release stored keep their rows, estimates and replays, and can be added to."""

import json
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from paletti_sim import open_results
from paletti_sim.engine.batch import play_games
from paletti_sim.report.notice import EARLY_LOSERS, EARLY_NETS
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.stored_games import StoredGames
from tests.cli.conftest import Shell
from tests.released.freeze import CASES, rows_digest

ARCHIVES = sorted(Path(__file__).parent.glob("*/*.tar.xz"))
FOLDER = Path("folder")
# The documented keys that hold a point estimate, or a count that one rests on. Intervals are worked
# out again, so that mended statistics reach old folders.
ESTIMATES = {"value", "share", "difference", "games", "wins", "games_changed"}
# Keys that are no longer given, as the changelog says.
WITHDRAWN = {"confirmations", "adapted", "under", "ranges"}
LASTING_GOALS = ("seats", "players", "length", "skill")
IDENTITY = ("scenario", "metric", "seat", "player", "rung")


@pytest.fixture(params=ARCHIVES, ids=lambda path: f"{path.parent.name}/{path.name}")
def released(request, tmp_path, monkeypatch):
    """The case and what its release printed, in a working folder that holds its files."""
    monkeypatch.chdir(tmp_path)
    with tarfile.open(request.param) as archive:
        archive.extractall(filter="data")
    case = CASES[request.param.parent.name][request.param.name.removesuffix(".tar.xz")]
    return case, json.loads(Path("expected.json").read_text())


@pytest.fixture
def without_figures(monkeypatch):
    """Drawing takes longer than all the rest, and one test a folder does it."""
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})


def leaves(document, path=()):
    if isinstance(document, dict | list):
        for key, value in document.items() if isinstance(document, dict) else identified(document):
            yield from leaves(value, (*path, key))
    else:
        yield path, document


def identified(rows):
    """Key each row by what it is about. Only rows that are alike in that go by their order."""
    seen = Counter()
    for row in rows:
        identity = tuple(str(row.get(key)) for key in IDENTITY) if isinstance(row, dict) else ()
        seen[identity] += 1
        yield (*identity, seen[identity]), row


def assert_kept(now, then, is_wanted):
    """Keys may be added, and the last digits of a float may differ between machines."""
    found, wanted = dict(leaves(now)), {at: each for at, each in leaves(then) if is_wanted(at)}
    assert wanted
    assert [at for at in wanted if at not in found] == []
    assert {at: found[at] for at in wanted} == pytest.approx(wanted, abs=1e-9)


def assert_estimates(now, then):
    def is_wanted(at):
        return (at[-1] in ESTIMATES and WITHDRAWN.isdisjoint(at)) or at == ("seed",)

    then = with_todays_baselines(now, then)
    assert_kept(with_lasting_cells(now), with_lasting_cells(then), is_wanted)


def with_lasting_cells(document):
    """A scorecard's figures may change. Those of careful players' wins and minutes have not."""
    if isinstance(document, dict):
        return {key: with_lasting_cells(value) for key, value in document.items()}
    if not isinstance(document, list):
        return document
    return [with_lasting_cells(row) for row in document if not is_other_cell(row)]


def is_other_cell(row):
    is_cell = isinstance(row, dict) and row.keys() >= {"table", "play", "goal"}
    return is_cell and not (row["play"] == "careful" and row["goal"] in LASTING_GOALS)


def with_todays_baselines(now, then):
    """Two lists once set every count of players against the first scenario. Those rows are gone."""
    if "variants" not in then:
        return then
    kept = {pair["scenario"] for pair in now["variants"] if pair["baseline"] == then["baseline"]}
    assert kept
    lists = ("variants", "differences")
    return then | {key: [row for row in then[key] if row["scenario"] in kept] for key in lists}


def assert_found(now, then):
    """A search keeps its outcome and its best, and names no finalist that it did not have."""

    def facts(rules):
        return rules["changes"], rules["seats"], round(rules["gap"], 9)

    assert (now["outcome"], now["raced"]) == (then["outcome"], then["raced"])
    assert [facts(now[side]) == facts(then[side]) for side in ("before", "best")] == [True, True]
    kept = [facts(each) in map(facts, then["candidates"]) for each in now["candidates"]]
    # One finalist of all tables shared all of its games with the others.
    assert kept == [True] * (len(then["candidates"]) - (now["of"] == "cells"))


def assert_replays(expected):
    now, then = Shell().json("replay folder --game 2"), expected["replay"]
    assert len(now["events"]) == len(then["events"])
    assert_kept(now, then, lambda at: at[-1] not in ("sentence", "notice"))


def assert_plays(case, games, expected, name):
    planned = list(Manifest.read(FOLDER).planned)
    found = Shell().json(f"{case.command} --out folder --games {games}")
    assert (found["partial"], found["weighted"]) == (False, "chance_1" in expected["columns"])
    if case.stop_at_entry:  # Today's search takes over, so only the games before it are known.
        earlier = [("scenario", "in", planned), ("game", "<", case.games)]
        assert rows_digest(FOLDER, expected["columns"], earlier) == expected["stored_rows"]
        assert found["rounds"][0]["games"] == 2 * games
        return
    assert_estimates(found, expected[name])
    assert rows_digest(FOLDER, expected["columns"]) == expected[f"{name}_rows"]


def assert_reported(case, expected):
    report = Shell().json("report folder")
    assert_estimates(report, expected["report"])
    assert report["partial"] == bool(case.stop_at_entry)
    assert (EARLY_NETS in report["notice"]) == case.has_early_nets
    assert (EARLY_LOSERS in report["notice"]) == case.has_early_losers
    withdrawn = [each for each in report["decisions"] if each["advice"].startswith("Play this ag")]
    assert all(each["confidence"] == "open" for each in withdrawn)
    scripted = {each["question"] for each in report["decisions"] if each not in withdrawn}
    assert not case.has_early_nets or scripted <= {"Are matches fair?"}
    assert case.has_early_nets or not withdrawn
    return report


def test_every_case_is_frozen():
    frozen = {(path.parent.name, path.name.removesuffix(".tar.xz")) for path in ARCHIVES}
    assert frozen == {(release, name) for release, cases in CASES.items() for name in cases}


def test_it_opens_and_is_reported_and_replayed(released):
    case, expected = released
    opened = open_results(FOLDER).to_dict()
    assert opened["partial"] == bool(case.stop_at_entry)
    if case.is_earlier_search:
        assert_found(opened, expected["finished"])
        expected["report"] = {"seed": expected["report"]["seed"]}  # The rest is of its scorecard.
    elif not case.stop_at_entry:
        assert_estimates(opened, expected["finished"])
    assert_reported(case, expected)
    assert "The replay is left out" not in (FOLDER / "report.html").read_text(encoding="utf-8")
    assert_replays(expected)
    assert rows_digest(FOLDER, expected["columns"]) == expected["stored_rows"]


def test_every_table_plays_its_stored_games(released):
    stored = StoredGames.open(FOLDER)
    for name, scenario in stored.manifest.scenarios.items():
        rows = next(stored.blocks(name))[: 2 if scenario.playouts else 50]
        played = play_games(scenario, stored.manifest.batch_of(name).seed, 0, len(rows))
        assert played["trace"].tolist() == rows["trace"].ravel().tolist(), name
        assert played["winner"].tolist() == rows["winner"].ravel().tolist(), name


@pytest.mark.usefixtures("without_figures")
def test_it_resumes_after_a_loss_and_tops_up(released):
    case, expected = released
    has_old_method = case.is_earlier_search or case.command.startswith("calibrate")
    if case.has_early_nets or case.has_early_losers or case.predates_worlds or has_old_method:
        reason = "lost by a rule" if case.has_early_losers else "without worlds"
        reason = "another method" if has_old_method else reason
        reason = "could hold floors back" if case.has_early_nets else reason
        refused = Shell().attempt(f"{case.command} --out folder --games {case.more_games}")
        assert (refused.exit_code, reason in refused.stderr) == (2, True)
        assert rows_digest(FOLDER, expected["columns"]) == expected["stored_rows"]
        return
    max(FOLDER.glob("games/*")).unlink()
    # A fix's confirmations are not played any more, so a lost one stays lost.
    if steps := sorted(set(FOLDER.glob("ledger/*/*")) - set(FOLDER.glob("ledger/fix/*"))):
        steps[-1].unlink()
        (FOLDER / "ledger/posterior.json").unlink(missing_ok=True)  # Or it would need no step.
    assert_plays(case, case.games, expected, "finished")
    assert steps == [] or steps[-1].exists()
    assert_plays(case, case.more_games, expected, "topped_up")
