"""Writing a replay's page, never over anything but an earlier one."""

from pathlib import Path

from paletti_sim.report.pages import is_replay_page, replay_page
from paletti_sim.report.replay.example import screening
from paletti_sim.report.replay.story import Story
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parts import GAMES_FOLDER

_TAKEN = (
    *("report.html", "report.md", "summary.png", "summary.pdf", "figures", "tables"),
    *("manifest.json", "ledger", "weights", "policy.toml", "fitted.toml", "balanced.toml"),
)


def check_page(path: Path, folder: Path) -> None:
    if path.is_dir():
        raise BadInputError(f"--html needs the name of a file, and {path} is a folder.")
    if path.resolve().is_relative_to((folder / GAMES_FOLDER).resolve()):
        raise BadInputError(f"{folder / GAMES_FOLDER} is for games only. Put the page elsewhere.")
    inside = path.resolve().is_relative_to(folder.resolve())
    if inside and path.resolve().relative_to(folder.resolve()).parts[0].lower() in _TAKEN:
        raise BadInputError(f"{path} is a name that the folder uses itself. Choose another.")
    if obstacle := next((p for p in path.parents if p.exists() and not p.is_dir()), None):
        raise BadInputError(f"{path} cannot be written, because {obstacle} is not a folder.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_replay_page(path))):
        raise BadInputError(
            f"{path} exists and is not a replay page. Choose another name, or delete it first."
        )


def write_page(path: Path, story: Story) -> None:
    page = replay_page(screening(story))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", newline="\n")
