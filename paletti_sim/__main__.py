"""`python -m paletti_sim` is the `paletti` command."""

from paletti_sim.cli import main

if __name__ == "__main__":
    main(prog_name="paletti")
