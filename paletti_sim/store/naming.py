"""Where a run goes when the user names no folder."""

from pathlib import Path

from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Manifest


def default_folder(manifest: Manifest) -> Path:
    """Such as `results/4p-seed1-model1-3fa2c07be914`: runs share it only if they share games."""
    counts = sorted({scenario.players for scenario in manifest.planned.values()})
    players = "".join(map(str, counts))
    keys = [manifest.keys[name] for name in manifest.planned]
    recipe = [manifest.recipe] if manifest.recipe else []
    content = digest([manifest.format_version, *keys, *recipe])
    return Path(
        "results", f"{players}p-seed{manifest.seed}-model{manifest.model_version}-{content}"
    )
