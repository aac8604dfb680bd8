"""Fitting the assumptions to a log of playtests, by approximate Bayesian computation."""
