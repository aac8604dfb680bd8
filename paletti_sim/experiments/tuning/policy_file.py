"""The winner of a tuning, as a file that any scenario or study file can include."""

import re
import textwrap
from functools import partial
from pathlib import Path

from paletti_sim.experiments.tuning.gains import winner_sentence
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.runner.play import Run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import DEFAULT_POLICY
from paletti_sim.scenario.text import check_name, fold, printable, toml_value
from paletti_sim.store.handouts import write_handout

POLICY_FILE = "policy.toml"
_WRITTEN = "policy-files"


def policy_name(written: str) -> str:
    name = fold(written)
    check_name(name, "the policy")
    if not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise BadInputError(
            f"--name takes a letter and then letters, digits, - or _, not '{written}'."
        )
    return name


def write_policy(run: Run, record: Record, name: str) -> Path:
    path = record.results.path / POLICY_FILE
    return write_handout(run.ledger, _WRITTEN, path, partial(_policy_text, record, name))


def _policy_text(record: Record, name: str, file_name: str) -> str:
    verdict = winner_sentence(record)
    if record.winner is None:
        verdict += " These are the weights that the search started from."
    needs = ["It needs the --plugin that it was tuned with.", ""] if record.policy.function else []
    comments = [
        *textwrap.wrap(printable(verdict), 96),
        printable(f"From simulated games: {record.results.manifest.command}"),
        "",
        *needs,
        "To use it, start a scenario or study file in this folder with:",
        f'  include = "{file_name}"',
        f'  seats = "{name}"',
    ]
    values = {"based_on": DEFAULT_POLICY, **record.policy.model_dump()}
    lines = [
        *(f"# {comment}".rstrip() for comment in comments),
        "",
        f"[policies.{name if name.isascii() else toml_value(name)}]",
        *(f"{key} = {toml_value(value)}" for key, value in values.items()),
    ]
    return "\n".join(lines) + "\n"
