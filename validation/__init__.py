"""The engine's statics against outside physics. Run it with `make validate`."""
