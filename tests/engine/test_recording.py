from paletti_sim.engine.batch import record_games
from paletti_sim.engine.recording import standing_fields
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import play_again
from paletti_sim.scenario.building import build_scenario

RULES = {
    "keep": {"when": "build", "only_if": ["points == 1"], "then": "lasting-points", "amount": 1},
    "strike": {"when": "abort", "only_if": ["aborts >= 2"], "then": "lose"},
}


def test_the_log_of_a_net_under_custom_rules_has_the_scores_of_its_replay():
    scenario = build_scenario({"seats": "learned,tactician", "players": 2, "custom_rules": RULES})
    (row,), log = record_games(scenario, 1, 0, 1)
    assert row["rules_fired"] & 1
    game = play_again(scenario, "a", 1, 0, 0, chances=False)
    position, scores = Position.before_blue(game), []
    for event in game.events:
        position = position.after(event)
        scores.append(position.scores[1])
    assert list(standing_fields(log, scenario)["score_1"].values) == scores
