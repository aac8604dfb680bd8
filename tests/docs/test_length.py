"""The manual stays short enough to be read."""

from tests.cli.settings_page import PAGE as GENERATED
from tests.docs.test_links import PAGES

MOST_WORDS = 17_000


def test_the_readme_and_the_written_pages_are_within_their_limit():
    """Words are counted as `wc -w` counts them."""
    written = [page for page in PAGES if page != GENERATED]
    words = {page.name: len(page.read_text(encoding="utf-8").split()) for page in written}
    assert sum(words.values()) <= MOST_WORDS, words
