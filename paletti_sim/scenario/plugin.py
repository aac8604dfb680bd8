"""What a scenario needs of a plugin. No file or option can spell one: only `--plugin` makes it."""

from abc import ABC, abstractmethod

# The key under which a layer of settings carries a `Plugin`.
PLUGIN = "plugin"


class Plugin(ABC):
    """A loaded plugin. `functions` are those that are policies, named in lower case."""

    source: str
    functions: tuple[str, ...]

    @property
    @abstractmethod
    def file(self) -> str:
        """What messages call it."""

    @abstractmethod
    def prepare(self, function: str) -> None:
        """Makes a function ready to play, or refuses it."""
