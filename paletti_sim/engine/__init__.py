"""The compiled game. `version` and `outcome` import without numba; the other modules need it."""
