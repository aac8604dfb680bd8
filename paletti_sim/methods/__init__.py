"""Numerical methods: arrays in, arrays out. They know nothing of the game or of folders."""
