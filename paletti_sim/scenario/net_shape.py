"""The sizes of a learned player's net, and where each layer lies in its flat array of weights.

The actor turns a position into 64 numbers, and from those each *head* gives the weights of an
option's features: a script whose weights depend on the position. The critic has a trunk of its
own, and one head that gives the chances to win. A layer is a row of biases, then a row an input.
"""

from enum import IntEnum

# Raise it whenever an input is added. Stored games must replay, so none may change its meaning.
FEATURES_VERSION = 3
# What a player sees now; the printed switches and the hands; the house rules, pieces and handicaps;
# what those mean for each seat now; the later handicaps; and last what only the critic is told.
POSITION, SETTING, HOUSE, STAKES, AIDS, HINTS = 96, 32, 16, 16, 24, 8
STAKES_AT = POSITION + SETTING + HOUSE
SEEN = STAKES_AT + STAKES + AIDS
SECOND_TRY_AT = SEEN - 1
INPUTS = SEEN + HINTS
# How many inputs before the hints each version had. Its nets weigh the later ones by 0.
SEEN_BY_VERSION = {1: POSITION + SETTING, 2: STAKES_AT + STAKES, FEATURES_VERSION: SEEN}
WIDTH = 64
OPTION_FEATURES = 16


class Head(IntEnum):
    BUILD = 0
    PASS = 1  # aborting one's own pillar on purpose
    TOPPLE = 2
    OBJECT = 3
    FORFEIT = 4
    FEINT = 5  # objecting or taking a forfeit only to abort
    DUTY = 6
    SHIRK = 7  # aborting the neutral duty on purpose
    INTERRUPT = 8
    SPOT = 9
    POSE = 10
    COLOUR = 11
    CHANCES = 12


FIRST_LAYER, SECOND_LAYER = (1 + INPUTS) * WIDTH, (1 + WIDTH) * WIDTH
HEAD_LAYER = (1 + WIDTH) * OPTION_FEATURES
ACTOR, CRITIC, HEADS = (trunks * (FIRST_LAYER + SECOND_LAYER) for trunks in range(3))
NET_SIZE = HEADS + len(Head) * HEAD_LAYER
