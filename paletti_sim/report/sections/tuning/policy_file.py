"""The winner of a tuning, as a file that any scenario or study file can include."""

import textwrap

from paletti_sim.experiments.tuning.experiment import TuningResult
from paletti_sim.report.content import Context
from paletti_sim.report.sections.tuning.gains import winner_sentence
from paletti_sim.scenario.model import DEFAULT_POLICY
from paletti_sim.scenario.runs import DEFAULT_TUNED_NAME
from paletti_sim.scenario.text import printable, toml_value


def policy_text(result: TuningResult, context: Context, file_name: str) -> str:
    name = context.option("--name") or DEFAULT_TUNED_NAME
    verdict = winner_sentence(result)
    if result.winner is None:
        verdict += " These are the weights that the search started from."
    needs = ["It needs the --plugin that it was tuned with.", ""] if result.policy.function else []
    comments = [
        *textwrap.wrap(printable(verdict), 96),
        printable(f"From simulated games: {context.command}"),
        "",
        *needs,
        "To use it, start a scenario or study file in this folder with:",
        f'  include = "{file_name}"',
        f'  seats = "{name}"',
    ]
    values = {"based_on": DEFAULT_POLICY, **result.policy.model_dump()}
    lines = [
        *(f"# {comment}".rstrip() for comment in comments),
        "",
        f"[policies.{name if name.isascii() else toml_value(name)}]",
        *(f"{key} = {toml_value(value)}" for key, value in values.items()),
    ]
    return "\n".join(lines) + "\n"
