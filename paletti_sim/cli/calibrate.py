"""`paletti calibrate`."""

import click


@click.command()
def calibrate() -> None:
    raise NotImplementedError
