"""Custom rules and clauses as people type them, and what players and reports make of them."""

import tomllib
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.judge import firing
from paletti_sim.report.templating import template
from paletti_sim.runner.run import open_run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Manifest
from tests.scorecard.plans import scenarios_of

STRIKES = {"when": "abort", "only_if": ["aborts >= 2", "not has_handicap"], "then": "lose"}
NEVER = "--set custom_rules.x.when=build --set custom_rules.x.then=win"
NEVER += " --set 'custom_rules.x.only_if=turn > 900'"


def ruled(rule, **settings):
    return paletti_sim.Scenario({"custom_rules": {"x": rule}}, **settings)


@pytest.mark.parametrize(
    "only_if",
    [
        "Aborts>=2 and NOT has-handicap",
        "[aborts>=2,not has_handicap]",
        "aborts \N{GREATER-THAN OR EQUAL TO} 2, not  has_handicap",
        ["aborts >= 2", "", "not has_handicap "],
    ],
)
def test_conditions_may_be_typed_in_several_ways(only_if):
    assert ruled({"When": "Abort", "only_if": only_if, "then": "LOSE"}) == ruled(STRIKES)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"when": "abrot"}, "Did you mean 'abort'"),
        ({"then": "explode"}, "unknown value 'explode'"),
        ({"only_if": ["abortz >= 2"]}, "Did you mean 'aborts'"),
        ({"only_if": ["aborts >= 1,5"]}, "is no condition"),
        ({"only_if": ["aborts > 1 or seat == 1"]}, "is no condition"),
        ({"when": "floor", "only_if": ["from_floor > 0"]}, "needs when = build or abort"),
        ({"then": "forbid"}, "needs when = build or proposal or objection"),
        ({"then": "points"}, "needs 'amount'"),
        ({"then": "points", "amount": 21}, "from -20 to 20"),
        ({"amount": 2}, "takes no amount"),
        ({"only_if": ["turn > 1"] * 9}, "may have 8 conditions"),
        ({"text": "a" * 301}, "at most 300"),
        ({"if": "turn > 1"}, "only_if"),
    ],
)
def test_a_bad_rule_is_refused_by_name_with_an_example_that_works(change, cause):
    with pytest.raises(BadInputError, match=r"custom_rules\.x") as refusal:
        ruled(STRIKES | change)
    assert cause in str(refusal.value)
    example = str(refusal.value).partition("A rule that works: ")[2].removesuffix(".")
    ruled(tomllib.loads(f"x = {{ {example} }}")["x"])


def test_a_seventeenth_rule_and_a_bad_clause_are_refused():
    with pytest.raises(BadInputError, match="16 custom rules"):
        build_scenario({"custom_rules": {f"r{n:02}": STRIKES for n in range(17)}})
    for clause in ({"5": {"floors": 4}}, {"2": {"players": 3}}, {"2": {"flors": 4}}, {"floors": 4}):
        with pytest.raises(BadInputError):
            build_scenario({"with_players": clause})


@pytest.mark.parametrize("seats", ["tactician", "random", "learned"])
def test_players_take_a_win_and_shun_a_loss(seats):
    def games(when, then, *only_if):
        rule = {"when": when, "then": then, "only_if": only_if}
        return paletti_sim.simulate(ruled(rule, seats=seats), games=200, progress=False)

    assert (games("abort", "win", "turn > 1").turns <= 2).all()
    assert (games("proposal", "win").turns == 1).all()
    assert not games("objection", "lose").challenges.any()
    assert (games("objection", "win").ending == "rule").mean() > 0.2
    assert not games("build", "lose", "points == 3", "pillars_left > 1").rules_fired.any()


@pytest.mark.parametrize("seats", ["tactician", "learned"])
def test_players_count_a_rules_points_as_a_pillars(seats):
    def thin_builds(amount):
        rule = {"when": "build", "only_if": "points == 1", "then": "points", "amount": amount}
        events = paletti_sim.events(ruled(rule, seats=seats), games=200)
        return ((events.kind == "rule") & events.turn.between(1, 8)).sum()

    punished, usual, rewarded = map(thin_builds, (-4, 0, 4))
    assert rewarded > 1.5 * usual
    assert usual > 1.5 * punished


def test_an_inactive_rule_and_one_that_never_fires_leave_every_game_as_it_was():
    plain = paletti_sim.simulate(paletti_sim.Scenario(players=3), games=300)
    for change in ({"active": False}, {"only_if": "turn > 900"}):
        games = paletti_sim.simulate(ruled(STRIKES | change, players=3), games=300)
        assert games.equals(plain)


@pytest.mark.usefixtures("quickly")
def test_a_rule_that_never_fired_gets_no_verdict(paletti):
    found = paletti.json(f"compare {NEVER} --vary custom_rules.x.active=false,true --games 50")
    assert found["variants"][0]["verdict"] == "does not apply"
    assert "Never fired, or always avoided: “x”" in paletti.prose(f"run {NEVER} --games 50")
    checked = paletti.json(f"check {NEVER} --players 2 --games 60")
    assert (checked["advice"], {cell["effect"] for cell in checked["cells"]}) == (None, {"none"})
    assert "“x” never" in checked["decisions"][0]["advice"]


