"""Does the verdict on seat order survive other hands than those assumed?

Run it with: python analysis/fairness_by_hands.py --players 3 --games 200000
"""

import argparse

import pandas as pd

from paletti_sim import BadInputError, Scenario, seat_shares

HANDS = ("child", "casual", "expert")


def fairness_by_hands(table: Scenario, games: int) -> pd.DataFrame:
    """One row for each kind of hands: every seat's share of the wins, and the verdict."""
    rows = {}
    for hands in HANDS:
        seats = seat_shares(Scenario(table, seats=f"tactician:{hands}"), games=games)
        shares = {
            f"seat {row['seat']}": f"{row['share']:.1%} ({row['low']:.1%} to {row['high']:.1%})"
            for row in seats.to_dict("records")
        }
        rows[hands] = shares | {"verdict": seats["table_verdict"].iloc[0]}
    return pd.DataFrame.from_dict(rows, orient="index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--games", type=int, default=100_000, help="for each kind of hands")
    options = parser.parse_args()
    try:
        table = Scenario(players=options.players, rules=options.rules)
        found = fairness_by_hands(table, options.games)
    except BadInputError as error:
        parser.error(str(error))
    print(f"Shares of decided games, from {options.games:,} simulated games a row.")
    print("The 95% intervals hold together within a row.")
    print(found.to_string())


if __name__ == "__main__":
    main()
