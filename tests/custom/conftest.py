from tests.cli.conftest import paletti  # noqa: F401 (a fixture)
from tests.scorecard.conftest import quickly  # noqa: F401 (a fixture)
