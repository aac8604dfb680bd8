"""The figures of a run that the commands and the library share."""

DEFAULT_GAMES = 100_000
DEFAULT_SEED = 1
DEFAULT_MARGIN_PERCENT = 10.0
MAX_SEED = 2**63 - 1
MAX_THREADS = 1024
# Not the file's name, so that the same settings are the same run however they are given.
RUN_NAME = "run"
