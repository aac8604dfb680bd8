"""The group of commands, and how each kind of failure ends the program."""

import errno
import sys
import warnings
from typing import Any, NoReturn

import click

from paletti_sim import __version__
from paletti_sim.cli import folders, playing
from paletti_sim.cli.calibrate import calibrate
from paletti_sim.cli.replay import replay
from paletti_sim.cli.settings import settings
from paletti_sim.cli.tower import tower
from paletti_sim.runner.stopping import INTERRUPTED, if_stopped_say, last_words, nothing_saved
from paletti_sim.scenario.errors import BadInputError, PalettiWarning, SeveralFaultsError, suggest
from paletti_sim.scenario.text import printable
from paletti_sim.store.disk import is_out_of_room

FAILED = 1
BAD_INPUT = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = self.commands.get(cmd_name.lower())
        if command is None and not ctx.resilient_parsing:
            raise BadInputError(f"Unknown command '{cmd_name}'. {suggest(cmd_name, self.commands)}")
        return command

    def invoke(self, ctx: click.Context) -> object:
        if_stopped_say(nothing_saved)
        try:
            with warnings.catch_warnings():
                _print_warnings()
                return super().invoke(ctx)
        except SeveralFaultsError as error:
            _stop(f"Error: {error.args[0]}", BAD_INPUT, *error.args[1:])
        except BadInputError as error:
            _stop(f"Error: {error}", BAD_INPUT)
        except click.UsageError as error:
            _stop(f"Error: {error.format_message()}", BAD_INPUT)
        except KeyboardInterrupt:
            _stop(f"Interrupted. {last_words()}", INTERRUPTED)
        except OSError as error:
            if error.errno == errno.EPIPE:  # As in `paletti settings | head`: click ends quietly.
                raise
            if is_out_of_room(error):
                cause = f"There is no room to write {error.filename or 'a file'} ({error.strerror})"
                _stop(f"Error: {cause}. {last_words('make room and ')}", FAILED)
            _stop(f"Error: {error}", FAILED)


def _print_warnings() -> None:
    """Have the library's warnings printed as plain lines, and leave others to Python."""
    usual = warnings.showwarning

    def show(message: Warning | str, *origin: Any, **others: Any) -> None:
        if isinstance(message, PalettiWarning):
            # Through sys.stderr itself, so that a progress bar makes room for it.
            print(f"Warning: {message}", file=sys.stderr, flush=True)
        else:
            usual(message, *origin, **others)

    warnings.showwarning = show
    warnings.simplefilter("always", PalettiWarning)


def _stop(message: str, status: int, *details: str) -> NoReturn:
    click.echo("\n  ".join(map(printable, (message, *details))), err=True)
    raise click.exceptions.Exit(status)


@click.group(
    "paletti",
    cls=Commands,
    commands=[
        playing.check,
        playing.study,
        playing.run,
        playing.compare,
        playing.balance,
        playing.tournament,
        playing.tune,
        playing.train,
        playing.sensitivity,
        calibrate,
        folders.runs,
        folders.report,
        replay,
        folders.events,
        tower,
        settings,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="paletti-sim")
def main() -> None:
    """Simulate Villa Paletti, to see whether it is fair and what each rule changes.

    \b
    paletti study --games 10k                   a quick look at everything
    paletti run --players 3 --rules french      one table
    paletti compare --vary upper_supports=3,2   a variant of the rules
    """
