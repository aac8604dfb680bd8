"""Ranking changes to the rules by the seat gap that they leave."""
