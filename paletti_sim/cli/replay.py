"""`paletti replay`."""

import re
from pathlib import Path

import click

from paletti_sim.cli.options import UserPath, folder_argument, json_option, plugin_option
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.text import fold

MAX_REPLAYS = 10_000
GAME_WORDS = ("typical", "longest", "shortest", "no-winner")

_GAMES = re.compile(r"([0-9]{1,12})(?::([0-9]{1,12}))?")


@click.command()
@folder_argument
@click.option(
    "--game",
    metavar="N|A:B|WORD",
    default="typical",
    help="A game's index; games A to B - 1; or typical (the default), longest, shortest or "
    "no-winner.",
)
@click.option(
    "--scenario",
    "scenarios",
    metavar="NAME",
    multiple=True,
    help="A scenario's name, or a study's name for a variant. Give two to see "
    " them side by side. Default: the folder's first, or a comparison's "
    "first two.",
)
@click.option("--rotation", metavar="R", type=int, help="For a run with --rotate.")
@click.option(
    "--html",
    "page",
    metavar="FILE",
    type=UserPath(),
    help="Draw the game in one offline page.",
)
@click.option(
    "--chances",
    is_flag=True,
    help="Add each seat's chance to win, as the learned player judges it, and the turning points.",
)
@plugin_option("The plugin that the games were played with, if one of its policies has a seat.")
@json_option
def replay(
    folder: Path,
    game: str,
    scenarios: tuple[str, ...],
    rotation: int | None,
    page: Path | None,
    chances: bool,
    plugin: Path | None,
    as_json: bool,
) -> None:
    """Play a stored game again, and tell it or draw it.

    \b
    paletti replay results/mine --game 7
    paletti replay results/mine --game longest --chances --html longest.html
    paletti replay results/mine --scenario lifting=hand --scenario lifting=none
    paletti replay results/mine --game 0:200 --scenario upper_supports=2 --json
    """
    wanted, is_list = _parse_games(game), ":" in game
    if len(scenarios) > 2:
        raise BadInputError(f"--scenario can be given once or twice, not {len(scenarios)} times.")
    if as_json and len(scenarios) > 1:
        raise BadInputError("--json prints the games of one scenario. Give --scenario once.")
    if page is not None and is_list:
        raise BadInputError(f"--html draws one game, not the range '{game}'.")

    from paletti_sim.cli.output import print_json, print_json_list
    from paletti_sim.cli.replay_page import check_page, write_page
    from paletti_sim.cli.replay_text import print_stories, print_written
    from paletti_sim.replays.finding import find_game
    from paletti_sim.replays.stored import check_model, load_plugin_of, replay_stored
    from paletti_sim.report.replay.story import reason_for, tell_story
    from paletti_sim.store.stored_games import StoredGames
    from paletti_sim.studies.agenda import scenarios_to_replay, spoken_name

    stored = StoredGames.open(folder)
    check_model(stored)
    names = scenarios_to_replay(stored, scenarios)
    if page is not None:
        check_page(page, folder)
    if isinstance(wanted, str):
        found = find_game(stored, names, wanted, rotation)
        games, rotation, reason = (
            range(found.game, found.game + 1),
            found.rotation,
            reason_for(found),
        )
    else:
        games, rotation, reason = wanted, rotation or 0, ""
        for name in names[:1] if as_json and page is None else names:
            stored.rows(name, games, rotation)  # Refuses a range before any of it is told.
    if not load_plugin_of(stored, names, plugin) and plugin is not None:
        click.echo(f"Warning: these games need no plugin, so {plugin} is not used.", err=True)

    labels = {name: spoken_name(stored, name, names) for name in names}
    stories = (
        tell_story(stored, names, index, rotation, reason, chances=chances, labels=labels)
        for index in games
    )
    if page is not None:
        story = next(stories)
        write_page(page, story)
        if not as_json:
            print_written(story, page)
    elif not as_json:
        print_stories(stories)
    if as_json:
        documents = (
            each.to_json()
            for each in replay_stored(stored, names[0], games, rotation, chances=chances)
        )
        if is_list:
            print_json_list(documents)
        else:
            print_json(next(documents))


def _parse_games(text: str) -> range | str:
    word = fold(text).replace("_", "-")
    if word in GAME_WORDS:
        return word
    found = _GAMES.fullmatch(word)
    games = range(int(found[1]), int(found[2] or int(found[1]) + 1)) if found else range(0)
    if not games:
        raise BadInputError(
            f"--game must be an index such as 7, a range such as 0:200, or a word, not '{text}'. "
            f"{suggest(word, GAME_WORDS)}"
        )
    if len(games) > MAX_REPLAYS:
        raise BadInputError(f"--game takes at most {MAX_REPLAYS:,} games, not {len(games):,}.")
    return games
