"""`paletti settings`."""

import click

from paletti_sim.cli.options import json_option


@click.command()
@json_option
def settings(as_json: bool) -> None:
    """List every key with its default, range, unit and meaning.

    Use the keys in a scenario file, or with --set and --vary.
    """
    from paletti_sim.cli.settings_chapters import print_settings, print_settings_json

    if as_json:
        print_settings_json()
    else:
        print_settings()
