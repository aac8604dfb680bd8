"""Opening a run: choosing who plays its games, and claiming its folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paletti_sim.runner.progress import tell
from paletti_sim.runner.run import PlayingRun
from paletti_sim.runner.workers import Threads, Workers, usable_cores
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.writing import claim_folder


@contextmanager
def open_run(
    manifest: Manifest,
    folder: Path,
    *,
    threads: int | None,
    progress: bool,
    scheduler: str | None = None,
) -> Iterator[PlayingRun]:
    """Claim and repair `folder`, and yield the run that plays into it."""
    with (
        open_workers(threads=threads, scheduler=scheduler, progress=progress) as workers,
        claim_folder(folder, manifest, tell) as claim,
    ):
        yield PlayingRun(claim, workers, progress)


@contextmanager
def open_workers(
    *, threads: int | None, scheduler: str | None, progress: bool
) -> Iterator[Workers]:
    """Yield threads, or a cluster's workers. Bad arguments or an unfit cluster are refused.

    By default there is a thread for each core. A cluster's workers have their own threads.
    """
    if threads is not None and threads < 1:
        raise BadInputError(f"At least one thread is needed, not {threads}.")
    if scheduler is None:
        yield Threads(threads or usable_cores(), progress)
        return
    try:
        from paletti_sim.runner.cluster import open_cluster
    except ImportError as error:
        raise BadInputError(
            f"A scheduler needs the `cluster` extra ({error}). "
            'In a checkout of paletti-sim, run: pip install ".[cluster]"'
        ) from error
    with open_cluster(scheduler, progress=progress) as cluster:
        yield cluster
