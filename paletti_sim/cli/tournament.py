"""`paletti tournament`."""

import click


@click.command()
def tournament() -> None:
    raise NotImplementedError
