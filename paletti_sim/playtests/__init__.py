"""Logs of games played at a real table, read as people and spreadsheets save them."""
