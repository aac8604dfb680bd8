"""The page of one replay."""

from pathlib import Path

from markupsafe import Markup

from paletti_sim.report.pages import html_environment
from paletti_sim.report.replay.chances import CHANCES_NOTE
from paletti_sim.report.replay.example import Screening
from paletti_sim.report.sections.notice import notice

# By this line an earlier page is known, and may be written over.
_SIGNATURE = Markup('<meta name="generator" content="paletti replay">')
_SIGNED_WITHIN_BYTES = 200


def replay_page(screening: Screening) -> str:
    """Render a replay as one file that needs nothing else."""
    template = html_environment().get_template("replay.html")
    caveat = notice(side.game.scenario for side in screening.story.sides)
    return template.render(
        screening=screening, signature=_SIGNATURE, notice=caveat, chances_note=CHANCES_NOTE
    )


def is_replay_page(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE.encode() in file.read(_SIGNED_WITHIN_BYTES)
