"""Whether a manifest still says what was written into it."""

from pathlib import Path

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from paletti_sim.store.identity import key_of
from paletti_sim.store.manifest import CHECKSUMS, MANIFEST_FILE, Manifest, checksums_of
from paletti_sim.store.parts import GAMES_FOLDER, part_named, visible_files
from paletti_sim.store.survey import Fault, part_rows

# With these altered, the games are still what the manifest says they are.
_REPAIRABLE = {
    *("games", "margin_percent", "player_margin_percent", "precision_points", "plan"),
    *("command", "versions", "model_version", "marks_ledger", "last_asked", "ceilings"),
}
_MOST_GAMES_REPLAYED = 2_000


def checked_manifest(folder: Path) -> tuple[Manifest, list[Fault]]:
    """Read a manifest. One that misdescribes its games is refused; other changes are faults."""
    manifest, document = Manifest.with_document(folder)
    then, now = document.get(CHECKSUMS), checksums_of(document)
    is_sealed, then = then is not None, then if isinstance(then, dict) else now
    altered = [key for key in now | then if now.get(key) != then.get(key)]
    doubted = [n for n in manifest.scenarios if not is_sealed or f"scenarios.{n}" in altered]
    for name in doubted:
        if not _has_its_key(name, manifest) and (is_sealed or not _replays(name, manifest, folder)):
            raise _refusal(folder, f"the scenario '{name}' is not the one that played its games")
    if grave := [
        key for key in altered if key not in _REPAIRABLE and not key.startswith("scenarios.")
    ]:
        raise _refusal(folder, f"its '{grave[0]}' is not as it was written")
    detail = f"was altered, in {', '.join(repr(key) for key in altered[:5])}"
    return manifest, [Fault(MANIFEST_FILE, "damaged", detail)] if altered else []


def _has_its_key(name: str, manifest: Manifest) -> bool:
    scenario, seed = manifest.scenarios[name], manifest.batch_of(name).seed
    models = {manifest.model_version, MODEL_VERSION}
    # A key is of the built-in hands and policies of its day, which may have been fewer.
    whole = {"hands": HANDS | scenario.hands, "policies": POLICIES | scenario.policies}
    forms = (scenario, scenario.model_copy(update=whole))
    return any(
        key_of(name, s, seed, model) == manifest.keys[name] for s in forms for model in models
    )


def _replays(name: str, manifest: Manifest, folder: Path) -> bool:
    """Version 0.1 wrote no checksums, and kept a key when a policy without a seat came or went.
    Then only the games can tell.
    """
    scenario, own = manifest.scenarios[name], {manifest.keys[name]: name}
    if scenario.functions or manifest.model_version != MODEL_VERSION:
        seated = scenario.seated_policies
        policies = {key: each for key, each in scenario.policies.items() if key in seated}
        bare = {name: scenario.model_copy(update={"policies": policies})}
        return _has_its_key(name, manifest.model_copy(update={"scenarios": bare}))
    from paletti_sim.engine.batch import play_games

    for path in visible_files(folder / GAMES_FOLDER):
        if part := part_named(path.name, own):
            try:
                stored = part_rows(path.read_bytes(), part, manifest)[:_MOST_GAMES_REPLAYED].ravel()
            except (OSError, ValueError):
                continue
            games = len(stored) // scenario.rotations
            played = play_games(scenario, manifest.batch_of(name).seed, part.first, games)
            return all((played[key] == stored[key]).all() for key in ("trace", "minutes", "winner"))
    return True


def _refusal(folder: Path, cause: str) -> BadInputError:
    return BadInputError(
        f"{folder / MANIFEST_FILE} was altered: {cause}. Undo the change, or play the run again "
        "into another folder."
    )
