"""The blank sheet."""

from paletti_sim.playtests.columns import HEADINGS

# No commas or semicolons, so that a spreadsheet keeps each line in one cell.
_GUIDE = (
    "Villa Paletti playtests: one game a row. Leave blank what you did not note.",
    "players: 2 or 3 or 4. Give this and at least one of the next four.",
    "minutes: from the start of setting up to the end of the game.",
    "turns: a turn is one player's go (not a round). Count the last one too.",
    "top_floor: the highest floor that stood. 1 blue / 2 green / 3 yellow / 4 orange / 5 red.",
    "ending: collapse (the tower fell) or blocked (nobody could build any more).",
    "hands (optional): child or casual or expert. One word for the whole table.",
    "winner (optional): the winner's seat or 0 if nobody won. Seat 1 is whoever started.",
    "culprit (optional): the seat that brought the tower down.",
    "aborts (optional): how often anybody touched a pillar or a floor and then gave up.",
    "date (optional): the day of the game. Games of several days tell your pace much better.",
)


def template() -> str:
    return "".join(f"# {line}\n" for line in _GUIDE) + ",".join(HEADINGS) + "\n"
