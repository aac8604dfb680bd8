"""Scorecards in words, as a picture and as tables."""
