"""Where a run goes when the user names no folder."""

from pathlib import Path

from paletti_sim.store.manifest import Manifest, digest


def default_folder(manifest: Manifest) -> Path:
    """Such as `results/4p-seed1-model1-3fa2c07be914`: runs share it only if they share games."""
    counts = sorted({scenario.players for scenario in manifest.scenarios.values()})
    players = "".join(map(str, counts))
    content = digest([manifest.format_version, *manifest.keys.values()])
    return Path(
        "results", f"{players}p-seed{manifest.seed}-model{manifest.model_version}-{content}"
    )
