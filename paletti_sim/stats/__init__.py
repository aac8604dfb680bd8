"""Estimates and verdicts from stored games, streamed a block at a time.

`summary.summarise` describes one scenario and `comparison.compare` a variant against a baseline.
Shares are fractions from 0 to 1. Whatever the games cannot estimate is None, never NaN.
"""
