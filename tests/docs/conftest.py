from tests.cli.conftest import paletti

__all__ = ["paletti"]
