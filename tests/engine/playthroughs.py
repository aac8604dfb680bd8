"""Recorded games. After raising MODEL_VERSION: `python -m tests.engine.playthroughs`."""

import hashlib
import sys
from pathlib import Path

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.store.columns import FIRST_COLUMNS
from tests.engine.playing import play, replays

FOLDER = Path(__file__).parent / "recorded"
HASHED_GAMES = 2000
TABLES = {
    "default": {},
    "french-three": {"players": 3, "rules": "french", "seats": ["saboteur", "random", "greedy"]},
    "rulebook-two": {
        "players": 2,
        "rules": {"preset": "rulebook", "upper_supports": 2, "support_rule": "always"},
        "seats": ["cautious:expert", "tactician:child"],
    },
    "crowded-red": {
        "players": 3,
        "seats": ["cautious:expert"],
        "pieces": {"red_radius_mm": 30, "orange_radius_mm": 45},
    },
}


def version_line():
    return f"model_version {MODEL_VERSION}"


def hash_line(name):
    """Many games at once, so that a change to a rare rule shows too."""
    rows = play(HASHED_GAMES, TABLES[name])[list(FIRST_COLUMNS)]
    return f"{HASHED_GAMES} games {hashlib.sha256(repr(rows.tolist()).encode()).hexdigest()}"


def game_lines(name):
    (game,) = replays(1, TABLES[name])
    result = dict(zip(game.outcome.dtype.names, game.outcome[0].tolist(), strict=True))
    return [_line(entry) for entry in (*game.pillars, *game.events, result)]


def recorded(name):
    """The version line, the hash line and the first game's lines."""
    version, digest, *game = (FOLDER / f"{name}.txt").read_text().splitlines()
    return version, digest, game


def _line(entry):
    return " ".join(
        f"{key}={_rounded(value[0] if key == 'outline' else value)}" for key, value in entry.items()
    )


def _rounded(value):
    if isinstance(value, list):
        return ",".join(map(_rounded, value))
    return f"{value:.4f}" if isinstance(value, float) else str(value)


def record():
    fresh = {name: (version_line(), hash_line(name), game_lines(name)) for name in TABLES}
    for name, (version, digest, _) in fresh.items():
        if (FOLDER / f"{name}.txt").exists():
            old_version, old_digest, _ = recorded(name)
            if version == old_version and digest != old_digest:
                sys.exit(f"The games of '{name}' have changed: raise MODEL_VERSION first.")
    for name, (version, digest, game) in fresh.items():
        (FOLDER / f"{name}.txt").write_text("\n".join([version, digest, *game, ""]))


if __name__ == "__main__":
    record()
