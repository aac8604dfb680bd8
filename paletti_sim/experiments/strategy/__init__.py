"""Strategy, skill and luck: policies, hands and tricks against each other."""

# Game indices, each played in every rotation.
TOURNAMENT_GAMES = 5000
LOOKAHEAD_GAMES = 250
