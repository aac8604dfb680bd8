"""Fitting the assumptions to a log of games."""
