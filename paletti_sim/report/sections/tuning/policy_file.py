"""The winner of a tuning, as a policy's file."""

from paletti_sim.experiments.tuning.experiment import TuningResult
from paletti_sim.report.content import Context
from paletti_sim.report.sections.policy_file import policy_file
from paletti_sim.report.sections.tuning.gains import winner_sentence
from paletti_sim.scenario.model import DEFAULT_POLICY
from paletti_sim.scenario.runs import DEFAULT_TUNED_NAME


def policy_text(result: TuningResult, context: Context, file_name: str) -> str:
    name = context.option("--name") or DEFAULT_TUNED_NAME
    verdict = winner_sentence(result)
    if result.winner is None:
        verdict += " These are the weights that the search started from."
    needs = ["It needs the --plugin that it was tuned with."] if result.policy.function else []
    values = {
        "based_on": DEFAULT_POLICY,
        **result.policy.model_dump(exclude={"weights", "without"}),
    }
    return policy_file(name, values, [verdict, *needs], context, file_name)
