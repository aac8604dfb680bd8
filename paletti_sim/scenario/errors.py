"""The one error that is the user's to fix, and the one warning that is theirs to hear."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


class BadInputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown as it is."""


class SeveralFaultsError(BadInputError):
    """Bad input with a headline and then several faults, which a terminal shows a line each."""

    def __str__(self) -> str:
        return " ".join(self.args)


class PalettiWarning(UserWarning):
    """Something that the user should hear, and that stops nothing."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid word nearest to a misspelt one."""
    words = list(valid)
    nearest = get_close_matches(word.lower(), words, n=1, cutoff=0.6)
    if nearest and _denials(word) == _denials(nearest[0]):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(words)}."


def _denials(word: str) -> bool:
    """Whether a word says the opposite of the one that it is spelt like."""
    return bool(
        re.search(
            r"(?i)(?<![a-z])(no|not|non|never|without|didn.?t)(?![a-z])|^un(?=[a-z]{4})", word
        )
    )
