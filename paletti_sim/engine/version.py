"""The model's version: raise it whenever the same seed would play a different game."""

MODEL_VERSION = 2
