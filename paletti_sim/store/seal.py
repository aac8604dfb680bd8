"""A checksum of a whole part file and its name, kept in the file's own footer.

Checking it is far quicker than decoding, and covers what parquet's page checksums leave out.
"""

import zlib

_MARK = b"paletti-crc32:"
_BLANK = b"00000000"
BLANK_SEAL = {"seal": (_MARK + _BLANK).decode()}


def sealed(content: bytes, name: str) -> bytes:
    """Fills in the seal of a file that was written with `BLANK_SEAL` as metadata."""
    start = content.rindex(_MARK) + len(_MARK)
    checksum = zlib.crc32(content, zlib.crc32(name.encode()))
    return b"%b%08x%b" % (content[:start], checksum, content[start + len(_BLANK) :])


def has_seal(content: bytes) -> bool:
    return content.rfind(_MARK) >= 0


def is_intact(content: bytes, name: str) -> bool:
    start = content.rindex(_MARK) + len(_MARK)
    return sealed(content[:start] + _BLANK + content[start + len(_BLANK) :], name) == content
