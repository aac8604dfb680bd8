from paletti_sim.runner.run import open_run


def play(manifest, folder, *, threads, progress):
    """Stores every game of a run that has one stage."""
    with open_run(manifest, folder, threads=threads, progress=progress) as run:
        run.play()
        return run.stored
