"""The `paletti` program, which `python -m paletti_sim` runs too."""

import gc
import os

from paletti_sim.runner.stopping import stop_on_signals

# Loading the libraries makes objects by the hundred thousand, and next to no garbage.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def program() -> None:
    """The commands, in a process of their own. Idle collections would be a fifth of a small run."""
    stop_on_signals()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Games have their own threads, and each idle one of OpenBLAS spins for a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Figures go to files, and a notebook's backend may not be installed here.
    os.environ.pop("MPLBACKEND", None)

    from paletti_sim.cli import main  # Only now, so that Ctrl-C is heard while it loads.

    try:
        main(prog_name="paletti")
    finally:
        gc.freeze()  # Or Python searches every object again as it exits.


if __name__ == "__main__":
    program()
