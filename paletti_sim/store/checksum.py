"""A checksum of a whole part file and its name, kept in the file's own footer.

Checking it is far quicker than decoding, and covers what parquet's page checksums leave out.
"""

import zlib

_MARK = b"paletti-crc32:"
_BLANK = b"00000000"
BLANK_CHECKSUM = {"seal": (_MARK + _BLANK).decode()}


def with_checksum(content: bytes, name: str) -> bytes:
    """Fill in the checksum of a file that was written with `BLANK_CHECKSUM` as metadata."""
    start = content.rindex(_MARK) + len(_MARK)
    checksum = zlib.crc32(content, zlib.crc32(name.encode()))
    return b"%b%08x%b" % (content[:start], checksum, content[start + len(_BLANK) :])


def is_intact(content: bytes, name: str) -> bool:
    """Every version has written a checksum, so a file without one was saved by another program."""
    if content.rfind(_MARK) < 0:
        return False
    start = content.rindex(_MARK) + len(_MARK)
    return with_checksum(content[:start] + _BLANK + content[start + len(_BLANK) :], name) == content
