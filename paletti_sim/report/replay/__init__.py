"""One game told in words, and drawn on a page."""
