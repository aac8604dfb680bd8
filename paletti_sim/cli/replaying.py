"""Stored games played again, each checked against its row."""

from collections.abc import Iterator

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.runner.play import load_engine
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parquet import stored_rows
from paletti_sim.store.results import Results


def replay_documents(
    results: Results, name: str | None, games: range, rotation: int
) -> Iterator[dict[str, object]]:
    """Never yields a game other than the one that is stored."""
    manifest = results.manifest
    if manifest.model_version != MODEL_VERSION:
        raise BadInputError(
            f"{results.path} was played by model version {manifest.model_version}, and this is "
            f"version {MODEL_VERSION}, which would play different games. Play the run again, into "
            f"another folder: {manifest.command}"
        )
    name = _scenario_name(name, list(manifest.scenarios))
    scenario = results.scenario(name)
    rows = results.rows(name, games, rotation)

    # Imported late, so that a refusal does not wait for numba.
    from paletti_sim.engine.replay import replay_game

    load_engine(progress=True)
    for game, row in zip(games, rows, strict=True):
        replay = replay_game(scenario, manifest.seed, game, rotation)
        (replayed,) = stored_rows(name, replay.outcome)
        if differing := [column for column in row if row[column] != replayed[column]]:
            raise BadInputError(
                f"Game {game} of '{name}' does not replay as it is stored ({', '.join(differing)} "
                f"would differ). {results.path} was edited, or played by a modified engine."
            )
        yield {
            "players": scenario.players,
            "rules": scenario.rules.model_dump(mode="json"),
            "base_radius": scenario.pieces.base_radius_mm,
            "result": row,
            "pillars": replay.pillars,
            "events": replay.events,
        }


def _scenario_name(written: str | None, names: list[str]) -> str:
    """Letter case and spaces need not be typed exactly."""
    if written is None:
        return names[0]
    alike = [name for name in names if _squeezed(name) == _squeezed(written)]
    return alike[0] if len(alike) == 1 else written


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
