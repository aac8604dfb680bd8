"""`paletti sensitivity`."""

import click


@click.command()
def sensitivity() -> None:
    raise NotImplementedError