@pytest.mark.usefixtures("quickly")
def test_a_rule_that_only_deters_is_judged_on_its_own_games(paletti):
    rule = {"when": "build", "only_if": "points == 3 and pillars_left > 1", "then": "lose"}
    Path("shy.toml").write_text(
        "[custom_rules.x]\n" + "".join(f'{key} = "{value}"\n' for key, value in rule.items())
    )
    found = paletti.json("compare shy.toml --vary custom_rules.x.active=false,true --games 300")
    assert found["custom_rules"][0]["fired"] == 0
    assert found["variants"][0]["verdict"] != "does not apply"
    checked = paletti.json("check shy.toml --players 2 --games 60")
    assert {cell["effect"] for cell in checked["cells"]} != {"none"}


@pytest.mark.usefixtures("quickly")
@pytest.mark.parametrize(
    ("only_if", "marker_from", "unfired"),
    [
        ("turn > 900", "green", (["x", "y"], True)),
        ("points == 3 and pillars_left > 1", "green", (["y"], False)),
        ("points == 3 and pillars_left > 1", "blue", (["y"], False)),
    ],
)
def test_only_rules_that_neither_fire_nor_deter_go_unjudged(
    tmp_path, only_if, marker_from, unfired
):
    rules = {
        "x": {"when": "build", "only_if": only_if, "then": "lose"},
        "y": {"when": "floor", "only_if": "turn > 900", "then": "extra-turn"},
    }
    variant = {"custom_rules": rules, "marker_from": marker_from}
    scenarios = {"old": build_scenario(), "new": build_scenario(variant)}
    manifest = Manifest.new(
        scenarios=scenarios, seed=1, games=100, margin_percent=10, plan={}, command=""
    )
    with open_run(manifest, tmp_path / "out", threads=1, scheduler=None, progress=False) as run:
        run.play()
        assert firing.unfired(run.estimates.estimator, [("old", "new")]) == unfired


def test_a_check_plays_a_rule_only_at_the_tables_where_it_can_fire():
    rule = {"when": "floor", "only_if": "has_handicap", "then": "extra-turn"}
    layer = {"with_players": {"3": {"custom_rules": {"x": rule}, "handicaps.child.bonus": 1}}}
    changed = [n for n in scenarios_of(layer) if n.startswith("rulebook")]
    assert len(changed) == 3
    assert all("players=3, family" in name for name in changed)


def test_a_study_varies_a_rule_and_its_text_stays_text(paletti):
    rule = 'when = "floor"\nthen = "extra-turn"\ntext = "=<b>Go</b> AGAIN."'
    asked = 'title = "Again?"\nkind = "compare"\nvary."custom_rules.x.active" = [false, true]'
    Path("s.toml").write_text(f"[custom_rules.x]\n{rule}\n[[question]]\n{asked}")
    assert paletti.json("study s.toml --games 50 --out s")["comparisons"][0]["games_changed"] > 40
    page = Path("s/report.html").read_text(encoding="utf-8")
    assert "=&lt;b&gt;Go&lt;/b&gt; AGAIN." in page
    assert "<b>Go" not in page
    assert ",=<b>" not in Path("s/tables/custom-rules.csv").read_text(encoding="utf-8")


def test_a_rule_that_is_changed_loses_its_text_and_an_amount_that_it_cannot_have():
    base = ruled({"when": "build", "then": "points", "amount": 1, "text": "One more."})

    def after(**changes):
        keys = {f"custom_rules.x.{key}": value for key, value in changes.items()}
        settings = paletti_sim.Scenario(base, **keys).settings
        return settings["custom_rules.x.text"], settings["custom_rules.x.amount"]

    assert after(amount="1", active=False) == ("One more.", 1)
    assert (after(amount=2), after(then="skip-turn")) == (("", 2), ("", 0))


def test_clauses_are_checked_and_kept_apart_at_every_count(paletti):
    with pytest.raises(BadInputError, match=r"With 2 players: .*upper_supports"):
        build_scenario({"with_players.2.upper_supports": 9})
    clause = {"with_players": {"4": {"custom_rules": {"x": STRIKES}}}}
    assert not build_scenario(clause, {"players": 2, "custom_rules.x.active": False}).custom_rules
    with pytest.raises(BadInputError, match="Did you mean 'strikes'"):
        build_scenario({"custom_rules": {"strikes": STRIKES, "strike": {"active": False}}})
    with pytest.raises(BadInputError, match="needs 'when'"):
        build_scenario({"custom_rules": {"x": {}}})
    told = paletti.prose("run --set with_players.4.floors=4 --games 20")
    assert template("trust.file") in told
    assert "check --set" not in told
