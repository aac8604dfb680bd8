"""Judging rulebooks, with the games that follow the planned ones."""
