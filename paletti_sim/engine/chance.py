"""Random numbers as a pure function of the game and of what they decide.

Nothing is consumed, so two variants play the same game until the changed rule first matters.
The mixer is SplitMix64's (Steele, Lea and Flood, 2014); a draw is spread over lanes with the
constants of MurmurHash3's finaliser.
"""

import math
from enum import IntEnum

import numpy as np

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, floats, lane_numbers

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
MIX_FIRST = np.uint64(0xBF58476D1CE4E5B9)
MIX_SECOND = np.uint64(0x94D049BB133111EB)

# A draw is cut into four independent parts.
PART_BITS = 16
PART_STEPS = 1 << PART_BITS
# Of the sum of four random bytes.
BYTES_MEAN, BYTES_SPREAD = 510, 147.8

ANGLES = 256
# Rounded, so that the last bits of `cos` cannot differ between machines.
COSINES = np.array([round(math.cos(2 * math.pi * step / ANGLES), 12) for step in range(ANGLES)])


class Purpose(IntEnum):
    SHUFFLE = 0
    STAND = 1
    BLUE = 2
    COLOUR = 3
    FIT = 4
    EYE = 5
    PULL = 6
    PLACE = 7
    PUT_BACK = 8
    LAY = 9
    AIM = 10
    SPOT = 11
    POSE = 12
    POSE_PILLARS = 13
    WHIM = 14
    PLAYOUT = 15
    CHOICE = 16  # a learned player's
    AGAIN = 17  # an action of a weighted game, given that the tower did not fall


@compiled
def mix(state: np.uint64, value: int) -> np.uint64:
    bits = state + np.uint64(np.int64(value)) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * MIX_FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * MIX_SECOND
    return bits ^ (bits >> np.uint64(31))


@compiled
def game_key(seed: int, game: int) -> np.uint64:
    return mix(mix(GOLDEN, seed), game)


@compiled
def draw(key: np.uint64, purpose: Purpose, moment: int, seat: int, subject: int) -> int:
    """64 random bits. `moment` is usually the turn, and `subject` a pillar or a count of tries."""
    address = (subject << 24) + (moment << 8) + (seat << 5) + purpose.value
    return int(np.int64(mix(key, address)))


@compiled
def uniform(bits: int, part: int) -> float:
    """Strictly between 0 and 1, from one of a draw's four parts."""
    return (((bits >> (PART_BITS * part)) & (PART_STEPS - 1)) + 0.5) / PART_STEPS


@compiled
def happens(bits: int, half: int, chance: float) -> bool:
    """Decided by one of a draw's two halves, which resolve far smaller chances than a part."""
    return ((bits >> (32 * half)) & 0xFFFFFFFF) + 0.5 < chance * 2.0**32


@compiled
def below(bits: int, part: int, limit: int) -> int:
    return ((bits >> (PART_BITS * part)) & (PART_STEPS - 1)) * limit >> PART_BITS


@compiled
def bell(bits: int, half: int) -> float:
    """Mean 0 and standard deviation 1, never beyond 3.5: the sum of four of a draw's bytes."""
    word = bits >> (32 * half)
    total = (word & 255) + (word >> 8 & 255) + (word >> 16 & 255) + (word >> 24 & 255)
    return (total - BYTES_MEAN) * (1 / BYTES_SPREAD)


@compiled
def bells(bits: int) -> Lanes:
    """A `bell` in each lane."""
    words = _words(bits)
    pairs = (words & 0x00FF00FF) + ((words >> 8) & 0x00FF00FF)
    return (floats((pairs & 0xFFFF) + (pairs >> 16)) - BYTES_MEAN) * (1 / BYTES_SPREAD)


@compiled
def uniforms(bits: int) -> Lanes:
    """A `uniform` in each lane."""
    return (floats(_words(bits) >> PART_BITS) + 0.5) * (1 / PART_STEPS)


@compiled
def direction(bits: int, part: int) -> tuple[float, float]:
    """The cosine and sine of a random angle."""
    step = below(bits, part, ANGLES)
    return COSINES[step], COSINES[(step + 3 * ANGLES // 4) % ANGLES]


@compiled
def in_disc(bits: int, radius: float) -> tuple[float, float]:
    """A point spread evenly over a disc, from a draw's first three parts."""
    cosine, sine = direction(bits, 0)
    # The table's angles would put points on spokes, so turn by a random part of one step.
    turn = (uniform(bits, 2) - 0.5) * (2 * math.pi / ANGLES)
    distance = radius * math.sqrt(uniform(bits, 1) / (1 + turn * turn))
    return distance * (cosine - turn * sine), distance * (sine + turn * cosine)


@compiled
def _words(bits: int) -> Ints:
    words = lane_numbers() * 0x9E3779B9 + bits
    words = (words ^ (words >> 16)) * 0x85EBCA6B
    words = (words ^ (words >> 13)) * 0xC2B2AE35
    return words ^ (words >> 16)
