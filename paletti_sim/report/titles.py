"""The titles of the plans that commands make, and of their questions. A study gives its own."""

from paletti_sim.report.wording import counted

QUESTIONS = {
    "check": "Is this a good game?",
    "seats": "Is seat order fair?",
    "players": "Which player wins?",
    "course": "How do games go?",
    "compare": "What do the variants change?",
    "fix": "Which change makes the seats fairest?",
    "tournament": "Which style of play wins?",
    "hands": "Do steady hands or good choices win?",
    "restricted": "Which rules earn their place?",
    "tricks": "Does a cheap trick break the game?",
    "lookahead": "Does it pay to think ahead?",
    "tuning": "Is there a better way to play?",
    "recheck": "Do our answers hold if everybody plays better?",
    "training": "How well did it learn to play?",
    "balance": "What would make this table fair?",
    "calibration": "What does the log tell us?",
    "prediction": "Do the simulated games now look like yours?",
    "logged-seats": "Do the same seats win in your games as in ours?",
    "sensitivity": "Which findings depend on our guesses?",
}
OF_A_CHANGE, OF_SEVERAL = "Should you print this change?", "Which rulebook should you print?"
OF_THE_PRINTED_GAME = "Is the printed game a good one?"
SEATS_OF_VARIANTS = "Is seat order fair in each?"
OF_SEATS = (QUESTIONS["seats"], SEATS_OF_VARIANTS, "Which seat is favoured, and why?")
CHECK = "A check of the rules of Villa Paletti"
NEXT_RULEBOOK, BEST_RULEBOOK = (
    "A search for better rules for Villa Paletti",
    "What should the rulebook say?",
)
COMPARISON = "Variants of Villa Paletti compared"
TOURNAMENT = "Strategy, skill and luck in Villa Paletti"
STUDY = "A study of Villa Paletti"


def of_run(players: int) -> str:
    return f"Villa Paletti with {players} players"


def of_tuning(players: int) -> str:
    return f"The best reply to a table of {players}"


def of_training(players: int) -> str:
    return f"A net that learns to play at a table of {players}"


def of_balance(players: int) -> str:
    return f"Fair rules for a table of {players}"


def of_calibration(games: int, *, is_simulated: bool) -> str:
    log = "a simulated log" if is_simulated else "a log"
    return f"Our guesses, corrected by {log} of {counted(games, 'game')}"
