"""Fitting the assumptions to a log of real games. Start at `search.calibrate`."""
