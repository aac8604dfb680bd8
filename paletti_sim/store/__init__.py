"""Results folders: a manifest, and the games in parquet files."""
