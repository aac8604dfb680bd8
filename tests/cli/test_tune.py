import json
import re
import shutil
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import paletti_sim
from paletti_sim.cli import main
from paletti_sim.questions.new_player import Duel
from paletti_sim.report.templating import template
from paletti_sim.runner.run import PlayingRun
from paletti_sim.scenario.policies import WEIGHTS
from paletti_sim.store.stored_games import StoredGames
from tests.experiments.folders import found, templates

# A table of `random` is so weak that even this search beats it by many standard errors.
TUNE = "tune --seats random --players 2 --search-games 6k --games 400"


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned") / "first"
    result = CliRunner().invoke(main, [*TUNE.split(), "--json", "--out", str(folder)])
    assert result.exit_code == 0, result.output
    return folder, json.loads(result.stdout)


def findings_of(document):
    return {key: document[key] for key in ("weights", "rounds", "moved", "recheck")}


def games_of(folder, scenario):
    games = pd.read_parquet(Path(folder) / "games", filters=[("scenario", "==", scenario)])
    return games.sort_values(["game", "rotation"])


def test_the_gain_is_that_of_the_stored_confirmation(tuned):
    folder, document = tuned
    first, spare = document["rounds"]
    assert (first["adopted"], spare["adopted"]) == (True, False)
    games = games_of(folder, "round 1, reply")
    chances = games.filter(like="chance_").to_numpy()
    wins = chances[range(len(games)), games.rotation].sum()
    assert first["of_decided"]["change"]["value"] == pytest.approx(wins / chances.sum() - 0.5)
    assert first["of_all"]["after"]["value"] == pytest.approx(wins / len(games))
    assert len(document["recheck"]) == 3 + 3 * 2
    assert "Do our answers hold" in (folder / "report.html").read_text(encoding="utf-8")


def test_the_policy_file_plays_the_confirmed_games(tuned, paletti):
    folder, document = tuned
    written = tomllib.loads((folder / "policy.toml").read_text())["policies"]["best-reply"]
    assert {name: written[name] for name in WEIGHTS} == document["weights"]
    Path("table.toml").write_text(f"include = '{folder / 'policy.toml'}'\nplayers = 2")
    seed = StoredGames.open(folder).manifest.batch_of("round 1, reply").seed
    paletti.text(
        f"run table.toml --seats best-reply,random --rotate --games 400 --seed {seed} --out again"
    )
    assert list(games_of("again", "run").trace) == list(games_of(folder, "round 1, reply").trace)


def test_the_page_gives_a_command_that_seats_the_reply(tuned, paletti):
    page = (tuned[0] / "report.html").read_text(encoding="utf-8")
    (command,) = re.findall(r"<code>paletti (run policy\.toml [^<]*)", page)
    shutil.copy(tuned[0] / "policy.toml", ".")
    paletti.text(f"{command} --games 5 --out next")
    table = StoredGames.open(Path("next")).scenario("run")
    assert [seat.policy for seat in table.seats] == ["best-reply"] * 2
    assert table.policies["best-reply"].risk == tuned[1]["weights"]["risk"]


def test_the_typical_game_seats_the_reply(tuned):
    page = (tuned[0] / "report.md").read_text(encoding="utf-8")
    assert (
        "reply-1" in page.partition("## What does a game look like?")[2].partition("<details>")[0]
    )


@pytest.mark.usefixtures("without_report")
def test_a_stopped_search_says_so_and_resumes_to_the_same_result(tuned, paletti, monkeypatch):
    calls, rows = [], PlayingRun.trials

    def stop_in_the_third_step(run, jobs):
        calls.append(jobs)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return rows(run, jobs)

    monkeypatch.setattr(PlayingRun, "trials", stop_in_the_third_step)
    assert paletti.attempt(f"{TUNE} --out stopped --threads 1").exit_code == 130
    assert templates(found(StoredGames.open(Path("stopped")), "tuning").answer) == [
        "tuning.searching"
    ]
    assert paletti_sim.open_results("stopped").to_dict()["partial"]
    resumed = paletti.json(f"{TUNE} --out stopped --threads 3")
    assert findings_of(resumed) == findings_of(tuned[1])
    assert len(calls) == 2 * 4 + 1
    assert not paletti_sim.open_results("stopped").to_dict()["partial"]


@pytest.mark.usefixtures("without_report")
def test_more_rounds_reuse_the_folder_and_keep_a_changed_file(tuned, paletti):
    shutil.copytree(tuned[0], "more")
    assert paletti.json(f"{TUNE} --out more --name Bold")["policy_file"].endswith("policy.toml")
    mine = Path("more/policy.toml").read_text() + "# mine\n"
    assert "[policies.bold]" in mine
    Path("more/policy.toml").write_text(mine)

    document = paletti.json(f"{TUNE} --out more --rounds 2")
    assert document["rounds"][0] == tuned[1]["rounds"][0]
    assert document["rounds"][1]["adopted"] == tuned[1]["rounds"][1]["confirmed"]
    assert Path("more/policy.toml").read_text() == mine
    assert Path(document["policy_file"]) == Path("more/policy-2.toml")
    assert found(StoredGames.open(Path("more")), "tuning").verdict == "Beaten"


@pytest.mark.usefixtures("without_report")
def test_one_game_confirms_no_gain(paletti):
    document = paletti.json("tune --search-games 2k --games 1 --out none")
    assert (document["confirmed"], document["recheck"], document["partial"]) == (False, [], False)
    tuning, recheck = (found(StoredGames.open(Path("none")), k) for k in ("tuning", "recheck"))
    assert (tuning.verdict, recheck.verdict) == ("No gain confirmed", "Not checked")
    assert templates(tuning.details) == ["tuning.unchanged"]
    opening = template("tuning.unbeaten").partition(".")[0]
    assert Path("none/policy.toml").read_text().startswith(f"# {opening}")


def test_opening_a_folder_needs_no_step_of_the_search_and_decides_nothing(tuned, monkeypatch):
    copy = shutil.copytree(tuned[0], tuned[0].with_name("bare"))
    shutil.rmtree(copy / "ledger/round-1")
    monkeypatch.setattr(Duel, "is_gain", lambda *_: False)
    assert findings_of(paletti_sim.open_results(copy).to_dict()) == findings_of(tuned[1])


def test_a_folder_without_findings_gives_the_same(tuned):
    copy = shutil.copytree(tuned[0], tuned[0].with_name("earlier"))
    (copy / "ledger/findings.json").unlink()
    assert findings_of(paletti_sim.open_results(copy).to_dict()) == findings_of(tuned[1])


def test_a_stage_that_lost_games_is_left_out(tuned):
    copy = shutil.copytree(tuned[0], tuned[0].with_name("lossy"))
    key = StoredGames.open(copy).manifest.keys["reply 1, all weights"]
    next(copy.glob(f"games/*{key}*")).unlink()
    document = paletti_sim.open_results(copy).to_dict()
    assert document["partial"]
    assert findings_of(document) == findings_of(tuned[1]) | {"moved": []}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rounds 0", "--rounds"),
        ("--search-games 100", "at least 2,000"),
        ("--search-games many", "--search-games"),
        ("--name a:b", "--name"),
        ("--seats lookahead,tactician --players 2", "too slow"),
        ("--precision 1", "--precision"),
    ],
)
def test_bad_input_writes_nothing(paletti, options, message):
    result = paletti.attempt(f"tune {options} --out bad")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not Path("bad").exists()
