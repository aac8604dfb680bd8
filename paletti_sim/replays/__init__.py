"""Stored games played again: found, checked, told in words and measured for drawing."""
