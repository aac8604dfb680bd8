"""One experiment for each kind of question: a function from a spec and a run to a typed result.

An experiment asks its run for games and never for files, and leaves all words to `report`.
"""
