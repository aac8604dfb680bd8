"""The pieces of JSON that many results share. Shares run from 0 to 1."""

from collections.abc import Iterable
from typing import Any

Document = dict[str, Any]


def merged(documents: Iterable[Document]) -> Document:
    """Put documents together. Lists under one key are joined, and otherwise the first wins."""
    whole: Document = {}
    for key, value in (item for document in documents for item in document.items()):
        is_joined = isinstance(value, list) and isinstance(whole.get(key), list)
        whole[key] = whole[key] + value if is_joined else whole.get(key, value)
    return whole
