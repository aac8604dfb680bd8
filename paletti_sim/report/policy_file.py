"""A new player as a file that any scenario or study file can include."""

import textwrap

from paletti_sim.questions.finding import Statement
from paletti_sim.questions.new_player import NewPlayer
from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import Settings, toml_text
from paletti_sim.report.templating import Sentences
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.model import DEFAULT_POLICY
from paletti_sim.scenario.text import printable
from paletti_sim.store.kept_weights import kept_file


def policy_file(found: NewPlayer, context: Context, file_name: str) -> str:
    """Write the policy's table, under what was found of it and how to use it."""
    policy, notes, say = found.policy, [found.answer[0]], Sentences()
    settings: Settings = {}
    if policy.weights:
        file = str(kept_file(policy.weights))
        notes += [Statement("new_player.file.weights", players=found.players, file=file)]
        settings["players",] = found.players  # A trained net can play no other count.
        values = {"based_on": LEARNED, "weights": file}
    else:
        notes += [Statement("new_player.file.unchanged")] * (not found.fields["confirmed"])
        notes += [Statement("new_player.file.plugin")] * bool(policy.function)
        values = {"based_on": DEFAULT_POLICY, **policy.model_dump(exclude={"weights", "without"})}
    comments = [
        *textwrap.wrap(printable(say(*notes)), 96, break_on_hyphens=False),
        say(Statement("new_player.file.command", command=context.command)),
        "",
        say(Statement("new_player.file.use")),
        f'  include = "{file_name}"',
        f'  seats = "{found.name}"',
    ]
    return toml_text(comments, settings | {("policies", found.name): values})
